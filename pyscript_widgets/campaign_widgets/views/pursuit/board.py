"""The route strip and each group's standing, without whatever is hidden."""

from typing import NamedTuple

from markupsafe import Markup

from ...engine.pursuit.endings import ENDINGS
from ...engine.pursuit.rules import Rules
from ...engine.pursuit.state import Group, Pursuit
from ...engine.pursuit.tactics import BUSY
from ...engine.words import plural
from ..context import Context

SERIES = 6
PIN_WIDTH = 0.1  # Of the strip, on a phone.


class Badge(NamedTuple):
    text: str
    tone: str = "neutral"


class Pin(NamedTuple):
    first: int
    last: int
    out: bool


def pins(groups: list[Group], end: int) -> list[Pin]:
    """Groups that are too close for a pin each share one."""
    found: list[Pin] = []
    for group in sorted(groups, key=lambda group: group.position):
        pin = Pin(group.position, group.position, bool(group.fate))
        if found and min(pin.first, end) - found[-1].last < PIN_WIDTH * end:
            near = found.pop()
            pin = Pin(near.first, pin.last, near.out and pin.out)
        found.append(pin)
    return found


def seen(state: Pursuit, hidden: frozenset[str]) -> Pursuit:
    """The state with all that is hidden taken out, so that no template can leak it."""
    groups, marks, traps = state.groups, state.marks, state.traps
    if "traps" in hidden:
        traps = ()
        groups = tuple(
            g._replace(status=g.status._replace(errand=None))
            if g.status.errand and g.status.errand.task == "trap"
            else g
            for g in groups
        )
    if "quarry" in hidden:
        # A trap would show where its builders stand until they move on.
        standing = {group.position for group in state.running("quarry")}
        traps = tuple(
            trap for trap in traps if trap.builder is None and trap.position not in standing
        )
        groups = tuple(
            g._replace(dc=None, days_behind=None)
            for g in groups
            if g.side == "pursuers" or g.fate == "caught"
        )
        # The pursuers know the trail only as far as they have walked it.
        known = max(g.position for g in groups if g.side == "pursuers") + 1
        marks = tuple(m._replace(end=min(m.end, known)) for m in marks if m.start < known)
    return state._replace(groups=groups, marks=marks, traps=traps)


def badges(group: Group) -> list[Badge]:
    if group.fate:
        return [Badge(group.fate.capitalize(), "good" if group.fate == "caught" else "bad")]
    status, found = group.status, []
    if status.lost:
        found.append(Badge("Trail lost", "bad"))
    if status.tipped:
        found.append(Badge("Next check passes", "good"))
    if errand := status.errand:
        task = BUSY[errand.task].capitalize()
        found.append(Badge(f"{task}: {plural(errand.phases, 'phase')}", "warn"))
    if level := max(member.exhaustion for member in group.members):
        found.append(Badge(f"Exhaustion {level}", "bad"))
    if group.hustles:
        found.append(Badge(f"{plural(group.hustles, 'Hustle')} today"))
    if group.dc is not None:
        found.append(Badge(f"DC set to {group.dc}", "warn"))
    if group.days_behind is not None:
        found.append(Badge(f"Set to {plural(group.days_behind, 'day')} behind", "warn"))
    return found


def board(ctx: Context, rules: Rules, state: Pursuit, hidden: frozenset[str]) -> Markup:
    state = seen(state, hidden)
    route, leader = state.laid_out(rules), state.foremost("pursuers")
    rival = state.rival(leader) if leader and not state.ending else None
    terrains = list(dict.fromkeys(segment.terrain for segment in state.route))
    return ctx.render(
        "pursuit/board.html",
        rules=rules,
        state=state,
        route=route,
        gap=sorted((leader.position, rival.position)) if leader and rival else None,
        ending=ENDINGS.get(state.ending, ""),
        tactics={"obscured": rules.obscure_trail, "hardships": rules.hardships},
        series={terrain: index % SERIES + 1 for index, terrain in enumerate(terrains)},
        at=lambda position: f"{min(position, route.end) / route.end:.2%}",
        badges=badges,
        pins_of=lambda side: pins([g for g in state.groups if g.side == side], route.end),
    )
