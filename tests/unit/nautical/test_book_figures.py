"""Figures that are typed once. `do` fails on any question, so a passing step asked for none."""

import pytest

from campaign_widgets.games.nautical.rules.commands import PlaceObstacle, SetConditions
from campaign_widgets.games.nautical.rules.engine import ENGINE
from campaign_widgets.games.nautical.rules.figures import crash_damage, crash_dc
from campaign_widgets.games.nautical.rules.maneuvers import move_for
from campaign_widgets.games.nautical.rules.rules import rules_for
from campaign_widgets.reading.errors import Invalid
from tests.support.nautical.fleet import GULL, MARTA, RULES, chase_of, do, order, scenario_of
from tests.support.nautical.house_rules import house_rules
from tests.support.nautical.widgets import calculator

FAST = RULES.speeds[-1]
RULE_SET = house_rules(
    {"name": "Nine", "kind": "cannon", "weight": 9, "damage": "3d8"},
    {"name": "Any Crash", "kind": "crash", "dc": 12, "damage": "2d6"},
    {"name": "Fast Crash", "kind": "crash", "speed_category": FAST.id, "dc": 18},
    {
        "name": "Tight Crash",
        "kind": "crash",
        "speed_category": FAST.id,
        "terrain": "close",
        "dc": 25,
    },
    {"name": "Any Bump", "kind": "collision", "damage": "1d4"},
    {"name": "Big Bump", "kind": "collision", "size": "Huge", "damage": "6d6"},
    changes={"Musket": {"damage": "1d12"}, FAST.name: {"ac_modifier": 2, "roll_modifier": -3}},
)
HOUSE = rules_for(RULE_SET)
FIRE = order("cannon-attack", MARTA)
SHOOT = order("ranged-attack", MARTA, person=0, weapon="musket")


def chase_with(marta="point-blank", **more):
    return chase_of(marta, rules=HOUSE, **more)


def odds(chase, command):
    return move_for(HOUSE, chase, command).odds()


def test_our_own_rules_give_no_figure_from_the_books():
    assert not (RULES.crashes or RULES.collisions or RULES.cannon)
    assert not any(weapon.damage for weapon in RULES.weapons)
    assert all(s.ac_modifier is None and s.roll_modifier is None for s in RULES.speeds)


@pytest.mark.parametrize(("own", "mean"), [("", 13.5), ("2d6+1", 8)])
def test_cannon_damage(own, mean):
    chase = chase_with(gull={"guns": [{"weight": 9, "damage": own}]})
    shots = move_for(HOUSE, chase, FIRE).shots
    chances = odds(chase, FIRE)
    assert dict(chances.extras)["average damage"] == f"{chances.chance * shots * mean:.1f}"
    assert do(chase, FIRE, 20, 10, rules=HOUSE).ships[MARTA].damage == 10 + bool(own)


def test_guns_of_another_weight_are_still_asked_about():
    chase = chase_with(gull={"guns": [{"weight": 12}]})
    assert do(chase, FIRE, 20, 4, answers=["d6"], rules=HOUSE).ships[MARTA].damage == 4


@pytest.mark.parametrize(("weapons", "damage", "mean"), [([], 7, 6.5), (["2d6+3"], 10, 10)])
def test_weapon_damage(weapons, damage, mean):
    # +6, and -2 for the musket, needs 10 against AC 14: 55%.
    chase = chase_with(gull={"weapons": [{"weapon": "Musket", "damage": d} for d in weapons]})
    assert odds(chase, SHOOT).extras == (("average damage", f"{0.55 * mean:.1f}"),)
    assert do(chase, SHOOT, 20, 7, rules=HOUSE).ships[MARTA].crew_damage == damage


@pytest.mark.parametrize(
    ("conditions", "dc"),
    [
        ({"terrain": "close"}, "12"),
        ({"terrain": "open", "speed_category": FAST.id}, "18"),
        ({"terrain": "close", "speed_category": FAST.id}, "25"),
        ({"terrain": "close", "speed_category": FAST.id, "crash_dc": 0}, "0"),
    ],
)
def test_the_closest_fit_gives_each_figure(conditions, dc):
    chase = chase_with(**conditions)
    assert crash_dc(HOUSE, chase).known(chase) == dc
    assert crash_damage(HOUSE, chase, chase.speed).known(chase) == "2d6"


def test_a_collision_asks_for_nothing():
    place = PlaceObstacle(obstacle=HOUSE.obstacles[0].id, size="huge", ships=(GULL,))
    chase, brace = do(chase_with(), place, rules=HOUSE), order("white-knuckle")
    fails = odds(chase, brace).outcomes[-1]
    assert fails.text == "Collides (6d6 damage); the Crash check fails (2d6 damage)"
    assert do(chase, brace, 20, 1, 5, rules=HOUSE).ships[GULL].damage == 25


def test_speed_modifiers_follow_the_category_unless_they_are_stated():
    # The musket needs 10, and at this speed 2 + 3 more.
    fast = SetConditions(speed_category=FAST.id)
    assert odds(do(chase_with(), fast, rules=HOUSE), SHOOT).chance == pytest.approx(0.30)
    stated = chase_with(speed_category=FAST.id, speed_ac_modifier=0)
    assert odds(stated, SHOOT).chance == pytest.approx(0.40)
    assert odds(do(stated, fast, rules=HOUSE), SHOOT).chance == pytest.approx(0.30)


def test_the_calculator_offers_the_conditions_that_decide_the_dc():
    data = scenario_of(maneuver="evasion", evasion_penalty=2, terrain="close")
    widget = calculator(data, rule_set=RULE_SET).type("in.speed_category", FAST.id).settle()
    assert "in.terrain" in widget.view.fields
    assert "25 Crash DC" in widget.text or "Crash DC 25" in widget.text
    assert "in.surface" not in widget.view.fields


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([{"kind": "crash", "terrain": "clos", "dc": 3}], 'unknown terrain "clos"'),
        ([{"kind": "cannon", "weight": 9, "damage": "3x"}], "damage"),
        ([{"kind": "crash", "dc": 3}, {"kind": "crash", "dc": 4}], "gives this already"),
        ([{"kind": "round"}, {"kind": "round"}], "only one entry"),
    ],
)
def test_mistakes_in_the_rules(entries, message):
    named = ({"name": f"Mine {n}", **entry} for n, entry in enumerate(entries))
    with pytest.raises(Invalid, match=message):
        ENGINE.check_rules(house_rules(*named))


def test_a_sheet_names_a_real_weapon():
    with pytest.raises(Invalid, match='unknown weapon "muskit"'):
        chase_of(gull={"weapons": [{"weapon": "muskit", "damage": "d4"}]})
