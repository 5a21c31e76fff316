"""Best play, every lead and the chance after a split, against slow and plain methods."""

from random import Random

import pytest

from campaign_widgets.dice.rolling import RandomDice
from campaign_widgets.dice.slow import finish
from campaign_widgets.games.pursuit.rules import best_play as solver
from campaign_widgets.games.pursuit.rules.anyone import anyone, pairs_of
from campaign_widgets.games.pursuit.rules.commands import Orders, PlayPhase
from campaign_widgets.games.pursuit.rules.induction import Induction
from campaign_widgets.games.pursuit.rules.leads import by_lead
from campaign_widgets.games.pursuit.rules.play import play
from campaign_widgets.games.pursuit.rules.rules import SWITCHES, Rules
from campaign_widgets.games.pursuit.rules.state import Errand, Status, Trap
from campaign_widgets.reading.errors import RuleError
from tests.support.pursuit.plain_solver import plain_anyone, plain_best, short_days
from tests.support.pursuit.random_play import random_scenario
from tests.support.pursuit.table import case, member, odds, opening, rule_set, scenario, tracker


def advised(rules, state, allowed, side=0, **options):
    group, rival = state.groups[side], state.groups[1 - side]
    return finish(solver.best_play(rules, state, group, rival, allowed, **options))


def small(random):
    """A pursuit under way, perhaps with a trap, an errand or a tired member."""

    def some(value, chance=0.3):
        return value if random.random() < chance else None

    def side(*members):
        hustles = random.randint(0, 1)
        return {"members": members, "hustles_per_day": hustles, "forced_march": some(True)}

    route = [
        {
            "terrain": random.choice(["forest", "hill", "swamp"]),
            "progress": random.randint(6, 9),
            "dc": random.randint(8, 16),
            "obscured": some(True, 0.2),
            "hardships": some(True, 0.15),
        }
        for _ in range(3)
    ]
    lead = tracker(fast_track=some(True, 0.8), exhaustion=some(1), speed=random.choice([30, 40]))
    rolls = random.randrange(3)
    data = scenario(
        side(lead, member(advantage_bonus=4 if rolls == 0 else None)),
        side(member("Fox", speed=random.choice([20, 30]), advantage_bonus=3 if rolls else None)),
        route,
        lead=random.randint(3, 9),
        race=some(True, 0.2),
        rulings={name: random.choice(options) for name, options in SWITCHES.items()},
    )
    rules, state = opening(data, short_days())
    status = some(Status(errand=Errand("gather", 1, "Ash", 4)), 0.15) or Status()
    return rules, state.with_group(state.groups[0]._replace(status=status))._replace(
        phase=random.randint(1, 5), traps=some((Trap(3, 1), Trap(5, 1)), 0.4) or ()
    )


@pytest.mark.parametrize(("allowed", "chance"), [(0, 0.875857), (1, 0.942269), (2, 0.944813)])
def test_the_usual_pursuit(allowed, chance):
    advice = advised(*opening(case("pursuit-bandits")), allowed)
    assert advice.best.chance == pytest.approx(chance, abs=5e-7)
    assert not advice.cut_short


@pytest.mark.parametrize("seed", range(24))
def test_a_plain_solver_agrees_on_every_first_move(seed):
    rules, state = small(Random(seed))
    side, allowed = seed % 2, seed % 3
    moves = advised(rules, state, allowed, side).moves
    found = {(move.hustle, move.march): move.chance for move in moves}
    assert found == pytest.approx(plain_best(rules, state, side, allowed), abs=1e-7)


@pytest.mark.parametrize("side", [0, 1])
def test_following_the_advice_reaches_its_chance(side):
    route = [{"terrain": "forest", "progress": 30}]
    pursuers = {"members": [tracker(fast_track=True, survival=8)], "hustles_per_day": 1}
    data = scenario(
        pursuers, [member("Fox", speed=20, advantage_bonus=6)], route, lead=6 - 4 * side
    )
    rules, start = opening(data, short_days())
    promised, dice, runs, wins = advised(rules, start, 1, side).best.chance, Random(1), 600, 0
    for _ in range(runs):
        state = start
        while not state.ending and state.day <= start.days:
            move = advised(rules, state._replace(days=start.days + 1 - state.day), 1, side).best
            orders = (*[None] * side, Orders(hustle=move.hustle, forced_march=move.march))
            state = play(rules, state, PlayPhase(groups=orders), RandomDice(dice))
            assert state.groups[side].members[0].exhaustion <= 1
        wins += (state.ending == "caught") == (side == 0)
    error = 3.5 * (promised * (1 - promised) / runs) ** 0.5
    assert wins / runs == pytest.approx(promised, abs=error)
    planned = odds(rules, start).last.caught
    assert promised - error > (1 - planned if side else planned)


