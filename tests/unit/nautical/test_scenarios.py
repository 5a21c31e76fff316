"""Reading rules and scenarios, and the figures that `companion odds` gives."""

from copy import deepcopy

import pytest

from campaign_widgets.games.nautical.rules.engine import ENGINE
from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.reading.errors import Invalid
from tests.support.nautical.airships import AIRSHIP_DATA, AIRSHIPS
from tests.support.nautical.fleet import MARTA, RULE_SET, RULES_DATA, VIGIL, chase_of, scenario_of


def figures(*ships, rule_set=RULE_SET, **fields):
    return ENGINE.odds(
        rule_set, ENGINE.read_scenario(rule_set, scenario_of(*ships, **fields))
    ).figures


def chances(*ships, **fields):
    return {row["result"]: row["chance"] for row in figures(*ships, **fields)["outcomes"]}


def test_joins_arrival_ranges():
    found = chances(maneuver="join", speed_category="cautious", rounds_out=1)  # +9 against DC 15.
    arrivals = {f"Joins at {name}": 0.25 for name in ("Extreme", "Long", "Medium")}
    assert found == pytest.approx(arrivals | {"Stays out": 0.25})


def test_the_fall_after_a_missed_leap():
    assert chances("point-blank", maneuver="leap-aboard") == pytest.approx(  # +4 against DC 21.
        {
            "Aboard Marta": 0.2,
            "Still on Gull": 0.2,
            "Falls overboard, with 2d6 damage (average 7)": 0.6,
        }
    )


def test_expected_hits_by_crew_and_range():
    data = scenario_of("short", maneuver="cannon-attack", gull={"guns": [{"weight": 12}]})
    grid = ENGINE.odds(RULE_SET, ENGINE.read_scenario(RULE_SET, data)).grids[-1]
    assert grid.columns == ("Crew", "Point-Blank", "Short", "Medium", "Long")
    assert grid.rows[0][:4] == ("Rabble", "0.20", "0.15", "0.10")  # Hits on 13, 15 and 17.
    assert grid.rows[4] == ("Expert", "0.80", "0.60", "0.40", "0.10")


def test_one_roll_against_several_targets():
    found = figures("point-blank", "point-blank", maneuver="ram")
    assert found["success"] == pytest.approx(0.7)  # The higher AC, 18, needs a 7.
    found = figures("point-blank", "long", maneuver="sea-anchor")
    assert [found["success"], *found["against"]] == pytest.approx([0.7375] * 3)


def test_an_illegal_maneuver_says_why():
    assert figures("long", maneuver="ram") == {
        "success": 0,
        "illegal": ["Ram needs Point-Blank range, and Marta is at Long."],
    }


@pytest.mark.parametrize("name", ["Crowd", "Grapple/Ungrapple", "GRAPPLE"])
def test_names_as_people_type_them(name):
    assert figures("Point Blank", maneuver=name)["success"] == pytest.approx(0.7375)


EVEN = {"opponents": [{}]}


@pytest.mark.parametrize(
    ("maneuver", "fields", "success"),
    [
        # A 20, and then a miss of DC 12: 1/20 of 11/20.
        ("breakaway", {"opponents": [{"range": "long"}]}, 0.0275),
        *((name, EVEN, 0.5) for name in ("close-lengthen", "grapple", "pace", "broadside")),
        ("escape", EVEN, 210 / 400),  # Ties go to the ship.
        ("evasion", {}, 0.3),
        ("sea-anchor", {"opponents": [{"range": "point-blank"}]}, 0.5),
        ("join", {"speed_category": "walk"}, 0.55),
        # 2 ahead: the lookout needs a die 3 higher, which 17 + 16 + ... + 1 pairs give.
        ("lose-em", {"terrain": "close", "opponents": [{"range": "short"}]}, 1 - 153 / 400),
        ("ram", {"opponents": [{"ac": 15}]}, 0.3),
        (
            "cannon-attack",
            {"ship": {"guns": [{"weight": 18}]}, "opponents": [{"range": "extreme", "ac": 10}]},
            0.05,  # Only a natural 20.
        ),
        ("jump-clear", {"cover": "half-cover", "ship": {"passengers": [{"jump": 4}]}}, 0.5),
        ("half-a-full-round-action", {}, 1),
        ("ranged-attack", {"weapon": "musket", "opponents": [{"crew_ac": 12}]}, 0.35),
        ("leap-aboard", {"ship": {"passengers": [{"jump": 4}]}, **EVEN}, 0.25),
        ("hard-brake", {}, 0.3),
        ("swerve", {"size": "tiny"}, 0.45),
        ("white-knuckle", {}, 1),
    ],
)
def test_only_needed_fields_are_required(maneuver, fields, success):
    scenario = ENGINE.read_scenario(RULE_SET, {"rules": "nautical", "maneuver": maneuver, **fields})
    assert ENGINE.odds(RULE_SET, scenario).figures["success"] == pytest.approx(success)


