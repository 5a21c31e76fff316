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

Any sum on an integer costs its whole length, so a long course is laid out in strips, each with
rows of its own. What a step takes past the end of a strip spills into the next.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from campaign_widgets.dice.slow import Slow

CHANCE_BITS = 41
WEIGHT_BITS = 30  # One digit of a Python integer, which multiplies fastest.
LANE = CHANCE_BITS + WEIGHT_BITS + 1
FULL_LANE = (1 << LANE) - 1
STRIP = 96  # In lanes.
ONES = ((1 << (STRIP * LANE)) - 1) // FULL_LANE  # A 1 in each lane of a strip.
HALVES = ONES * ((1 << (WEIGHT_BITS - 1)) - 1)  # Just under, so that the faintest chances fade.
CHANCES = ONES * (FULL_LANE >> WEIGHT_BITS)  # The bits that a lane's chance may fill.
PAUSE = 16  # After this many rows, so that a tap can be answered.
LONGEST_SKIP = 3  # Steps further apart than this are cheaper as two multiplications.
FAR = 1 << 20

Moves = Sequence[tuple[int, int, float]]
"""Each way a walker can move: its next mode, its step forward and the chance."""

Pursue = Callable[[int, int, int], Moves]
"""The chaser's moves, from its mode, its zone's start and the band of the gap."""

Flee = Callable[[int], Moves]
"""The leader's moves, from its zone's start. It has no modes."""

Rows = dict[int, int]  # By the leader's position.
Run = tuple[int, int, int]  # The next mode, a shift and a multiplier.
# What is kept is all tuples of integers, which the garbage collector never pauses to walk.
Runs = tuple[Run, ...]
Where = tuple[int, int]  # A zone's start, and a band of the gap.
Cut = tuple[int, int, Where]  # Starts with an offset in bits and a mask.
Strips = dict[int, dict[int, Rows]]  # By the chaser's position in lane 0, and then its mode.


class Tick(NamedTuple):
    """One move by both. Reuse the same functions for equal ticks: their answers are kept."""

    chase: Pursue
    flee: Flee


class Course(NamedTuple):
    """Each moves alike within a zone, and the chaser only within a band of the gap.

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
        yield from board.play(tick)
        history.append((board.caught, board.escaped))
    left = (rows for modes in board.strips.values() for rows in modes.values())
    whole = board.caught + board.escaped + _total(sum(sum(rows.values()) for rows in left))
    return [(caught / whole, escaped / whole) for caught, escaped in history]


class _Board:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.strips: Strips = {course.chaser: {course.mode: {course.leader: 1 << CHANCE_BITS}}}
        self.caught = self.escaped = 0
        # Nothing kept refers to the board, so it is freed without a pause to collect garbage.
        zones = [*course.zones, FAR]
        self.cuts = cache(partial(_cuts, zones, course.band))
        self.stop = cache(partial(_stop, [*course.gates, FAR]))
        self.polynomials: dict[tuple[Pursue, int], dict[Where, Runs]] = defaultdict(dict)
        in_zone = cache(lambda flee, zone: whole_weights(flee(zones[zone])))
        self.flights = cache(lambda flee, at: in_zone(flee, bisect_right(zones, at) - 1))

    def play(self, tick: Tick) -> Slow[None]:
        moved: Strips = defaultdict(lambda: defaultdict(lambda: defaultdict(int)))
        for start, modes in self.strips.items():
            for mode, rows in modes.items():
                yield from self._move_chaser(tick.chase, start, mode, rows, moved[start])
            self._spill(start, moved)
        self.strips = defaultdict(dict)
        for start, modes in moved.items():
            for mode, rows in modes.items():
                if running := (yield from self._move_leader(tick.flee, start, rows)):
                    self.strips[start][mode] = running

    def _move_chaser(
        self, chase: Pursue, start: int, mode: int, rows: Rows, moved: dict[int, Rows]
    ) -> Slow[None]:
        polynomials, cuts = self.polynomials[chase, mode], self.cuts
        for leader, row in rows.items():
            for offset, mask, where in cuts(start, leader):
                if not (piece := (row >> offset) & mask):
                    continue
                if (runs := polynomials.get(where)) is None:
                    runs = polynomials[where] = _polynomials(chase, mode, *where)
                    yield
                for to, shift, poly in runs:
                    moved[to][leader] += (piece * poly) << (offset + shift)
            if leader % PAUSE == 0:
                yield

    def _spill(self, start: int, moved: Strips) -> None:
        """Hand the lanes that have left this strip to later ones, through any gates."""
        stop = self.stop(start)
        within = _lanes(stop - start)
        for mode, rows in moved[start].items():
            for leader, row in rows.items():
                if row > within:
                    rows[leader], at = row & within, stop
                    while beyond := row >> ((at - start) * LANE):
                        to, after = self.course.through(mode, start, at), self.stop(at)
                        moved[at][to][leader] += beyond & _lanes(after - at)
                        at = after

    def _move_leader(self, flee: Flee, start: int, rows: Rows) -> Slow[Rows]:
        """The rows of those still running. The rest are counted as caught or escaped."""
        flights, end = self.flights, self.course.end
        # Each product is rounded to the nearest chance. Always rounding down would bias the odds.
        halves = HALVES & _lanes(max(rows.values()).bit_length() // LANE + 1)
        moved: Rows = defaultdict(int)
        for leader, row in rows.items():
            if row := ((row + halves) >> WEIGHT_BITS) & CHANCES:
                for _, step, weight in flights(flee, leader):
                    moved[leader + step] += row * weight
            if leader % PAUSE == 0:
                yield
        running, caught, escaped = {}, 0, 0
        for leader, row in moved.items():
            row = ((row + halves) >> WEIGHT_BITS) & CHANCES
            behind = (leader - start) * LANE if leader > start else 0
            if level := row >> behind:
                caught += level
                row ^= level << behind
            if leader >= end:
                escaped += row
            elif row:
                running[leader] = row
        self.caught += _total(caught)
        self.escaped += _total(escaped)
        return running


def _stop(gates: Sequence[int], start: int) -> int:
    """Where the next strip starts. Each gate starts one."""
    return min(start + STRIP, gates[bisect_right(gates, start)])


def _cuts(zones: Sequence[int], width: int, start: int, leader: int) -> tuple[Cut, ...]:
    """The stretches of a row within which the chaser moves alike."""
    cuts: list[Cut] = []
    position, zone = start, bisect_right(zones, start) - 1
    # Only at the very start can the chaser be level or past.
    last = min(max(leader, start + 1), start + STRIP)
    while position < last:
        band = max(0, leader - position) // width
        stop = min(zones[zone + 1], leader - band * width + 1 if band else last, last)
        cuts.append(((position - start) * LANE, _lanes(stop - position), (zones[zone], band)))
        if stop == zones[zone + 1]:
            zone += 1
        position = stop
    return tuple(cuts)


def _lanes(count: int) -> int:
    """A mask of the first lanes."""
    return (1 << (count * LANE)) - 1


def _total(row: int) -> int:
    """The remainder by a full lane is the sum of the lanes, as 9 is for decimal digits."""
    return row % FULL_LANE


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
