"""Changes to counters: as they are written, and as an action's dice settle them."""

import re
from functools import lru_cache
from typing import NamedTuple

from campaign_widgets.dice.distribution import bounds
from campaign_widgets.dice.expression import Expression, Operation
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import numeral, quoted, signed

LARGEST = 9999

_NUMBER = re.compile(r"(set(?: to)? ?)?([-+]?) ?([0-9]{1,4})")
_DASHES = str.maketrans("−–—", "---")


class Change(NamedTuple):
    """It adds `number`, times what `dice` roll if there are any. Or it `sets` the counter to it."""

    number: int
    dice: Expression | None = None
    sets: bool = False

    def __str__(self) -> str:
        if self.sets:
            return f"set to {numeral(self.number)}"
        if self.dice is None:
            return signed(self.number)
        return f"+{self.dice}" if self.number > 0 else str(Operation("-", 0, self.dice))


class Moves(NamedTuple):
    """All that one action did. Each counter goes to its `sets`, if any, then gets its `adds`."""

    sets: tuple[int | None, ...]
    adds: tuple[int, ...]
    ending: int | None


@lru_cache(maxsize=1024)
def read_change(text: str) -> Change:
    """Such as `+1`, `-1d4` or `set to 0`. A blank or a dash is no change."""
    typed = text.translate(_DASHES).strip().lower()
    if typed in ("", "-"):
        return Change(0)
    if match := _NUMBER.fullmatch(typed):
        return Change(int(match[2] + match[3]), sets=bool(match[1]))
    try:
        dice, sign = read_dice(typed.removeprefix("+")), 1
    except RuleError:
        raise RuleError(f"{quoted(text)} is not a change such as +1, -1d4 or set to 0") from None
    if isinstance(dice, Operation) and dice.sign == "-" and dice.left == 0:
        dice, sign = dice.right, -1
    if bounds(dice)[0] < 0:
        raise RuleError("write dice that only add, as 1d4+1, or only take away, as -(1d4+1)")
    return Change(sign, dice)
