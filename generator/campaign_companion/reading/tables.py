"""A table's cells, whether typed in or projected from entries."""

from typing import NamedTuple

from campaign_widgets.model.rule_set import Entry, RuleSet, Section, Table
from campaign_widgets.reading.words import slug

from .fields import Field, empty, field_named, stat_block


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
