"""The exact chance of each total of an expression."""

from functools import lru_cache
from math import ceil, log, log2
from typing import NamedTuple

from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import quoted

from .expression import OPERATIONS, Die, Expression, Operation, Pool
from .weights import Weights, added, paired, plain_dice, ranked, repeated

NEVER = 1e-13
"""A chain of explosions is cut where it is this unlikely, so all of them leave out under 1e-9."""
ROUNDED_BITS = 80
"""Sums of exploding dice are not exact anyway, so their weights keep only this many bits."""
MOST_TOTALS = 200_000
MOST_SECONDS = 2.0
"""Of estimated work on a laptop. It is never measured, so every device refuses the same dice."""


def chances(expression: Expression) -> dict[int, float]:
    """By rising total. Raises `RuleError` at once if the expression is too large."""
    size = _size(expression)
    if size.seconds > MOST_SECONDS or size.totals > MOST_TOTALS:
        cause = "is too large for exact odds; use fewer dice, or dice with fewer sides"
        raise RuleError(f"{quoted(str(expression))} {cause}")
    found = weights(expression)
    every = sum(found.values())
    return {total: found[total] / every for total in sorted(found)}


def mean(found: dict[int, float]) -> float:
    return sum(total * chance for total, chance in found.items())


def weights(expression: Expression) -> Weights:
    """With no check of its size."""
    if isinstance(expression, int):
        return {expression: 1}
    if isinstance(expression, Pool):
        return _pool_weights(expression)
    sign, left, right = expression
    first, second = weights(left), weights(right)
    if not _packs(expression):
        return paired(first, second, OPERATIONS[sign])
    return added(first, second if sign == "+" else {-total: n for total, n in second.items()})


def _packs(operation: Operation) -> bool:
    """Whether it is a sum that is quicker packed than pair by pair."""
    if operation.sign not in "+-" or isinstance(operation.right, int):
        return False
    low, high = bounds(operation)
    return 2 * (high - low) < _size(operation.left).totals * _size(operation.right).totals


def _is_plain(pool: Pool) -> bool:
    return pool == Pool(pool.dice, Die(pool.die.sides)) and isinstance(pool.die.faces, range)


def _pool_weights(pool: Pool) -> Weights:
    if _is_plain(pool):
        return plain_dice(pool.dice, len(pool.die.faces))
    die = die_weights(pool.die)
    if pool.kept < pool.dice:
        # Start from the end that has less to pass over.
        from_the_top = pool.drop_high < pool.drop_low
        faces = [(pool.score(value), die[value]) for value in sorted(die, reverse=from_the_top)]
        return ranked(faces, pool.dice, min(pool.drop_low, pool.drop_high), pool.kept)
    if pool.success:
        die = paired(die, {0: 1}, lambda value, _: pool.score(value))
    return _rounded_sum(die, pool.dice) if pool.die.explodes else repeated(die, pool.dice)


def _rounded_sum(die: Weights, count: int) -> Weights:
    if count == 1:
        return die
    half = _rounded_sum(die, count // 2)
    whole = added(half, half)
    if count % 2:
        whole = added(whole, die)
    excess = max(0, sum(whole.values()).bit_length() - ROUNDED_BITS)
    return {total: kept for total, ways in whole.items() if (kept := ways >> excess)}


def die_weights(die: Die) -> Weights:
    found = throw = _throw_weights(die)
    top = die.faces[-1]
    if explosions := _explosions(die):
        every, again, found = sum(throw.values()), throw[top], {}
        for depth in range(explosions + 1):
            scale = again**depth * every ** (explosions - depth)
            for face, ways in throw.items():
                if face != top or depth == explosions:
                    total = depth * top + face
                    found[total] = found.get(total, 0) + ways * scale
    return found if die.floor is None else paired(found, {die.floor: 1}, max)


def _throw_weights(die: Die) -> Weights:
    """One throw, with its rerolls."""
    if until := die.reroll_until:
        return {face: 1 for face in die.faces if not until.holds(face)}
    if once := die.reroll_once:
        faces = die.faces
        rerolled = sum(map(once.holds, faces))
        found = {face: rerolled + (0 if once.holds(face) else len(faces)) for face in faces}
        return found
    return dict.fromkeys(die.faces, 1)


def _explosions(die: Die) -> int:
    """How many in a row are followed."""
    if not die.explodes:
        return 0
    throw = _throw_weights(die)
    again = throw.get(die.faces[-1], 0) / sum(throw.values())
    return ceil(log(NEVER, again)) - 1 if again else 0


def bounds(expression: Expression) -> tuple[int, int]:
    """The lowest and highest totals, without working out the odds. Explosions end as they do."""
    if isinstance(expression, int):
        return expression, expression
    if isinstance(expression, Pool):
        low, high = _die_size(expression.die)[:2]
        if expression.success:
            low, high = 0, 1
        return low * expression.kept, high * expression.kept
    operation = OPERATIONS[expression.sign]
    lefts, rights = bounds(expression.left), bounds(expression.right)
    corners = [operation(left, right) for left in lefts for right in rights]
    return min(corners), max(corners)


class _DieSize(NamedTuple):
    low: int
    high: int
    values: int
    bits: float


@lru_cache(maxsize=256)
def _die_size(die: Die) -> _DieSize:
    throw, explosions = _throw_weights(die), _explosions(die)
    low, high = min(throw), max(throw) * (explosions + 1)
    if die.floor is not None:
        low, high = max(low, die.floor), max(high, die.floor)
    throws = explosions + 1
    return _DieSize(low, high, len(throw) * throws, log2(sum(throw.values())) * throws)


class _Size(NamedTuple):
    totals: int
    bits: float
    seconds: float


_STEP_SECONDS = 4e-7  # One turn of a Python loop.
_BIT_SECONDS = 1e-10  # Each bit of a long number, in an addition.


def _product_seconds(bits: float) -> float:
    """Python multiplies long numbers by Karatsuba's method."""
    return 2e-11 * float(bits ** log2(3))


@lru_cache(maxsize=1024)
def _size(expression: Expression) -> _Size:
    if isinstance(expression, int):
        return _Size(1, 0, 0)
    low, high = bounds(expression)
    span = high - low + 1
    if isinstance(expression, Pool):
        return _pool_size(expression, span)
    left, right = _size(expression.left), _size(expression.right)
    pairs, bits = left.totals * right.totals, left.bits + right.bits
    if _packs(expression):
        seconds = _product_seconds(span * bits)
    else:
        seconds = pairs * (_STEP_SECONDS + _product_seconds(bits))
    return _Size(min(span, pairs), bits, left.seconds + right.seconds + seconds)


def _pool_size(pool: Pool, span: int) -> _Size:
    die = _die_size(pool.die)
    bits = die.bits * pool.dice
    if _is_plain(pool):
        seconds = span * (_STEP_SECONDS + 10 * bits * _BIT_SECONDS)
    elif pool.kept < pool.dice:
        places = pool.kept + min(pool.drop_low, pool.drop_high)
        each = _STEP_SECONDS + _product_seconds(bits) * 10 + span * bits * _BIT_SECONDS
        seconds = die.values * places * (places + 1) / 2 * each
    elif pool.die.explodes:
        bits = min(bits, ROUNDED_BITS)
        seconds = _product_seconds(span * bits)
    else:
        seconds = _product_seconds(span * bits)
    return _Size(span, bits, seconds)
