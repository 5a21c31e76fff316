"""What an `![[embed]]` in a page stands for."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign_widgets.games.registry import game_of
from campaign_widgets.model.rule_set import RuleSet, Section
from campaign_widgets.reading.words import quoted, slug, unknown

from .campaign import ScenarioFile
from .catalog import Catalog, Place, Unresolved, is_declared, split_tool, tool_address
from .markdown.tree import Node

CONTENTS = "contents"


class Widget(NamedTuple):
    """`place` is a rule set, or a declared entry. `scenario` is the one to open with."""

    tool: str
    place: Place
    scenario: str = ""

    @property
    def kind(self) -> str:
        game = game_of(self.place.item)
        assert game
        return game.widgets[self.tool]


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
        if catalog.matches(subject):
            raise  # It has several, and the message lists them.
        everything = (p for places in catalog.places.values() for p in places.values())
        valid = [
            *scenarios,
            *(key for key, place in catalog.sets.items() if place.rule_set.engine),
            *(f"{p.rule_set.id}/{p.item.id}" for p in everything if is_declared(p.item)),
        ]
        wanted = "scenario, rule set, check or challenge"
        raise Unresolved(unknown(wanted, subject, valid)) from None
    if not (is_declared(place.item) and tool_address(tool, place)):
        game = game_of(place.item) if is_declared(place.item) else None
        fix = f"embed its {next(iter(game.widgets))}" if game else "name a scenario"
        raise Unresolved(f"{quoted(subject)} has no {tool} of its own; {fix}")
    return Widget(tool, place, place.item.id)
