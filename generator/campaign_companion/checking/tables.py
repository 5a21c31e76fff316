"""Tables whose rows, columns or dice do not add up."""

from collections.abc import Iterator

from campaign_widgets.dice.notation import MOST_SIDES
from campaign_widgets.model.rule_set import Entry, RuleSet, Section, Table
from campaign_widgets.reading.errors import Problem, RuleError
from campaign_widgets.reading.words import plural, quoted, slug, unknown

from ..reading.dice_text import as_dice
from ..reading.fields import field_named, fields
from ..reading.ranges import (
    ANY_ROW,
    Rolling,
    any_row,
    expression_of,
    is_open,
    not_a_roll,
    numbered,
    said,
    totals_of,
)
from ..reading.tables import sources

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
    if slug(table.roll) == ANY_ROW:
        if not any_row(len(table.rows)):
            yield Problem(("roll",), f"`any row` picks from at most {MOST_SIDES:,} rows")
        return
    cells = [row[0] if row else "" for row in table.rows]
    try:
        rolling = numbered(table.roll, cells)
    except RuleError as error:
        yield Problem(("roll",), str(error))
        return
    if not as_dice(table.roll):
        yield Problem(("roll",), f"name dice, such as d{totals_of(table.roll)[0]}")
    elif all(rolling.ranges):
        yield from _range_problems(rolling, cells)
    else:
        hint = "" if any(rolling.ranges) else "; for rows with no numbers, write `roll: any row`"
        for index, cell in enumerate(cells):
            if not rolling.ranges[index]:
                yield Problem(("rows", index), not_a_roll(cell) + hint)


def _range_problems(rolling: Rolling, cells: list[str]) -> Iterator[Problem]:
    totals = totals_of(rolling.read_as)
    # A row such as 13+ says that the table is meant for a modifier.
    below, above = (any(is_open(cell, upwards) for cell in cells) for upwards in (False, True))
    for index, row in enumerate(rolling.ranges):
        if any((s[0] < totals[0] and not below) or (s[-1] > totals[-1] and not above) for s in row):
            gives = said(range(totals[0], totals[-1] + 1))
            yield Problem(("rows", index), f"{expression_of(rolling.dice)} gives only {gives}")
    for index, other, shared in rolling.overlaps():
        cause = f"a roll of {said(shared)} is also in {quoted(cells[other])}"
        yield Problem(("rows", index), cause)
    for index, missed in rolling.gaps():
        yield Problem(("rows", index), f"no row has a roll of {said(missed)}")
