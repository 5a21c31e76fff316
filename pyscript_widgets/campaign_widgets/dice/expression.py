"""A dice expression, as a tree. `notation.py` reads one, and the other modules each walk it."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from campaign_widgets.reading.errors import RuleError

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
FUDGE = "F"
_DIGITS = range(1, 7)
_D66 = tuple(10 * tens + units for tens in _DIGITS for units in _DIGITS)
_SPECIAL_FACES = {
    FUDGE: (-1, 0, 1),
    "66": _D66,
    "666": tuple(100 * hundreds + rest for hundreds in _DIGITS for rest in _D66),
}


class Condition(NamedTuple):
    """Such as `>=8`."""

    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.sign](value, self.number)

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


class Die(NamedTuple):
    """One die. Each throw of it is rerolled, then it explodes, then its sum meets the floor."""

    sides: str  # A number, or `F`.
    reroll_once: Condition | None = None
    reroll_until: Condition | None = None
    explodes: bool = False
    floor: int | None = None

    @property
    def faces(self) -> tuple[int, ...] | range:
        """From the lowest to the highest."""
        return _SPECIAL_FACES.get(self.sides) or range(1, int(self.sides) + 1)

    def __str__(self) -> str:
        text = f"d{self.sides}"
        for name, condition in (("ro", self.reroll_once), ("rr", self.reroll_until)):
            if condition:
                text += name + str(condition).removeprefix("=")
        if self.explodes:
            text += "!"
        return text if self.floor is None else f"{text}min{self.floor}"


_UNCHANGED = Die("")[1:]


class Pool(NamedTuple):
    """Like dice, added up. With `success`, the dice that meet it are counted instead."""

    dice: int
    die: Die
    drop_low: int = 0
    drop_high: int = 0
    success: Condition | None = None

    @property
    def kept(self) -> int:
        return self.dice - self.drop_low - self.drop_high

    @property
    def is_plain(self) -> bool:
        """Whether it only adds up dice that are numbered from 1."""
        sides = self.die.sides
        # Besides its number and its sides, every field is at its default.
        return self == (self.dice, (sides, *_UNCHANGED), 0, 0, None) and sides not in _SPECIAL_FACES

    def score(self, value: int) -> int:
        """What one kept die adds."""
        return int(self.success.holds(value)) if self.success else value

    def __str__(self) -> str:
        text = f"{self.dice}{self.die}"
        if self.drop_low and self.drop_high:
            text += f"dh{self.drop_high}dl{self.drop_low}"
        elif self.drop_low or self.drop_high:
            text += f"{'kh' if self.drop_low else 'kl'}{self.kept}"
        return f"{text}{self.success or ''}"


class Operation(NamedTuple):
    """A leading minus is a subtraction from 0."""

    sign: str
    left: "Expression"
    right: "Expression"

    def __str__(self) -> str:
        return spelled(self, str)


Expression: TypeAlias = int | Pool | Operation


def spelled(expression: Expression, pool_text: Callable[[Pool], str], gap: str = "") -> str:
    """With only the brackets that it needs. `pool_text` is called from left to right."""
    if isinstance(expression, int):
        return str(expression)
    if isinstance(expression, Pool):
        return pool_text(expression)
    sign, left, right = expression
    first, second = spelled(left, pool_text, gap), spelled(right, pool_text, gap)
    if sign in "*/" and isinstance(left, Operation) and left.sign in "+-":
        first = f"({first})"
    if isinstance(right, Operation) and (sign in "*/" or right.sign in "+-"):
        second = f"({second})"
    if sign == "-" and left == 0:
        return (
            f"-({second})" if isinstance(right, Operation) and right.sign in "*/" else f"-{second}"
        )
    return gap.join((first, sign, second))


def without_bonus(expression: Expression) -> tuple[Expression, int]:
    """`3d6-2` gives `3d6` and −2."""
    if isinstance(expression, Operation) and expression.sign in "+-":
        sign, left, right = expression
        if isinstance(right, int):
            dice, bonus = without_bonus(left)
            return dice, OPERATIONS[sign](bonus, right)
    return expression, 0


def times_over(expression: Expression, times: int) -> Expression:
    """The sum of that many rolls of it: three times over, `1d6+1` is `3d6+3`."""
    if isinstance(expression, int):
        return expression * times
    if isinstance(expression, Pool) and expression.kept == expression.dice:
        return expression._replace(dice=expression.dice * times) if times else 0
    if isinstance(expression, Operation) and expression.sign in "+-":
        sign, left, right = expression
        return Operation(sign, times_over(left, times), times_over(right, times)) if times else 0
    raise RuleError("this is rolled many times over, so it can only add or subtract whole dice")


def pools(expression: Expression) -> Iterator[Pool]:
    """From left to right."""
    if isinstance(expression, Pool):
        yield expression
    elif isinstance(expression, Operation):
        yield from pools(expression.left)
        yield from pools(expression.right)
