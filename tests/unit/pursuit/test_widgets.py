"""The calculator and the tracker, driven through their forms without a browser."""

import json
import re
from random import Random

import pytest

from campaign_widgets.games.pursuit.rules.rules import Rules
from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.reading.words import percent
from tests.support.driver import Widget
from tests.support.pursuit.random_play import random_scenario
from tests.support.pursuit.table import (
    case,
    member,
    odds,
    opening,
    rule_set,
    rules_data,
    scenario,
    tracker,
)

PARTY, BAND = "do.phase.groups.0.", "do.phase.groups.1."


def calculator(data=None):
    scenarios = {"one": data or case("pursuit-bandits")}
    return Widget("pursuit-odds", rule_set(), scenarios, scenario="one").settle()


def chase(data=None):
    scenarios = {"one": data or case("pursuit-bandits")}
    return Widget("pursuit-tracker", rule_set(), scenarios, scenario="one").tap("Start One")


def offered(widget):
    """Each plan's Apply button, with the chance beside it."""
    chances = re.findall(r"<b>([^<]+%)</b>\s*<button[^>]*>Apply<", widget.html)
    return list(zip([b for b in widget.view.buttons if b["text"] == "Apply"], chances, strict=True))


def test_the_calculator_explains_its_answer():
    text = calculator().text
    assert "83.6% Caught 4.9% Escaped 11.4% Neither" in text
    assert "Forest, firm ground 15 Quarry’s size (7) −2 Survival DC 13" in text
    assert "Chance to hold the trail 75%" in text  # 11 or more on either of two dice.
    assert "Slowest: Ash Ash’s rate at 30 ft 3 Hustle (×2) +3 Progress 6" in text


def test_a_bad_value_is_kept_beside_its_error_even_in_a_closed_panel():
    crowd = [member(f"M{n}") for n in range(30)]
    widget = calculator(scenario(None, crowd))
    assert "in.quarry.members.20.speed" not in widget.view.fields
    widget.send({"do": "edit"}, {"in.quarry.members.20.speed": "fast"})
    assert widget.view.fields["in.quarry.members.20.speed"] == "fast"
    assert 'Enter a whole number, not "fast"' in widget.text


def test_a_new_terrain_or_tracker_leaves_no_error_behind():
    widget = calculator().type("in.route.1.terrain", "water")
    widget.type("in.pursuers.members.3.role", "tracker").settle()
    assert "to fix" not in widget.text
    assert "Dor’s Survival" in widget.text


def test_underwater_asks_for_its_figures():
    widget = calculator().type("in.route.0.terrain", "underwater")
    assert "3 values to fix" in widget.text
    for name, value in (("progress", 16), ("dc", 15), ("advantages", 3)):
        widget.type(f"in.route.0.{name}", value)
    assert "83.6% Caught" in widget.settle().text  # The same figures as the forest's.


@pytest.mark.parametrize("seed", range(6))
def test_a_calculators_plan_gives_the_chance_that_it_promised(seed):
    widget = calculator(random_scenario(Rules(rule_set()), Random(seed)))
    ours = len(offered(widget))
    memory = widget.tap("Ranked plans: Quarry").settle().reply["memory"]
    plans = offered(widget)
    assert plans
    for number, (button, chance) in enumerate(plans):
        widget.reply["memory"] = memory
        rules, state = opening(widget.press(button).reply["memory"]["in"])
        last = odds(rules, state).last
        theirs = last.escaped if state.race else 1 - last.caught
        assert chance.replace("&gt;", ">").replace("&lt;", "<") == percent(
            last.caught if number < ours else theirs
        )


def test_the_tracker_applies_a_plan_in_one_tap():
    widget = chase().settle()
    assert "17.2% Catch by nightfall 83.6% Catch overall 4.9% Escape" in widget.text
    button, chance = offered(widget)[0]
    assert float(chance[:-1]) > 83.6
    assert f"{chance} Catch overall" in widget.press(button).settle().text


def test_the_odds_follow_a_choice_before_it_is_played():
    widget = chase(case("pursuit-by-hand")).tap("Roles and pace")
    widget.type(PARTY + "members.0.fast_track", "yes").settle()
    assert f"{percent(1 - 0.7**8)} Catch by nightfall" in widget.text


def test_a_choice_survives_a_closed_panel_and_another_command():
    widget = chase().tap("Roles and pace").type(PARTY + "tracker", 3).tap("Roles and pace")
    widget.type(BAND + "obscured", "yes").tap("More tactics").tap("Start asking")
    assert "Obscure Trail for the rest of the Forest segment" in widget.text
    assert (
        "Dor’s Survival check"
        in widget.tap("Undo")
        .tap("Redo")
        .tap("Roles and pace")
        .tap("Overrides and more")
        .type("do.override-0.waiting", 0)
        .tap("Change the group")
        .tap("Play hour 1")
        .text
    )


def test_a_bad_choice_is_refused_beside_its_field():
    widget = chase().tap("Roles and pace").type(PARTY + "members.2.bonus", "lots")
    assert 'not "lots"' in widget.text
    assert widget.tap("Play hour 1").reply["entries"] == 1


