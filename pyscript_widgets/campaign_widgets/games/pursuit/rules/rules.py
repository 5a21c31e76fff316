"""A rule set's pursuit entries, found by type."""

from collections.abc import Iterator
from typing import Literal, TypeVar, get_args

from campaign_widgets.model.rule_set import Entry, RuleSet, Ruling
from campaign_widgets.reading.codec import parts
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import record, spec
from campaign_widgets.reading.words import slug, unknown

from . import entries
from .entries import SINGLE, Advantage, Ground, Procedure, Terrain, Tracking

E = TypeVar("E", bound=Entry)

Whose = Literal["group", "personal"]
LostTrail = Literal["same-hour", "extra-hour"]
Edition = Literal["2014", "2024"]
SWITCHES: dict[str, tuple[str, ...]] = {
    "advantages": get_args(Whose),
    "lost_trail": get_args(LostTrail),
    "exhaustion": get_args(Edition),
}


@record
class Switches:
    """The rulings that one pursuit plays differently from the site."""

    advantages: Whose | None = spec("Whose progress an advantage changes.", default=None)
    lost_trail: LostTrail | None = spec("What a failed tracking check costs.", default=None)
    exhaustion: Edition | None = spec("The edition of the exhaustion rules.", default=None)


class Rules:
    """A tactic that the rule set leaves out is None."""

    def __init__(self, rule_set: RuleSet, switches: Switches | None = None) -> None:
        by_type = {type(entry): entry for entry in rule_set.all(Entry)}

        def one(kind: type[E]) -> E | None:
            entry = by_type.get(kind)
            return entry if isinstance(entry, kind) else None

        self.rule_set = rule_set
        self.procedure = rule_set.all(Procedure)[0]
        self.tracking = rule_set.all(Tracking)[0]
        self.grounds = {ground.id: ground for ground in rule_set.all(Ground)}
        self.terrains = {terrain.id: terrain for terrain in rule_set.all(Terrain)}
        self.advantages = {advantage.id: advantage for advantage in rule_set.all(Advantage)}
        self.advantage_check = one(entries.AdvantageCheck)
        self.exhaustion = one(entries.Exhaustion)
        self.fast_track = one(entries.FastTrack)
        self.obscure_trail = one(entries.ObscureTrail)
        self.recovery = one(entries.Recovery)
        self.special_movement = one(entries.SpecialMovement)
        self.forced_march = one(entries.ForcedMarch)
        self.gather_information = one(entries.GatherInformation)
        self.hustle = one(entries.Hustle)
        self.hardships = one(entries.Hardships)
        self.set_trap = one(entries.SetTrap)
        self.split_up = one(entries.SplitUp)

        self.switches = {name: rule_set.switch(name) for name in SWITCHES}
        self.choices = {
            name: getattr(switches, name, None) or self.site_choice(name) for name in SWITCHES
        }
        self.personal = self.choices["advantages"] == "personal"
        self.extra_hour = self.choices["lost_trail"] == "extra-hour"
        self.revised = self.choices["exhaustion"] == "2024"

    def site_choice(self, name: str) -> str:
        ruling = self.switches[name]
        return (ruling and (ruling.choice or next(iter(ruling.options), ""))) or SWITCHES[name][0]

    def switch_id(self, name: str) -> str:
        ruling = self.switches[name]
        return ruling.id if ruling else ""

    def advantage_named(self, name: str) -> Advantage | None:
        """The listed advantage, or None for one of the players' own."""
        return self.advantages.get(name) or self.advantages.get(slug(name)) if name else None


_kept: dict[tuple[int, Switches], Rules] = {}


def rules_for(rule_set: RuleSet, switches: Switches) -> Rules:
    """The same `Rules` for each tap. It holds its rule set, so that id cannot be reused."""
    key = id(rule_set), switches
    if key not in _kept:
        if len(_kept) > 16:
            _kept.clear()
        _kept[key] = Rules(rule_set, switches)
    return _kept[key]


def rule_problems(rule_set: RuleSet) -> Iterator[Problem]:
    for kind in (Procedure, Tracking, Terrain):
        if not rule_set.all(kind):
            yield Problem(("engine",), f"the pursuit engine needs an entry with `{_tag(kind)}`")
    grounds = [ground.id for ground in rule_set.all(Ground)]
    terrains = [terrain.id for terrain in rule_set.all(Terrain)]
    seen: set[type] = set()
    for path, item in rule_set.walk():
        if type(item) in seen and type(item) in SINGLE:
            yield Problem(path, f"only one entry may have `{_tag(type(item))}`")
        seen.add(type(item))
        if isinstance(item, Terrain):
            for index, name in enumerate(item.grounds):
                if name not in grounds:
                    yield Problem((*path, "grounds", index), unknown("ground", name, grounds))
        elif isinstance(item, Advantage):
            for index, name in enumerate(item.terrains):
                if name not in terrains:
                    yield Problem((*path, "terrains", index), unknown("terrain", name, terrains))
        elif isinstance(item, entries.Hustle | entries.ForcedMarch):
            if item.exhaustion and not rule_set.all(entries.Exhaustion):
                yield Problem((*path, "exhaustion"), "this needs an entry with `kind: exhaustion`")
        elif isinstance(item, Ruling) and item.switch:
            yield from (problem.under(*path) for problem in _switch_problems(item))


def _switch_problems(ruling: Ruling) -> Iterator[Problem]:
    options = SWITCHES.get(ruling.switch.replace("-", "_"))
    if options is None:
        yield Problem(("switch",), unknown("switch", ruling.switch, SWITCHES))
        return
    for option in ruling.options:
        if option not in options:
            yield Problem(("options", option), unknown("option", option, options))
    if ruling.choice and ruling.choice not in options:
        yield Problem(("choice",), unknown("option", ruling.choice, options))


def _tag(kind: type) -> str:
    return next(f"{part.name}: {part.tag}" for part in parts(kind) if part.tag)
