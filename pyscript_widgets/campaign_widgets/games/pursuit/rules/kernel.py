"""The joint odds of two walkers on a line, one chasing the other. It knows no rule.

Each position of the leader has one integer, which holds the chance of every position of the
chaser in fixed-point lanes. One multiplication then moves a whole stretch of the chaser's
positions at once. Rounding keeps a forecast within about 1e-7 of the exact figures.

For example, take lanes of two decimal digits, with position 0 on the right. The chaser is at 0
with weight 3 and at 1 with weight 1, and steps 0 with weight 2 or 1 with weight 5:

    row               01 03
    steps           × 05 02
    product        05 17 06     6 at position 0, 3×5 + 1×2 = 17 at 1, and 5 at 2

With the leader at 2, shifting two lanes off leaves the 5 that has caught up. The real lanes are
`LANE` bits wide: room for a chance times a weight, so that none carries into the next.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from campaign_widgets.dice.slow import Slow

CHANCE_BITS = 44
WEIGHT_BITS = 30  # One digit of a Python integer, which multiplies fastest.
LANE = CHANCE_BITS + WEIGHT_BITS + 1
FULL_LANE = (1 << LANE) - 1
SPARE_LANES = 8
LONGEST_SKIP = 3  # Steps further apart than this are cheaper as two multiplications.
FAR = 1 << 20

Moves = Sequence[tuple[int, int, float]]
"""Each way a walker can move: its next mode, its step forward and the chance."""

Pursue = Callable[[int, int, int], Moves]
"""The chaser's moves, from its mode, its zone's start and the band of the gap."""

Flee = Callable[[int], Moves]
"""The leader's moves, from its position. It has no modes."""

Rows = dict[int, int]  # By the leader's position.
Run = tuple[int, int, int]  # The next mode, a shift and a multiplier.
# What is kept is all tuples of integers, which the garbage collector never pauses to walk.
Runs = tuple[Run, ...]
Where = tuple[int, int]  # A zone's start, and a band of the gap.
Cut = tuple[int, int, int, Where]  # Starts with a first position, its offset in bits and a mask.


class Tick(NamedTuple):
    """One move by both. Reuse the same functions for equal ticks: their answers are kept."""

    chase: Pursue
    flee: Flee


class Course(NamedTuple):
    """The chaser moves alike within a zone, and within a band of the gap.

    A move that reaches or passes a gate may change its mode. Each gate starts a zone.
    """

    chaser: int
    mode: int
    leader: int
    end: int
    zones: Sequence[int]  # Where each starts, ascending from 0.
    band: int
    gates: Sequence[int]  # Ascending.
    through: Callable[[int, int, int], int]  # The mode after going from one position to another.


def chase(course: Course, ticks: Sequence[Tick]) -> Slow[list[tuple[float, float]]]:
    """After each tick, the chances that the leader has been caught and that it has got away."""
    board = _Board(course)
    history = []
    for tick in ticks:
        if board.modes:
            yield from board.move_chaser(tick.chase)
            yield from board.move_leader(tick.flee)
        history.append((board.caught, board.escaped))
    running = sum(sum(rows.values()) for rows in board.modes.values()) % FULL_LANE
    whole = board.caught + board.escaped + running
    return [(caught / whole, escaped / whole) for caught, escaped in history]


