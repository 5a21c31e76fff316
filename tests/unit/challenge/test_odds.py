"""A challenge's odds, against hand calculations, a plain solver and its own play."""

import json
from collections import Counter
from functools import cache
from itertools import product
from math import comb, sqrt
from random import Random

import pytest
from pytest import approx

from campaign_widgets.dice.rolling import RandomDice
from campaign_widgets.games.challenge.rules import play, solver
from campaign_widgets.games.challenge.rules.entries import Challenge
from campaign_widgets.games.challenge.rules.procedure import procedure_for
from campaign_widgets.games.challenge.rules.state import State
from campaign_widgets.reading.errors import RuleError
from tests.support.challenges import (
    EXAMPLE,
    declared,
    odds_of,
    opening,
    random_challenge,
    rules_of,
)
from tests.support.commands import companion


def figures(name):
    return json.loads(companion(EXAMPLE, "odds", name, "--json").stdout)


def assert_likely(count, trials, chance):
    assert abs(count - trials * chance) <= 4.5 * sqrt(abs(trials * chance * (1 - chance))) + 1e-6


def test_death_saves():
    endings = figures("death-saves")["endings"]
    assert endings["Death"] == approx(0.404875)
    assert sum(endings.values()) == approx(1)


def test_five_successes_before_three_failures():
    @cache
    def win(needed, spare):
        """Mira pleads on an 8, for one success. Tobin threatens on a 12, for two."""
        if needed <= 0 or spare == 0:
            return float(needed <= 0)
        failed = win(needed, spare - 1)
        return max(p * win(needed - n, spare) + (1 - p) * failed for p, n in ((0.65, 1), (0.45, 2)))

    found = figures("win-over-the-council")
    assert found["endings"]["They agree"] == approx(win(5, 3))
    assert found["best"] == "Mira: Plead"
    assert found["actions"]["Tobin: Threaten"] == approx(0.45 * win(3, 3) + 0.55 * win(5, 2))
    # Choosing beats pleading every time.
    assert win(5, 3) > sum(comb(4 + k, k) * 0.65**5 * 0.35**k for k in range(3))


def test_two_extreme_days_running():
    # In a safe week, k extreme days take k of the 8 − k gaps among the others.
    safe = sum(comb(8 - k, k) * 0.2**k * 0.8 ** (7 - k) for k in range(5))
    expected = {"Catastrophe": 1 - safe, "Over the pass": safe}
    assert figures("mountain-weather")["endings"] == approx(expected)


def test_the_foot_chase_against_a_simulation():
    (challenge,) = rules_of("foot-chase").all(Challenge)
    roll, actors = Random(1).randint, opening(challenge).actors

    @cache
    def advised_to_dash(*values, number):
        keys = ("counter-lead", "counter-dashes", "counter-thiefs-wind")
        state = State(counters=dict(zip(keys, values, strict=True)), actors=actors, round=number)
        return odds_of(challenge, state).best.action == 1

    def chase(choose):
        lead, dashes, wind = 3, 3, 2
        for number in range(1, 9):
            dash = dashes > 0 and choose(lead, dashes, wind, number=number)
            dashes, lead = dashes - dash, lead - dash
            if roll(1, 20) + 4 >= (14 if dash else 12):
                lead -= 1
            else:
                trouble = roll(1, 8)
                lead += {1: 1, 2: 1, 3: roll(1, 2), 8: -1}.get(trouble, 0)
                dashes = max(0, dashes - (trouble == 4))
            if lead <= 0:
                return "Caught"
            lead += wind > 0 or roll(1, 20) + 2 >= 12
            wind = max(0, wind - 1)
            if lead >= 6:
                return "Escaped"
        return "Gone to ground"

    exact, trials = figures("foot-chase")["endings"], 40_000
    seen = Counter(chase(advised_to_dash) for _ in range(trials))
    for name, chance in exact.items():
        assert_likely(seen[name], trials, chance)
    never_dashing = Counter(chase(lambda *_, number: False) for _ in range(2000))
    assert never_dashing["Caught"] / 2000 < exact["Caught"] - 0.2


def step(name, dc, win, lose):
    outcomes = [{"name": "Up", "margin": 0, **win}, {"name": "Down", **lose}]
    return {"name": name, "dc": dc, "outcomes": outcomes}


UP, DOWN = {"add": {"Purse": 1}}, {"add": {"Purse": -1}}


def gambler(start, goal, *actions, **counter):
    return declared(
        counters=[{"name": "Purse", "start": start, **counter}],
        actions=list(actions),
        endings=[
            {"name": "Rich", "result": "win", "counter": "Purse", "at_least": goal},
            {"name": "Ruined", "counter": "Purse", "at_most": 0},
        ],
    )


@pytest.mark.parametrize(("start", "goal"), [(3, 10), (2990, 3000)])
def test_the_gamblers_ruin(start, goal):
    found, ratio = odds_of(gambler(start, goal, step("Bet", 12, UP, DOWN))), 0.45 / 0.55
    rich = (ratio ** (goal - start) - ratio**goal) / (1 - ratio**goal)
    assert found.listed() == approx({"Rich": rich, "Ruined": 1 - rich})


def test_waiting_for_ever_is_never_advised_over_a_chance_to_win():
    found = odds_of(gambler(1, 2, {"name": "Wait"}, step("Bet", 16, UP, DOWN)))
    assert found.listed() == approx({"Rich": 0.25, "Ruined": 0.75})
    assert found.best.action == 1


