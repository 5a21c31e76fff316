"""The forecast against the shared cases, a plain kernel, play itself and hand-worked odds."""

from collections import Counter, defaultdict
from functools import partial
from math import comb, sqrt
from random import Random

import pytest

from campaign_widgets.dice.odds import outcomes
from campaign_widgets.dice.rolling import RandomDice
from campaign_widgets.dice.slow import finish
from campaign_widgets.games.pursuit.rules import kernel
from campaign_widgets.games.pursuit.rules.commands import PlayPhase
from campaign_widgets.games.pursuit.rules.engine import ENGINE
from campaign_widgets.games.pursuit.rules.kernel import Course, Tick, chase
from campaign_widgets.games.pursuit.rules.phase import play_phase
from campaign_widgets.games.pursuit.rules.play import play
from campaign_widgets.reading.errors import RuleError
from tests.support.pursuit.table import (
    EXPECTED,
    Table,
    case,
    member,
    odds,
    opening,
    rule_set,
    scenario,
    tracker,
)


@pytest.mark.parametrize("name", EXPECTED)
def test_cases(name):
    figures = ENGINE.odds(rule_set(), ENGINE.read_scenario(rule_set(), case(name))).figures
    assert figures.keys() == EXPECTED[name].keys()
    for key, expected in EXPECTED[name].items():
        assert figures[key] == pytest.approx(expected, abs=1e-6)


def plain_chase(course, ticks):
    """The kernel's job, on a dictionary of states."""
    states = {(course.mode, course.chaser, course.leader): 1.0}
    caught = escaped = 0.0
    for tick in ticks:
        after = defaultdict(float)
        for (mode, chaser, leader), chance in states.items():
            zone, ahead = (max(z for z in course.zones if z <= at) for at in (chaser, leader))
            band = max(0, leader - chaser) // course.band
            flights = tick.flee(ahead)
            for to, step, share in tick.chase(mode, zone, band):
                mode_after = course.through(to, chaser, chaser + step)
                for _, flight, other_share in flights:
                    weight = chance * share * other_share
                    if chaser + step >= leader + flight:
                        caught += weight
                    elif leader + flight >= course.end:
                        escaped += weight
                    else:
                        after[mode_after, chaser + step, leader + flight] += weight
        states = after
        yield caught, escaped


@pytest.mark.parametrize("seed", range(40))
def test_the_packed_kernel_matches_a_plain_one(seed, monkeypatch):
    random = Random(seed)
    # One step may cross several strips, or the whole course may fit in one.
    monkeypatch.setattr(kernel, "STRIP", (2, 5, 16, kernel.STRIP)[seed % 4])

    def moves(modes):
        known = {}

        def ways(*key):
            if key not in known:
                weights = [random.random() ** 3 for _ in range(random.randint(1, 4))]
                known[key] = [
                    (random.randrange(modes), random.randint(0, 6), weight / sum(weights))
                    for weight in weights
                ]
            return known[key]

        return ways

    kinds = [Tick(moves(3), moves(1)) for _ in range(3)]
    ticks = [random.choice(kinds) for _ in range(12)]
    zones = sorted({0, *random.sample(range(50), 6)})
    gates = zones[random.randint(1, 7) :]

    def through(mode, before, after):
        # As with traps, two gates in one move differ from one gate twice.
        return (mode + sum(before < gate <= after for gate in gates) ** 2) % 3

    starts = random.randint(0, 6), 0, random.randint(0, 25)
    course = Course(*starts, 50, zones, random.randint(1, 9), gates, through)
    for fast, slow in zip(finish(chase(course, ticks)), plain_chase(course, ticks), strict=True):
        assert fast == pytest.approx(slow, abs=1e-7)


def test_rounding_does_not_add_up_over_a_long_chase():
    # The chaser stays put. The leader steps on with a chance of 23 in 64, and needs 150 of 400.
    tick = Tick(lambda *_: [(0, 0, 1.0)], lambda _: [(0, 0, 41 / 64), (0, 1, 23 / 64)])
    course = Course(0, 0, 1, 151, [0], kernel.FAR, [], lambda mode, *_: mode)
    enough = sum(comb(400, n) * 23**n * 41 ** (400 - n) for n in range(150, 401)) / 64**400
    assert finish(chase(course, [tick] * 400))[-1] == pytest.approx((0, enough), abs=1e-9)


