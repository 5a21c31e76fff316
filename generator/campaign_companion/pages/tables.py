"""A table's cells, whether typed in or projected from entries, and the dice ranges in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign_widgets.engine.dice import Amount
from campaign_widgets.engine.errors import Problem, RuleError
from campaign_widgets.engine.model import Entry, RuleSet, Section, Table
from campaign_widgets.engine.words import plural, quoted, slug, unknown

from .fields import Field, empty, field_named, fields, stat_block

MOST_LISTED_ROWS = 100_000

_DASHES = str.maketrans("−–—‐‑", "-----")
_RANGE = re.compile(
    r"(?P<before><=|≤|>=|≥)?(?P<low>-?[0-9]{1,6})"
    r"(?:(?:-|to|\.\.)(?P<high>-?[0-9]{1,6})|(?P<after>\+|-|or(?:more|higher|less|lower)))?"
)


class Projection(NamedTuple):
    titles: list[str]
    rows: list[tuple[Entry, list[Field | None]]]


def sources(table: Table, rule_set: RuleSet) -> list[Entry]:
    found: dict[str, Entry] = {}
    for name in table.of:
        item = rule_set.by_id.get(name)
        for entry in item.entries if isinstance(item, Section) else (item,):
            if isinstance(entry, Entry):
                found.setdefault(entry.id, entry.spelled_out(rule_set))
    return list(found.values())


def listed_rows(rule_set: RuleSet) -> int:
    """At most how many rows its projections have."""
    named = (rule_set.by_id.get(name) for table in rule_set.all(Table) for name in table.of)
    return sum(len(item.entries) if isinstance(item, Section) else 1 for item in named)


def project(table: Table, rule_set: RuleSet) -> Projection:
    """Without `columns`, it shows whole stat blocks. Empty rows and columns are left out."""
    entries = sources(table, rule_set)
    names = [name for name in table.columns if slug(name) != "name"] or list(
        dict.fromkeys(field.key for entry in entries for field in stat_block(entry))
    )
    titles, columns = [], []
    for name in names:
        found = (field_named(entry, name) for entry in entries)
        column = [field if field and not empty(field.value) else None for field in found]
        if first := next(filter(None, column), None):
            titles.append(first.title)
            columns.append(column)
    rows = [(entry, [column[i] for column in columns]) for i, entry in enumerate(entries)]
    return Projection(titles, [row for row in rows if any(row[1]) or not columns])


def totals(dice: Amount) -> range:
    return range(dice.dice + dice.plus, dice.dice * dice.sides + dice.plus + 1)


def read_range(cell: str, dice: Amount) -> range | None:
    """The totals that a cell such as `3`, `4–7`, `96-00` or `19+` stands for."""
    match = _RANGE.fullmatch("".join(cell.lower().translate(_DASHES).split()))
    if not match or (match["before"] and (match["high"] or match["after"])):
        return None
    low, high = (
        100 if text == "00" and dice.sides == 100 else int(text)
        for text in (match["low"], match["high"] or match["low"])
    )
    open_end = match["before"] or match["after"]
    if open_end in ("+", ">=", "≥", "ormore", "orhigher"):
        high = max(low, totals(dice)[-1])
    elif open_end:
        low = min(high, totals(dice)[0])
    return range(low, high + 1) or None


def table_problems(table: Table, rule_set: RuleSet) -> Iterator[Problem]:
    if table.of:
        yield from _projection_problems(table, rule_set)
        return
    if not table.columns or not table.rows:
        yield Problem((), "a table needs `columns` and `rows`, or `of` to list entries")
        return
    width = len(table.columns)
    for index, row in enumerate(table.rows):
        if len(row) != width:
            has = f"{plural(len(row), 'cell')} and the table has {plural(width, 'column')}"
            long = len(row) > width
            fix = "put text that has a comma in quotes" if long else 'write it as [one, two, ""]'
            yield Problem(("rows", index), f"this row has {has}; {fix}")
    if table.roll:
        yield from _roll_problems(table)


def _projection_problems(table: Table, rule_set: RuleSet) -> Iterator[Problem]:
    for key in ("rows", "roll"):
        if getattr(table, key):
            yield Problem((key,), f"a table with `of` makes its own rows; remove `{key}` or `of`")
    for index, name in enumerate(table.of):
        if not isinstance(rule_set.by_id.get(name), Section | Entry):
            valid = (key for key, it in rule_set.by_id.items() if isinstance(it, Section | Entry))
            yield Problem(("of", index), unknown("section or entry", name, valid))
    entries = sources(table, rule_set)
    for index, name in enumerate(table.columns if entries else ()):
        if not any(field_named(entry, name) for entry in entries):
            keys = (f.key for entry in entries for f in fields(entry))
            valid = (key.replace("-", "_") for key in dict.fromkeys(keys))
            yield Problem(("columns", index), unknown("field", name, valid))


def _roll_problems(table: Table) -> Iterator[Problem]:
    try:
        dice = Amount.read(table.roll)
    except RuleError as error:
        yield Problem(("roll",), str(error))
        return
    if not dice.dice:
        yield Problem(("roll",), f"name dice, such as d{dice.plus}")
        return
    possible = totals(dice)
    spans = []
    for index, row in enumerate(table.rows):
        cell = row[0] if row else ""
        if span := read_range(cell, dice):
            spans.append((span[0], span[-1], index))
        else:
            yield Problem(("rows", index), f"{quoted(cell)} is not a roll such as 3, 4-7 or 19+")
    if len(spans) < len(table.rows):
        return
    covered, holder = possible[0] - 1, 0
    for low, high, index in sorted(spans):
        here = ("rows", index)
        if low not in possible or high not in possible:
            yield Problem(here, f"{dice} gives only {_span(possible[0], possible[-1])}")
        elif low <= covered:
            other = quoted(table.rows[holder][0])
            yield Problem(here, f"a roll of {_span(low, min(high, covered))} is also in {other}")
        elif low > covered + 1:
            yield Problem(here, f"no row has a roll of {_span(covered + 1, low - 1)}")
        if high > covered:
            covered, holder = high, index
    if covered < possible[-1]:
        yield Problem(("rows", holder), f"no row has a roll of {_span(covered + 1, possible[-1])}")


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
