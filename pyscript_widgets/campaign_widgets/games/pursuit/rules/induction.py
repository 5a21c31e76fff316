"""The best that two walkers on a line can do, by backward induction. It knows no rule.

A row is one integer for one position of the leader. Its lanes hold the chaser's chance from each
of its own positions, the furthest forward first. As in `kernel.py`, one multiplication moves a
whole stretch. The first lanes are past the goal, so a step that overshoots finds a win there.

For example, with lanes of two decimal digits and lane 0 on the right, a chaser who steps 0 or 1
with equal weight, and a chance of 10 standing for a win:

    next hour      00 04 10     10 at the goal, 4 from one behind, 0 from two behind
    steps           × 01 01
    product     00 04 14 10     halved: 7 from one behind, and 2 from two behind

Rounding keeps a figure within about 1e-7 of the exact one.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from campaign_widgets.dice.slow import Slow

from .forecast import Slot
from .kernel import WEIGHT_BITS, Course, whole_weights
from .movers import Mover, Option

LANE = 64
CERTAIN = 1 << 32
TOP_BIT = LANE - 1  # No chance times a weight reaches it.
SECOND = 400_000  # The budget that a browser spends in about a second.

Spot = tuple[int, int]  # The leader's mode and position.
Rows = dict[int, int]  # By the chaser's mode.
Layer = dict[Spot, Rows]
Where = tuple[int, int]  # A zone's start, and a band of the gap.
Cut = tuple[int, int, int, Where]  # An offset in bits, and masks for what is read and written.


class Aim(NamedTuple):
    highest: bool  # Options are taken for the chaser's highest chance, or else for its lowest.
    race: bool = False  # The goal is the course's end, and not the leader.
    draws: bool = False  # In a race, a dead heat or no finish counts for the chaser.


class Induction:
    """The chaser's chance at the start of each slot, from all that can follow the first."""

    def __init__(
        self, course: Course, chaser: Mover, leader: Mover, slots: Sequence[Slot], aim: Aim
    ) -> None:
        self.course, self.chaser, self.leader, self.aim = course, chaser, leader, aim
        self.slots = list(slots)
        self._nights = {index - 1 for index, slot in enumerate(slots) if slot.dawn}
        self.layers: dict[int, Layer] = {}
        self._reached: list[tuple[set[int], set[Spot]]] = []
        self._reach = 0  # The chaser's longest step.
        self._next_modes: dict[tuple[bool, Option], set[int]] = {}
        self._ones = 0  # A 1 in every lane.
        self._cuts, self._flights = cache(self._cut), cache(self._flight)
        self._polynomials = cache(self._polynomial)

    def solve(self, leads: Iterable[int], budget: int, kept: int) -> Slow[None]:
        """For the leader starting at any of `leads`. `chance` then answers for `kept` slots.

        Past `budget`, in rows times stretches, `slots` is cut short at the end of a day.
        """
        yield from self._survey(leads, budget)
        lanes = self.course.end + 2 * self._reach + 2
        self._ones = ((1 << (lanes * LANE)) - 1) // ((1 << LANE) - 1)
        modes, spots = self._reached[-1]
        unfinished = self._ones * CERTAIN if self.aim.draws else self._won(0)
        layer = dict.fromkeys(spots, dict.fromkeys(modes, unfinished))
        for index in reversed(range(len(self.slots))):
            if index < kept:
                self.layers[index + 1] = layer
            if index:
                layer = yield from self._layer(index, layer)
        for spent in (self._cuts, self._flights, self._polynomials):
            spent.cache_clear()

    def covers(self, index: int, mode: int, chaser: int, spot: Spot) -> bool:
        if index + 1 not in self.layers or chaser < self.course.chaser:
            return False
        modes, spots = self._reached[index]
        return mode in modes and spot in spots

    def chance(self, index: int, chase: Option, chaser: int, flee: Option, leader: int) -> float:
        """From these positions, if the slot is played with these options."""
        extra, band = self.slots[index].extra, max(0, leader - chaser) // self.course.band
        flights, found = self._flight(extra, index in self._nights, flee, leader), 0.0
        for to, step, share in self.chaser.ways(extra, chase, chaser, band):
            mode = self._entered(index, self.chaser.past(chase, to, chaser, chaser + step))
            for spot, _, weight in flights:
                found += share * weight * self._value(index + 1, mode, chaser + step, spot)
        return min(1.0, found / (CERTAIN << WEIGHT_BITS))

    def _value(self, index: int, mode: int, chaser: int, spot: Spot) -> int:
        leader = spot[1]
        if leader >= self.course.end:
            return CERTAIN if chaser >= self._winning(leader) else 0
        if chaser >= self._goal(leader):
            return CERTAIN
        lane = self._goal(leader) + self._reach - chaser
        return (self.layers[index][spot][mode] >> (lane * LANE)) & (2 * CERTAIN - 1)

    def _goal(self, leader: int) -> int:
        return self.course.end if self.aim.race else leader

    def _winning(self, leader: int) -> int:
        """How far the chaser must have come when the leader finishes here."""
        return leader + 1 if self.aim.race and not self.aim.draws else leader

    def _won(self, beyond: int) -> int:
        """A row that is a win from `beyond` past the goal, and a loss from anywhere behind."""
        return (self._ones & _mask(max(0, self._reach + 1 - beyond))) * CERTAIN

    def _entered(self, index: int, mode: int) -> int:
        """The chaser's mode as the next slot starts."""
        return self.chaser.rested(mode) if index in self._nights else mode

    def _survey(self, leads: Iterable[int], budget: int) -> Slow[None]:
        """Go forward, to find the modes and the leader's positions that each slot can start in."""
        modes, spots = {self.chaser.start}, {(self.leader.start, lead) for lead in leads}
        self._reached, whole_days = [(modes, spots)], 0
        for index, slot in enumerate(self.slots):
            whole_days = index if slot.dawn else whole_days
            chases = [one for mode in modes for one in self.chaser.options(slot.extra, mode)]
            after: set[Spot] = set()
            for mode, position in spots:
                for flee in self.leader.options(slot.extra, mode):
                    flights = self._flights(slot.extra, index in self._nights, flee, position)
                    after.update(spot for spot, _, _ in flights if spot[1] < self.course.end)
                    budget -= len(chases) * (2 + self._stretches(position))
                yield
            if budget < 0 and whole_days:
                self.slots, self._reached = self.slots[:whole_days], self._reached[: whole_days + 1]
                return
            modes, spots = set(), after
            for chase in chases:
                if (slot.extra, chase) not in self._next_modes:
                    self._next_modes[slot.extra, chase] = yield from self._modes(slot.extra, chase)
                modes |= {self._entered(index, to) for to in self._next_modes[slot.extra, chase]}
            self._reached.append((modes, spots))

    def _stretches(self, leader: int) -> int:
        zones, start, goal = self.course.zones, self.course.chaser, self._goal(leader)
        crossed = bisect_right(zones, goal) - bisect_right(zones, start)
        return max(0, crossed + (goal - start) // self.course.band)

    def _modes(self, extra: bool, chase: Option) -> Slow[set[int]]:
        """Those that an option can lead to, anywhere on the course."""
        course, found = self.course, set()
        for zone in course.zones[bisect_right(course.zones, course.chaser) - 1 :]:
            for band in range(max(0, course.end - zone) // course.band + 1):
                moves = self.chaser.ways(extra, chase, zone, band)
                self._reach = max(self._reach, *(step for _, step, _ in moves))
                for to in {to for to, _, _ in moves}:
                    found |= {to, *(self.chaser.past(chase, to, zone, g) for g in course.gates)}
                yield
        return found

    def _flight(
        self, extra: bool, night: bool, flee: Option, leader: int
    ) -> tuple[tuple[Spot, int, int], ...]:
        """Each spot that the leader can go to, how far its row shifts, and the weight."""
        return tuple(
            (
                (self.leader.rested(to) if night else to, leader + step),
                (self._goal(leader + step) - self._goal(leader)) * LANE,
                weight,
            )
            for to, step, weight in whole_weights(self.leader.ways(extra, flee, leader, 0))
        )

    def _cut(self, leader: int) -> tuple[Cut, ...]:
        """The stretches of a row within which the chaser moves alike, the nearest first."""
        course, goal, cuts = self.course, self._goal(leader), []
        stop = goal
        while stop > course.chaser:
            zone = course.zones[bisect_right(course.zones, stop - 1) - 1]
            band = (goal - stop + 1) // course.band
            first = max(zone, course.chaser, goal + 1 - (band + 1) * course.band)
            masks = _mask(stop - first + self._reach), _mask(stop - first)
            cuts.append(((goal - stop + 1) * LANE, *masks, (zone, band)))
            stop = first
        return tuple(cuts)

    def _polynomial(self, extra: bool, chase: Option, where: Where) -> tuple[tuple[int, int], ...]:
        """For each next mode, its steps as one packed multiplier."""
        found: dict[int, int] = defaultdict(int)
        for to, step, weight in whole_weights(self.chaser.ways(extra, chase, *where)):
            found[to] += weight << (step * LANE)
        return tuple(found.items())

    def _layer(self, index: int, after: Layer) -> Slow[Layer]:
        extra, night = self.slots[index].extra, index in self._nights
        modes, spots = self._reached[index]
        chases = [(mode, one) for mode in modes for one in self.chaser.options(extra, mode)]
        entered = {
            to: self._entered(index, to)
            for _, chase in chases
            for to in self._next_modes[extra, chase]
        }
        keep, won, past_goal = self._ones * (2 * CERTAIN - 1), self._won(0), self._reach * LANE
        layer: Layer = {}
        for spot in spots:
            best: Rows = {}
            for flee in self.leader.options(extra, spot[0]):
                sums = self._fled(self._flights(extra, night, flee, spot[1]), after, index)
                fled = {to: (sums[mode] >> WEIGHT_BITS) & keep for to, mode in entered.items()}
                for mode, chase in chases:
                    row = self._chased(extra, chase, spot[1], fled)
                    best[mode] = self._better(row, best[mode]) if mode in best else row
                    yield
            layer[spot] = {
                mode: (((row >> WEIGHT_BITS) & keep) << past_goal) | won
                for mode, row in best.items()
            }
        return layer

    def _fled(self, flights: Iterable[tuple[Spot, int, int]], after: Layer, index: int) -> Rows:
        """The next slot's rows, weighted over the leader's moves."""
        sums = dict.fromkeys(self._reached[index + 1][0], 0)
        for spot, shift, weight in flights:
            if (rows := after.get(spot)) is None:
                finished = self._won(self._winning(spot[1]) - self._goal(spot[1]))
                rows = dict.fromkeys(sums, finished)
            for mode, row in rows.items():
                sums[mode] += (row >> shift) * weight
        return sums

    def _chased(self, extra: bool, chase: Option, leader: int, fled: Rows) -> int:
        """Those rows, weighted over the chaser's moves. Lane 0 is at the goal."""
        row, past_goal, longest = 0, self._reach * LANE, max(fled.values()).bit_length()
        for offset, read, written, where in self._cuts(leader):
            if offset > longest:  # From further back there is no hope.
                break
            for to, steps in self._polynomials(extra, chase, where):
                ahead = fled[to]
                if self.course.gates:
                    ahead = self._gated(chase, to, where[0], leader, fled)
                moved = ((ahead >> offset) & read) * steps
                row += ((moved >> past_goal) & written) << offset
        return row

    def _gated(self, chase: Option, mode: int, zone: int, leader: int, fled: Rows) -> int:
        """A mode's row, with the lanes beyond each gate taken from the mode that it leads to."""
        row, gates, top = fled[mode], self.course.gates, self._goal(leader) + self._reach
        for gate in gates[bisect_right(gates, zone) : bisect_right(gates, top)]:
            beyond = fled[self.chaser.past(chase, mode, zone, gate)]
            row ^= (row ^ beyond) & _mask(top - gate + 1)
        return row

    def _better(self, one: int, other: int) -> int:
        """Lane by lane. Subtracting borrows a lane's top bit only where `other` is the greater."""
        lanes = max(one, other).bit_length() // LANE + 1
        tops = (self._ones & _mask(lanes)) << TOP_BIT
        spared = ((one | tops) - other) & tops
        swap = (one ^ other) & (spared - (spared >> TOP_BIT))
        return other ^ swap if self.aim.highest else one ^ swap


@cache
def _mask(lanes: int) -> int:
    return (1 << (lanes * LANE)) - 1
