"""Each rule's chances by bonus, in one file that a page fetches only if there are characters."""

import json
from typing import Any

from campaign_widgets.games.registry import engine_named
from campaign_widgets.model.characters import BONUSES, SkillCheck, lookup, skill_keys
from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import percent

from ..reading.catalog import Catalog, Place
from ..reading.declared import entry_engine, standalone
from .site import Site

CHANCES_PATH = "companion/chances.json"
POOLS = range(13)


def rule_key(place: Place) -> str:
    return f"{place.rule_set.id}/{place.item.id}"


def skill_checks(place: Place, catalog: Catalog) -> list[SkillCheck]:
    item, rule_set = place.item, place.rule_set
    if engine := entry_engine(item):
        return list(engine.skill_checks(standalone(place, catalog)))
    if rule_set.engine and isinstance(item, Entry) and type(item) is not Entry:
        return list(engine_named(rule_set.engine).skill_checks(rule_set, item))
    return []


def chances_file(site: Site) -> str:
    checks = {
        rule_key(place): list(map(_table, found))
        for places in site.catalog.places.values()
        for place in places.values()
        if (found := skill_checks(place, site.catalog))
    }
    data = {"characters": lookup(site.edition.characters), "checks": checks}
    return json.dumps(data, separators=(",", ":"))


def _table(check: SkillCheck) -> dict[str, Any]:
    figures, chances = POOLS if check.pool else BONUSES, []
    for figure in figures:
        try:
            chances.append(percent(check.chance(figure)))
        except RuleError:  # A pool that is empty, or too big for exact odds.
            chances.append("")
    return {
        "label": check.label,
        "skill": check.skill,
        "keys": skill_keys(check.skill),
        "pool": check.pool,
        "from": figures[0],
        "chances": chances,
    }
