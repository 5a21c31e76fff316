"""Tables whose rows, columns or dice do not add up."""

from collections.abc import Iterator

from campaign_widgets.dice.asking import Amount
from campaign_widgets.model.rule_set import Entry, RuleSet, Section, Table
from campaign_widgets.reading.errors import Problem, RuleError
from campaign_widgets.reading.words import plural, quoted, unknown

from ..reading.fields import field_named, fields
from ..reading.tables import read_range, sources, totals

MOST_LISTED_ROWS = 100_000


def listed_rows(rule_set: RuleSet) -> int:
    """At most how many rows its projections have."""
    named = (rule_set.by_id.get(name) for table in rule_set.all(Table) for name in table.of)
    return sum(len(item.entries) if isinstance(item, Section) else 1 for item in named)


def table_problems(table: Table, rule_set: RuleSet) -> Iterator[Problem]:
    for index, number in enumerate(table.gm_rows):
        if not 1 <= number <= len(table.rows):
            yield Problem(("gm_rows", index), f"this table's `rows` have no number {number}")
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
