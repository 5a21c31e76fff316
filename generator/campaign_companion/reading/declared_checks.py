"""Declared checks on the site: their stat blocks, and the tables that their calculators need."""

from contextlib import suppress
from dataclasses import replace

from campaign_widgets.engine.checks import MOST_CHOICES, DeclaredCheck, Modifier
from campaign_widgets.engine.codec import decode
from campaign_widgets.engine.errors import Invalid
from campaign_widgets.engine.model import RuleSet, Section, Table
from campaign_widgets.engine.words import quoted, signed, slug, unknown

from .catalog import Catalog, Place, Unresolved
from .fields import as_prose, field_named
from .markdown.escaping import as_one_line, literal
from .markdown.reader import read_prose
from .markdown.tree import BLOCKS, CITE, LINK, Node
from .tables import sources

_NO_NUMBER = ("", "-", "–", "—")


def stat_lines(check: DeclaredCheck) -> list[tuple[str, str]]:
    """Labels and prose for its stat block, after the titled fields."""
    lines = [("Ties", check.tie_rule)] if check.opposed_by else []
    if check.attack:
        lines.append(("Natural rolls", "A 20 always succeeds, and a 1 always fails."))
    lines += [(modifier.name, _described(modifier)) for modifier in check.modifiers]
    return lines


def outcome_rows(check: DeclaredCheck) -> list[tuple[str, str, str]]:
    """Prose for a table of its outcomes, the best first: name, margin and what happens."""
    bands = zip(check.bands(), check.spans(), strict=True) if check.outcomes else ()
    return [(literal(band.name), span, band.text) for band, span in bands][::-1]


def _described(modifier: Modifier) -> str:
    if modifier.table:
        return f"[[{modifier.table}]]"
    if modifier.bonus is None:
        return ", ".join(f"{literal(name)} {signed(n)}" for name, n in modifier.options.items())
    return signed(modifier.bonus) + (f" each, up to {modifier.up_to}" if modifier.up_to > 1 else "")


def widget_rules(place: Place, catalog: Catalog) -> RuleSet:
    """All that one check's calculator is given: that check, with its tables written into it."""
    check = place.item
    assert isinstance(check, DeclaredCheck)
    modifiers = tuple(
        replace(m, table="", options=column_numbers(m.table, m.column, place, catalog))
        if m.table
        else m
        for m in check.modifiers
    )
    outcomes = tuple(replace(o, text=_plain(o.text, place, catalog)) for o in check.outcomes)
    dcs = (
        column_numbers(check.dc_table, check.dc_column, place, catalog)
        if check.dc_table
        else check.dcs
    )
    whole = replace(check, dc_table="", dcs=dcs, modifiers=modifiers, outcomes=outcomes)
    section = Section(name="-", entries=(whole,))
    return RuleSet(name=place.rule_set.name, id=place.rule_set.id, sections=(section,))


def column_numbers(name: str, column: str, check: Place, catalog: Catalog) -> dict[str, int]:
    """One column of a table, by the name of each row. A row with no number is left out."""
    place = catalog.places[check.rule_set.id].get(name)
    if place is None or not isinstance(table := place.item, Table):
        raise Unresolved(unknown("table", name, (t.id for t in check.rule_set.all(Table))))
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
