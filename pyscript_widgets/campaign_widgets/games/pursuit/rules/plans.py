"""A side's standing choices, as one value that can be described and applied."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from .roles import Role
from .route import MARKINGS
from .rules import Rules
from .scenario import Member
from .state import Group, Pursuit, declared

Reach = Literal["keep", "none", "segment", "route"]


class Plan(NamedTuple):
    """Members are named by their rows in the group."""

    group: int
    tracker: int | None = None
    helpers: tuple[int, ...] = ()
    fast: tuple[int, ...] = ()
    skips: tuple[int, ...] = ()  # They have a bonus, but try for no advantage.
    obscurers: tuple[int, ...] = ()
    hustles_per_day: int = 0
    forced_march: bool = False
    obscured: Reach = "keep"
    hardships: Reach = "keep"


class Change(NamedTuple):
    text: str
    rule: str = ""


def plan_of(group: Group) -> Plan:
    rows = list(enumerate(group.members))
    return Plan(
        group.id,
        tracker=next((row for row, m in rows if m.role == "tracker"), None),
        helpers=tuple(row for row, m in rows if m.role == "helper"),
        fast=tuple(row for row, m in rows if m.role and m.fast_track),
        skips=tuple(row for row, m in rows if m.skips_advantage and m.has_advantage),
        obscurers=tuple(row for row, m in rows if m.obscures),
        hustles_per_day=group.hustles_per_day,
        forced_march=group.forced_march,
    )


def planned(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Pursuit:
    members = tuple(_member(plan, row, member) for row, member in enumerate(group.members))
    same = plan.hustles_per_day == group.hustles_per_day
    state = state.with_group(
        group._replace(
            members=members,
            hustles_per_day=plan.hustles_per_day,
            hustle=group.hustle if same else None,
            forced_march=plan.forced_march,
        )
    )
    for tactic in MARKINGS:
        if (reach := getattr(plan, tactic)) != "keep":
            until = None if reach == "segment" else state.laid_out(rules).end
            state = declared(rules, state, group, tactic, reach != "none", until)
    return state


def _member(plan: Plan, row: int, member: Member) -> Member:
    role: Literal["tracker", "helper"] | None = None
    if row == plan.tracker:
        role = "tracker"
    elif row in plan.helpers:
        role = "helper"
    fast = row in plan.fast if role or member.role else member.fast_track
    skips = row in plan.skips if member.has_advantage else member.skips_advantage
    obscures = row in plan.obscurers
    was = (member.role, member.fast_track, member.skips_advantage, member.obscures)
    if (role, fast, skips, obscures) == was:
        return member
    return replace(member, role=role, fast_track=fast, skips_advantage=skips, obscures=obscures)


def changes(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> list[Change]:
    """How a plan differs from what the group does now."""
    now, found = plan_of(group), []

    def names(rows: Iterable[int]) -> str:
        every = [group.members[row].name for row in rows]
        if len(every) > 4:
            return f"{', '.join(every[:3])} and {len(every) - 3} more"
        return ", ".join(every) or "nobody"

    if plan.tracker != now.tracker and plan.tracker is not None:
        found.append(Change(f"Tracker: {names([plan.tracker])}", Role.TRACKING))
    if plan.helpers != now.helpers:
        found.append(
            Change(f"Helper: {names(plan.helpers)}" if plan.helpers else "No helper", Role.TRACKING)
        )
    if (fast := rules.fast_track) and plan.fast != now.fast:
        roles, before = {plan.tracker, *plan.helpers}, {now.tracker, *now.helpers}
        if not (set(plan.fast) == roles and set(now.fast) == before):
            found.append(Change(fast.name if plan.fast else f"No {fast.name}", fast.id))
    if plan.skips != now.skips and (check := rules.advantage_check):
        busy = {*plan.skips} if state.race else {plan.tracker, *plan.helpers, *plan.skips}
        able = [r for r, m in enumerate(group.members) if m.has_advantage and not m.recovery]
        found.append(Change(f"Advantages: {names(r for r in able if r not in busy)}", check.id))
    if plan.hustles_per_day != now.hustles_per_day and (hustle := rules.hustle):
        found.append(Change(f"{hustle.name} {plan.hustles_per_day}× a day", hustle.id))
    if plan.forced_march != now.forced_march and (march := rules.forced_march):
        found.append(
            Change(f"{march.name} daily" if plan.forced_march else f"No {march.name}", march.id)
        )
    route = state.laid_out(rules)
    where = {"segment": f"in {route.name(route.index(group.position))}", "route": "all the way"}
    for tactic, reach in ((rules.obscure_trail, plan.obscured), (rules.hardships, plan.hardships)):
        if tactic and reach != "keep":
            text = f"No {tactic.name}" if reach == "none" else f"{tactic.name} {where[reach]}"
            found.append(Change(text, tactic.id))
    if plan.obscurers != now.obscurers and (obscure := rules.obscure_trail):
        found.append(Change(f"Trail hidden by {names(plan.obscurers)}", obscure.id))
    return found