@pytest.mark.parametrize(
    ("data", "field", "message"),
    [
        (scenario_of(maneuver="lose-em"), "terrain", "missing"),
        (scenario_of(maneuver="join"), "speed_category", "missing"),
        (scenario_of({"ac": None}, maneuver="ram"), "opponents.0.ac", "missing"),
        (scenario_of({"spot": 1}, maneuver="breakaway"), "opponents.0.range", "missing"),
        (scenario_of(maneuver="cannon-attack"), "ship.guns", "add guns"),
        (scenario_of(None, maneuver="pace"), "opponents", "add an opponent"),
        (scenario_of(maneuver="brodside"), "maneuver", 'did you mean "broadside"'),
        (scenario_of("open"), "opponents.0.range", "unknown range"),
        (scenario_of({"range": "long", "locked": True}), "opponents.0.locked", "Point-Blank"),
        (scenario_of({"name": "Gull"}), "opponents.0.name", "two ships"),
        (scenario_of({"crew_penalty": 2}), "opponents.0.crew_penalty", "0 or less"),
        (scenario_of(gull={"ram_damage": "lots"}), "ship.ram_damage", "3d6"),
        (scenario_of() | {"opponents": [{}] * 12}, "opponents", "limit is 11"),
        (scenario_of(rounds=51), "rounds", "50 or less"),
        (
            scenario_of(ranges=[{"ship": "Marta", "other": "Vigl", "range": "long"}]),
            "ranges.0.other",
            "unknown",
        ),
    ],
)
def test_mistakes(data, field, message):
    with pytest.raises(Invalid) as caught:
        ENGINE.read_scenario(RULE_SET, data)
    ((problem),) = caught.value.problems
    assert problem.field == field
    assert message in problem.message


def test_ranges_between_opponents():
    assert chase_of("short", "extreme").pair(MARTA, VIGIL).range == "long"
    assert chase_of("long", "long").pair(MARTA, VIGIL).range == "short"
    gaps = [{"ship": "Vigil", "other": "Marta", "range": "Sighted"}]
    assert chase_of("long", "long", ranges=gaps).pair(MARTA, VIGIL).range == "sighted"


def test_the_odds_follow_the_rules_file():
    data = deepcopy(RULES_DATA)
    entries = [entry for section in data["sections"] for entry in section["entries"]]
    next(entry for entry in entries if entry["name"] == "Evasion")["dc"] = "20"
    assert figures(maneuver="evasion", rule_set=read_rule_set(data))["success"] == pytest.approx(
        0.45
    )


def test_another_gms_names():
    found = figures("hailing", maneuver="into-cloud", rule_set=AIRSHIPS)  # +6 against Spot 2 - 3.
    assert found["success"] == pytest.approx(0.805)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"effect": "pace", "ranges": ["hailng"]}, 'did you mean "hailing"'),
        ({"effect": "breakaway", "dc": 10}, "give `breakaway_dc`"),
        ({"effect": "ranged-attack"}, "`kind: weapon`"),
        ({"effect": "swerve", "dc": 10, "obstacles": ["crag"]}, "unknown obstacle type"),
    ],
)
def test_rules_that_cannot_be_played(entry, message):
    data = deepcopy(AIRSHIP_DATA)
    data["sections"][0]["entries"].append({"name": "New", **entry})
    with pytest.raises(Invalid, match=message):
        read_rule_set(data)


def test_sides_and_aims():
    chase = chase_of({"aim": "flee"}, {"side": " quarry"})
    assert [(sheet.side, sheet.aim) for sheet in chase.sheets] == [
        ("Quarry", "flee"),
        ("Against Gull", "flee"),
        ("Quarry", "flee"),
    ]
