"""Declared checks on the site: their stat blocks, and the tables that their calculators need."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import unescape

from campaign_widgets.engine.checks import MOST_CHOICES, DeclaredCheck, Modifier
from campaign_widgets.engine.codec import decode
from campaign_widgets.engine.errors import Invalid, Path, Problem
from campaign_widgets.engine.model import RuleSet, Section, Table
from campaign_widgets.engine.words import quoted, signed, slug, unknown

from .catalog import Catalog, Place, Unresolved, places_in
from .fields import as_prose, field_named
from .secrets import public_rule_set
from .syntax import Mark, literal, rewrite
from .tables import sources

_EMPHASIS = re.compile(r"(?<!\w)(\*\*|\*|_|`)(?=\S)(.+?)(?<=\S)\1(?!\w)")
_ESCAPED = re.compile(r"\\([\\\[\]{}!])")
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
        replace(m, table="", options=_numbers(m.table, m.column, place, catalog)) if m.table else m
        for m in check.modifiers
    )
    outcomes = tuple(replace(o, text=_plain(o.text, place, catalog)) for o in check.outcomes)
    dcs = _numbers(check.dc_table, check.dc_column, place, catalog) if check.dc_table else check.dcs
    whole = replace(check, dc_table="", dcs=dcs, modifiers=modifiers, outcomes=outcomes)
    section = Section(name="-", entries=(whole,))
    return RuleSet(name=place.rule_set.name, id=place.rule_set.id, sections=(section,))


def check_problems(rule_sets: Mapping[str, RuleSet]) -> Iterator[tuple[str, Problem]]:
    """Each table that a check cannot read, with the id of its rule set."""
    places = [
        place
        for rule_set in rule_sets.values()
        if rule_set.all(DeclaredCheck)
        for place in places_in(rule_set)
        if any(_tables(place))
    ]
    if not places:
        return
    whole = Catalog(rule_sets)
    public = Catalog({name: public_rule_set(rule_set) for name, rule_set in rule_sets.items()})
    for place in places:
        name = place.rule_set.id
        for path, table, column in _tables(place):
            message = _why_unreadable(table, column, place, whole)
            # A table that is wholly GM-only is reported with the other links to secrets.
            if not (message or place.secret) and table in public.places[name]:
                seen = public.places[name][place.item.id]
                if _why_unreadable(table, column, seen, public):
                    message = f"{quoted(column)} is GM-only, so a public check cannot use it"
            if message:
                yield name, Problem((*place.path, *path), message)


def _tables(place: Place) -> Iterator[tuple[Path, str, str]]:
    if isinstance(check := place.item, DeclaredCheck):
        if check.dc_table:
            yield ("dc_table",), check.dc_table, check.dc_column
        for index, modifier in enumerate(check.modifiers):
            if modifier.table:
                yield ("modifiers", index, "table"), modifier.table, modifier.column


def _why_unreadable(table: str, column: str, place: Place, catalog: Catalog) -> str:
    try:
        _numbers(table, column, place, catalog)
    except Unresolved as error:
        return str(error)
    return ""


def _numbers(name: str, column: str, check: Place, catalog: Catalog) -> dict[str, int]:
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

    def words(mark: Mark) -> str:
        try:
            if mark["target"] is not None:
                given = rewrite((mark["words"] or "").strip(), words)
                return given or literal(catalog.link(mark["target"], place).words)
            if mark["field"]:
                owner, _, text = catalog.cite(mark["field"], place)
                return literal(_plain(text, owner, catalog))
        except Unresolved:
            pass
        return mark[0]

    text = _EMPHASIS.sub(r"\2", " ".join(rewrite(prose, words).split()))
    return unescape(_ESCAPED.sub(r"\1", text))
