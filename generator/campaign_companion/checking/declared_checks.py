"""Tables that a declared check names and cannot read."""

from collections.abc import Iterator, Mapping

from campaign_widgets.engine.checks import DeclaredCheck
from campaign_widgets.engine.errors import Path, Problem
from campaign_widgets.engine.model import RuleSet
from campaign_widgets.engine.words import quoted

from ..editions.rules import public_rule_set
from ..reading.catalog import Catalog, Place, Unresolved, places_in
from ..reading.declared_checks import column_numbers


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
        column_numbers(table, column, place, catalog)
    except Unresolved as error:
        return str(error)
    return ""
