"""One roll on a table, with all that the result rolls."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign_widgets.model.roll_table import RollTable, TableCell
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import slug, unknown

from .asking import OTHERS, PLAYERS, Dice, Line
from .distribution import bounds
from .expression import Operation
from .notation import read_dice

__all__ = ["RollTable", "TableResult", "roll_event", "roll_table"]

MOST_TABLE_ROLLS = 50
"""For one result, so that a few tables that each link twice to the next cannot make thousands."""
NO_ROW = "Ask the GM"
"""The players' edition lacks the GM-only rows."""
_NOTHING = ("", "nothing", "nothing happens", "none", "no encounter", "no event")


class TableResult(NamedTuple):
    """`row` counts from 0. `text` is such as "5 goblins with Treasure (12 gold)"."""

    total: int
    row: int | None
    text: str


def roll_table(
    tables: Iterable[RollTable],
    table_id: str,
    dice: Dice,
    modifier: int = 0,
    column: str = "",
    secret: str = "",
) -> TableResult:
    """Each roll logs itself, and the caller says the result. With no `column`, all are read.

    A link back to a table that is already being rolled stays as its words. With a `secret`, the
    rolls are the GM's own, and are logged under it.
    """
    by_id = {table.id: table for table in tables}
    if table_id not in by_id:
        raise RuleError(unknown("table", table_id, by_id))
    table = by_id[table_id]
    if column and slug(column) not in map(slug, table.columns):
        raise RuleError(unknown("column", column, table.columns))
    return _Rolling(by_id, dice, slug(column), secret).on(table, (), modifier)


def roll_event(
    tables: tuple[RollTable, ...], table_id: str, dice: Dice, secret: str, whose: str = ""
) -> None:
    """Roll during a chase. The result is news, unless its row says that nothing happens."""
    text = roll_table(tables, table_id, dice, secret=secret).text
    name = next(table.name for table in tables if table.id == table_id)
    label = f"{name}, for {whose}" if whose else name
    if all(part.strip(" .-–—").casefold() in _NOTHING for part in text.split("·")):
        dice.say(Line(f"{label}: nothing happens.", table_id, secret=secret))
    else:
        stop = "" if text.rstrip("\"”’')").endswith(tuple(".!?…")) else "."
        dice.say(Line(f"{label}: {text}{stop}", table_id, secret=secret, news=True))


class _Rolling:
    def __init__(self, tables: dict[str, RollTable], dice: Dice, column: str, secret: str) -> None:
        self.tables, self.dice, self.column, self.secret = tables, dice, column, secret
        self.left = MOST_TABLE_ROLLS

    def total(self, label: str, text: str) -> int:
        """An amount stops at 0, so dice that can go lower are lifted while they are rolled."""
        dice = read_dice(text)
        lift = max(0, -bounds(dice)[0])
        lifted = Operation("+", dice, lift) if lift else dice
        who = OTHERS if self.secret else PLAYERS
        return self.dice.amount(label, lifted, who=who, secret=self.secret) - lift

    def on(self, table: RollTable, trail: tuple[str, ...], modifier: int = 0) -> TableResult:
        self.left -= 1
        rolled = self.total(table.name, table.dice)
        total = (0 if rolled == table.zero else rolled) + modifier
        at = table.row_at(total)
        if at is None:
            return TableResult(total, None, NO_ROW)
        cells = table.rows[at].cells
        titled = zip(table.columns, cells, strict=True)
        chosen = [cell for title, cell in titled if self.column and slug(title) == self.column]
        if any(cell.rolls for cell in chosen or cells):
            self.dice.wait()
        texts = [self.filled(cell, table, (*trail, table.id)) for cell in chosen or cells]
        return TableResult(total, at, " · ".join(filter(None, texts)))

    def filled(self, cell: TableCell, table: RollTable, trail: tuple[str, ...]) -> str:
        text, done = "", 0
        for roll in cell.rolls:
            words = cell.text[roll.start : roll.end]
            if roll.dice:
                words = str(self.total(f"{table.name}, {words}", roll.dice))
            elif roll.table not in trail and self.left > 0:
                words += f" ({self.on(self.tables[roll.table], trail).text})"
            text += cell.text[done : roll.start] + words
            done = roll.end
        return text + cell.text[done:]
