"""The rules' tables as a game rolls on them: plain text, with the dice and links in it marked."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from campaign_widgets.model.roll_table import InnerRoll, RollTable, TableCell, TableRow
from campaign_widgets.model.rule_set import Table
from campaign_widgets.reading.words import quoted

from .catalog import Catalog, Place, Unresolved
from .dice_text import as_dice, dice_in, roller_dice
from .markdown.escaping import as_one_line
from .markdown.reader import read_prose
from .markdown.tree import BLOCKS, CITE, CODE, LINK, TEXT, Node
from .ranges import rolling_of

Piece = tuple[str, str, Place | None]
"""Words, and the dice or the table that they stand for."""


def rolls(place: Place) -> bool:
    return isinstance(place.item, Table) and rolling_of(place.item) is not None


def roll_tables(name: str, user: Place, catalog: Catalog) -> tuple[RollTable, ...]:
    """That table, with `name` as its id, then every table that its results lead to."""
    first = catalog.find(name, user)
    if not rolls(first):
        raise Unresolved(f"{quoted(name)} is not a table to roll on; give it a `roll`, such as d6")
    waiting, ids = [first], {(first.rule_set.id, first.item.id): name}

    def id_of(place: Place) -> str:
        key = (place.rule_set.id, place.item.id)
        if key not in ids:
            ids[key] = place.item.id if place.rule_set is user.rule_set else "/".join(key)
            waiting.append(place)
        return ids[key]

    return tuple(_table(place, catalog, id_of) for place in waiting)


def _table(place: Place, catalog: Catalog, id_of: Callable[[Place], str]) -> RollTable:
    table = place.item
    assert isinstance(table, Table)
    rolling = rolling_of(table)
    assert rolling
    first = int(rolling.numbered)

    def cell(prose: str) -> TableCell:
        text, inner = "", []
        for words, dice, linked in _pieces(read_prose(as_one_line(prose)), place, catalog):
            start, words = len(text), re.sub(r"\s+", " ", words)
            text += words.lstrip() if text[-1:] in ("", " ") else words
            if dice or linked:
                to = id_of(linked) if linked else ""
                inner.append(InnerRoll(start=start, end=len(text), dice=dice, table=to))
        return TableCell(text=text.rstrip(), rolls=tuple(inner))

    rows = (
        TableRow(spans=spans, cells=tuple(map(cell, row[first:])))
        for spans, row in zip(rolling.spans(), table.rows, strict=True)
    )
    return RollTable(
        id=id_of(place),
        name=table.name,
        dice=rolling.dice,
        zero=rolling.zero,
        columns=table.columns[first:],
        rows=tuple(rows),
    )


def _pieces(node: Node, place: Place, catalog: Catalog) -> Iterator[Piece]:
    # A broken link is left as it is, since it has an error of its own.
    with suppress(Unresolved):
        if node.tag == LINK:
            link = catalog.link(node.text, place)
            to = link.place if not link.tool and rolls(link.place) else None
            yield (node.words() if node.children else link.words), "", to
            return
        if node.tag == CITE:
            owner, prose = catalog.cited(node, place)
            for block in read_prose(as_one_line(prose)).children:
                for child in block.children:
                    yield from _pieces(child, owner, catalog)
            return
    if node.tag == CODE and (dice := roller_dice(node.text)):
        yield dice, str(as_dice(dice)), None
    elif node.tag == TEXT:
        done = 0
        for start, end, found in dice_in(node.text):
            yield node.text[done:start], "", None
            yield node.text[start:end], str(found), None
            done = end
        yield node.text[done:], "", None
    elif node.children and node.tag != "a":
        for child in node.children:
            yield from _pieces(child, place, catalog)
        yield (" " if node.tag in BLOCKS else ""), "", None
    else:
        yield node.words(), "", None
