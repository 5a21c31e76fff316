"""Whether a state can be played by a set of rules. Saves and rule changes are checked here."""

from collections.abc import Iterator

from campaign_widgets.reading.errors import Problem, RuleError
from campaign_widgets.reading.words import capitalised, unknown

from .commands import FURTHEST, LAST_DAY, LONGEST_WAIT, MOST_GROUPS, MOST_MARKS, MOST_TRAPS
from .entries import MOST_ADVANTAGES
from .rules import Rules
from .scenario import (
    LONGEST_NAME,
    MOST_DAYS,
    MOST_MEMBERS,
    MOST_SEGMENTS,
    SIDES,
    TOP_SPEED,
    Segment,
    Side,
    route_problems,
    side_problems,
)
from .state import Group, Pursuit

# No phase can take a group further than this, even from the furthest override.
OVERSHOOT = TOP_SPEED + 3 * MOST_ADVANTAGES


def check_state(rules: Rules, state: Pursuit) -> None:
    for fault in _faults(rules, state):
        raise RuleError(f"{capitalised(fault)}.")


def table_problems(rules: Rules, route: tuple[Segment, ...]) -> Iterator[Problem]:
    """Only a widget's rules hold their tables, so `companion check` has its own way to tell."""
    known = [table.id for table in rules.rule_set.built_tables]
    for index, segment in enumerate(route):
        if segment.table and segment.table not in known:
            yield Problem(("route", index, "table"), unknown("table", segment.table, known))


def _faults(rules: Rules, state: Pursuit) -> Iterator[str]:
    limits = {
        "the number of segments": (1, len(state.route), MOST_SEGMENTS),
        "the number of marks": (0, len(state.marks), MOST_MARKS),
        "the number of traps": (0, len(state.traps), MOST_TRAPS),
        "the day": (1, state.day, LAST_DAY),
        "the phase": (1, state.phase, rules.procedure.phases + 2),
        "the days to forecast": (1, state.days, MOST_DAYS),
        "the advantage DC": (0, state.advantage_dc or 0, 99),
    }
    for side in SIDES:
        count = sum(group.side == side for group in state.groups)
        limits[f"the number of groups of the {side}"] = (1, count, MOST_GROUPS)
    yield from _outside(limits)
    yield from map(str, route_problems(rules, state.route))
    yield from map(str, table_problems(rules, state.route))
    if len({group.id for group in state.groups}) < len(state.groups):
        yield "two groups have one id"
    if not state.ending and not all(state.running(side) for side in SIDES):
        yield "one side has left the road, but the pursuit has not ended"
    for mark in state.marks:
        yield from _outside({"a mark": (0, mark.start, min(mark.end - 1, FURTHEST))})
        yield from _outside({"a mark’s end": (0, mark.end, FURTHEST)})
    for trap in state.traps:
        yield from _outside({"a trap’s position": (0, trap.position, FURTHEST + OVERSHOOT)})
        yield from _outside({"a trap’s delay": (0, trap.delay, LONGEST_WAIT)})
    for group in state.groups:
        yield from (f"{group.name[:LONGEST_NAME]}: {fault}" for fault in _group(rules, group))


def _group(rules: Rules, group: Group) -> Iterator[str]:
    errand = group.status.errand
    yield from _outside(
        {
            "the length of the name": (1, len(group.name), LONGEST_NAME),
            "the number of members": (group.fate != "perished", len(group.members), MOST_MEMBERS),
            "the position": (0, group.position, FURTHEST + OVERSHOOT),
            "Hustles a day": (0, group.hustles_per_day, 25),
            "Hustles used": (0, group.hustles, 999),
            "the tracking DC": (-99, group.dc or 0, 99),
            "days behind": (0, group.days_behind or 0, 99),
            "the wait": (1, errand.phases if errand else 1, MOST_TRAPS * LONGEST_WAIT),
        }
    )
    if group.side == "quarry" and errand and errand.task == "gather":
        yield "only pursuers gather information"
    side = Side(
        hustles_per_day=group.hustles_per_day or bool(group.hustle),
        forced_march=group.forced_march,
        members=group.members,
    )
    yield from (problem.message for problem in side_problems(rules, group.side, side))


def _outside(limits: dict[str, tuple[int, int, int]]) -> Iterator[str]:
    for what, (low, value, high) in limits.items():
        if not low <= value <= high:
            yield f"{what} must be from {low:d} to {high:,}"
