"""A pursuit as a GM prepares it: the route, both sides and their plans."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from campaign_widgets.model.characters import MOST_SKILLS, Skills, best_bonus, skill_problems
from campaign_widgets.model.engine import BaseScenario
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import Bonus, Id, record, spec
from campaign_widgets.reading.words import unknown

from .entries import MOST_ADVANTAGES, MOST_PROGRESS
from .rules import Rules, Switches

MOST_DAYS = 30
MOST_SEGMENTS = 40
LONGEST_ROUTE = 1000
MOST_MEMBERS = 100
MOST_ALIKE = 1000
TOP_SPEED = 300
LONGEST_NAME = 80

SideName = Literal["pursuers", "quarry"]
SIDES: tuple[SideName, ...] = ("pursuers", "quarry")


@record
class Member:
    """One traveller, or several who are alike."""

    character: str = spec(
        "A character, who gives the figures that are not typed here.", default="", max_length=60
    )
    name: str = spec("Shown in results and the log.", default="", max_length=LONGEST_NAME)
    count: int = spec("How many there are.", default=1, ge=1, le=MOST_ALIKE)
    speed: int = spec("Base speed in feet.", ge=0, le=TOP_SPEED)
    survival: Bonus = spec("Bonus on the tracking check.", default=0, ge=-20, le=50)
    skills: dict[str, Bonus] = spec(
        "Skills by name. An advantage takes its bonus from here, unless one is typed.",
        default_factory=Skills,
        max_length=MOST_SKILLS,
    )
    role: Literal["tracker", "helper"] | None = spec(
        "A pursuer's part in tracking. Of several trackers alike, one tracks and the rest help.",
        default=None,
    )
    fast_track: bool = spec("Track or help at full speed.", default=False)
    advantage_bonus: Bonus | None = spec(
        "Their skill bonus, if they try for advantages. Under a cap, earlier rows go first.",
        default=None,
        ge=-20,
        le=50,
    )
    advantage: str = spec(
        "The advantage that they try: a listed one, or their own.",
        default="",
        max_length=LONGEST_NAME,
    )
    skips_advantage: bool = spec("Make no attempt, though they have a bonus.", default=False)
    favored_terrains: tuple[Id, ...] = spec(
        "A ranger's favored terrains.", default=(), max_length=100
    )
    obscures: bool = spec(
        "Hides the trail on obscured stretches. If nobody is named, they all do.", default=False
    )
    recovery: bool = spec("In Recovery: no tracking and no advantages.", default=False)
    special_speed: int | None = spec(
        "Speed in feet by Special Movement.", default=None, ge=0, le=TOP_SPEED
    )
    exhaustion: int = spec("Levels of exhaustion.", default=0, ge=0, le=20)

    def __post_init__(self) -> None:
        if type(self.skills) is not Skills:
            object.__setattr__(self, "skills", Skills(self.skills))

    def problems(self) -> Iterator[Problem]:
        return skill_problems(self.skills)

    def skill(self, name: str) -> int:
        return best_bonus(self.skills, name) or 0

    def bonus(self, rules: Rules) -> int | None:
        """On their advantage: as typed, or else from the skill that it names."""
        if self.advantage_bonus is not None or not (self.skills and self.advantage):
            return self.advantage_bonus
        if listed := rules.advantage_named(self.advantage):
            return self.skill(listed.skill)
        return best_bonus(self.skills, self.advantage)

    @property
    def has_advantage(self) -> bool:
        """Whether they have one to try. A ranger in favored terrain may need no bonus."""
        needs_no_bonus = self.advantage and (self.favored_terrains or self.skills)
        return self.advantage_bonus is not None or bool(needs_no_bonus)


@record
class Side:
    """The pursuers or the quarry, and how hard they push."""

    name: str = spec("What to call them.", default="", max_length=LONGEST_NAME)
    hustles_per_day: int = spec(
        "They Hustle in this many of each day's first phases.", default=0, ge=0, le=25
    )
    forced_march: bool = spec("They make a Forced March every day.", default=False)
    members: tuple[Member, ...] = spec("Who travels.", min_length=1, max_length=MOST_MEMBERS)


@record
class Segment:
    """One stretch of the route."""

    terrain: Id = spec("The id of a terrain.")
    ground: Id | None = spec("By default, the terrain's usual ground.", default=None)
    obscured: bool = spec("The quarry obscures its trail on the whole segment.", default=False)
    hardships: bool = spec("The quarry takes a hard path on the whole segment.", default=False)
    progress: int | None = spec(
        "Its length, in place of the terrain's.", default=None, ge=1, le=MOST_PROGRESS
    )
    dc: int | None = spec("Its base DC, in place of the ground's.", default=None, ge=0, le=99)
    advantages: int | None = spec(
        "Its cap on attempts, in place of the terrain's.", default=None, ge=0, le=MOST_ADVANTAGES
    )
    table: str = spec(
        "A table to roll on once, when the players reach it.", default="", max_length=400
    )


@record
class Scenario(BaseScenario):
    """A pursuit or a race over land."""

    days: int = spec("How many days the odds look ahead.", ge=1, le=MOST_DAYS)
    lead: int = spec(
        "How much progress the quarry begins ahead by.", default=0, ge=0, le=LONGEST_ROUTE
    )
    race: bool = spec("No tracking: the first side to the route's end wins.", default=False)
    route: tuple[Segment, ...] = spec(
        "The segments, in order.", min_length=1, max_length=MOST_SEGMENTS
    )
    advantage_dc: int | None = spec(
        "The DC of advantage checks. By default, the rules' usual DC.", default=None, ge=0, le=99
    )
    rulings: Switches = spec("Switches to set for this scenario.", default=Switches())
    players: SideName = spec("The side that the player view is for.", default="pursuers")
    pursuers: Side = spec("Those who follow.")
    quarry: Side = spec("Those who flee.")


def suited(scenario: Scenario, name: SideName) -> Side:
    """One side without the jobs that belong to the other, so that a saved party can be either."""
    side = scenario.pursuers if name == "pursuers" else scenario.quarry
    members = side.members
    if name == "quarry" or scenario.race:
        members = tuple(replace(m, role=None) if m.role else m for m in members)
    if name == "pursuers":
        members = tuple(replace(m, obscures=False) if m.obscures else m for m in members)
    return replace(side, members=members)


def length(rules: Rules, segment: Segment) -> int:
    return segment.progress or rules.terrains[segment.terrain].progress or 0


def scenario_problems(rules: Rules, scenario: Scenario) -> Iterator[Problem]:
    """What the rules do not allow. The codec has checked each field by itself."""
    route = list(route_problems(rules, scenario.route))
    yield from route
    if not route and scenario.lead >= (end := sum(length(rules, s) for s in scenario.route)):
        yield Problem(("lead",), f"the route ends at {end}; shorten the lead or add a segment")
    for name in SIDES:
        yield from (p.under(name) for p in side_problems(rules, name, suited(scenario, name)))
    members = scenario.pursuers.members
    if not scenario.race and not any(m.role == "tracker" and not m.recovery for m in members):
        yield Problem(("pursuers", "members", 0, "role"), "one pursuer must be the tracker")


def route_problems(rules: Rules, route: tuple[Segment, ...]) -> Iterator[Problem]:
    problems = [
        problem.under("route", index)
        for index, segment in enumerate(route)
        for problem in segment_problems(rules, segment)
    ]
    yield from problems
    if not problems and (end := sum(length(rules, s) for s in route)) > LONGEST_ROUTE:
        yield Problem(("route",), f"the limit is {LONGEST_ROUTE:,} progress, and this is {end:,}")


def segment_problems(rules: Rules, segment: Segment) -> Iterator[Problem]:
    terrain = rules.terrains.get(segment.terrain)
    if terrain is None:
        yield Problem(("terrain",), unknown("terrain", segment.terrain, rules.terrains))
        return
    if segment.ground and segment.ground not in rules.grounds:
        yield Problem(("ground",), unknown("ground", segment.ground, rules.grounds))
    elif segment.ground and terrain.grounds and segment.ground not in terrain.grounds:
        grounds = " or ".join(terrain.grounds)
        yield Problem(("ground",), f"{terrain.name} has {grounds} ground; for another, enter a DC")
    varies = {
        "progress": ("progress", terrain.progress is None),
        "dc": ("DC", not terrain.grounds and not segment.ground),
        "advantages": ("advantages", terrain.advantages is None),
    }
    for field, (what, blank) in varies.items():
        if blank and getattr(segment, field) is None:
            yield Problem((field,), f"{terrain.name} varies, so enter its {what}")
    yield from _missing(
        obscured=segment.obscured and not rules.obscure_trail,
        hardships=segment.hardships and not rules.hardships,
    )


def side_problems(rules: Rules, name: SideName, side: Side) -> Iterator[Problem]:
    yield from _missing(
        hustles_per_day=side.hustles_per_day > 0 and not rules.hustle,
        forced_march=side.forced_march and not rules.forced_march,
    )
    trackers = [index for index, member in enumerate(side.members) if member.role == "tracker"]
    for index in trackers[1:]:
        yield Problem(("members", index, "role"), "a group has one tracker; make this one a helper")
    for index, member in enumerate(side.members):
        yield from (p.under("members", index) for p in member_problems(rules, name, member))


def member_problems(rules: Rules, side: SideName, member: Member) -> Iterator[Problem]:
    if member.role and side == "quarry":
        yield Problem(("role",), "only pursuers track")
    elif member.role and member.recovery:
        yield Problem(("role",), "a member in Recovery cannot track or help")
    if member.obscures and side == "pursuers":
        yield Problem(("obscures",), "only the quarry obscures its trail")
    for index, terrain in enumerate(member.favored_terrains):
        if terrain not in rules.terrains:
            yield Problem(("favored_terrains", index), unknown("terrain", terrain, rules.terrains))
    if rules.exhaustion and member.exhaustion >= rules.exhaustion.death_at:
        yield Problem(("exhaustion",), f"level {rules.exhaustion.death_at} is death")
    yield from _missing(
        fast_track=member.fast_track and not rules.fast_track,
        advantage_bonus=member.advantage_bonus is not None and not rules.advantage_check,
        recovery=member.recovery and not rules.recovery,
        special_speed=member.special_speed is not None and not rules.special_movement,
        exhaustion=member.exhaustion > 0 and not rules.exhaustion,
    )


def _missing(**fields: bool) -> Iterator[Problem]:
    for field, missing in fields.items():
        if missing:
            yield Problem((field,), "this rule set has no such rule")
