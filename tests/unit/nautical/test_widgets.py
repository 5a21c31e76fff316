"""The calculator and the tracker, driven as the page drives them."""

import html
import json
import re
from random import Random

import pytest

from campaign_widgets.games.nautical.rules.checking import check_state
from campaign_widgets.games.nautical.rules.rules import rules_for
from campaign_widgets.games.nautical.rules.state import ShipChase
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError
from tests.support.nautical.airships import AIRSHIPS
from tests.support.nautical.fleet import RULE_SET, RULES, SCENARIOS, chase_of, scenario_of
from tests.support.nautical.random_play import random_scenario
from tests.support.nautical.widgets import calculator, roll, tracker
from tests.support.table import state


@pytest.mark.parametrize("maneuver", [maneuver.id for maneuver in RULES.maneuvers])
def test_each_entrys_link_opens_on_an_answer(maneuver):
    data = SCENARIOS["running-for-the-reef"] | {"rounds": 1}
    widget = calculator(data, f"maneuver={maneuver}").settle()
    assert widget.view.fields["in.maneuver"] == maneuver
    assert "cc-bar" in widget.html
    assert "Illegal" not in widget.text


def test_the_calculator_follows_the_inputs():
    widget = calculator(scenario_of("long")).settle()
    assert "66% To win" in widget.text  # +9 against +6.
    widget.type("in.maneuver", "ram").settle()
    assert "Ram needs Point-Blank range, and Marta is at Long." in widget.text
    widget.tap("Move to a legal range").settle()
    assert "70% To hit" in widget.text
    assert 'href="/rules/#seamanship"' in widget.html
    widget.type("in.opponents.0.ac", "x")
    assert "Enter a whole number" in widget.text
    assert widget.view.fields["in.ship.seamanship"] == "6"


def test_the_calculator_solves_two_ships():
    widget = calculator(scenario_of("extreme", rounds=1)).settle()
    assert "80.5% Gull escapes 0% Grappled 19.5% Neither" in widget.text


def test_advice_gives_odds_and_reasons():
    widget = tracker(scenario_of("long")).tap("Start S").settle()
    assert "Pull away from Marta 66% Marta goes to Extreme 34% Nothing changes" in widget.text
    assert "Escape needs Extreme or Sighted range, and Marta is at Long." in widget.text
    assert all(maneuver.name in widget.text for maneuver in RULES.maneuvers)


def test_a_ram_asks_for_its_damage_and_the_board_shows_the_result():
    widget = tracker(scenario_of("point-blank", gull={"ram_damage": ""})).tap("Start S")
    widget.type("chase.dice", "typed").type("do.maneuver", "ram")
    roll(widget, "Ram against Marta", 7)
    assert "Skull & Bones p. 116" in widget.text
    widget.type("answer", "14").tap("Continue")
    for fact in ("Point-Blank, locked", "−2 AC, ramming 4 damage", "Marta 14 damage"):
        assert fact in widget.text


def test_declining_and_an_obstacle():
    widget = tracker(scenario_of("long", crash_dc=1)).tap("Start S").tap("No reaction")
    widget.type("do.order-close-lengthen.declining", ["1"]).tap("Pull away from Marta")
    assert "go from Long to Extreme" in widget.text
    widget.tap("Obstacle ahead").type("do.obstacle.size", "fine").tap("Place the obstacle")
    assert "Fine barrier ahead of Marta" in widget.text
    assert "Marta steers clear" in widget.tap("Swerve").text


def dock(widget):
    return html.unescape(re.search(r'class="cc-gist"[^>]*>([^<]*)', widget.html)[1]).strip()


@pytest.mark.parametrize(
    ("at", "maneuver", "button", "faces", "result"),
    [
        (
            "long",
            "close-lengthen",
            "Pull away from Marta",
            (1, 20),
            "Gull fails to pull away from Marta.",
        ),
        ("point-blank", "grapple", "Grapple against Marta", (1, 20), "Marta fends off Gull."),
        ("extreme", "escape", "Escape", (1, 20), "Gull is still in sight of Marta."),
        (
            "long",
            "evasion",
            "Evasion",
            (6,),
            "Gull gains no AC, and cannot react until her next turn.",
        ),
        ("point-blank", "ram", "Ram against Marta", (6,), "Gull misses Marta."),
        (
            "long",
            "cannon-attack",
            "Fire the 9 lb guns at Marta",
            (1, 2),
            "None of 2 shots hit Marta.",
        ),
    ],
)
def test_the_dock_says_what_a_failure_means(at, maneuver, button, faces, result):
    data = scenario_of(at, gull={"guns": [{"weight": 9, "count": 2}]})
    widget = tracker(data).tap("Start S").type("chase.dice", "typed")
    assert dock(roll(widget.type("do.maneuver", maneuver), button, *faces)) == result


def test_best_play_lists_no_choices_once_the_ship_has_maneuvered():
    widget = tracker(scenario_of("long", gull={"guns": [{"weight": 9}]})).tap("Start S")
    assert "Gull’s choices" in widget.settle().text
    roll(widget.type("chase.dice", "typed"), "Pull away from Marta", 1, 20).settle()
    assert "from Marta’s next turn. Gull has already maneuvered." in widget.text
    assert "’s choices" not in widget.text
    assert "Marta’s choices" in widget.tap("End turn").settle().text