def test_unavailable_choices_say_why():
    widget = chase().tap("More tactics").tap("Roles and pace")
    assert "Climbing Lead (only in Hill or Mountain)" in widget.text
    widget.type("do.split-0.rows", ["3"]).tap("Split up").tap("Start asking")
    assert "asking around for 2 more phases" in widget.text
    plain = chase(scenario([tracker(), member(advantage_bonus=1)], route=["plain"] * 2))
    assert "Plain allows none here" in plain.tap("Roles and pace").text


def test_every_override_is_a_log_entry():
    widget = chase().tap("Overrides and more")
    steps = [
        ("", {"override-0.position": 4}, "Change the group", "position was 0, now 4"),
        ("A member", {"member-0-0.speed": 35}, "Change the member", "speed was 30, now 35"),
        ("The route", {"segment-4.segment.terrain": "road"}, "Add the segment", "5 is Road"),
        ("Marks and traps", {"mark.end": 9}, "Place it", "Obscure Trail is placed from 0 to 9"),
        ("Time, players, DC and rulings", {"settings.day": 2}, "Change the settings", "now 2"),
        ("", {}, "Call it off", "called it off"),
    ]
    for number, (panel, fields, label, said) in enumerate(steps, 2):
        if panel:
            widget.tap(panel)
        for name, value in fields.items():
            widget.type(f"do.{name}", value)
        assert said in widget.tap(label).text
        assert widget.reply["entries"] == number


def test_the_players_see_the_same_wherever_the_quarry_is():
    def seen(lead, name, trap):
        sure = tracker(survival=30)
        widget = chase(scenario([sure], {"name": name, "members": [member(name)]}, lead=lead))
        widget.type(BAND + "hardships", "yes").tap("Play hour 1")
        widget.send(
            {"do": "play", "command": {"kind": "trap", "group": 1, "phases": 1, "delay": trap}}
        )
        return widget.tap("Play hour 2").reply["player"]["html"]

    near, far = seen(17, "Fox", 1), seen(50, "Wolf", 3)
    assert near == far
    assert "1 progress, to 2" in near


def test_a_hidden_trap_stays_hidden_when_the_quarry_is_shown():
    widget = chase(scenario([tracker(survival=30)]))
    widget.send({"do": "edit"}, {"chase.hidden": ["traps"]})
    widget.send({"do": "play", "command": {"kind": "trap", "group": 1, "phases": 2, "delay": 1}})
    player = widget.tap("Play hour 1").reply["player"]["html"]
    assert "Forest 10 of 16" in player
    assert "trap" not in json.dumps(player).lower()


def test_a_shown_trap_does_not_say_where_the_hidden_quarry_stands():
    def set_at(lead):
        widget = chase(scenario([tracker(survival=30)], lead=lead))
        widget.send({"do": "edit"}, {"chase.hidden": ["quarry"]})
        trap = {"kind": "trap", "group": 1, "phases": 1, "delay": 1}
        widget.send({"do": "play", "command": trap})
        return widget.tap("Play hour 1")

    near, far = set_at(10), set_at(20)
    assert near.reply["player"]["html"] == far.reply["player"]["html"]
    assert "at 10: 1 phase" in near.tap("Play hour 2").reply["player"]["html"]


def test_groups_that_are_close_share_a_pin():
    widget = chase().tap("More tactics").type("do.split-0.rows", ["3"]).tap("Split up")
    for position, pins in ((0, ["0", "10"]), (2, ["0–2", "10"]), (9, ["0", "9", "10"])):
        widget.send({"do": "play", "command": {"kind": "group", "group": 0, "position": position}})
        assert re.findall(r'class="cc-pin[^>]*>([^<]+)<', widget.html) == pins


def test_adopting_a_longer_terrain_keeps_everyone_in_their_own():
    data = scenario(route=["forest", {"terrain": "hill", "obscured": True}], lead=17)
    store, edited = chase(data).store, rules_data()
    entries = (entry for section in edited["sections"] for entry in section.get("entries", ()))
    next(entry for entry in entries if entry["name"] == "Forest")["progress"] = 24
    widget = Widget("pursuit-tracker", read_rule_set(edited), store=store)
    text = widget.tap("Adopt the new rules").text
    assert "Quarry at 25: Hill 1 of 16" in text
    assert "Obscure Trail : 24–40" in text


def test_an_override_stays_on_the_group_that_was_picked():
    widget = chase().tap("Overrides and more").type("pick.group", 1)
    widget.type("do.override-1.position", 20).tap("Change the group")
    assert widget.view.fields["pick.group"] == "1"
    assert widget.view.fields["do.override-1.position"] == "20"


def test_the_dock_leads_with_a_trap():
    widget = chase(scenario([tracker(survival=30)]))
    trap = {"kind": "mark", "tactic": "trap", "start": 1, "delay": 2}
    widget.send({"do": "play", "command": trap}).tap("Play hour 1")
    assert "data-announce>Pursuers: a trap at 1! It costs 2 phases." in widget.html


def test_a_hopeless_chase_lists_no_plans_to_apply():
    widget = calculator(scenario([tracker(speed=0)], days=1))
    assert "No plan that was tried changes this chance." in widget.text
    assert not offered(widget)