def test_later_hours_reuse_the_solution_and_agree_with_a_fresh_one(monkeypatch):
    rules, state = opening(case("pursuit-bandits") | {"lead": 20})
    advised(rules, state, 1)
    hours, dice = [], RandomDice(Random(3))
    with monkeypatch.context() as patch:
        patch.delattr(Induction, "solve")
        for _ in range(8):
            state = play(rules, state, PlayPhase(), dice)
            hours.append((state, advised(rules, state, 1)))
    assert hours[-1][1].evening
    for state, advice in hours:
        solver.forget()
        fresh = [move.chance for move in advised(rules, state, 1).moves]
        assert [move.chance for move in advice.moves] == pytest.approx(fresh, abs=1e-7)


def test_a_long_pursuit_says_how_far_it_looked():
    rules, state = opening(case("pursuit-expedition") | {"lead": 8})
    advice = advised(rules, state, 0, budget=20_000)
    assert advice.cut_short
    whole = advised(rules, state._replace(days=advice.last_day), 0)
    assert advice.best.chance == pytest.approx(whole.best.chance, abs=1e-7)


def test_nobody_is_advised_to_die():
    rules, state = opening(scenario([tracker(exhaustion=5)]))
    assert [move.march for move in advised(rules, state._replace(phase=9), 99).moves] == [False]


@pytest.mark.parametrize("seed", range(8))
def test_each_leads_chance_is_its_forecast(seed):
    data = random_scenario(Rules(rule_set()), Random(seed))
    chances = finish(by_lead(*opening(data)))
    for lead in (0, 1, 4, 9, max(chances)):
        expected = odds(*opening(data | {"lead": lead})).last.caught
        assert chances[lead] == pytest.approx(expected, abs=1e-6)


def test_a_chart_that_is_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("campaign_widgets.games.pursuit.rules.leads.BUDGET", 100)
    with pytest.raises(RuleError, match="Look ahead 1 day"):
        finish(by_lead(*opening(case("pursuit-bandits"))))


def parted(trails, fox_bonus=None, scout_bonus=None, cap=6, traps=()):
    """Two groups of pursuers after one or two of the quarry, each on the trail given."""
    route = [{"terrain": "forest", "progress": 13, "advantages": cap}]
    party = [tracker(fast_track=True, speed=40), member(speed=40, advantage_bonus=scout_bonus)]
    band = [member("Fox", speed=20, advantage_bonus=fox_bonus)]
    rules, state = opening(scenario(party, band, route, lead=4, days=1), short_days())
    pursuers, quarry = state.groups
    groups = [pursuers._replace(follows=trails[0]), quarry]
    groups.append(pursuers._replace(id=2, position=1, follows=trails[1]))
    if 3 in trails:
        groups.append(quarry._replace(id=3, position=6))
    return rules, state._replace(groups=tuple(groups), traps=traps)


@pytest.mark.parametrize(
    ("split", "shared"),
    [
        ({"trails": (1, 3), "fox_bonus": 3}, ""),
        ({"trails": (1, 1), "scout_bonus": 3}, ""),
        ({"trails": (1, 1), "fox_bonus": 3}, "a quarry’s dice"),
        ({"trails": (1, 3), "scout_bonus": 9, "cap": 1}, "the cap on advantages"),
        ({"trails": (1, 3), "fox_bonus": 9, "cap": 1}, "the cap on advantages"),
        ({"trails": (1, 1), "traps": (Trap(3, 1),)}, "a trap"),
    ],
)
def test_the_chance_that_anyone_catches_against_enumeration(split, shared):
    rules, state = parted(**split)
    bounds = finish(anyone(rules, state, finish(pairs_of(rules, state))))
    exact = plain_anyone(rules, state)
    assert bounds.shared == shared
    assert 0 < exact < 1
    assert bounds.low - 1e-7 <= exact <= bounds.high + 1e-7
    assert (bounds.low == bounds.high) == (not shared)