FAST = tracker(fast_track=True, survival=11, speed=40)
SCOUT = member(advantage_bonus=4)
MIDWAY = {
    "a trap and a lost trail": lambda: (
        Table([FAST], [SCOUT], lead=6, rulings={"lost_trail": "extra-hour"})
        .do("trap", group=1, phases=2, delay=2)
        .do("mark", tactic="trap", start=3, delay=1)
    ),
    "a trap before a planned Hustle": lambda: (
        Table({"members": [FAST], "hustles_per_day": 2}, [SCOUT], lead=9)
        .do("mark", tactic="trap", start=5, delay=2)
        .jump_to(6)
    ),
    "asking around": lambda: Table([FAST], [member(speed=10)], lead=4).do(
        "gather", group=0, bonus=2
    ),
    "marks that begin mid-segment": lambda: (
        Table([FAST], [SCOUT], lead=5)
        .phase(20, 20)
        .phase(20, 20, quarry={"obscured": True})
        .do("mark", tactic="hardships", start=10, end=14)
    ),
    "a march, then a night": lambda: Table(
        {"members": [FAST], "forced_march": True, "hustles_per_day": 1}, [SCOUT], route=["hill"] * 2
    ).jump_to(8),
    "nothing left but the night": lambda: Table([FAST], [SCOUT], lead=4).jump_to(10),
    "overrides": lambda: Table([FAST], [SCOUT], lead=4).do("group", group=0, dc=12, tipped=True),
    "a race": lambda: Table([SCOUT], [SCOUT], route=["cold"], lead=1, race=True),
    "a race past a trap": lambda: Table([SCOUT], [SCOUT], route=["hill"], lead=1, race=True).do(
        "trap", group=1, phases=0, delay=1
    ),
}


def a_phase_on(rules, states):
    after = Counter()
    for state, chance in states.items():
        ways = {state: 1} if state.ending else outcomes(partial(play_phase, rules, state))
        after.update({result: chance * share for result, share in ways.items()})
    return after


@pytest.mark.parametrize("name", MIDWAY)
def test_the_forecast_matches_every_path_of_play(name):
    table = MIDWAY[name]()
    rules, states = table.rules, {table.state: 1.0}
    for hour in odds(rules, table.state).hours[1:7]:
        while any(not s.ending and (s.day, s.phase) <= hour[:2] for s in states):
            states = a_phase_on(rules, states)
        endings = Counter()
        for state, chance in states.items():
            endings[state.ending] += chance
        played = endings["caught"] + endings["won"], endings["escaped"] + endings["beaten"]
        assert hour[2:] == pytest.approx((*played, endings["tied"]), abs=1e-7)
    assert 0 < hour.caught < 1


@pytest.mark.parametrize("name", ["pursuit-bandits-extra-hour", "pursuit-exhausted-2024"])
@pytest.mark.slow
def test_the_trackers_frequencies_match_the_forecast(name):
    rules, first = opening(case(name))
    random, runs, endings = Random(name), 400, Counter()
    for _ in range(runs):
        state = first
        while not state.ending and state.day <= first.days:
            state = play(rules, state, PlayPhase(), RandomDice(random))
        endings[state.ending] += 1
    last = odds(rules, first).last
    for ending, chance in (("caught", last.caught), ("escaped", last.escaped)):
        assert abs(endings[ending] / runs - chance) < 3.5 * sqrt(chance * (1 - chance) / runs)


def test_a_race_by_hand():
    # One phase decides it. The pursuer makes 4, 3 or 2 (half, a fifth, the rest); the quarry, 3.
    route = [{"terrain": "forest", "progress": 3}]
    last = odds(*opening(scenario([SCOUT], route=route, lead=0, race=True))).last
    assert (last.caught, last.tied, last.escaped) == pytest.approx((0.5, 0.2, 0.3))


def test_a_certain_result_is_exactly_certain():
    last = odds(
        *opening(scenario([tracker(speed=100, survival=20), SCOUT], [member(speed=0)]))
    ).last
    assert (last.caught, last.escaped, last.running) == (1, 0, 0)


def test_a_plan_that_kills_has_no_forecast():
    table = Table().phase(1, pursuers={"hustles_per_day": 5})
    with pytest.raises(RuleError, match="death, on day 2"):
        odds(table.rules, table.state)


def test_the_screen_gives_the_chance_alone_and_helped():
    (grid,) = ENGINE.screen(rule_set())
    row = next(row for row in grid.rows if row[0] == "DC 15")
    assert row[grid.columns.index("+4")] == "50 / 75"
