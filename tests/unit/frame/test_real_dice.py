"""Totals or dice, typed before the tap, and the other side's left to the page."""

import pytest

from tests.support.challenges import rules_of
from tests.support.driver import Widget
from tests.support.nautical.fleet import scenario_of
from tests.support.nautical.widgets import tracker as ships
from tests.support.table import ENGINES, answer_prompts, started, state, stored, widget

SURVIVAL = "Ash’s Survival check"  # With advantage, at +2, against DC 13.


def pursuit(dice="totals", **options):
    return started("pursuit", **options).type("chase.dice", dice)


def death_saves(dice):
    tracker = Widget("challenge-tracker", rules_of("death-saves"))
    return tracker.tap("Start").type("chase.dice", dice)


def call_out(tracker, *numbers):
    """Type into the boxes that are on show, and tap once."""
    for index, number in enumerate(numbers):
        tracker.type(f"rolls.{index}.face", number)
    return tracker.press(next(b for b in tracker.view.buttons if "data-primary" in b))


def awaited(tracker):
    rolls = tracker.reply["memory"].get("awaited", [])
    return {roll["key"]: roll.get("who", {}).get("players", True) for roll in rolls}


def test_an_hour_costs_the_totals_and_one_tap():
    tracker = call_out(pursuit(), 13, 15, 14, 9)
    assert tracker.reply["entries"] == 2
    assert f"{SURVIVAL}: 13 against DC 13, passes." in tracker.text
    assert "Cass’s Fancy Footwork: 15 against DC 15, passes." in tracker.text
    assert "Dor’s Notice Shortcut: 14 against DC 15, fails." in tracker.text
    assert "page’s roll" not in tracker.text and "the page rolled" not in tracker.text
    assert tracker.view.fields["rolls.0.face"] == ""


@pytest.mark.parametrize("face", range(2, 20))
def test_a_total_and_its_die_play_alike(face):
    by_die = call_out(pursuit("typed").type("rolls.0.second", 1), 15, face, 5, 5)
    by_total = call_out(pursuit(), 15 + 2, face + 6, 5 + 5, 5 + 4)
    assert by_total.reply["entries"] == 2
    assert state(by_die) == state(by_total)


def test_a_total_that_no_die_gives_is_marked_and_nothing_is_lost():
    tracker = call_out(pursuit(), 23, 15)
    assert tracker.reply["entries"] == 1
    assert "Enter 3 to 22, or use Extra" in tracker.text
    assert tracker.view.fields["rolls.1.face"] == "15"
    tracker.type("rolls.0.modifier", 3).tap("Continue")
    assert f"{SURVIVAL}: 23 against DC 13" in tracker.text


def test_a_tap_with_nothing_typed_asks_and_rolls_for_nobody():
    tracker = call_out(pursuit())
    assert tracker.reply["entries"] == 1
    assert not tracker.reply["memory"]["draft"].get("rolls")


def test_a_die_is_never_read_as_a_total():
    tracker = pursuit("typed").type("rolls.0.face", 12).type("chase.dice", "totals")
    assert tracker.view.fields["rolls.0.face"] == ""


def test_a_natural_is_not_asked_about_when_it_changes_nothing():
    assert call_out(pursuit(), 22, 7, 25, 5).reply["entries"] == 2


@pytest.mark.parametrize(
    ("answer", "result"), [("Yes, a natural 20", "a hit on a natural 20"), ("No", "a miss")]
)
def test_a_natural_is_asked_about_when_it_decides(answer, result):
    data = scenario_of({"range": "point-blank", "ac": 60, "crew_ac": 60})
    chase = ships(data).tap("Start S").type("chase.dice", "totals").type("do.maneuver", "ram")
    call_out(chase, 15)  # The ram misses, and her crew take aim at +3.
    assert "was that a natural 20?" in call_out(chase, 23).text
    assert f"23 against AC 60, {result}" in answer_prompts(chase.tap(answer)).text


def test_the_other_side_is_left_to_the_page_and_each_roll_says_whose_it_is():
    tracker = pursuit()
    ours = {SURVIVAL: True, "Cass’s Fancy Footwork": True, "Dor’s Notice Shortcut": True}
    assert awaited(tracker) == ours | {"Chief’s Know the Area": False}
    assert awaited(tracker.type("chase.others", "yes")) == ours
    rolls = stored(call_out(tracker, 13, 15, 14), "log")[1]["rolls"]
    assert [key for key, roll in rolls.items() if roll.get("by_page")] == ["Chief’s Know the Area"]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_next_chase_keeps_the_way_of_rolling(engine):
    first = pursuit().type("chase.others", "yes")
    second = widget(f"{engine}-tracker", store=first.store, link="chases=all")
    fields = second.tap("Start the example").view.fields
    assert (fields["chase.dice"], fields["chase.others"]) == ("totals", "yes")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", range(3))
def test_only_the_players_are_ever_asked(engine, seed):
    tracker = started(engine, seed=seed).type("chase.dice", "totals").type("chase.others", "yes")
    asked = []
    for _ in range(6):
        if any("data-primary" in b and "data-do" in b for b in tracker.view.buttons):
            asked += [*awaited(tracker).values(), *awaited(call_out(tracker)).values()]
            answer_prompts(tracker)
    assert asked and all(asked)


def test_a_challenge_is_never_called_a_chase():
    tracker = death_saves("totals")
    seen = [tracker.panel(name).text for name in ("actions", "odds", "log", "dice", "tools")]
    seen += [tracker.panel("menu").text, tracker.tap("All challenges").text]
    seen.append(tracker.upload("import", "save.json", b"{}").text)
    assert "chase" not in " ".join(seen).lower()
