"""Playing on until something happens, the panels, and the recap's shape."""

import pytest

from campaign_widgets.ui.tracker.moves import Passage
from campaign_widgets.ui.tracker.recap import recap
from tests.support.table import ENGINES, advance, exported, started, state, stored, widget


def played_on():
    """A pursuit in which one tap has played several hours."""
    trackers = (started("pursuit", seed=seed).tap("Play on") for seed in range(20))
    return next(tracker for tracker in trackers if tracker.reply["entries"] > 2)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", range(4))
def test_playing_on_is_undone_and_redone_as_one_step(engine, seed):
    tracker = advance(started(engine, seed=seed))
    if engine == "nautical":
        tracker.tap("Let it steer for the players")
    before = tracker.reply["entries"]
    opening = state(tracker)
    reached = tracker.tap("Play on").reply["entries"], state(tracker)
    assert reached[0] > before
    assert (tracker.tap("Undo").reply["entries"], state(tracker)) == (before, opening)
    assert (tracker.tap("Redo").reply["entries"], state(tracker)) == reached


@pytest.mark.parametrize("seed", range(8))
def test_it_never_plays_past_news(seed):
    log = stored(started("pursuit", seed=seed).tap("Play on"), "log")
    assert len(log) > 1
    assert not any(line.get("news") for entry in log[1:-1] for line in entry["lines"])


def test_the_steps_stay_together_in_an_export_and_apart_from_the_next():
    tracker = played_on()
    reached = tracker.reply["entries"]
    assert f"After {reached - 1} steps:" in tracker.text
    tracker.send({"do": "play", "command": {"kind": "group", "group": 0, "dc": 25}})
    other = widget("pursuit-tracker").upload("import", "save.json", exported(tracker).encode())
    assert [other.tap("Undo").reply["entries"] for _ in range(2)] == [reached, 1]


def test_numbers_that_were_typed_count_for_the_first_step():
    tracker = started("pursuit").type("chase.dice", "totals").type("rolls.0.face", 17)
    first = stored(tracker.tap("Play on"), "log")[1]
    assert first["rolls"]["Ash’s Survival check"] == {"faces": [15], "called": 17}


def test_a_second_tap_on_the_same_drawing_plays_nothing():
    tracker = started("pursuit")
    button = next(b for b in tracker.view.buttons if "data-primary" in b)
    assert tracker.press(button).press(button).reply["entries"] == 2


@pytest.mark.parametrize(("panel", "after"), [("actions", None), ("odds", None), ("log", "log")])
def test_playing_brings_the_board_back_unless_the_gm_is_reading_the_log(panel, after):
    assert advance(started("pursuit").panel(panel)).reply["memory"].get("panel") == after


def test_a_recap_is_told_in_chapters_and_ends_with_where_everyone_stands():
    story = [
        Passage("Day 1", "They set out."),
        Passage("", "It *rained*."),
        Passage("Day 1", "They camped."),
        Passage("Day 2", "They met <b>."),
    ]
    assert recap("Hunt", story, "Day 2, hour 1", ["Ash is at 9."], gm_only=False).split("\n\n") == [
        "# Hunt",
        "## Day 1",
        "They set out.",
        r"It \*rained\*.",
        "They camped.",
        "## Day 2",
        "They met &lt;b&gt;.",
        "## Where everyone stands",
        "Day 2, hour 1.",
        "- Ash is at 9.\n",
    ]
