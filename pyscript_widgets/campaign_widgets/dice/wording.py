"""An expression read back in words, so that a GM can see that it says what was meant."""

from campaign_widgets.reading.words import numeral

from .expression import FUDGE, Condition, Expression, Operation, Pool

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_CONDITIONS = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "=": "{}",
}
_KINDS = {
    FUDGE: "Fudge {} (−1, 0 or +1)",
    "66": "d66 {} (two d6s read as digits)",
    "666": "d666 {} (three d6s read as digits)",
}


def in_words(expression: Expression) -> str:
    """Such as `4 dice of 6 sides, keeping the highest 3, plus 2`."""
    if isinstance(expression, int):
        return numeral(expression)
    if isinstance(expression, Pool):
        return ", ".join(_pool(expression))
    sign, left, right = expression
    second = _bracketed(right) if isinstance(right, Operation) else in_words(right)
    if sign == "-" and left == 0:
        return f"minus {second}"
    # A product is bracketed beside a sum too, since words have no order of operations.
    in_a_row = not isinstance(left, Operation) or (sign in "+-" and left.sign in "+-")
    first = in_words(left) if in_a_row else _bracketed(left)
    pause = "," if "," in first and in_a_row else ""
    return f"{first}{pause} {_SIGNS[sign]} {second}" + (", rounded down" if sign == "/" else "")


def _bracketed(expression: Expression) -> str:
    return f"({in_words(expression)})"


def _condition(condition: Condition) -> str:
    return _CONDITIONS[condition.sign].format(numeral(condition.number))


def _pool(pool: Pool) -> list[str]:
    """A clause for each step, in the order that they happen."""
    die, one = pool.die, pool.dice == 1
    kind = _KINDS.get(die.sides, f"{{}} of {die.sides} {'side' if die.sides == '1' else 'sides'}")
    clauses = [f"{pool.dice} {kind.format('die' if one else 'dice')}"]
    if die.reroll_once:
        clauses.append(f"rerolling once on {_condition(die.reroll_once)}")
    if die.reroll_until:
        clauses.append(f"rerolling every time on {_condition(die.reroll_until)}")
    if die.explodes:
        clauses.append(f"rolling again and adding on every {die.faces[-1]}")
    if die.floor is not None:
        clauses.append(f"{'' if one else 'each '}counting as at least {numeral(die.floor)}")
    if pool.drop_low and pool.drop_high:
        high, low = _end("highest", pool.drop_high), _end("lowest", pool.drop_low)
        clauses.append(f"dropping {high} and {low}")
    elif pool.kept < pool.dice:
        clauses.append(f"keeping {_end('highest' if pool.drop_low else 'lowest', pool.kept)}")
    if pool.success:
        clauses.append(f"counting how many come to {_condition(pool.success)}")
    return clauses


def _end(which: str, count: int) -> str:
    return f"the {which}" if count == 1 else f"the {which} {count}"
