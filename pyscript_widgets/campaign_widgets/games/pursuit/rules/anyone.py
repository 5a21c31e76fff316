"""After a split, the chance that any group of pursuers catches the group that it follows."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from campaign_widgets.dice.slow import Slow

from .following import followed, met_by
from .forecast import Forecast, course_of, forecast, slots_ahead
from .induction import SECOND, Aim, Induction
from .movers import Sharer
from .pace import attempts
from .route import Place
from .rules import Rules
from .state import Group, Pursuit


class Pair(NamedTuple):
    pursuers: Group
    quarry: Group
    odds: Forecast  # As if the two were alone.


class Bounds(NamedTuple):
    low: float
    high: float
    shared: str = ""  # What ties the pairs together. With nothing, the figure is exact.


def pairs_of(rules: Rules, state: Pursuit) -> Slow[list[Pair]]:
    pairs = []
    for group in state.running("pursuers"):
        quarry = followed(rules, state, group)
        assert quarry
        pairs.append(Pair(group, quarry, (yield from forecast(rules, state, group, quarry))))
    return pairs


def anyone(rules: Rules, state: Pursuit, pairs: Sequence[Pair]) -> Slow[Bounds]:
    """Each group keeps to the trail that it is on, and takes up no other when that one ends."""
    taken: dict[int, int] = {}
    for group in (group for pair in pairs for group in pair[:2]):
        taken[group.id] = _taken(rules, state, group)
        yield
    traps = {pair.pursuers.id: _shared_traps(state, pair, pairs) for pair in pairs}
    if any(taken.values()) or any(traps.values()):
        each = []
        for pair in pairs:
            each.append((yield from _extremes(rules, state, pair, taken, traps[pair.pursuers.id])))
        return _tied(each, "the cap on advantages" if any(taken.values()) else "a trap")

    # A quarry that rolls no dice ties nothing together.
    tied: dict[int, list[Bounds]] = defaultdict(list)
    for pursuers, quarry, odds in pairs:
        rolls = _most_attempts(rules, state, quarry)
        tied[quarry.id if rolls else pursuers.id].append(Bounds(odds.last.caught, odds.last.caught))
    apart = [_tied(bounds, "") for bounds in tied.values()]
    return Bounds(
        1 - prod(1 - bounds.low for bounds in apart),
        1 - prod(1 - bounds.high for bounds in apart),
        "a quarry’s dice" if len(tied) < len(pairs) else "",
    )


def _tied(each: Sequence[Bounds], shared: str) -> Bounds:
    """However chances are linked, one of them is at least the best and at most their sum."""
    return Bounds(max(one.low for one in each), min(1.0, sum(one.high for one in each)), shared)


def _places(rules: Rules, state: Pursuit, group: Group) -> set[Place]:
    route = met_by(rules, state, group).laid_out(rules)
    ahead = (start for start in route.starts[:-1] if start > group.position)
    return {route.place(position) for position in (group.position, *ahead)}


def _most_attempts(rules: Rules, state: Pursuit, group: Group) -> int:
    return max(len(attempts(rules, state, group, place)) for place in _places(rules, state, group))


def _taken(rules: Rules, state: Pursuit, group: Group) -> int:
    """The most of the cap that earlier groups can take, or 0 if it never costs this one a try."""
    side = state.running(group.side)
    most = sum(_most_attempts(rules, state, other) for other in side[: side.index(group)])
    places = _places(rules, state, group) if most else set()
    tries = ((len(attempts(rules, state, group, place)), place.cap) for place in places)
    squeezed = [cap for count, cap in tries if count and count + most > cap]
    return min(most, max(squeezed, default=0))


def _shared_traps(state: Pursuit, pair: Pair, pairs: Sequence[Pair]) -> list[int]:
    """The traps in a pair's way that another group of pursuers may spring first."""

    def ahead(one: Pair) -> set[object]:
        return {t for t in state.along(one.quarry).traps if t.position > one.pursuers.position}

    shared = ahead(pair) & set().union(*(ahead(other) for other in pairs if other is not pair))
    return sorted({trap.position for trap in state.traps if trap in shared})


def _extremes(
    rules: Rules, state: Pursuit, pair: Pair, taken: dict[int, int], traps: Sequence[int]
) -> Slow[Bounds]:
    """A pair's chance if, hour by hour, the other groups do what hurts it most or helps it most."""
    pursuers, quarry, odds = pair
    if not (taken[pursuers.id] or taken[quarry.id] or traps):
        return Bounds(odds.last.caught, odds.last.caught)
    state = state.along(quarry)
    chaser = Sharer(rules, state, pursuers, quarry.size, taken[pursuers.id], traps)
    leader = Sharer(rules, state, quarry, 0, taken[quarry.id], ())
    course = course_of(rules, state, pursuers, quarry, chaser)
    slots = list(slots_ahead(rules, state, pursuers.forced_march or quarry.forced_march))
    if not slots:
        return Bounds(0.0, 0.0)
    found = []
    for highest in (False, True):
        solved = Induction(course, chaser, leader, slots, Aim(highest))
        yield from solved.solve([quarry.position], SECOND // len(state.groups), kept=1)
        chances = [
            solved.chance(0, chase, pursuers.position, flee, quarry.position)
            for chase in chaser.options(slots[0].extra, chaser.start)
            for flee in leader.options(slots[0].extra, leader.start)
        ]
        found.append(max(chances) if highest else min(chances))
    # The days that were too many to work out can only add catches.
    return Bounds(found[0], found[1] if solved.slots == slots else 1.0)
