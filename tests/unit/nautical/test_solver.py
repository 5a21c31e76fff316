"""Best play, against hand-worked values and a search of the whole game tree."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from campaign_widgets.dice.odds import outcomes
from campaign_widgets.dice.slow import finish
from campaign_widgets.games.nautical.rules.commands import EndTurn, SetShip
from campaign_widgets.games.nautical.rules.play import play, start
from campaign_widgets.games.nautical.rules.rules import rules_for
from campaign_widgets.games.nautical.rules.scenario import read_scenario
from campaign_widgets.games.nautical.rules.solver import best_play
from campaign_widgets.reading.errors import RuleError
from tests.support.nautical.airships import AIRSHIPS
from tests.support.nautical.fleet import MARTA, RULES, VIGIL, chase_of, do, order
from tests.support.nautical.random_play import random_scenario

CHOICES = {"flee": ["escape", "lose-em", "sea-anchor", "join"], "close": ["grapple", "ram", "join"]}


def best(chase, rounds, rules=RULES):
    return finish(best_play(rules, chase, rounds)).prospects[0]


@cache
def _turn(chase, command):
    """A whole turn through the tracker's own step."""

    def step(dice):
        after = play(RULES, chase, command, dice)
        if after.turn == chase.turn and not after.ending:
            after = play(RULES, after, EndTurn(ship=chase.turn), dice)
        return after

    return outcomes(step)


@cache
def brute_force(chase, turns):
    """The chances of escape and of grapple after each choice, best first."""
    if chase.ending or chase.pairs[0].locked or not turns:
        return [(float(bool(chase.ending)), float(chase.pairs[0].locked))]
    ship, aim = chase.turn, chase.sheets[chase.turn].aim
    commands = [order(name, 1 - ship, ship=ship, found=True) for name in CHOICES[aim]]
    commands += [
        order("close-lengthen", 1 - ship, ship=ship, direction=d)
        for d in ("close", "lengthen", "wind")
    ]
    found = []
    for command in (*commands, EndTurn(ship=ship)):
        try:
            ends = [
                (brute_force(after, turns - 1)[0], p) for after, p in _turn(chase, command).items()
            ]
        except RuleError:
            continue
        found.append(tuple(sum(end[n] * p for end, p in ends) for n in (0, 1)))
    return sorted(found, key=lambda end: end[0] - end[1], reverse=aim == "flee")


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_matches_brute_force(seed):
    random = Random(seed)
    data = random_scenario(RULES, random, ships=2)
    data["ship"] |= {"aim": ("flee", "close")[seed % 2], "ram_damage": "6"}
    data["opponents"][0] |= {"range": RULES.ranges[seed // 2].id, "ram_damage": "6"}
    chase = start(RULES, read_scenario(RULES, data))
    chase = chase._replace(sheets=tuple(replace(s, ac=s.ac or 14) for s in chase.sheets))
    for rounds in (1, 2, 3):
        (escaped, grappled), *others = brute_force(chase, 2 * rounds)
        found = best(chase, rounds)
        assert found.escaped - found.grappled == pytest.approx(escaped - grappled, abs=1e-9)
        assert (found.escaped, found.grappled) in [
            pytest.approx(end, abs=1e-9) for end in ((escaped, grappled), *others)
        ]


def test_one_round_at_extreme_is_one_try_at_escape():
    found = best(chase_of("extreme"), 1)  # +9 against Spot +2, winning ties: 322 in 400.
    assert (found.order.maneuver, found.escaped, found.grappled) == (
        "escape",
        pytest.approx(0.805),
        0,
    )


def test_one_round_at_point_blank():
    # Sea Anchor, +8 against +3, works 295 times in 400. If not, Marta's Ram at +4 against AC 16
    # (45%) beats her Grapple (26.25%).
    found = best(chase_of("point-blank"), 1)
    assert (found.order.maneuver, found.grappled) == ("sea-anchor", pytest.approx(0.2625 * 0.45))


def test_it_starts_from_the_live_state():
    evading = do(chase_of("point-blank"), order("evasion"), 1)
    found = best(evading, 5)
    assert (found.order.ship, found.order.maneuver, found.grappled) == (MARTA, "grapple", 1)


def test_two_ships_left_of_three():
    chase = chase_of("short", "extreme")
    with pytest.raises(RuleError, match="a chase of two"):
        best(chase, 1)
    found = best(do(chase, SetShip(ship=MARTA, status="sunk")), 1)
    assert (found.order.targets, found.escaped) == ((VIGIL,), pytest.approx(0.7))


def test_a_long_horizon_leaves_little_undecided():
    found = best(chase_of(), 50)
    assert found.escaped + found.grappled == pytest.approx(1, abs=1e-3)


def test_another_gms_rules():
    rules = rules_for(AIRSHIPS)
    found = best(chase_of("a-speck", rules=rules), 1, rules)  # +6 against Spot +2.
    assert (found.title, found.escaped) == ("Vanish", pytest.approx(0.7))
