"""Which totals of a table's dice lead to which row."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from campaign_widgets.dice.distribution import chances
from campaign_widgets.dice.expression import Expression
from campaign_widgets.dice.notation import MOST_SIDES, read_dice
from campaign_widgets.model.roll_table import Span
from campaign_widgets.model.rule_set import Table
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import quoted, slug

from .dice_text import as_dice, heading_dice

ANY_ROW = "any-row"
"""The `roll` of a table with no numbers."""

_DASHES = str.maketrans("−–—‐‑", "-----", "*_`")
_LISTED = re.compile(r",or|,|;|/|&|and(?=-?[0-9])|or(?=-?[0-9])")
_RANGE = re.compile(
    r"(?P<before><=?|≤|>=?|≥|upto)?(?P<low>-?[0-9]{1,6})"
    r"(?:(?:-|to|\.\.)(?P<high>-?[0-9]{1,6})"
    r"|(?P<after>\+|-|or(?:more|higher|above|less|lower|below|fewer)))?\.?"
)
_UPWARDS = ("+", ">", ">=", "≥", "ormore", "orhigher", "orabove")
_TENS = (10, 100, 1000)

Ranges = tuple[range, ...]


class Rolling(NamedTuple):
    """How a table rolls. If it is `numbered`, its first column holds the `ranges`."""

    dice: str
    ranges: list[Ranges]
    numbered: bool = True
    named: bool = True
    """False if the GM named no dice, and any row is as likely as another."""
    zero: int = 0
    """In a table that runs from 00 to 99, the highest face, which reads as 0."""

    @property
    def read_as(self) -> str:
        return f"{self.dice}-1" if self.zero else self.dice

    def spans(self) -> list[tuple[Span, ...]]:
        """The ranges, widened for a modifier.

        A total that the dice cannot give goes to the row below it, or else to the lowest. A gap
        that they can give stays, since it may be a GM-only row.
        """
        totals = totals_of(self.read_as)
        starts = sorted({*totals, *(span[0] for row in self.ranges for span in row)})

        def widened(span: range) -> Span:
            after = bisect_right(starts, span[-1])
            high = starts[after] - 1 if after < len(starts) else None
            return Span(low=span[0] if span[0] > starts[0] else None, high=high)

        return [tuple(map(widened, row)) for row in self.ranges]

    def overlaps(self) -> Iterator[tuple[int, int, range]]:
        """A row, an earlier one, and the totals that they share."""
        spans = sorted((s[0], s[-1], at) for at, row in enumerate(self.ranges) for s in row)
        holder = None
        for low, high, at in spans:
            if holder and low <= holder[0]:
                yield at, holder[1], range(low, min(high, holder[0]) + 1)
            holder = max(holder or (high, at), (high, at))

    def gaps(self) -> Iterator[tuple[int, range]]:
        """Each run of totals with no row, after the number of the row nearest to it."""
        totals = totals_of(self.read_as)
        spans = sorted((s[0], s[-1], at) for at, row in enumerate(self.ranges) for s in row)
        covered = totals[0] - 1
        for low, high, at in (*spans, (totals[-1] + 1, totals[-1], spans[-1][2])):
            if missed := _within(totals, range(covered + 1, low)):
                yield at, range(missed[0], missed[-1] + 1)
            covered = max(covered, high)


@lru_cache(maxsize=256)
def odds_of(dice: str) -> dict[int, float]:
    return chances(expression_of(dice))


def expression_of(dice: str) -> Expression:
    return as_dice(dice) or read_dice(dice)


@lru_cache(maxsize=256)
def totals_of(dice: str) -> list[int]:
    """Raises `RuleError` for dice that are mistyped or too large."""
    return list(odds_of(dice))


def _within(totals: list[int], span: range) -> list[int]:
    return totals[bisect_left(totals, span.start) : bisect_left(totals, span.stop)]


def said(span: range) -> str:
    return str(span[0]) if len(span) == 1 else f"{span[0]} to {span[-1]}"


def read_ranges(cells: Sequence[str], dice: str) -> list[Ranges]:
    """The totals of cells such as `3`, `4–7`, `1,2`, `5 or 6` or `19+`. Other cells have none."""
    totals = totals_of(dice)
    # Ten-sided dice show 0 or 00 for their highest face.
    zero = totals[-1] if totals[0] == 1 and totals[-1] in _TENS else 0
    ranges = []
    for row in map(_matches, cells):
        spans = [_range(match, totals, zero) for match in row if match]
        ranges.append(tuple(spans) if len(spans) == len(row) and all(spans) else ())
    return ranges


def _range(match: re.Match[str], totals: list[int], zero: int) -> range:
    typed_low, typed_high = match["low"], match["high"] or match["low"]
    open_end = match["before"] or match["after"]
    if match["before"] and (match["high"] or match["after"]):
        return range(0)
    low, high = int(typed_low), int(typed_high)
    if not open_end:
        if zero and high == 0 and len(typed_high) == len(str(zero)) - 1 and low >= 0:
            return range(low or zero, zero + 1)
        return range(low, high + 1)
    if open_end in _UPWARDS:
        if open_end == ">":
            low += 1
        return range(low, max(low, totals[-1]) + 1)
    if open_end == "<":
        high -= 1
    return range(min(high, totals[0]), high + 1)


def numbered(dice: str, cells: Sequence[str]) -> Rolling:
    """00 is the highest roll, unless the table runs from there up to 99."""
    totals = totals_of(dice)
    if totals[0] == 1 and len(totals) == totals[-1] and totals[-1] in _TENS:
        ranges = [row for row in read_ranges(cells, f"{dice}-1") if row]
        tops = [row[-1][-1] for row in ranges]
        from_zero = ranges and ranges[0][0][0] == 0 and not is_open(cells[0], upwards=False)
        if from_zero and max(tops) == tops[-1] < totals[-1]:
            return Rolling(dice, read_ranges(cells, f"{dice}-1"), zero=totals[-1])
    return Rolling(dice, read_ranges(cells, dice))


def is_open(cell: str, upwards: bool) -> bool:
    ends = (match["before"] or match["after"] for match in _matches(cell) if match)
    return any(end and (end in _UPWARDS) == upwards for end in ends)


def _matches(cell: str) -> list[re.Match[str] | None]:
    parts = _LISTED.split("".join(cell.lower().translate(_DASHES).split()))
    return [_RANGE.fullmatch(part) for part in parts]


def any_row(count: int) -> Rolling | None:
    if not 1 <= count <= MOST_SIDES:
        return None
    # d66 and d666 are read as digits, so those counts need dice of another name.
    dice = {66: "d6*11-d11+1", 666: "d6*111-d111+1"}.get(count, f"d{count}")
    return Rolling(dice, [(range(n, n + 1),) for n in range(1, count + 1)], False, named=False)


def one_each(dice: str, count: int) -> Rolling | None:
    """For rows with no numbers, if the dice have just one total for each."""
    try:
        totals = totals_of(dice)
    except RuleError:
        return None
    return (
        Rolling(dice, [(range(n, n + 1),) for n in totals], False) if len(totals) == count else None
    )


def by_heading(heading: str, firsts: Iterable[str]) -> Rolling | str:
    """For a table's first column: how it rolls, or why it does not, or "" if it names no dice."""
    if not ((dice := heading_dice(heading)) and (cells := list(firsts))):
        return ""
    try:
        rolling = numbered(dice, cells)
    except RuleError as error:
        return str(error)
    if not any(rolling.ranges):
        return one_each(dice, len(cells)) or f"its rows have no numbers for {dice}"
    for cell, ranges in zip(cells, rolling.ranges, strict=True):
        if cell.strip() and not ranges:
            return not_a_roll(cell)
    for _, _, shared in rolling.overlaps():
        return f"a roll of {said(shared)} is in two rows"
    return rolling


def not_a_roll(cell: str) -> str:
    return f"{quoted(cell)} is not a roll such as 3, 4-7 or 19+"


def rolling_of(table: Table) -> Rolling | None:
    """By its `roll`, or else by its first heading."""
    cells = [row[0] if row else "" for row in table.rows]
    if slug(table.roll) == ANY_ROW:
        return any_row(len(cells))
    if not table.roll:
        found = by_heading(table.columns[0], cells) if table.columns else ""
        return found if isinstance(found, Rolling) else None
    try:
        rolling = numbered(table.roll, cells)
    except RuleError:
        return None
    return rolling if any(rolling.ranges) else None
