"""What an `![[embed]]` in a page stands for."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign_widgets.engine.model import RuleSet, Section
from campaign_widgets.engine.words import quoted, slug, unknown

from .campaign import ScenarioFile
from .catalog import Catalog, Place, Unresolved, is_check, split_tool
from .markdown.tree import Node

CONTENTS = "contents"


class Widget(NamedTuple):
    """`place` is a rule set, or a declared check. `scenario` is the one to open with."""

    tool: str
    place: Place
    scenario: str = ""

    @property
    def kind(self) -> str:
        engine = "check" if is_check(self.place.item) else self.place.rule_set.engine
        return f"{engine}-{'odds' if self.tool == 'calculator' else self.tool}"


def read_embed(
    embed: Node, catalog: Catalog, scenarios: Mapping[str, ScenarioFile]
) -> Widget | Place | None:
    """None stands for the contents of the whole site."""
    if embed.children:
        raise Unresolved("an embed takes no words after |")
    tool, subject = split_tool(embed.text)
    if tool == "screen":
        raise Unresolved("embed the screen's tables one by one, or remove the ! to link to it")
    if tool:
        return _widget(tool, subject, catalog, scenarios)
    if slug(subject) == CONTENTS:
        return None
    place = catalog.find(subject)
    if isinstance(place.item, Section | RuleSet):
        raise Unresolved("that is a whole page; embed one of its entries or tables")
    return place


def _widget(
    tool: str, subject: str, catalog: Catalog, scenarios: Mapping[str, ScenarioFile]
) -> Widget:
    name = slug(subject)
    if name in scenarios:
        return Widget(tool, catalog.sets[scenarios[name].scenario.rules], name)
    if name in catalog.sets and catalog.sets[name].rule_set.engine:
        return Widget(tool, catalog.sets[name])
    try:
        place = catalog.find(subject)
    except Unresolved:
        checks = (p for places in catalog.places.values() for p in places.values())
        valid = [
            *scenarios,
            *(key for key, place in catalog.sets.items() if place.rule_set.engine),
            *(f"{p.rule_set.id}/{p.item.id}" for p in checks if is_check(p.item)),
        ]
        raise Unresolved(unknown("scenario, rule set or check", subject, valid)) from None
    if tool != "calculator" or not is_check(place.item):
        raise Unresolved(f"{quoted(subject)} has no {tool} of its own; name a scenario")
    return Widget(tool, place, place.item.id)
