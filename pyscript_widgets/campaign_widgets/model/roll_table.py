"""A table to roll on, as a game gets it. `dice/tables.py` rolls it."""

from campaign_widgets.reading.records import record


@record
class Span:
    """The totals from `low` to `high`. A missing end is open."""

    low: int | None = None
    high: int | None = None

    def holds(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)


@record
class InnerRoll:
    """`text[start:end]` of a cell, which is either `dice` or a link to the `table` of that id."""

    start: int
    end: int
    dice: str = ""
    table: str = ""


@record
class TableCell:
    text: str = ""
    rolls: tuple[InnerRoll, ...] = ()


@record
class TableRow:
    spans: tuple[Span, ...]
    cells: tuple[TableCell, ...] = ()


@record
class RollTable:
    """`columns` and each row's cells leave out the column of ranges."""

    id: str
    name: str
    dice: str
    zero: int = 0  # In a table that runs from 00 to 99, the highest face, which reads as 0.
    columns: tuple[str, ...] = ()
    rows: tuple[TableRow, ...] = ()

    def row_at(self, total: int) -> int | None:
        found = (at for at, row in enumerate(self.rows) if any(s.holds(total) for s in row.spans))
        return next(found, None)