def test_after_a_broadside_its_guns_and_target_come_first():
    guns = [{"weight": 6}, {"weight": 18, "broadside": True}]
    widget = tracker(scenario_of("short", "long", gull={"guns": guns})).tap("Start S")
    assert "6 lb, 1 shot 18 lb, broadside only" in widget.type("do.maneuver", "cannon-attack").text
    widget.type("chase.dice", "typed").type("do.maneuver", "broadside")
    roll(widget.type("do.order-broadside.targets", "2"), "Broadside! against Vigil", 20, 1)
    assert widget.view.fields["do.order-cannon-attack.targets"] == "2"
    assert widget.view.fields["do.order-cannon-attack.battery"] == "1"


def test_several_opponents_each_have_their_chance():
    widget = tracker(scenario_of("long", "long")).tap("Start S")
    assert "Works on Marta 66%, Vigil 61.75%" in widget.text  # Leads of 3 and 2, winning ties.


def test_a_pursuer_can_board_on_her_quarrys_turn():
    widget = tracker(scenario_of({"range": "point-blank", "locked": True})).tap("Start S")
    assert "Marta boarded Gull" in widget.tap("End the chase: Marta boards Gull").text


def test_a_sheet_is_edited_and_saved_in_play_then_used_again():
    widget = tracker(scenario_of()).tap("Start S").tap("Overrides and more")
    widget.type("pick.tool", "sheet").tap("Edit").type("do.sheet.sheet.seamanship", "11").tap(
        "Apply"
    )
    assert "Marta goes to Long 83.5%" in widget.text  # +14 against +6.
    widget.type("pick.tool", "sheet").tap("Save Gull’s sheet").tap("All chases")
    widget.send({"do": "set-up"}).tap("Add Gull")
    assert widget.view.fields["in.opponents.1.seamanship"] == "11"


def test_names_stay_text():
    name = "<img src=x onerror=alert(1)>"
    gull = {"name": name, "passengers": [{"name": name}]}
    data = scenario_of({"range": "point-blank", "locked": True}, gull=gull)
    widget = tracker(data).tap("Start S").tap("Overrides and more").settle()
    for each in (widget, calculator(data, "maneuver=leap-aboard").settle()):
        assert name in each.text
        assert "<img" not in each.html


def _wander(widget, random, steps, avoid=()):
    """Tap and type at random. Any exception, or an apology for one, fails the test."""
    for _ in range(steps):
        view = widget.view
        buttons = [
            button
            for button in view.buttons
            if "data-do" in button and json.loads(button["data-do"])["do"] not in avoid
        ]
        options, select = [], None
        for tag, attrs in view.tags:
            select = attrs["name"] if tag == "select" else select
            if tag == "option" or attrs.get("type") == "radio":
                options.append((attrs.get("name", select), attrs["value"]))
            elif attrs.get("type") == "text":
                options.append((attrs["name"], random.choice(["3", "3", "12", "", "-1", "x"])))
        if "answer" in view.fields:
            widget.type("answer", "6").tap("Continue")
        elif options and random.random() < 0.4:
            widget.type(*random.choice(options))
        else:
            widget.press(random.choice(buttons))
        if random.random() < 0.2:
            widget.settle()


@pytest.mark.parametrize("rule_set", [RULE_SET, AIRSHIPS], ids=["ships", "airships"])
@pytest.mark.slow
def test_random_taps(rule_set, seeds=range(2)):
    for seed in seeds:
        random = Random(seed)
        data = random_scenario(rules_for(rule_set), random, ships=2 + seed % 3 * 2) | {"rounds": 2}
        _wander(calculator(data, rule_set=rule_set), random, 30, ("reset",))
        _wander(tracker(data, rule_set).send({"do": "set-up"}), random, 10, ("home", "start"))
        widget = tracker(data, rule_set, seed=seed).tap("Start S")
        _wander(widget.tap("Overrides and more"), random, 60, ("home", "delete"))
        assert widget.reply["entries"] > 1


@pytest.mark.parametrize(
    "damage",
    [
        {"turn": 5},
        {"pairs": []},
        {"pairs": [{"range": "far"}]},
        {"pairs": [{"range": "long", "locked": True}]},
        {"people": []},
        {"ships": [{"guns": [{"battery": 0}]}, {}]},
        {"broadside": 0},
        {"hazard": {"obstacle": "moat", "size": "huge", "waiting": []}},
        {"figures": [{"key": "AC/cruising", "value": "2d6", "label": "x", "dice": True}]},
        {"terrain": "long"},
    ],
)
def test_a_damaged_chase_is_refused(damage):
    with pytest.raises(CompanionError):
        check_state(RULES, decode(ShipChase, encode(chase_of()) | damage))


def test_a_saved_ship_can_join_a_chase_under_way():
    first = tracker(scenario_of("long", "long")).tap("Start S")
    first.tap("Overrides and more").type("pick.tool", "sheet").tap("Save Vigil’s sheet")
    second = tracker(scenario_of("long"), store=first.store, link="chases=all")
    second.tap("Start S").tap("Overrides and more").type("pick.tool", "sheet")
    sheets = state(second.tap("Add Vigil").tap("Apply"))["sheets"]
    assert [(sheet["name"], sheet["ac"]) for sheet in sheets[1:]] == [("Marta", 18), ("Vigil", 17)]


def test_an_override_does_not_stay_on_a_ship_that_has_left():
    widget = tracker(scenario_of("long", "short")).tap("Start S").tap("Overrides and more")
    widget.type("pick.one", 2)
    widget.send({"do": "play", "command": {"kind": "set-ship", "ship": 2, "status": "sunk"}})
    assert widget.view.fields["pick.one"] == "0"
    assert widget.view.options["pick.one"] == ["0", "1"]
