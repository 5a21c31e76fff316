"""Entries that a game plays by themselves, such as checks: what each needs of the site."""

from contextlib import suppress
from typing import Any, NamedTuple

from campaign_widgets.games.registry import ENTRY_GAMES
from campaign_widgets.model.engine import MOST_CHOICES, EntryEngine
from campaign_widgets.model.roll_table import RollTable
from campaign_widgets.model.rule_set import DeclaredEntry, Named, RuleSet, Section, Table
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid, Problem
from campaign_widgets.reading.words import quoted, slug, unknown

from .catalog import Catalog, Place, Unresolved
from .fields import as_prose, field_named
from .markdown.escaping import as_one_line
from .markdown.reader import read_prose
from .markdown.tree import BLOCKS, CITE, LINK, Node
from .roll_tables import roll_tables
from .tables import sources

_NO_NUMBER = ("", "-", "–", "—")


def entry_engine(item: Named) -> EntryEngine[Any] | None:
    return ENTRY_GAMES[item.kind].entry_engine if isinstance(item, DeclaredEntry) else None


class _Around(NamedTuple):
    place: Place
    catalog: Catalog

    def plain(self, prose: str) -> str:
        return _plain(prose, self.place, self.catalog)

    def numbers(self, table: str, column: str) -> dict[str, int]:
        return column_numbers(table, column, self.place, self.catalog)

    def roll_tables(self, table: str) -> tuple[RollTable, ...]:
        return roll_tables(table, self.place, self.catalog)


def standalone(place: Place, catalog: Catalog) -> DeclaredEntry:
    """A declared entry, with all that it refers to written into it."""
    engine = entry_engine(place.item)
    assert engine
    entry: DeclaredEntry = engine.standalone(place.item, _Around(place, catalog))
    return entry


def table_problems(place: Place, whole: Catalog, public: Catalog) -> list[Problem]:
    """What a declared entry's game finds wrong in its tables, if they can be read at all."""
    engine = entry_engine(place.item)
    assert engine
    seen = public.places[place.rule_set.id].get(place.item.id)
    published = _Around(seen, public) if seen and not place.secret else None
    try:
        return list(engine.table_problems(place.item, _Around(place, whole), published))
    except Unresolved:
        return []


def widget_rules(place: Place, catalog: Catalog) -> RuleSet:
    """All that a declared entry's widgets are given."""
    section = Section(name="-", entries=(standalone(place, catalog),))
    return RuleSet(name=place.rule_set.name, id=place.rule_set.id, sections=(section,))


def column_numbers(name: str, column: str, user: Place, catalog: Catalog) -> dict[str, int]:
    """One column of a table, by the name of each row. A row with no number is left out."""
    place = catalog.places[user.rule_set.id].get(name)
    if place is None or not isinstance(table := place.item, Table):
        raise Unresolved(unknown("table", name, (t.id for t in user.rule_set.all(Table))))
    cells = _projected if table.of else _written
    numbers: dict[str, int] = {}
    for label, cell in cells(table, column, place, catalog):
        if cell in _NO_NUMBER:
            continue
        where = f"the row {quoted(label)} of {quoted(name)}"
        if label in numbers or not label:
            raise Unresolved(f"{where} needs a name of its own")
        try:
            numbers[label] = decode(int, cell)
        except Invalid:
            raise Unresolved(f"{where} has {quoted(cell)}, not a whole number") from None
    if not 1 <= len(numbers) <= MOST_CHOICES:
        raise Unresolved(f"{quoted(name)} needs 1 to {MOST_CHOICES} rows with a {column}")
    return numbers


def _written(table: Table, column: str, place: Place, catalog: Catalog) -> list[tuple[str, str]]:
    headings = [slug(heading) for heading in table.columns]
    if slug(column) not in headings:
        raise Unresolved(f"in {quoted(table.id)}, {unknown('column', column, table.columns)}")
    index = headings.index(slug(column))
    # The first column of a table to roll on holds the dice, so the next one names the rows.
    naming = next((i for i in range(bool(table.roll), len(headings)) if i != index), 0)
    return [
        (_plain(row[naming], place, catalog), _plain(row[index], place, catalog))
        for row in table.rows
        if len(row) == len(headings)
    ]


def _projected(table: Table, column: str, place: Place, catalog: Catalog) -> list[tuple[str, str]]:
    places = catalog.places[place.rule_set.id]
    return [
        (entry.name, _plain(as_prose(field.value, field.shape, ()), places[entry.id], catalog))
        for entry in sources(table, place.rule_set)
        if (field := field_named(entry, column))
    ]


def _plain(prose: str, place: Place, catalog: Catalog) -> str:
    """Prose as plain text. A broken link is left as it is, since it has an error of its own."""

    def words(node: Node) -> str:
        with suppress(Unresolved):
            if node.tag == LINK and not node.children:
                return catalog.link(node.text, place).words
            if node.tag == CITE:
                owner, text = catalog.cited(node, place)
                return _plain(text, owner, catalog)
        inner = "".join(map(words, node.children)) or node.words()
        return f"{inner} " if node.tag in BLOCKS else inner

    return " ".join(words(read_prose(as_one_line(prose))).split())
