"""Where a pursuit stands."""

from dataclasses import replace
from typing import Literal, NamedTuple

from campaign_widgets.reading.errors import RuleError

from .route import MARKINGS, Mark, Marking, Route, Trails, lies_on, marked, unmarked
from .rules import Rules, Switches
from .scenario import SIDES, Member, Scenario, Segment, SideName, suited


class Errand(NamedTuple):
    """What holds a group in place, and for how many more phases."""

    task: Literal["gather", "trap", "delay"]
    phases: int
    who: str = ""
    bonus: int = 0


class Status(NamedTuple):
    """All that the dice can change about a group, apart from its position."""

    lost: bool = False  # Only under the extra-hour ruling does a lost trail outlast its phase.
    tipped: bool = False  # Its next tracking check passes.
    errand: Errand | None = None


class Group(NamedTuple):
    id: int
    side: SideName
    name: str
    members: tuple[Member, ...]
    position: int = 0
    status: Status = Status()
    hustles_per_day: int = 0
    forced_march: bool = False
    hustle: bool | None = None  # An order that comes before `hustles_per_day`.
    hustles: int = 0  # Used today.
    settled: bool = False  # It has played a phase in this segment.
    dc: int | None = None  # The GM's overrides.
    days_behind: int | None = None
    fate: Literal["", "caught", "escaped", "perished"] = ""
    follows: int | None = None  # The group of the quarry whose trail the GM picked for it.

    @property
    def size(self) -> int:
        return sum(member.count for member in self.members)

    @property
    def tracker(self) -> Member | None:
        return next((member for member in self.members if member.role == "tracker"), None)


class Trap(NamedTuple):
    position: int
    delay: int
    builder: int | None = None  # The group that is still setting it.
    trails: Trails = ()


Ending = Literal["", "caught", "escaped", "mixed", "won", "beaten", "tied", "perished", "off"]


class Pursuit(NamedTuple):
    """`phase` is the next one to play. Past the day's last, only the night remains."""

    route: tuple[Segment, ...]
    groups: tuple[Group, ...]
    days: int
    race: bool = False
    advantage_dc: int | None = None
    rulings: Switches = Switches()
    day: int = 1
    phase: int = 1
    marks: tuple[Mark, ...] = ()
    traps: tuple[Trap, ...] = ()
    ending: Ending = ""
    players: SideName = "pursuers"
    rolled: tuple[int, ...] = ()  # The segments whose own table has been rolled.

    @property
    def trails(self) -> Trails:
        return tuple(sorted(group.id for group in self.groups if group.side == "quarry"))

    def only(self, quarry: Group) -> Trails:
        """What names this group's trail and no other."""
        return (quarry.id,) if len(self.trails) > 1 else ()

    def along(self, quarry: Group) -> "Pursuit":
        """With only the marks and traps on this group's trail."""
        return self._replace(
            marks=tuple(mark for mark in self.marks if lies_on(mark.trails, quarry.id)),
            traps=tuple(trap for trap in self.traps if lies_on(trap.trails, quarry.id)),
        )

    def running(self, side: SideName) -> list[Group]:
        return [group for group in self.groups if group.side == side and not group.fate]

    def with_group(self, group: Group) -> "Pursuit":
        return self._replace(groups=tuple(group if g.id == group.id else g for g in self.groups))

    def with_traps_set(self, group: Group) -> "Pursuit":
        traps = (t._replace(builder=None) if t.builder == group.id else t for t in self.traps)
        return self._replace(traps=tuple(traps))

    def foremost(self, side: SideName) -> Group | None:
        return max(self.running(side), key=lambda group: group.position, default=None)

    def laid_out(self, rules: Rules) -> Route:
        return Route(rules, self.route, self.marks)


def declared(
    rules: Rules, state: Pursuit, group: Group, tactic: Marking, on: bool, until: int | None = None
) -> Pursuit:
    """The quarry takes up a tactic or drops it, by default for the rest of its segment."""
    route = state.laid_out(rules)
    first, last = route.span(route.index(group.position))
    mark = Mark(
        tactic, group.position if group.settled else first, until or last, state.only(group)
    )
    return state._replace(marks=(marked if on else unmarked)(state.marks, mark, state.trails))


def relaid(state: Pursuit, before: Route, route: Route) -> Pursuit:
    """On a route whose segments have changed length, everything keeps its place in its own."""

    def moved(position: int) -> int:
        if position >= before.end:
            return position - before.end + route.starts[len(before.segments)]
        index = before.index(position)
        first, last = route.span(index)
        return min(first + position - before.starts[index], last)

    for group in state.groups:
        if group.fate or group.position >= before.end:
            continue
        # Squeezed onto one spot, two groups would make a catch that never happened.
        if moved(group.position) == route.span(before.index(group.position))[1]:
            raise RuleError(
                f"{group.name}, at {before.where(group.position)}, would be past that segment’s "
                "new end. Override their position first."
            )
    marks = (mark._replace(start=moved(mark.start), end=moved(mark.end)) for mark in state.marks)
    return state._replace(
        route=route.segments,
        groups=tuple(group._replace(position=moved(group.position)) for group in state.groups),
        marks=tuple(mark for mark in marks if mark.start < mark.end),
        traps=tuple(trap._replace(position=moved(trap.position)) for trap in state.traps),
    )


def start(rules: Rules, scenario: Scenario) -> Pursuit:
    route = Route(rules, scenario.route)
    marks = (
        Mark(tactic, *route.span(index))
        for index, segment in enumerate(scenario.route)
        for tactic in MARKINGS
        if getattr(segment, tactic) and not (scenario.race and tactic == "obscured")
    )
    return Pursuit(
        route=tuple(
            replace(s, obscured=False, hardships=False) if s.obscured or s.hardships else s
            for s in scenario.route
        ),
        groups=tuple(_group(scenario, number, side) for number, side in enumerate(SIDES)),
        days=scenario.days,
        race=scenario.race,
        advantage_dc=scenario.advantage_dc,
        rulings=scenario.rulings,
        marks=tuple(sorted(marks)),
        players=scenario.players,
    )


def _group(scenario: Scenario, number: int, name: SideName) -> Group:
    side = suited(scenario, name)
    return Group(
        id=number,
        side=name,
        name=side.name.strip() or name.capitalize(),
        members=_named(side.members, name),
        position=scenario.lead if name == "quarry" else 0,
        hustles_per_day=side.hustles_per_day,
        forced_march=side.forced_march,
    )


def _named(members: tuple[Member, ...], side: SideName) -> tuple[Member, ...]:
    noun = "Pursuer" if side == "pursuers" else "Fugitive"
    return tuple(
        member if member.name.strip() else replace(member, name=f"{noun} {number}")
        for number, member in enumerate(members, 1)
    )
