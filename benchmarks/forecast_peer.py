"""The two benchmark pursuits in Icepool, written from the rules and not from our engine.

One die of both positions is mapped each phase, and each side's progress die is cached. The direct
model rolls both sides' dice together. The tuned one is the fastest that we could write: the sides
move in separate steps, so that their outcomes never multiply, and every transition is cached.
"""

from bisect import bisect_right
from functools import cache
from itertools import accumulate

import icepool
from icepool import Die, d20

# Progress, usual DC and cap on advantages.
TERRAINS = {
    "cold": (12, 10, 2),
    "desert": (16, 10, 3),
    "forest": (16, 15, 3),
    "hill": (16, 15, 3),
    "jungle": (32, 15, 8),
    "mountain": (24, 15, 6),
    "plain": (8, 15, 0),
    "swamp": (16, 10, 3),
    "urban": (16, 15, 3),
    "water": (16, 20, 3),
}
GROUNDS = {"very-soft": 5, "hard": 20}
CAUGHT, ESCAPED = (-1, 0), (-2, 0)


def caught_and_escaped(scenario, tuned):
    """Covers what the two cases use: no exhaustion outlasts a night in either."""
    route, sides = scenario.route, (scenario.pursuers, scenario.quarry)
    ends = list(accumulate(TERRAINS[segment.terrain][0] for segment in route))
    party, band = ([m for m in side.members for _ in range(m.count)] for side in sides)
    day = 8 * min(member.speed // 10 for member in band)

    def travel(members, index, hustle, halved):
        rates = (m.speed // 10 * (1 + hustle) // (1 + halved(m)) for m in members)
        bonuses = [m.advantage_bonus for m in members if m.advantage_bonus is not None]
        progress = Die([min(rates)])
        for bonus in bonuses[: TERRAINS[route[index].terrain][2]]:
            progress += (d20 + bonus).map(lambda roll: (roll >= 15) - (roll <= 10)).simplify()
        return progress.clip(0, None)

    @cache
    def follow(index, behind, hustle):
        segment, trackers = route[index], [member for member in party if member.role]
        dc = GROUNDS.get(segment.ground, TERRAINS[segment.terrain][1])
        dc += behind - len(band) // 3 + 5 * segment.obscured
        roll = d20.highest(min(2, len(trackers)), 1) + trackers[0].survival
        held = roll - 5 * any(member.fast_track for member in trackers) >= dc
        moved = travel(party, index, hustle, lambda m: bool(m.role) and not m.fast_track)
        return held.if_else(moved, 0).simplify()

    @cache
    def flee(index, hustle):
        return travel(band, index, hustle, lambda _: route[index].obscured).simplify()

    @cache
    def pursuers_move(here, there, hustle):
        if here < 0:
            return here, there
        steps = follow(bisect_right(ends, here), (there - here) // day, hustle)
        return Die({(here + step, there): weight for step, weight in steps.items()})

    def compare(here, there):
        return CAUGHT if here >= there else ESCAPED if there >= ends[-1] else (here, there)

    @cache
    def quarry_moves(here, there, hustle):
        if here < 0:
            return here, there
        steps = flee(bisect_right(ends, there), hustle)
        return Die([compare(here, there + step) for step in steps], times=steps.quantities())

    def both_move(here, there, first, second):
        if here < 0:
            return here, there
        ours = follow(bisect_right(ends, here), (there - here) // day, first)
        theirs = 0 if second is None else flee(bisect_right(ends, there), second)
        return icepool.map(compare, ours + here, theirs + there)

    def play(chase, first, second):
        """Whether each side Hustles. `second` is None when the quarry stays put."""
        if not tuned:
            return chase.map(lambda at: both_move(*at, first, second), star=False)
        chase = chase.map(lambda at: pursuers_move(*at, first), star=False)
        if second is None:
            return chase.map(lambda at: at if at[0] < 0 else compare(*at), star=False)
        return chase.map(lambda at: quarry_moves(*at, second), star=False)

    chase = Die([(0, scenario.lead)])
    for _ in range(scenario.days):
        for phase in range(8 + scenario.pursuers.forced_march):
            first, second = (phase < side.hustles_per_day for side in sides)
            chase = play(chase, first, second if phase < 8 else None).simplify()
    return tuple(chase.quantity(end) / chase.denominator() for end in (CAUGHT, ESCAPED))
