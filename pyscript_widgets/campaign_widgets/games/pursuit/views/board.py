"""The route strip and each group's standing, without whatever is hidden."""

from typing import NamedTuple

from markupsafe import Markup

from campaign_widgets.reading.words import plural
from campaign_widgets.ui.context import Context

from ..rules.endings import ENDINGS
from ..rules.following import followed
from ..rules.route import Trails, joined
from ..rules.rules import Rules
from ..rules.state import Group, Pursuit
from ..rules.tactics import BUSY
from .colors import terrain_colors
from .players import OTHER_SIDE, seen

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


def badges(group: Group, state: Pursuit) -> list[Badge]:
    if group.fate:
        wanted = "caught" if state.players == "pursuers" else "escaped"
        return [Badge(group.fate.capitalize(), "good" if group.fate == wanted else "bad")]
    status, found = group.status, []
    if group.side == "pursuers" and not (state.race or group.tracker):
        found.append(Badge("No tracker", "bad"))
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
    state = seen(rules, state, hidden)
    state = state._replace(marks=joined(state.marks))
    route, leader = state.laid_out(rules), state.foremost("pursuers")
    rival = followed(rules, state, leader) if leader and not state.ending else None
    split = len(state.trails) > 1 and OTHER_SIDE not in hidden and not (state.race or state.ending)

    def whose(trails: Trails) -> str:
        names = ", ".join(group.name for group in state.groups if group.id in trails)
        return f" ({names})" if names else ""

    return ctx.render(
        "pursuit/board.html",
        state=state,
        route=route,
        leader=leader,
        room_for_end=all(
            g.position < (1 - PIN_WIDTH) * route.end for g in state.groups if g.side == "quarry"
        ),
        gap=sorted((leader.position, rival.position)) if leader and rival else None,
        ending=ENDINGS.get(state.ending, ""),
        tactics={"obscured": rules.obscure_trail, "hardships": rules.hardships},
        colors=terrain_colors(rules),
        at=lambda position: f"{min(position, route.end) / route.end:.2%}",
        badges=badges,
        whose=whose,
        following={g.id: followed(rules, state, g) for g in state.running("pursuers") if split},
        partial_route="route" in hidden,
        pins_of=lambda side: pins([g for g in state.groups if g.side == side], route.end),
    )
