"""What the page templates are fed: stat blocks, table cells, rulings and contents."""

import json
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple, get_args

from markupsafe import Markup

from campaign_widgets.model.engine import Grid
from campaign_widgets.model.rule_set import Entry, Named, Table
from campaign_widgets.reading.codec import without_none

from ..reading.catalog import Place
from ..reading.declared import entry_engine
from ..reading.fields import Field, as_prose, flavor, stat_block
from ..reading.markdown.escaping import literal
from ..reading.ranges import rolling_of
from ..reading.tables import project
from .dice import row_data, table_data
from .text import Text
from .writer import attributes

_NO_DATA = Markup("")


class Cell(NamedTuple):
    """`matches` is JSON: the values that a filter finds it by, if not its own text."""

    html: Markup
    matches: str = ""


class Row(NamedTuple):
    cells: list[Cell]
    data: Markup = _NO_DATA
    secret: bool = False


class Sheet(NamedTuple):
    """A table, ready to draw. Its `data`, and each row's, are the attributes that roll it."""

    name: str
    titles: list[str]
    rows: list[Row]
    dice: str = ""
    data: Markup = _NO_DATA


def stat_lines(place: Place) -> Iterator[tuple[str, str]]:
    """The title and prose of each line of a stat block."""
    item = place.item.spelled_out(place.rule_set) if isinstance(place.item, Entry) else place.item
    for field in stat_block(item):
        yield field.title, _field_prose(place, field)
    if engine := entry_engine(place.item):
        yield from engine.stat_lines(place.item, literal)


def _named_entries(place: Place, field: Field) -> list[Named]:
    """The entries that a list of ids names, such as the ranges at which a maneuver is legal."""
    by_id = place.rule_set.by_id
    if isinstance(field.value, tuple) and flavor(get_args(without_none(field.shape))[0]) == "id":
        return [by_id[name] for name in field.value if name in by_id]
    return []


def _field_prose(place: Place, field: Field) -> str:
    named = _named_entries(place, field)
    if len(named) > 1:
        every = [item.id for item in place.rule_set.all(type(named[0]))]
        if set(field.value) == set(every):
            return "Any"
        ordered = isinstance(named[0], Entry) and named[0].in_order
        if ordered and len(named) > 2 and set(field.value) == set(every[: len(named)]):
            return f"[[{every[len(named) - 1]}]] or less"
    return as_prose(field.value, field.shape, place.rule_set.by_id)


def table_sheet(place: Place, text: Text) -> Sheet:
    table = place.item
    assert isinstance(table, Table)
    if table.of:
        titles, rows = project(table, place.rule_set)
        places = text.catalog.places[place.rule_set.id]
        drawn = [_entry_row(places[entry.id], found, text) for entry, found in rows]
        return Sheet(table.name, ["Name", *titles], drawn)
    rolling, secret = rolling_of(table), set(table.gm_rows)
    data = map(attributes, row_data(rolling)) if rolling else repeat("")
    drawn = [
        Row([Cell(text.inline(cell, place)) for cell in row], Markup(totals), number in secret)
        for number, (row, totals) in enumerate(zip(table.rows, data, strict=False), 1)
    ]
    if not rolling:
        return Sheet(table.name, list(table.columns), drawn)
    own = {"data-id": f"{place.rule_set.id}/{table.id}", **table_data(rolling)}
    dice = rolling.dice if rolling.named else "any row"
    return Sheet(table.name, list(table.columns), drawn, dice, Markup(attributes(own)))


def entry_sheets(place: Place, text: Text) -> list[Sheet]:
    """The tables under a declared entry's stat block, such as a check's outcomes."""
    engine = entry_engine(place.item)
    return [
        Sheet(
            grid.title,
            list(grid.columns),
            [Row([Cell(text.inline(cell, place)) for cell in row]) for row in grid.rows],
        )
        for grid in (engine.grids(place.item, literal) if engine else ())
    ]


def grid_sheet(grid: Grid) -> Sheet:
    rows = [Row([Cell(Markup(literal(cell))) for cell in row]) for row in grid.rows]
    return Sheet(grid.title, list(grid.columns), rows)


def _entry_row(place: Place, found: list[Field | None], text: Text) -> Row:
    cells = (_field_cell(place, field, text) if field else Cell(Markup("—")) for field in found)
    return Row([Cell(text.link(place)), *cells])


def _field_cell(place: Place, field: Field, text: Text) -> Cell:
    html = text.inline(_field_prose(place, field), place)
    names = [item.name for item in _named_entries(place, field)]
    return Cell(html, json.dumps(names, ensure_ascii=False) if names else "")
