"""A reload, a slip of the finger or an old tab loses nothing and misleads nobody."""

import json

import pytest

from campaign_widgets import app
from tests.support.table import ENGINES, advance, play_buttons, started, state, stored, widget

each_engine = pytest.mark.parametrize("engine", ENGINES)


def asking_for_dice(engine):
    tracker = started(engine).type("chase.dice", "typed")
    return tracker.press(next(b for b in play_buttons(tracker) if "cc-primary" in b["class"]))


def with_other_rules(tracker, old, new):
    rules = tracker.constants["rules"]
    assert old in rules
    return rules.replace(old, new, 1)


@each_engine
def test_a_reload_keeps_the_dice_that_are_being_typed(engine):
    tracker = asking_for_dice(engine).type("rolls.0.face", 17)
    draft = tracker.reply["memory"]["draft"]
    assert tracker.reload().view.fields["rolls.0.face"] == "17"
    assert tracker.reply["memory"]["draft"] == draft


@each_engine
def test_a_reload_keeps_every_choice_and_open_panel(engine):
    tracker = started(engine).tap("Overrides and more")
    for name in [name for name in tracker.view.options if name.startswith("do.")]:
        if isinstance(tracker.view.fields.get(name), str):
            tracker.type(name, tracker.view.options[name][-1])
    fields = tracker.view.fields
    assert fields != started(engine).tap("Overrides and more").view.fields
    assert tracker.reload().view.fields == fields


@each_engine
def test_dice_are_not_kept_for_a_chase_that_has_moved_on(engine):
    tracker = asking_for_dice(engine).type("rolls.0.face", 17)
    advance(widget(f"{engine}-tracker", store=tracker.store))
    assert tracker.reload().view.fields["rolls.0.face"] == ""
    assert "draft" not in tracker.reply["memory"]


@pytest.mark.parametrize("box", ["face", "second"])
def test_a_blank_die_of_a_pair_is_rolled_and_marked(box):
    tracker = asking_for_dice("pursuit").type(f"rolls.0.{box}", 3).tap("Continue")
    roll = next(iter(stored(tracker, "log")[-1]["rolls"].values()))
    typed, rolled = roll["faces"]
    assert typed == 3
    assert f"d20 with advantage (3, {rolled}; the page rolled the {rolled})" in tracker.text
    assert "d20 (page’s roll)" in tracker.text


@each_engine
def test_a_deleted_chase_comes_back_whole(engine):
    tracker = advance(started(engine), 2)
    name, before = stored(tracker, "chase")[0]["name"], dict(tracker.store)
    tracker.send({"do": "home"}).tap(f"Delete {name}")
    assert "Nothing yet" in tracker.text
    assert tracker.tap("Undo").store == before
    tracker.tap(f"Delete {name}").reload().tap("Deleted (1)").tap(f"Restore {name}")
    assert tracker.store == before


def test_a_restored_party_never_replaces_a_newer_one():
    key = "pursuit/party/Us/Them"
    old, new = (json.dumps({"format": 1, "name": "Us/Them", "data": {"n": n}}) for n in (1, 2))
    tracker = widget("pursuit-tracker", store={key: old}).tap("Delete Us/Them")
    tracker.store[key] = new
    assert "saved since" in tracker.tap("Undo").text
    assert tracker.store[key] == new
    tracker.tap("Delete Us/Them")
    assert sorted(tracker.store.values()) == [old, new]


def test_only_a_tab_loaded_since_offers_its_rules_as_new():
    before, then, since = (f"2027-01-05T{hour}:00:00.000Z" for hour in ("09", "10", "11"))
    tracker = widget("pursuit-tracker").reload(arrived=then).tap("Start the example")
    rules = with_other_rules(tracker, '"dc":15', '"dc":19')
    assert "may be out of date" in tracker.reload(rules=rules, arrived=before).text
    assert "Adopt" not in tracker.text
    assert "Adopt the new rules" in tracker.reload(arrived=since).text


def test_another_rule_set_s_chase_is_not_called_a_change_of_rules():
    tracker = started("pursuit")
    rules = json.loads(with_other_rules(tracker, '"dc":15', '"dc":19')) | {"id": "desert"}
    tracker.reload(rules=json.dumps(rules))
    assert "played by the pursuit rules" in tracker.text
    assert "have changed" not in tracker.text
    before = state(tracker)
    tracker.tap("Share and save").tap("Switch to this page’s rules")
    assert "played by the pursuit rules" not in tracker.text
    assert state(tracker) == before


def test_a_changed_example_loses_the_example_s_name():
    calculator = widget("pursuit-odds")
    same = widget("pursuit-tracker", link=calculator.reply["link"])
    own = widget("pursuit-tracker", link=calculator.type("in.lead", 31).reply["link"])
    assert [t.view.fields["in.name"] for t in (same, own)] == ["Bandits in the hills", ""]


def test_your_own_set_up_starts_from_the_game_s_blank(monkeypatch):
    game = app.warm("pursuit-tracker")
    monkeypatch.setattr(game, "blank", lambda ctx: {"name": "x", "lead": 77})
    tracker = widget("pursuit-tracker").tap("Set up your own")
    assert tracker.reply["memory"]["in"] == {"name": "", "lead": 77}
