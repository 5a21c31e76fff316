"""A pursuit's one step: from a state and a command to the next state."""

from collections.abc import Callable
from typing import Any

from campaign_widgets.dice.asking import Dice, Line
from campaign_widgets.reading.errors import RuleError

from . import overrides, tactics
from .checking import check_state
from .commands import (
    Adopt,
    Command,
    End,
    Gather,
    LayTrap,
    Merge,
    PlayPhase,
    SetGroup,
    SetMark,
    SetMember,
    SetSegment,
    SetSettings,
    Split,
)
from .events import roll_events
from .forecast import refuse_fatal
from .orders import ordered
from .phase import movers, play_phase
from .plans import changes, planned
from .roles import Role
from .rules import Rules
from .state import Pursuit


def play(rules: Rules, state: Pursuit, command: Command, dice: Dice) -> Pursuit:
    if state.ending and not (isinstance(command, End) and command.how == "resume"):
        raise RuleError("This is over. Undo, or resume it.", Role.ENDING)
    state = _with_orders(rules, state, command, dice)
    check_state(rules, state)
    state = _STEPS[type(command)](rules, state, command, dice)
    check_state(rules, state)
    return state


def _with_orders(rules: Rules, state: Pursuit, command: Command, dice: Dice | None) -> Pursuit:
    if not isinstance(command, PlayPhase):
        return ordered(rules, state, command.orders, dice)
    # A quick second tap still carries the last phase's choices, such as its Hustle.
    if command.at not in (None, (state.day, state.phase)):
        return state
    return ordered(rules, ordered(rules, state, command.orders, dice), command.groups, dice)


def _phase(rules: Rules, state: Pursuit, command: PlayPhase, dice: Dice) -> Pursuit:
    return roll_events(rules, state, play_phase(rules, state, dice), dice)


def _adopt(rules: Rules, state: Pursuit, command: Adopt, dice: Dice) -> Pursuit:
    plan, group = command.plan, tactics.group_in(state, command.plan.group)
    rows = {plan.tracker or 0, *plan.helpers, *plan.fast, *plan.skips, *plan.obscurers}
    marks = group.side != "quarry" and {plan.obscured, plan.hardships} != {"keep"}
    if marks or not rows <= set(range(len(group.members))):
        raise RuleError("That plan was made for another group.")
    after = planned(rules, state, group, plan)
    check_state(rules, after)
    refuse_fatal(rules, after, tactics.group_in(after, group.id))
    for change in changes(rules, state, group, plan):
        dice.say(Line(f"{change.text}.", change.rule, secret=group.side))
    return after


_STEPS: dict[type, Callable[[Rules, Pursuit, Any, Dice], Pursuit]] = {
    PlayPhase: _phase,
    Adopt: _adopt,
    Gather: tactics.gather,
    LayTrap: tactics.lay_trap,
    Split: tactics.split,
    Merge: tactics.merge,
    SetGroup: overrides.set_group,
    SetMember: overrides.set_member,
    SetSegment: overrides.set_segment,
    SetMark: overrides.set_mark,
    SetSettings: overrides.set_settings,
    End: overrides.end,
}


def title(rules: Rules, state: Pursuit, command: Command, after: Pursuit) -> Line:
    """The log's heading for a command."""
    if isinstance(command, PlayPhase):
        playing = movers(rules, _with_orders(rules, state, command, None))
        if not playing or after.day > state.day:  # Those who hold back from a march rest.
            return Line(f"Day {state.day}, night")
        # One side's march is its secret, unless it ends in a catch or ends it all.
        sides = {group.side for group in playing}
        catches = [sum(g.fate == "caught" for g in s.groups) for s in (state, after)]
        alone = len(sides) == 1 and not after.ending and catches[0] == catches[1]
        return Line(f"Day {state.day}, hour {state.phase}", secret=sides.pop() if alone else "")
    if isinstance(command, End):
        return Line("Resuming" if command.how == "resume" else "Ended by the GM")
    if isinstance(command, SetMark):
        trap = command.tactic == "trap"
        return Line(
            "Override: " + ("a trap" if trap else "a mark"), secret="traps" if trap else "quarry"
        )
    if isinstance(command, SetSegment | SetSettings):
        return Line("Override: " + ("the route" if command.kind == "segment" else "settings"))
    group = tactics.group_in(
        state, command.plan.group if isinstance(command, Adopt) else command.group
    )
    named = {"gather": rules.gather_information, "trap": rules.set_trap, "split": rules.split_up}
    tactic = named.get(command.kind)
    what = (
        tactic.name
        if tactic
        else {"plan": "New plan", "merge": "Merge"}.get(command.kind, "Override")
    )
    return Line(f"{what}: {group.name}", secret="traps" if command.kind == "trap" else group.side)
