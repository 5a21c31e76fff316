"""A table in a challenge. A column that is named after a counter moves it."""

from collections.abc import Iterator
from dataclasses import replace

from campaign_widgets.model.roll_table import RollTable
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import quoted, slug

from .entries import Challenge
from .moves import Change, read_change

Changes = list[tuple[int, Change]]
"""Each with its counter's place."""


def _counter_columns(challenge: Challenge, table: RollTable) -> dict[int, int]:
    places = {slug(counter.name): place for place, counter in enumerate(challenge.counters)}
    titles = map(slug, table.columns)
    return {column: places[title] for column, title in enumerate(titles) if title in places}


def row_changes(challenge: Challenge, table: RollTable) -> list[Changes]:
    columns = _counter_columns(challenge, table).items()
    return [
        [(counter, read_change(row.cells[column].text)) for column, counter in columns]
        for row in table.rows
    ]


def story_of(challenge: Challenge, table: RollTable) -> RollTable:
    """Without the counters' columns, which may be hidden and roll their own dice."""
    moving = _counter_columns(challenge, table)
    return _with_columns(table, [at for at in range(len(table.columns)) if at not in moving])


def rows_of(table: RollTable) -> RollTable:
    """For the odds, to which the dice in a story make no difference."""
    return _with_columns(table, [])


def _with_columns(table: RollTable, kept: list[int]) -> RollTable:
    rows = tuple(replace(row, cells=tuple(row.cells[at] for at in kept)) for row in table.rows)
    return replace(table, columns=tuple(table.columns[at] for at in kept), rows=rows)


def _meant_as_change(text: str) -> bool:
    """`+1 pin` is one with a slip in it. `2 dogs bark` is a story."""
    try:
        return read_change(text) != Change(0)
    except RuleError:
        return text.startswith(("+", "-", "−", "–"))


def _misspelt_columns(challenge: Challenge, table: RollTable) -> Iterator[str]:
    """A column of changes that nearly names a counter would be ignored unseen."""
    from difflib import get_close_matches  # A tracker has no use for it.

    titles = list(map(slug, table.columns))
    unmoved = {slug(c.name): c.name for c in challenge.counters if slug(c.name) not in titles}
    moving = _counter_columns(challenge, table)
    for column, title in enumerate(titles):
        close = get_close_matches(title, unmoved, n=1, cutoff=0.7)
        cells = (row.cells[column].text for row in table.rows)
        if close and column not in moving and any(map(_meant_as_change, cells)):
            yield (
                f"in {quoted(table.name)}, the column {quoted(table.columns[column])} moves no "
                f"counter; did you mean {quoted(unmoved[close[0]])}?"
            )


def table_faults(
    challenge: Challenge, tables: tuple[RollTable, ...], public: RollTable | None
) -> Iterator[str]:
    """`tables` are the one that is rolled, then those it links to. Players' pages get `public`."""
    table, *linked = tables
    try:
        changes = row_changes(challenge, table)
    except RuleError as error:
        yield f"in {quoted(table.name)}, {error}"
        return
    yield from _misspelt_columns(challenge, table)
    if public and any(changes) and row_changes(challenge, public) != changes:
        yield f"GM-only parts of {quoted(table.name)} move counters; make the challenge GM-only too"
    for other in linked:
        if _counter_columns(challenge, other):
            yield (
                f"{quoted(other.name)} is only linked to, so it cannot move counters; "
                f"put its rows in {quoted(table.name)}"
            )
