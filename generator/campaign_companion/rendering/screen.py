"""The odds tables of a rule set's GM screen."""

from campaign_widgets.games.registry import ENTRY_GAMES, engine_named, game_of
from campaign_widgets.model.engine import Grid

from ..reading.catalog import Catalog, Place
from ..reading.declared import standalone


def odds_grids(top: Place, catalog: Catalog) -> list[Grid]:
    rule_set, places = top.rule_set, catalog.places[top.item.id].values()
    grids = list(engine_named(rule_set.engine).screen(rule_set)) if rule_set.engine else []
    for game in ENTRY_GAMES.values():
        if entries := [standalone(p, catalog) for p in places if game_of(p.item) == game]:
            grids += game.entry_engine.screen(entries)
    return grids
