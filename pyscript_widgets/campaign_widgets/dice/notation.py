"""Dice notation, such as `4d6kh3+2`, read into an expression."""

import re
from functools import lru_cache
from typing import NoReturn

from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import quoted

from .expression import COMPARISONS, FUDGE, Condition, Die, Expression, Operation, Pool
from .size import bounds

MOST_DICE = 1000
MOST_SIDES = 1000
LARGEST_NUMBER = 999_999
LARGEST_TOTAL = 10**12
LONGEST = 200
MOST_THROWS = 20_000

_TOKEN = re.compile(r"[0-9]+|k[hl]?|d[hl]?|r[or]?|min|[<>]=|\S", re.IGNORECASE)
_SPELLINGS = {"≥": ">=", "≤": "<=", "k": "kh", "×": "*", "÷": "/", **dict.fromkeys("−–—‐‑", "-")}
_ASK = {
    "r": "write `ro` to reroll once, or `rr` to reroll until it misses",
    "d": "write `dl` to drop the lowest, or `+` before more dice",
    "(": "write `*` to multiply",
    ")": "this bracket was never opened",
    ".": "use whole numbers; `/2` halves, rounding down",
    "x": "write `*` to multiply, or `!` to explode",
    **dict.fromkeys(COMPARISONS, "a comparison counts dice, so put it last on them: 5d10>=8"),
}


class BadDice(RuleError):
    """`at` is the place in `text` of the character at fault."""

    def __init__(self, text: str, at: int, cause: str) -> None:
        where = f"at {quoted(text[at:])}" if text[at:].strip() else "at its end"
        super().__init__(f"{quoted(text)} cannot be rolled{f', {where}' if at else ''}: {cause}")
        self.text, self.at, self.cause = text, at, cause


@lru_cache(maxsize=1024)
def read_dice(text: str) -> Expression:
    """Any case and spacing. Raises `BadDice`, which points at the mistake."""
    if len(text) > LONGEST:
        raise BadDice(text, 0, f"it is over the limit of {LONGEST} characters")
    reader = _Reader(text)
    expression = reader.sum()
    if reader.next:
        reader.fail(_ASK.get(reader.next, "expected +, -, * or / here"))
    # Saves and phones hold it written out, which is under four times as long, and read that again.
    if len(text) * 4 > LONGEST and len(str(expression)) > LONGEST:
        raise BadDice(text, 0, f"written out, it is over the limit of {LONGEST} characters")
    return expression


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [_SPELLINGS.get(token, token) for token in _TOKEN.findall(text.lower())]
        self.tokens.append("")
        self.place = 0
        self.next: str = self.tokens[0]

    def take(self) -> str:
        taken = self.next
        self.place += 1
        self.next = self.tokens[self.place]
        return taken

    def fail(self, cause: str, place: int | None = None) -> NoReturn:
        starts = [*(token.start() for token in _TOKEN.finditer(self.text)), len(self.text)]
        raise BadDice(self.text, starts[self.place if place is None else place], cause)

    @property
    def at_number(self) -> bool:
        return self.next.isascii() and self.next.isdigit()

    def number(self, expected: str = "expected a number here") -> int:
        if not self.at_number:
            self.fail(expected)
        if (number := int(self.take())) > LARGEST_NUMBER:
            self.fail(f"numbers stop at {LARGEST_NUMBER:,}", self.place - 1)
        return number

    def sum(self) -> Expression:
        expression = self.product()
        while self.next in ("+", "-"):
            expression = Operation(self.take(), expression, self.product())
        return expression

    def product(self) -> Expression:
        expression = self.term()
        while self.next in ("*", "/"):
            sign, start = self.take(), self.place
            right = self.term()
            low, high = bounds(right)
            if sign == "/" and low <= 0 <= high:
                self.fail("this could divide by 0", start)
            expression = Operation(sign, expression, right)
            if max(map(abs, bounds(expression))) > LARGEST_TOTAL:
                self.fail(f"totals stop at {LARGEST_TOTAL:,}", start)
        return expression

    def term(self) -> Expression:
        if self.next in ("+", "-"):
            return self.term() if self.take() == "+" else Operation("-", 0, self.term())
        if self.next == "(":
            self.take()
            inner = self.sum()
            if self.next != ")":
                self.fail(_ASK.get(self.next, "expected a closing bracket here"))
            self.take()
            return inner
        start = self.place
        count = 1 if self.next == "d" else self.number("expected a number, or dice such as 3d6")
        if self.next != "d":
            return count
        if not 1 <= count <= MOST_DICE:
            self.fail(f"roll 1 to {MOST_DICE:,} dice", start)
        self.take()
        return self.pool(count, Die(self.sides()))

    def sides(self) -> str:
        if self.next in ("%", "f"):
            return "100" if self.take() == "%" else FUDGE
        sides = self.number("expected the number of sides here")
        if not 1 <= sides <= MOST_SIDES:
            self.fail(f"a die has 1 to {MOST_SIDES:,} sides", self.place - 1)
        return str(sides)

    def pool(self, count: int, die: Die) -> Pool:
        pool = Pool(count, die)
        while True:
            start = self.place
            if self.next in ("kh", "kl", "dh", "dl"):
                pool = self.kept(pool)
            elif self.next in ("ro", "rr", "!", "min"):
                pool = Pool(count, self.changed(pool.die), pool.drop_low, pool.drop_high)
                if cause := _endless(pool):
                    self.fail(cause, start)
            else:
                return pool._replace(success=self.condition()) if self.next in COMPARISONS else pool

    def kept(self, pool: Pool) -> Pool:
        start, how = self.place, self.take()
        number = self.number() if self.at_number else 1
        dropped = pool.kept - number if how in ("kh", "kl") else number
        if not 0 <= dropped < pool.kept:
            self.fail(f"keep at least 1 of the dice, and at most {pool.kept}", start)
        if how in ("kh", "dl"):
            return Pool(pool.dice, pool.die, pool.drop_low + dropped, pool.drop_high)
        return Pool(pool.dice, pool.die, pool.drop_low, pool.drop_high + dropped)

    def changed(self, die: Die) -> Die:
        start, how = self.place, self.take()
        if how == "!" and not die.explodes:
            return die._replace(explodes=True)
        if how == "min" and die.floor is None:
            return die._replace(floor=self.signed())
        if how in ("ro", "rr") and not (die.reroll_once or die.reroll_until):
            condition = self.condition()
            if how == "ro":
                return die._replace(reroll_once=condition)
            return die._replace(reroll_until=condition)
        self.fail("these dice have one of those already", start)

    def condition(self) -> Condition:
        return Condition(self.take() if self.next in COMPARISONS else "=", self.signed())

    def signed(self) -> int:
        if self.next == "-":
            self.take()
            return -self.number()
        return self.number()


def _endless(pool: Pool) -> str:
    """Why a throw of these dice would never end, or take too long, if it would."""
    die, until = pool.die, pool.die.reroll_until
    stays = [face for face in die.faces if not until.holds(face)] if until else die.faces
    if not stays:
        return "every face would be rerolled, for ever"
    if die.explodes and stays[0] == die.faces[-1]:
        return "it would explode for ever"
    if pool.dice * len(die.faces) > MOST_THROWS * len(stays):
        return f"so many rerolls would pass the limit of {MOST_THROWS:,} throws"
    return ""
