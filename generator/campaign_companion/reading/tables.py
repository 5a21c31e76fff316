"""A table's cells, whether typed in or projected from entries, and the dice ranges in them."""

import re
from typing import NamedTuple

from campaign_widgets.dice.asking import Amount
from campaign_widgets.model.rule_set import Entry, RuleSet, Section, Table
from campaign_widgets.reading.words import slug

from .fields import Field, empty, field_named, stat_block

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
