"""Tables that a declared entry names and cannot read."""

from collections.abc import Iterator, Mapping

from campaign_widgets.model.engine import TableUse
from campaign_widgets.model.rule_set import DeclaredEntry, RuleSet
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.words import quoted

from ..editions.rules import public_rule_set
from ..reading.catalog import Catalog, Place, Unresolved, places_in
from ..reading.declared import column_numbers, entry_engine, table_problems
from ..reading.roll_tables import roll_tables


def declared_problems(rule_sets: Mapping[str, RuleSet]) -> Iterator[tuple[str, Problem]]:
    """Each table that an entry cannot read, with the id of its rule set."""
    places = [
        place
        for rule_set in rule_sets.values()
        if rule_set.all(DeclaredEntry)
        for place in places_in(rule_set)
        if _tables(place)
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
                    kind = getattr(place.item, "kind", "")
                    message = (
                        f"{quoted(column or table)} is GM-only, so a public {kind} cannot use it"
                    )
            if message:
                yield name, Problem((*place.path, *path), message)
        for problem in table_problems(place, whole, public):
            yield name, problem.under(*place.path)


def _tables(place: Place) -> list[TableUse]:
    engine = entry_engine(place.item)
    return list(engine.tables_used(place.item)) if engine else []


def _why_unreadable(table: str, column: str, place: Place, catalog: Catalog) -> str:
    try:
        if column:
            column_numbers(table, column, place, catalog)
        else:
            roll_tables(table, place, catalog)
    except Unresolved as error:
        return str(error)
    return ""
