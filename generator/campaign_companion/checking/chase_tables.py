"""Tables that an engine's entries and scenarios name, and its tracker cannot roll on."""

from collections.abc import Iterator

from campaign_widgets.games.registry import engine_named
from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.words import quoted, slug, unknown

from ..editions.rules import is_public
from ..reading.campaign import Campaign
from ..reading.catalog import Catalog, Place, Unresolved
from ..reading.faults import Fault
from ..reading.roll_tables import roll_tables, rolls


def chase_table_faults(campaign: Campaign, catalog: Catalog) -> Iterator[Fault]:
    def why_not(table: str, top: Place, cure: str) -> str:
        if slug(table.rpartition("/")[2]) in campaign.unread:
            return ""
        if not catalog.matches(table, top):
            own = catalog.places[top.item.id]
            return unknown("table", table, [name for name in own if rolls(own[name])])
        try:
            roll_tables(table, top, catalog)
        except Unresolved as error:
            return str(error)
        secret = cure and catalog.find(table, top).secret
        return f"{quoted(table)} is GM-only; {cure}" if secret else ""

    for name, top in catalog.sets.items():
        if not top.rule_set.engine or name in campaign.drafts:
            continue
        engine = engine_named(top.rule_set.engine)
        for place in catalog.places[name].values():
            uses = engine.tables_used(place.item) if isinstance(place.item, Entry) else ()
            for path, table, _ in uses:
                cure = f"add `gm_fields: [{path[0]}]` here" if is_public(place, path) else ""
                if message := why_not(table, top, cure):
                    yield campaign.sources[name].fault(Problem((*place.path, *path), message))
        for file in (f for f in campaign.scenarios.values() if f.scenario.rules == name):
            public = not (file.scenario.gm_only or top.secret)
            cure = "give the scenario `gm_only: true` too" if public else ""
            for path, table, _ in engine.tables_used(file.scenario):
                if message := why_not(table, top, cure):
                    yield file.source.fault(Problem(path, message))
