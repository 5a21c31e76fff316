"""An expression's odds as people read them: its mean, "at least", and the rows of a chart."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, count
from typing import NamedTuple

from .distribution import mean, slow_chances
from .expression import Expression, pools
from .slow import Slow
from .weights import STEPS_A_PAUSE

RARE = 0.0005
"""A chart that is too long leaves out this much chance at each end."""


class Spread(NamedTuple):
    expression: Expression
    chances: dict[int, float]
    mean: float
    totals: list[int]
    tails: list[float]  # The chance of each total or more, and then 0.

    def at_least(self, total: int) -> float:
        return self.tails[bisect_left(self.totals, total)]

    def within(self, totals: range) -> float:
        return self.at_least(totals.start) - self.at_least(totals.stop)

    def reached(self, chance: float) -> int:
        """The highest total that is reached at least this often."""
        place = bisect_left(self.tails, True, key=lambda tail: tail < chance - 1e-12)
        return self.totals[place - 1]

    @property
    def endless(self) -> bool:
        return any(pool.die.explodes and not pool.success for pool in pools(self.expression))

    @property
    def reach(self) -> str:
        """Such as `3 to 18`."""
        if self.endless:
            return f"nearly always {figure(self.reached(0.999))} to {figure(self.reached(0.001))}"
        return f"{figure(self.totals[0])} to {figure(self.totals[-1])}"


def spread_of(expression: Expression) -> Slow[Spread]:
    found = yield from slow_chances(expression)
    tails = list(accumulate(reversed(found.values()), initial=0.0))[::-1]
    yield
    return Spread(expression, found, mean(found), list(found), tails)


def against(first: Spread, second: Spread) -> Slow[tuple[float, float, float]]:
    """The chances that the first rolls higher, that they tie, and that the second rolls higher."""
    higher = tie = 0.0
    for step, (total, chance) in enumerate(second.chances.items()):
        higher += chance * first.at_least(total + 1)
        tie += chance * first.chances.get(total, 0)
        if not step % STEPS_A_PAUSE:
            yield
    return higher, tie, 1 - higher - tie


def chart_rows(spreads: Sequence[Spread], most: int) -> list[range]:
    """A row for each total. Past `most`, rare ends are left out, and then totals share rows."""
    whole = min(s.totals[0] for s in spreads), max(s.totals[-1] for s in spreads)
    likely = min(s.reached(1 - RARE) for s in spreads), max(s.reached(RARE) for s in spreads)
    # Dice that explode have no highest total to show.
    for low, high in [likely] if any(s.endless for s in spreads) else [whole, likely]:
        totals: set[int] = set()
        for spread in spreads:
            start, stop = bisect_left(spread.totals, low), bisect_left(spread.totals, high + 1)
            totals.update(spread.totals[start : min(stop, start + most + 1)])
        if len(totals) <= most:
            return [range(total, total + 1) for total in sorted(totals)]
    round_widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in round_widths if high - low < width * (most - 1))
    first = low - (low - 1) % width
    return [range(start, start + width) for start in range(first, high + 1, width)]


def row_name(totals: range) -> str:
    first, last = figure(totals[0]), figure(totals[-1])
    return first if first == last else f"{first} to {last}"


def figure(number: float) -> str:
    """To two decimal places at most."""
    return f"{round(number, 2) or 0:,.2f}".rstrip("0").rstrip(".").replace("-", "−")
