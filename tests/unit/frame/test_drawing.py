"""Drawing a tracker's screen changes nothing, whichever screen it is."""

from copy import deepcopy
from random import Random

import pytest

from campaign_widgets.ui.background import BackgroundJob
from campaign_widgets.ui.tracker import screens
from tests.support.faults import fiddle
from tests.support.table import ENGINES, advance, started, stored, widget

each_engine = pytest.mark.parametrize("engine", ENGINES)


def changeable(exchange):
    parts = ("memory", "errors", "notices", "confirmation", "download", "request")
    return deepcopy([vars(exchange.storage), *(getattr(exchange, part) for part in parts)])


@pytest.fixture
def drawn(monkeypatch):
    """Draws every screen twice and checks that nothing changed. Holds the screens' names."""
    draw, names = screens.draw, set()

    def checked(exchange, shown):
        before = changeable(exchange)
        with monkeypatch.context() as held:
            # How far slow work gets during a drawing depends on how busy the machine is.
            held.setattr(BackgroundJob, "advance", lambda job, seconds: None)
            assert draw(exchange, shown) == draw(exchange, shown)
        drawing = draw(exchange, shown)
        assert changeable(exchange) == before
        names.add(shown if isinstance(shown, str) else type(shown).__name__)
        return drawing

    monkeypatch.setattr(screens, "draw", checked)
    return names


@each_engine
def test_drawing_any_screen_writes_nothing(engine, drawn):
    tracker = widget(f"{engine}-tracker", store={f"{engine}/party/Torn": "{"})
    assert tracker.tap("Set up your own").text.count("cannot be opened") == 1
    assert "1 value to fix" in tracker.type("in.name", "x" * 300).text
    advance(tracker.tap("Back").tap("Start the example").tap("Overrides and more"))
    tracker.store[max(key for key in tracker.store if "/log/" in key)] = "{"
    assert "is damaged" in tracker.reload().text
    assert drawn == {"home", "setup", "Position", "Trouble"}


@each_engine
def test_drawing_writes_nothing_after_random_taps(engine, drawn):
    tracker, random = started(engine).tap("Overrides and more"), Random(1)
    for _ in range(25):
        fiddle(tracker, random)
    assert "Position" in drawn


def test_the_list_s_status_follows_play_and_undo():
    tracker = advance(started("pursuit"))
    assert stored(tracker, "chase")[0]["status"] == "Day 1, hour 2"
    assert stored(tracker.tap("Undo"), "chase")[0]["status"] == "Day 1, hour 1"


def test_typing_that_arrives_late_does_not_change_the_screen():
    tracker = widget("pursuit-tracker").tap("Set up your own").tap("Back")
    assert "Saved in this browser" in tracker.send({"do": "edit"}, {"in.name": "Late"}).text


def test_a_reload_keeps_a_memory_that_names_no_screen():
    tracker = started("pursuit").tap("Share and save")
    del tracker.reply["memory"]["screen"]
    assert "Keep a copy" in tracker.reload().text