def test_the_chance_of_never_ending():
    # With one coin left, the gambler cannot bet.
    bet = step("Bet", 11, UP, DOWN) | {"needs": {"Purse": 2}}
    found = odds_of(gambler(2, 4, bet))
    assert found.listed() == approx({"Rich": 1 / 3, "Ruined": 0, "Never ends": 2 / 3})


def test_a_pool_an_opposed_roll_and_dice_that_take_away():
    outcomes = [{"name": "Hit", "total": 6, "add": {"Wall": "-1d4"}}, {"name": "Miss"}]
    ram = {"name": "Ram", "roll": "1d6kh1", "pool": "Might", "outcomes": outcomes}
    shove = step("Shove", None, {"ending": "Down"}, {}) | {"opposed_by": "Grit"}
    for action, chance in (
        (ram, (1 - (5 / 6) ** 3) / 2),
        (shove | {"skill": "Might", "opponent_bonus": 3}, 210 / 400),
    ):
        challenge = declared(
            counters=[{"name": "Wall", "start": 3, "max": 3}],
            actors=[{"name": "Ana", "skills": {"might": 3}}],
            actions=[action],
            endings=[
                {"name": "Down", "counter": "Wall", "at_most": 0},
                {"name": "Standing", "after_rounds": 1},
            ],
        )
        assert odds_of(challenge).endings["Down"] == approx(chance)


def test_too_many_positions_are_refused_before_any_is_solved():
    challenge = declared(
        counters=[{"name": name, "max": 99} for name in "ABC"],
        actions=[{"name": "Go", "add": {"A": 1}}],
        endings=[{"name": "Done", "counter": "A", "at_least": 99}],
    )
    with pytest.raises(RuleError, match="stop at 50,000 positions, and this challenge has 1,000,0"):
        odds_of(challenge)


def test_dice_that_fall_in_too_many_ways_are_refused():
    challenge = declared(
        counters=[{"name": name, "max": 9} for name in "ABC"],
        actions=[{"name": "Go", "add": dict.fromkeys("ABC", "d100")}],
        endings=[{"name": "Done", "counter": "A", "at_least": 9}],
    )
    with pytest.raises(RuleError, match="over 5,000 ways"):
        odds_of(challenge)


def test_a_loop_that_takes_too_much_arithmetic_is_refused(monkeypatch):
    monkeypatch.setattr(solver._Budget, "left", 100)
    with pytest.raises(RuleError, match="lead back to each other"):
        odds_of(gambler(5, 200, step("Bet", 11, UP, DOWN)))


def plain_best_chance(data):
    """Value iteration, straight from the plain data."""
    high = {ending["counter"]: ending["at_least"] for ending in data["endings"][:2]}
    last = data["endings"][2]["after_rounds"] if len(data["endings"]) > 2 else 0
    in_order, actors = data["turns"] == "in-order", data["actors"]
    turns = len(actors) if in_order else 1

    def after(counters, turn, rounds, cost, effects):
        moved = {name: value - cost.get(name, 0) for name, value in counters.items()}
        moved |= effects.get("set", {})
        a, b = (max(0, moved[name] + effects.get("add", {}).get(name, 0)) for name in "AB")
        rounds += bool(last) and turn + 1 == turns
        if a >= high["A"] or b >= high["B"] or (last and rounds == last):
            return "won" if a >= high["A"] else "over"
        return a, b, (turn + 1) % turns, rounds

    choices = {}
    for a, b, turn, rounds in product(*map(range, (*high.values(), turns, last or 1))):
        at, found = ({"A": a, "B": b}, turn, rounds), []
        for actor, action in product([actors[turn]] if in_order else actors, data["actions"]):
            cost, p = action.get("spend", {}), (21 + actor["skills"]["Wits"] - action["dc"]) / 20
            if all(at[0][name] for name in cost):
                ends = [after(*at, cost, outcome) for outcome in action["outcomes"]]
                found.append(list(zip(ends, (min(1, p), 1 - min(1, p)), strict=True)))
        found = found[:1] if actors[turn].get("opponent") else found
        choices[a, b, turn, rounds] = found or [[(after(*at, {}, {}), 1)]]
    worth = dict.fromkeys(choices, 0.0) | {"won": 1.0, "over": 0.0}
    moving = True
    while moving:
        moving = False
        for state, options in choices.items():
            best = max(sum(p * worth[to] for to, p in option) for option in options)
            moving |= best - worth[state] > 1e-13
            worth[state] = best
    return worth[(*(counter["start"] for counter in data["counters"]), 0, 0)]


def test_random_challenges_match_a_plain_solver():
    endless = 0
    for seed in range(200):
        data = random_challenge(Random(seed))
        found = odds_of(declared(**data))
        assert found.endings["Won"] == approx(plain_best_chance(data), abs=1e-7), seed
        assert sum(found.listed().values()) == approx(1), seed
        endless += found.never > 0
    assert endless > 10


@pytest.mark.parametrize("seed", range(15))
def test_random_challenges_match_their_own_play(seed):
    random, trials = Random(seed), 200
    challenge = declared(**random_challenge(random))
    start = opening(challenge)
    procedure, advice, seen = procedure_for(challenge, start.actors), {}, Counter()
    for _ in range(trials):
        state = start
        while not state.ending:
            position = procedure.position(state)
            found = advice[position] = advice.get(position) or odds_of(challenge, state)
            if not any(found.endings.values()):
                break
            command = play.command_for(procedure, found.best)
            state = play.play(challenge, state, command, RandomDice(random))
        seen[state.ending or "Never ends"] += 1
    exact = odds_of(challenge).listed()
    for name in {*exact, *seen}:
        assert_likely(seen[name], trials, exact.get(name, 0))
