"""Whole-number weights of totals, and the sums of dice that are worked out on them.

Weights are packed into one integer, a slot for each total, so that Python's own multiplication
adds two rolls. With slots of three decimal digits, a d3 is 1_001_001, and its square,
1_002_003_002_001, is 2d3.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import comb

Weights = dict[int, int]
"""The number of ways to roll each total that can be rolled."""


def _slot_bytes(largest: int) -> int:
    return (largest.bit_length() + 7) // 8


def _pack(weights: Weights, slot: int) -> int:
    totals = range(min(weights), max(weights) + 1)
    slots = [weights.get(total, 0).to_bytes(slot, "little") for total in totals]
    return int.from_bytes(b"".join(slots), "little")


def _unpack(packed: int, slot: int, lowest: int) -> Weights:
    data = packed.to_bytes(_slot_bytes(packed), "little")
    ways = [int.from_bytes(data[at : at + slot], "little") for at in range(0, len(data), slot)]
    return {total: count for total, count in enumerate(ways, lowest) if count}


def paired(first: Weights, second: Weights, operation: Callable[[int, int], int]) -> Weights:
    """Any operation on two rolls, pair by pair."""
    found: Weights = defaultdict(int)
    for right, right_ways in second.items():
        for left, left_ways in first.items():
            found[operation(left, right)] += left_ways * right_ways
    return found


def added(first: Weights, second: Weights) -> Weights:
    """The sum of two rolls, neither of which has wide gaps between its totals."""
    slot = _slot_bytes(sum(first.values()) * sum(second.values()))
    return _unpack(_pack(first, slot) * _pack(second, slot), slot, min(first) + min(second))


def repeated(die: Weights, count: int) -> Weights:
    """The sum of like dice."""
    slot = _slot_bytes(sum(die.values()) ** count)
    return _unpack(_pack(die, slot) ** count, slot, min(die) * count)


def plain_dice(count: int, sides: int) -> Weights:
    """The sum of dice numbered from 1, in one step for each total.

    The weights are the coefficients of P = ((1 − xˢ) / (1 − x))ⁿ. Comparing coefficients in
    (1 − x)(1 − xˢ) P′ = n (1 − s xˢ⁻¹ + (s − 1) xˢ) P gives each from three earlier ones.
    """
    span = count * (sides - 1)
    ways = [0] * sides + [1]  # The zeros stand for the totals below the lowest.
    for step in range(span // 2):
        latest = (step + count) * ways[-1]
        a_die_back = (step + 1 - sides - count * sides) * ways[-sides]
        one_further = (span - step + sides) * ways[-sides - 1]
        ways.append((latest + a_die_back + one_further) // (step + 1))
    rising = ways[sides:]
    falling = rising[: span + 1 - len(rising)][::-1]
    return dict(enumerate(rising + falling, count))


def ranked(faces: Sequence[tuple[int, int]], count: int, skip: int, keep: int) -> Weights:
    """Sort `count` dice, pass over the first `skip`, and add the scores of the next `keep`.

    `faces` holds the score and the weight of each face, in the order of sorting. They are dealt
    out in that order, so the state is just how many dice have been placed.
    """
    later = sum(weight for _, weight in faces)
    slot, last = _slot_bytes(later**count), skip + keep
    lowest = min(score for score, _ in faces)
    by_placed, finished = [1] + [0] * (last - 1), 0
    for score, weight in faces:
        later -= weight
        shift = (score - lowest) * slot * 8
        for placed in reversed(range(last)):
            if not (packed := by_placed[placed]):
                continue
            left, first_kept = count - placed, max(placed, skip)
            # The ways in which this face fills the last place that counts.
            enough = (weight + later) ** left - later**left
            for showing in range(1, last - placed):
                ways = comb(left, showing) * weight**showing
                enough -= ways * later ** (left - showing)
                scored = max(0, placed + showing - first_kept)
                by_placed[placed + showing] += (packed * ways) << (shift * scored)
            finished += (packed * enough) << (shift * (last - first_kept))
    return _unpack(finished, slot, lowest * keep)