class _Board:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.zones = [*course.zones, FAR]
        self.modes: dict[int, Rows] = {course.mode: {course.leader: 1 << CHANCE_BITS}}
        self.base = course.chaser  # The position of lane 0.
        self.caught = self.escaped = 0
        # Clears the fraction that a lane gains from its neighbour when the whole integer shifts.
        self.keep, self.width = (1 << (LANE - WEIGHT_BITS)) - 1, LANE
        self.cuts: dict[int, tuple[Cut, ...]] = {}
        self.polynomials: dict[tuple[Pursue, int], dict[Where, Runs]] = defaultdict(dict)
        fixed = cache(whole_weights)
        self.weights = cache(lambda flee, position: fixed(tuple(flee(position))))

    def _cuts(self, leader: int) -> tuple[Cut, ...]:
        """The stretches of a row within which the chaser moves alike."""
        zones, width, base = self.zones, self.course.band, self.base
        cuts: list[Cut] = []
        position, zone = base, bisect_right(zones, base) - 1
        last = max(leader, base + 1)  # Only at the very start can the chaser be level or past.
        while position < last:
            band = max(0, leader - position) // width
            stop = min(zones[zone + 1], leader - band * width + 1) if band else zones[zone + 1]
            mask = (1 << ((min(stop, last) - position) * LANE)) - 1
            cuts.append((position, (position - base) * LANE, mask, (zones[zone], band)))
            if stop == zones[zone + 1]:
                zone += 1
            position = stop
        return tuple(cuts)

    def move_chaser(self, chase: Pursue) -> Slow[None]:
        after: dict[int, Rows] = defaultdict(lambda: defaultdict(int))
        gates, cuts = self.course.gates, self.cuts
        for mode, rows in self.modes.items():
            polynomials = self.polynomials[chase, mode]
            for leader, row in rows.items():
                if leader not in cuts:
                    cuts[leader] = self._cuts(leader)
                for position, offset, mask, where in cuts[leader]:
                    if not (rest := row >> offset):
                        break
                    if not (piece := rest & mask):
                        continue
                    if (runs := polynomials.get(where)) is None:
                        runs = polynomials[where] = _polynomials(chase, mode, *where)
                        yield
                    for to, shift, poly in runs:
                        lanes = (piece * poly) << (offset + shift)
                        if gates:
                            lanes = self._gated(after, to, leader, position, lanes)
                        after[to][leader] += lanes
                yield
        self.modes = after

    def _gated(self, after: dict[int, Rows], mode: int, leader: int, start: int, row: int) -> int:
        """Put the lanes that went through a gate under their new modes, and return the rest."""
        gates, furthest = self.course.gates, self.base + row.bit_length() // LANE
        for gate in reversed(gates[bisect_right(gates, start) : bisect_right(gates, furthest)]):
            bits = (gate - self.base) * LANE
            beyond = (row >> bits) << bits
            after[self.course.through(mode, start, gate)][leader] += beyond
            row ^= beyond
        return row

    def move_leader(self, flee: Flee) -> Slow[None]:
        base, end, weights = self.base, self.course.end, self.weights
        hits = gone = occupied = 0
        before, self.modes = self.modes, {}
        for mode, rows in before.items():
            while max(rows.values()).bit_length() > self.width:
                self.keep |= self.keep << self.width
                self.width *= 2
            keep = self.keep
            moved: Rows = defaultdict(int)
            for leader, row in rows.items():
                row = (row >> WEIGHT_BITS) & keep
                for _, step, weight in weights(flee, leader):
                    moved[leader + step] += row * weight
                if leader % 8 == 0:  # A pause, in which a tap can be answered.
                    yield
            kept = {}
            for leader, row in moved.items():
                row = (row >> WEIGHT_BITS) & keep
                behind = (leader - base) * LANE if leader > base else 0
                if level := row >> behind:
                    hits += level
                    row ^= level << behind
                if leader >= end:
                    gone += row
                elif row:
                    kept[leader] = row
                    occupied |= row
                if leader % 32 == 0:
                    yield
            if kept:
                self.modes[mode] = kept
        # The remainder by a full lane is the sum of the lanes, as 9 is for decimal digits.
        self.caught += hits % FULL_LANE
        self.escaped += gone % FULL_LANE
        lowest_bit = (occupied & -occupied).bit_length() - 1
        yield from self._drop(lowest_bit // LANE)

    def _drop(self, empty: int) -> Slow[None]:
        """Drop the empty lanes at the start, once there are enough to repay cutting again."""
        if empty >= SPARE_LANES:
            self.base += empty
            self.cuts.clear()
            for rows in self.modes.values():
                for leader in rows:
                    rows[leader] >>= empty * LANE
                yield


def whole_weights(moves: Moves) -> list[tuple[int, int, int]]:
    """Chances as whole weights that add up to exactly one."""
    rounded, so_far, given = [], 0.0, 0
    for mode, step, chance in moves:
        so_far += chance
        if weight := round(so_far * (1 << WEIGHT_BITS)) - given:
            rounded.append((mode, step, weight))
            given += weight
    return rounded


def _polynomials(chase: Pursue, mode: int, zone: int, band: int) -> Runs:
    """Each run of nearby steps as one packed multiplier."""
    runs: list[Run] = []
    last_mode = last_step = -1
    for to, step, weight in sorted(whole_weights(chase(mode, zone, band))):
        if to == last_mode and step - last_step <= LONGEST_SKIP:
            _, shift, poly = runs[-1]
            runs[-1] = (to, shift, poly + (weight << (step * LANE - shift)))
        else:
            runs.append((to, step * LANE, weight))
        last_mode, last_step = to, step
    return tuple(runs)
