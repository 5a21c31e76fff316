"""Whole-number weights of totals, and the sums of dice that are worked out on them.

Weights are packed into one integer, a slot for each total, so that Python's own multiplication
adds two rolls. With slots of three decimal digits, a d3 is 1_001_001, and its square,
1_002_003_002_001, is 2d3. Each sum pauses often, so that large dice never hold up a tap.
"""

from collections.abc import Callable, Sequence
from math import comb

from .slow import Slow

Weights = dict[int, int]
"""The number of ways to roll each total that can be rolled."""

STEPS_A_PAUSE = 1000
BITS_A_PAUSE = 60_000


def _slot_bytes(largest: int) -> int:
    return (largest.bit_length() + 7) // 8


def _pack(weights: Weights, slot: int) -> int:
    totals = range(min(weights), max(weights) + 1)
    slots = [weights.get(total, 0).to_bytes(slot, "little") for total in totals]
    return int.from_bytes(b"".join(slots), "little")


def _unpack(packed: int, slot: int, lowest: int) -> Slow[Weights]:
    data = packed.to_bytes(_slot_bytes(packed), "little")
    found = {}
    for total, at in enumerate(range(0, len(data), slot), lowest):
        if ways := int.from_bytes(data[at : at + slot], "little"):
            found[total] = ways
        if not total % STEPS_A_PAUSE:
            yield
    return found


def _product(first: int, second: int) -> Slow[int]:
    """Karatsuba's method, which Python uses too, but with pauses."""
    longer, shorter = max(first, second), min(first, second)
    if longer.bit_length() * shorter.bit_length() <= BITS_A_PAUSE**2:
        return first * second
    yield
    half = longer.bit_length() // 2
    mask = (1 << half) - 1
    high = yield from _product(first >> half, second >> half)
    low = yield from _product(first & mask, second & mask)
    both = yield from _product((first >> half) + (first & mask), (second >> half) + (second & mask))
    return (high << (2 * half)) + ((both - high - low) << half) + low


def _power(number: int, count: int) -> Slow[int]:
    if count == 1 or number.bit_length() * count <= 2 * BITS_A_PAUSE:
        power: int = number**count
        return power
    half = yield from _power(number, count // 2)
    whole = yield from _product(half, half)
    return (yield from _product(whole, number)) if count % 2 else whole


def paired(first: Weights, second: Weights, operation: Callable[[int, int], int]) -> Slow[Weights]:
    """Any operation on two rolls, pair by pair."""
    found: Weights = {}
    steps = 0
    for right, right_ways in second.items():
        for left, left_ways in first.items():
            total = operation(left, right)
            found[total] = found.get(total, 0) + left_ways * right_ways
            steps += 1
            if not steps % STEPS_A_PAUSE:
                yield
    return found


def added(first: Weights, second: Weights) -> Slow[Weights]:
    """The sum of two rolls, neither of which has wide gaps between its totals."""
    slot = _slot_bytes(sum(first.values()) * sum(second.values()))
    packed = yield from _product(_pack(first, slot), _pack(second, slot))
    return (yield from _unpack(packed, slot, min(first) + min(second)))


def repeated(die: Weights, count: int) -> Slow[Weights]:
    """The sum of like dice."""
    slot = _slot_bytes(sum(die.values()) ** count)
    packed = yield from _power(_pack(die, slot), count)
    return (yield from _unpack(packed, slot, min(die) * count))


def plain_dice(count: int, sides: int) -> Slow[Weights]:
    """The sum of dice numbered from 1, in one step for each total.

    The weights are the coefficients of P = ((1 − xˢ) / (1 − x))ⁿ. Comparing coefficients in
    (1 − x)(1 − xˢ) P′ = n (1 − s xˢ⁻¹ + (s − 1) xˢ) P gives each from three earlier ones.
    """
    if count == 1:
        return dict.fromkeys(range(1, sides + 1), 1)
    span = count * (sides - 1)
    ways = [0] * sides + [1]  # The zeros stand for the totals below the lowest.
    for step in range(span // 2):
        latest = (step + count) * ways[-1]
        a_die_back = (step + 1 - sides - count * sides) * ways[-sides]
        one_further = (span - step + sides) * ways[-sides - 1]
        ways.append((latest + a_die_back + one_further) // (step + 1))
        if not (step + 1) % STEPS_A_PAUSE:
            yield
    rising = ways[sides:]
    falling = rising[: span + 1 - len(rising)][::-1]
    return dict(enumerate(rising + falling, count))


def first_ranked(faces: Sequence[tuple[int, int]], count: int) -> Slow[Weights]:
    """`ranked` for one kept die: it shows a face when none is earlier and not all are later."""
    found: Weights = {}
    later = sum(weight for _, weight in faces)
    none_earlier = later**count
    for score, weight in faces:
        later -= weight
        all_later = later**count
        found[score] = found.get(score, 0) + none_earlier - all_later
        none_earlier = all_later
        if all_later.bit_length() > STEPS_A_PAUSE:
            yield
    return found


def ranked(faces: Sequence[tuple[int, int]], count: int, skip: int, keep: int) -> Slow[Weights]:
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
            if packed.bit_length() > STEPS_A_PAUSE:
                yield
            left, first_kept = count - placed, max(placed, skip)
            # The ways in which this face fills the last place that counts.
            enough = (weight + later) ** left - later**left
            for showing in range(1, last - placed):
                ways = comb(left, showing) * weight**showing
                enough -= ways * later ** (left - showing)
                scored = max(0, placed + showing - first_kept)
                by_placed[placed + showing] += (packed * ways) << (shift * scored)
            finished += (packed * enough) << (shift * (last - first_kept))
    return (yield from _unpack(finished, slot, lowest * keep))
