"""Seeded random play: the invariants hold, and the odds shown are those of play."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from campaign_widgets.dice.odds import EveryWay, outcomes
from campaign_widgets.games.nautical.rules import entries, figures, options
from campaign_widgets.games.nautical.rules.checking import check_state
from campaign_widgets.games.nautical.rules.commands import Command, SetSheet
from campaign_widgets.games.nautical.rules.moves import Order
from campaign_widgets.games.nautical.rules.play import play, start
from campaign_widgets.games.nautical.rules.rules import rules_for
from campaign_widgets.games.nautical.rules.scenario import read_scenario
from campaign_widgets.games.nautical.rules.state import ShipChase
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError, RuleError
from tests.support.nautical.airships import AIRSHIPS
from tests.support.nautical.fleet import MARTA, RULES, chase_of, order
from tests.support.nautical.random_play import AnsweringDice, random_command, random_scenario


def random_game(rules, seed, steps, ships=None):
    """Each command that was accepted, with the states before and after it."""
    random = Random(seed)
    chase = start(rules, read_scenario(rules, random_scenario(rules, random, ships)))
    for _ in range(steps):
        command = random_command(rules, chase, random)
        try:
            after = play(rules, chase, command, AnsweringDice(random))
        except CompanionError:
            continue
        yield chase, command, after
        chase = after


@pytest.mark.parametrize("rules", [RULES, rules_for(AIRSHIPS)], ids=["ships", "airships"])
def test_invariants(rules):
    played = set()
    for seed in range(25):
        for before, command, chase in random_game(rules, seed, 200):
            check_state(rules, chase)
            added = isinstance(command, SetSheet) and command.ship is None
            assert len({sheet.name for sheet in chase.sheets}) == len(before.ships) + added
            assert len(chase.ships) == len(chase.sheets)
            for one, other in combinations(range(len(chase.ships)), 2):
                pair = chase.pair(one, other)
                assert pair == chase.pair(other, one)
                assert not (chase.wind(one, other) and chase.wind(other, one))
                assert not pair.locked or pair.range == rules.ranges[0].id
            assert chase.round - before.round in (0, 1)
            if isinstance(command, Order):
                played.add(command.maneuver)
                assert [person[:2] for person in chase.people] == [p[:2] for p in before.people]
    assert played == {maneuver.id for maneuver in rules.maneuvers}


def test_every_maneuver_says_what_came_of_it():
    for seed in range(10):
        for before, command, _ in random_game(RULES, seed, 200):
            if isinstance(command, Order):
                dice = AnsweringDice(Random(seed))
                play(RULES, before, command, dice)
                assert any(line.tone and not line.roll for line in dice.lines), command


def test_states_and_commands_survive_a_save():
    for seed in range(6):
        for _, command, chase in random_game(RULES, seed, 120):
            for shape, value in ((ShipChase, chase), (Command, command)):
                read = decode(shape, json.loads(json.dumps(encode(value))))
                assert read == value
                assert hash(read) == hash(value)


def _worked(move, after):
    """Whether the maneuver did all that it set out to, judged from the state alone."""
    before, ship = move.chase, move.ship
    match move.maneuver:
        case entries.Breakaway() | entries.LoseEm():
            return after.ships[ship].status == "out" or not after.enemies(ship)
        case entries.CloseLengthen() | entries.SeaAnchor():
            others = move.order.targets or set(before.others(ship)) - set(move.order.ahead)
            return all(after.pair(ship, n)[:2] != before.pair(ship, n)[:2] for n in others)
        case entries.Grapple() | entries.Ram():
            return after.pair(ship, move.target).locked != before.pair(ship, move.target).locked
        case entries.Join():
            return after.ships[ship].status == "in" and not after.ships[ship].lost
        case entries.Escape():
            return after.ships[ship].status != before.ships[ship].status
        case entries.Evasion():
            return after.ships[ship].dodge > 0
        case entries.Pace():
            return after.pair(ship, move.target).pacing
        case entries.Broadside():
            return not after.drifting
        case entries.CannonAttack() | entries.RangedAttack():
            return after.ships[move.target] != before.ships[move.target]
        case entries.LeapAboard():
            return after.people[move.number].aboard == move.target
        case entries.JumpClear():
            return after.people[move.number][2::4] == (None, move.person.damage)
        case entries.Swerve():
            return after.ships[ship].damage == before.ships[ship].damage
        case entries.HardBrake():
            return any(f.key.endswith(move.slower) for f in after.figures if "Collision" in f.key)
    return True


def test_the_odds_shown_are_those_of_play(monkeypatch):
    # Every Crash check passes, every fall hurts and every hit does damage.
    answers = {"Crash DC": "-99", "Height": "10", "Penalty": "1"}
    monkeypatch.setattr(
        EveryWay, "ask", lambda _, q: next((a for k, a in answers.items() if k in q.label), "9")
    )
    compared = Counter()
    for seed in range(14):
        for chase, _, _ in list(random_game(RULES, seed, 160, ships=2 + seed % 3))[::3]:
            sheets = tuple(
                replace(
                    s,
                    ac=s.ac or 15,
                    crew_ac=12,
                    height=10,
                    ram_damage="6",
                    guns=tuple(replace(b, damage="3") for b in s.guns),
                )
                for s in chase.sheets
            )
            chase = chase._replace(
                sheets=sheets, figures=tuple(f for f in chase.figures if "amage" not in f.key)
            )
            chase = figures.crash_dc(RULES, chase).remember(chase, "-99")
            chase = chase._replace(pairs=tuple(p._replace(pacing=False) for p in chase.pairs))
            for maneuver in RULES.maneuvers * (
                not chase.ending and bool(chase.hazard or chase.others(chase.acting))
            ):
                try:
                    moves = options.legal_moves(RULES, chase, maneuver, 2)
                except RuleError:
                    continue
                for move in moves:
                    if isinstance(maneuver, entries.CannonAttack):
                        move = options.allowed(RULES, chase, replace(move.order, shots=1))
                    if isinstance(maneuver, entries.Breakaway) and not chase.enemies(move.ship):
                        continue
                    if isinstance(maneuver, entries.Join):
                        move = options.allowed(RULES, chase, replace(move.order, spot_dc=12))
                    odds, ends = move.odds(), outcomes(move.play)
                    worked = sum(chance for after, chance in ends.items() if _worked(move, after))
                    assert sum(odds.by_face) / 20 == pytest.approx(worked), move.title()
                    assert sum(outcome.chance for outcome in odds.outcomes) == pytest.approx(1)
                    compared[maneuver.id] += 1
    assert len(compared) == 19


def test_rolled_dice_agree_with_the_odds():
    chase, random = chase_of("long", {"range": "medium", "wind_bonus": 2}), Random(1)
    move = options.allowed(RULES, chase, order("close-lengthen", MARTA, 2))
    beaten = Counter()
    for _ in range(4000):
        after = move.play(AnsweringDice(random))
        beaten[sum(after.pair(0, n) != chase.pair(0, n) for n in (1, 2))] += 1
    shown = [outcome.chance for outcome in move.odds().outcomes]
    assert shown == pytest.approx([beaten[n] / 4000 for n in (2, 1, 0)], abs=0.025)
