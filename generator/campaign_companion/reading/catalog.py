"""Everything that prose can name, and the page that it is on."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote, urlencode

from campaign_widgets.games.registry import engine_named, game_of
from campaign_widgets.model.rule_set import (
    DeclaredEntry,
    Entry,
    Named,
    RuleSet,
    Ruling,
    Section,
    Table,
)
from campaign_widgets.reading.errors import CompanionError, Path
from campaign_widgets.reading.words import quoted, slug, unknown

from .addresses import Address
from .fields import Field, as_prose, field_named, fields, inner_fields
from .markdown.reader import read_prose
from .markdown.tree import CITE, Node

FOLDER = "rules"
RULINGS_PAGE = f"{FOLDER}/rulings/index.md"
TOOLS = {"calculator": "Calculator", "tracker": "Tracker", "screen": "GM screen"}
LONGEST_CITED = 1000

_MINUS = re.compile(r"(?:(?<!\w)-|[−–])\s?(\d+)")
_PLUS = re.compile(r"\+\s?(\d+)")
_SIGNED = re.compile(r"([+−-])(?=\d)")


class Unresolved(CompanionError):
    """A link, embed or placeholder names nothing that it may."""


class Place(NamedTuple):
    """A rule set or something in one. `path` leads to it in its file."""

    rule_set: RuleSet
    item: Named
    section: Section | None = None
    path: Path = ()

    @property
    def secret(self) -> bool:
        in_secret_section = self.section is not None and self.section.gm_only
        return self.item.gm_only or in_secret_section or self.rule_set.gm_only

    @property
    def anchor(self) -> str:
        # All rule sets share the Rulings page, and no id holds two dashes in a row.
        if isinstance(self.item, Ruling):
            return f"{self.rule_set.id}--{self.item.id}"
        return "" if isinstance(self.item, RuleSet | Section) else self.item.id

    @property
    def address(self) -> Address:
        if isinstance(self.item, Ruling):
            return Address(RULINGS_PAGE, quote(self.anchor))
        folders = (self.section.id,) if self.section else ()
        return Address(page_in(self.rule_set, *folders), quote(self.anchor))


class Link(NamedTuple):
    place: Place
    address: Address
    words: str
    tool: str = ""


def page_in(rule_set: RuleSet, *folders: str) -> str:
    return "/".join((FOLDER, rule_set.id, *folders, "index.md"))


def is_declared(item: Named) -> bool:
    return isinstance(item, DeclaredEntry)


def tool_address(tool: str, place: Place) -> Address | None:
    """The page of a rule set's or a declared entry's tool, or a calculator opened on one entry."""
    rule_set, item, game = place.rule_set, place.item, game_of(place.item)
    played = game is not None and tool in game.widgets
    if item is rule_set:
        has_screen = tool == "screen" and (game or _fills_a_screen(rule_set))
        return Address(page_in(rule_set, tool)) if played or has_screen else None
    if game:
        return Address(page_in(rule_set, tool, item.id)) if played else None
    if tool != "calculator" or not isinstance(item, Entry) or type(item) is Entry:
        return None
    inputs = engine_named(rule_set.engine).calculator_link(item) if rule_set.engine else None
    return None if inputs is None else Address(page_in(rule_set, tool), urlencode(inputs))


def _fills_a_screen(rule_set: RuleSet) -> bool:
    """Secrets do not count, so that a link to the screen holds in both editions."""
    return any(
        not item.gm_only and (item.screen if isinstance(item, Table) else is_declared(item))
        for section in rule_set.sections
        if not section.gm_only
        for item in (*section.tables, *section.entries)
    )


def split_tool(target: str) -> tuple[str, str]:
    """`tracker: bandits` gives the tool and its subject. Any other target has no tool."""
    tool, colon, subject = target.partition(":")
    return (slug(tool), subject.strip()) if colon and slug(tool) in TOOLS else ("", target)


def secret_fields(item: Named) -> set[Path]:
    names = set(map(slug, item.gm_fields))
    marked = (f.path for f in fields(item) if names & {f.key, slug(f.title)}) if names else ()
    return {("gm_notes",), *marked}


def places_in(rule_set: RuleSet) -> Iterator[Place]:
    for path, item in rule_set.walk():
        section = rule_set.sections[int(path[1])] if path[0] == "sections" else None
        yield Place(rule_set, item, section, path)


def set_and_places(rule_set: RuleSet) -> tuple[Place, ...]:
    """The rule set itself, then everything in it."""
    return (Place(rule_set, rule_set), *places_in(rule_set))


class Catalog:
    def __init__(self, rule_sets: Mapping[str, RuleSet]) -> None:
        self.sets = {name: Place(rule_set, rule_set) for name, rule_set in rule_sets.items()}
        self.places = {
            name: {
                place.item.id: place
                for place in places_in(rule_set)
                if rule_set.by_id[place.item.id] is place.item
            }
            for name, rule_set in rule_sets.items()
        }
        self._by_name: dict[str, dict[str, list[Place]]] = {}

    @property
    def with_rulings(self) -> list[Place]:
        return [top for top in self.sets.values() if top.rule_set.rulings]

    def tools(self, top: Place) -> list[tuple[str, Address]]:
        return [(tool, address) for tool in TOOLS if (address := tool_address(tool, top))]

    def entry_tools(self, top: Place) -> list[tuple[str, Place, Address]]:
        """The tools of a rule set's declared entries."""
        places = (p for p in self.places[top.item.id].values() if is_declared(p.item))
        return [(tool, place, address) for place in places for tool, address in self.tools(place)]

    def pages(self, top: Place) -> list[tuple[str, Place, Address]]:
        """Every page of a rule set. The first of each three is its tool, if it is a tool's page."""
        sections = (p for p in self.places[top.item.id].values() if isinstance(p.item, Section))
        return [
            *(("", place, place.address) for place in (top, *sections)),
            *((tool, top, address) for tool, address in self.tools(top)),
            *self.entry_tools(top),
        ]

    def paths(self) -> list[str]:
        """Those of all the generated pages."""
        paths = [address.page for top in self.sets.values() for _, _, address in self.pages(top)]
        return [*paths, RULINGS_PAGE] if self.with_rulings else paths

    def matches(self, target: str, within: Place | None = None) -> list[Place]:
        """For `id`, `set` or `set/id`, looking first in the rule set that the text is `within`."""
        prefix, slash, rest = target.partition("/")
        if slash and slug(prefix) in self.sets:
            return [place] if (place := self._in(slug(prefix), rest)) else []
        nearby = within and self._in(within.rule_set.id, target)
        if place := nearby or self.sets.get(slug(target)):
            return [place]
        return [place for set_id in self.sets if (place := self._in(set_id, target))]

    def find(self, target: str, within: Place | None = None) -> Place:
        """The one match, or raise `Unresolved`."""
        found = self.matches(target, within)
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(f"{p.rule_set.id}/{p.item.id}" for p in found)
            raise Unresolved(f"{quoted(target)} is in more than one rule set; write {choices}")
        prefix, slash, rest = target.partition("/")
        if slash and slug(prefix) in self.sets:
            raise Unresolved(unknown("id", rest.strip(), self.places[slug(prefix)]))
        home = within.rule_set.id if within else ""
        valid = [
            f"{set_id}/{item_id}" if slash or (home and set_id != home) else item_id
            for set_id, places in self.places.items()
            for item_id in places
        ]
        raise Unresolved(unknown("id", target.strip(), [*valid, *self.sets]))

    def _in(self, set_id: str, typed: str) -> Place | None:
        """By id, or else by name."""
        if set_id not in self._by_name:
            named = self._by_name[set_id] = {name: [p] for name, p in self.places[set_id].items()}
            for place in self.places[set_id].values():
                named.setdefault(slug(place.item.name), []).append(place)
        found = self._by_name[set_id].get(slug(typed), ())
        return next((place for place in found if _signs_agree(typed, place.item.name)), None)

    def link(self, target: str, within: Place | None = None) -> Link:
        tool, subject = split_tool(target)
        place = self.sets.get(slug(subject)) if tool else None
        place = place or self.find(subject, within)
        if not tool:
            return Link(place, place.address, place.item.name)
        if address := tool_address(tool, place):
            return Link(place, address, tool_title(tool, place.item), tool)
        raise Unresolved(f"{quoted(place.item.id)} has no {tool}")

    def cite(self, target: str, within: Place | None = None) -> tuple[Place, Field, str]:
        """For `field`, `id.field` or `id.field.key`: its owner, the field, and it as prose."""
        names = target.split(".")
        if within and (len(names) == 1 or self._is_own_field(names[0], within)):
            place = within
        else:
            place = self.find(names.pop(0), within)
        top = field = field_named(place.item, names[0])
        if top is None or field is None:
            valid = [f.key.replace("-", "_") for f in fields(place.item)]
            raise Unresolved(unknown("field", names[0], valid))
        for name in names[1:]:
            inner = {part.key: part for part in inner_fields(field)}
            if slug(name) not in inner:
                raise Unresolved(unknown("key", name, inner))
            field = inner[slug(name)]
        text = as_prose(field.value, field.shape, place.rule_set.by_id)
        if not text:
            raise Unresolved(f"{quoted(place.item.id)} has no {names[-1]} to show")
        # Both limits keep a small file from expanding into a huge page.
        if _has_placeholder(text):
            raise Unresolved("that field has a placeholder itself; cite the original instead")
        if len(text) > LONGEST_CITED:
            raise Unresolved(f"that field is over {LONGEST_CITED:,} characters; link to it instead")
        return place, top, text

    def cited(self, placeholder: Node, within: Place | None) -> tuple[Place, str]:
        """Its owner and its prose. A sign typed before it stands in for the value's own."""
        owner, _, prose = self.cite(placeholder.text, within)
        typed = placeholder.attrs.get("sign", "")
        if not (typed and (own := _SIGNED.match(prose))):
            return owner, typed + prose
        sign = "+" if typed[0] == own[1] == "+" else "−"
        return owner, sign + typed[1:] + prose[1:]

    def _is_own_field(self, name: str, within: Place) -> bool:
        field = field_named(within.item, name)
        return bool(field and any(inner_fields(field))) and slug(name) not in within.rule_set.by_id


def _signs_agree(typed: str, name: str) -> bool:
    """An id has no signs, but `Sword -1` is not `Sword +1`."""
    minus, plus = set(_MINUS.findall(typed)), set(_PLUS.findall(typed))
    own = set(_MINUS.findall(name))
    return not (plus & own) and not (minus - own) & set(_PLUS.findall(name))


def _has_placeholder(prose: str) -> bool:
    return "{" in prose and any(node.tag == CITE for node in read_prose(prose).walk())


def tool_title(tool: str, item: Named) -> str:
    return f"{item.name} {'GM screen' if tool == 'screen' else tool}"
