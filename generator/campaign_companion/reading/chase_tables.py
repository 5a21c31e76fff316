"""The tables that a rule set's tracker can roll on."""

from collections.abc import Iterable
from dataclasses import replace

from campaign_widgets.games.registry import engine_named
from campaign_widgets.model.engine import BaseScenario
from campaign_widgets.model.rule_set import Entry, RuleSet

from .catalog import Catalog
from .roll_tables import roll_tables, rolls


def with_tables(rule_set: RuleSet, scenarios: Iterable[BaseScenario], catalog: Catalog) -> RuleSet:
    """With its own tables to roll on, and any others that its entries and scenarios name."""
    assert rule_set.engine
    engine = engine_named(rule_set.engine)
    users: list[Entry | BaseScenario] = [*rule_set.all(Entry), *scenarios]
    own = (name for name, place in catalog.places[rule_set.id].items() if rolls(place))
    named = (use.table for user in users for use in engine.tables_used(user))
    tables = {
        table.id: table
        for name in dict.fromkeys((*own, *named))
        for table in roll_tables(name, catalog.sets[rule_set.id], catalog)
    }
    return replace(rule_set, built_tables=tuple(tables.values()))
