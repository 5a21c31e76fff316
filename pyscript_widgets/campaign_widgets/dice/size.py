"""How large an expression is, found without working out its odds."""

from functools import lru_cache
from math import log2, sqrt
from typing import NamedTuple

from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import quoted

from .expression import OPERATIONS, Die, Expression, Pool
from .one_die import explosions, throw_weights

MOST_TOTALS = 200_000
MOST_SECONDS = 2.0
"""Of estimated work on a laptop. It is never measured, so every device refuses the same dice."""
ROUNDED_BITS = 80
"""Sums of exploding dice are not exact anyway, so their weights keep only this many bits."""

_STEP_SECONDS = 4e-7  # One turn of a Python loop.
_BIT_SECONDS = 1e-10  # Each bit of a long number, in an addition.
_KARATSUBA = log2(3)


class _Size(NamedTuple):
    low: int
    high: int
    totals: int
    bits: float  # Of a weight.
    seconds: float


def bounds(expression: Expression) -> tuple[int, int]:
    """No total is outside these. Explosions end where their odds do."""
    return _size(expression)[:2]


def check_size(expression: Expression) -> None:
    """Raises `RuleError` if its exact odds would take too long."""
    size = _size(expression)
    if size.seconds > MOST_SECONDS or size.totals > MOST_TOTALS:
        cause = "is too large for exact odds; use fewer dice, or dice with fewer sides"
        raise RuleError(f"{quoted(str(expression))} {cause}")


def packs(span: int, pairs: int) -> bool:
    """Whether a sum is quicker packed than pair by pair."""
    return 2 * span < pairs


def _product_seconds(bits: float) -> float:
    seconds: float = 2e-11 * bits**_KARATSUBA
    return seconds


def _size(expression: Expression) -> _Size:
    if isinstance(expression, int):
        return _Size(expression, expression, 1, 0, 0)
    if isinstance(expression, Pool):
        return _pool_size(expression)
    left, right = _size(expression.left), _size(expression.right)
    operation = OPERATIONS[expression.sign]
    corners = (
        operation(left.low, right.low),
        operation(left.low, right.high),
        operation(left.high, right.low),
        operation(left.high, right.high),
    )
    low, high = min(corners), max(corners)
    span, pairs, bits = high - low + 1, left.totals * right.totals, left.bits + right.bits
    if expression.sign in "+-" and packs(span, pairs):
        seconds = _product_seconds(span * bits)
    else:
        seconds = pairs * (_STEP_SECONDS + _product_seconds(bits))
    return _Size(low, high, min(span, pairs), bits, left.seconds + right.seconds + seconds)


def _pool_size(pool: Pool) -> _Size:
    if pool.is_plain:
        sides = int(pool.die.sides)
        span, bits = pool.dice * (sides - 1) + 1, pool.dice * log2(sides)
        seconds = span * (_STEP_SECONDS + 10 * bits * _BIT_SECONDS)
        return _Size(pool.dice, pool.dice * sides, span, bits, seconds)
    die, kept = _die_size(pool.die), pool.kept
    low, high = (0, kept) if pool.success else (die.low * kept, die.high * kept)
    span, bits = high - low + 1, die.bits * pool.dice
    if kept < pool.dice:
        places = kept + min(pool.drop_low, pool.drop_high)
        each = _STEP_SECONDS + _product_seconds(bits) * 10 + span * bits * _BIT_SECONDS
        seconds = die.totals * places * (places + 1) / 2 * each
    elif pool.die.explodes:
        # Rounding drops the far totals, and a square has twice the bits until it is rounded.
        bits, likely = min(bits, ROUNDED_BITS), min(span, die.high * sqrt(pool.dice))
        seconds = _product_seconds(likely * 2 * bits)
    else:
        seconds = _product_seconds(span * bits)
    return _Size(low, high, span, bits, seconds)


@lru_cache(maxsize=256)
def _die_size(die: Die) -> _Size:
    throw, throws = throw_weights(die), explosions(die) + 1
    low, high = min(throw), max(throw) * throws
    if die.floor is not None:
        low, high = max(low, die.floor), max(high, die.floor)
    return _Size(low, high, len(throw) * throws, log2(sum(throw.values())) * throws, 0)
