"""The exact chance of each total of an expression."""

from operator import mul

from .expression import OPERATIONS, Expression, Operation, Pool
from .one_die import die_weights
from .size import ROUNDED_BITS, bounds, check_size, packs
from .slow import Slow, finish
from .weights import (
    STEPS_A_PAUSE,
    Weights,
    added,
    first_ranked,
    paired,
    plain_dice,
    ranked,
    repeated,
)

__all__ = ["average", "bounds", "chances", "die_weights", "mean", "slow_chances", "weights"]


def chances(expression: Expression) -> dict[int, float]:
    """By rising total. Raises `RuleError` at once if the expression is too large."""
    return finish(slow_chances(expression))


def slow_chances(expression: Expression) -> Slow[dict[int, float]]:
    check_size(expression)
    found = yield from _weights(expression)
    every, totals, shares = sum(found.values()), sorted(found), {}
    for start in range(0, len(totals), STEPS_A_PAUSE):
        for total in totals[start : start + STEPS_A_PAUSE]:
            shares[total] = found[total] / every
        yield
    return shares


def mean(found: dict[int, float]) -> float:
    # Rounded, so that 3d6 is 10.5 and not 10.500000000000002.
    total: float = sum(map(mul, found, found.values()))
    return round(total, 12)


def average(expression: Expression) -> float:
    """The mean, which for a sum of any size needs only the odds of one die."""
    if isinstance(expression, Operation) and expression.sign != "/":
        left, right = average(expression.left), average(expression.right)
        return {"+": left + right, "-": left - right, "*": left * right}[expression.sign]
    if isinstance(expression, Pool) and expression.kept == expression.dice:
        die = die_weights(expression.die)
        scores = sum(expression.score(value) * ways for value, ways in die.items())
        return expression.dice * scores / sum(die.values())
    return mean(chances(expression))


def weights(expression: Expression) -> Weights:
    """With no check of its size."""
    return finish(_weights(expression))


def _weights(expression: Expression) -> Slow[Weights]:
    if isinstance(expression, int):
        return {expression: 1}
    if isinstance(expression, Pool):
        return (yield from _pool_weights(expression))
    sign, left, right = expression
    first = yield from _weights(left)
    if sign in "+-" and isinstance(right, int):
        shift = right if sign == "+" else -right
        return {total + shift: ways for total, ways in first.items()}
    second = yield from _weights(right)
    span = max(first) - min(first) + max(second) - min(second) + 1
    if sign in "*/" or not packs(span, len(first) * len(second)):
        return (yield from paired(first, second, OPERATIONS[sign]))
    if sign == "-":
        second = {-total: ways for total, ways in second.items()}
    return (yield from added(first, second))


def _pool_weights(pool: Pool) -> Slow[Weights]:
    if pool.is_plain:
        return plain_dice(pool.dice, int(pool.die.sides))
    die = die_weights(pool.die)
    if pool.kept < pool.dice:
        # Start from the end that has less to pass over.
        from_the_top = pool.drop_high < pool.drop_low
        faces = [(pool.score(value), die[value]) for value in sorted(die, reverse=from_the_top)]
        skip = min(pool.drop_low, pool.drop_high)
        if pool.kept == 1 and not skip:
            return first_ranked(faces, pool.dice)
        return ranked(faces, pool.dice, skip, pool.kept)
    if pool.success:
        hits = sum(ways for value, ways in die.items() if pool.success.holds(value))
        die = {0: sum(die.values()) - hits, 1: hits}
    return _rounded_sum(die, pool.dice) if pool.die.explodes else repeated(die, pool.dice)


def _rounded_sum(die: Weights, count: int) -> Slow[Weights]:
    whole = die
    if count > 1:
        half = yield from _rounded_sum(die, count // 2)
        whole = yield from added(half, half)
        if count % 2:
            whole = yield from added(whole, die)
    excess = max(0, sum(whole.values()).bit_length() - ROUNDED_BITS)
    return {total: kept for total, ways in whole.items() if (kept := ways >> excess)}
