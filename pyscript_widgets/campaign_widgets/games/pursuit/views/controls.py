"""The next phase's button, and each group's choices."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.asking import total
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid, Path, Problem, RuleError
from campaign_widgets.reading.words import signed
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.controls import Option
from campaign_widgets.ui.forms import errors_by_field
from campaign_widgets.ui.tracker.commands import CommandForm
from campaign_widgets.ui.tracker.moves import Routine
from campaign_widgets.ui.trees import put

from ..rules import commands, tactics
from ..rules.checking import check_state
from ..rules.commands import HINDMOST, AllOrders, PlayPhase
from ..rules.effort import hustling, strain
from ..rules.following import followed, hindmost
from ..rules.orders import LISTED, has_box, ordered, task_of
from ..rules.outlook import outlook, stalls
from ..rules.pace import why_no_attempt
from ..rules.phase import is_extra, movers
from ..rules.rules import Rules
from ..rules.state import Group, Pursuit
from .inputs import batches


class Pending(NamedTuple):
    """The choices that have been entered since the last command, and the state under them."""

    orders: AllOrders
    state: Pursuit
    typed: Any  # As entered, but for bad values in boxes that have since gone.


def pending(rules: Rules, state: Pursuit, form: CommandForm, report: bool = False) -> Pending:
    groups = form.command(PlayPhase).at("groups")
    typed = sound = groups.data or []
    problems: Sequence[Problem] = ()
    try:
        orders = decode(AllOrders, typed)
    except Invalid as error:
        # One bad value does not cancel the other choices.
        for problem in (problems := error.problems):
            sound = put(sound, problem.path, None)
        orders = decode(AllOrders, sound or [])
    errors: dict[Path, str] = {}
    try:
        if orders:
            check_state(rules, after := ordered(rules, state, orders))
            state = after
    except RuleError as error:
        orders, errors[groups.path] = (), str(error)
    for problem in problems:
        if _box_is_gone(rules, state, problem.path):
            typed = put(typed, problem.path, None)
        else:
            errors |= errors_by_field([problem], *groups.path)
    if report:
        form.errors.update(errors)
    return Pending(orders, state, typed)


def _box_is_gone(rules: Rules, state: Pursuit, path: Path) -> bool:
    """Whether it is a member's box that their present choices do not show."""
    match path:
        case (int(at), "members", int(row), str(box)) if at < len(state.groups):
            members = state.groups[at].members
            return row < len(members) and not has_box(rules, members[row], box)
    return False


def member_options(group: Group) -> list[tuple[int, str]]:
    return [
        (row, member.name + (f" ×{member.count}" if member.count > 1 else ""))
        for row, member in enumerate(group.members)
    ]


def tracker_options(group: Group) -> list[Option]:
    return [
        Option(
            row,
            f"{member.name} ({signed(member.survival)})",
            "in Recovery" if member.recovery else "",
        )
        for row, member in enumerate(group.members)
    ]


def trail_options(rules: Rules, state: Pursuit) -> list[tuple[int, str]]:
    """None, until there is more than one trail."""
    running, usual = state.running("quarry"), hindmost(rules, state)
    if len(running) < 2 or not usual:
        return []
    return [(HINDMOST, f"The hindmost: {usual.name}"), *((g.id, g.name) for g in running)]


def task_options(rules: Rules, state: Pursuit, group: Group, terrain: str) -> list[Option]:
    options = [Option("travel", "Just travels")]
    if group.side == "pursuers" and not state.race:
        options.append(Option("helper", "Helps the tracker"))
    if rules.recovery:
        options.append(Option("recovery", rules.recovery.name))
    if rules.advantage_check:
        heading = "Tries for an advantage"
        for one in rules.advantages.values():
            places = " or ".join(rules.terrains[name].name for name in one.terrains)
            why = f"only in {places}" if places and terrain not in one.terrains else ""
            options.append(Option(LISTED + one.id, one.name, why, heading))
        options.append(Option("own", "Their own advantage", "", heading))
    return options


def _button_label(rules: Rules, state: Pursuit) -> str:
    if not (moving := movers(rules, state)):
        return "Rest for the night"
    marching = is_extra(rules, state) and any(group.side == state.players for group in moving)
    return ("March on: hour {}" if marching else "Play hour {}").format(state.phase)


def routine(rules: Rules, state: Pursuit, form: CommandForm) -> Routine | None:
    if state.ending:
        return None
    entered = pending(rules, state, form)
    command = {"kind": "phase", "groups": entered.typed, "at": [state.day, state.phase]}
    return Routine(_button_label(rules, entered.state), command, form.command(PlayPhase).name)


def _at_hand(state: Pursuit) -> Group | None:
    """The players' group, if they have just one. Its effort is beside the routine action."""
    ours = state.running(state.players)
    return ours[0] if len(ours) == 1 else None


def _effort(ctx: Context, rules: Rules, state: Pursuit, form: CommandForm, group: Group) -> Markup:
    return ctx.render(
        "pursuit/effort.html",
        rules=rules,
        group=group,
        given=form.command(PlayPhase).at("groups", state.groups.index(group)),
        dusk=is_extra(rules, state),
        moving=group in movers(rules, state),
        busy=tactics.why_busy(group),
        hustling=hustling(rules, group),
        cost=total(strain(rules, group._replace(hustle=True), False)),
    )


def choices(ctx: Context, rules: Rules, state: Pursuit, form: CommandForm) -> Markup:
    state = pending(rules, state, form).state
    if state.ending or not (group := _at_hand(state)):
        return Markup()
    return Markup('<div class="cc-ticks">{}</div>').format(_effort(ctx, rules, state, form, group))


def controls(ctx: Context, rules: Rules, state: Pursuit, form: CommandForm) -> Markup:
    if state.ending:
        resume = form.play("Resume it", commands.End(how="resume"), "cc-quiet")
        return Markup('<div class="cc-actions">{}</div>').format(resume)
    orders, state, _ = pending(rules, state, form, report=True)
    return ctx.render(
        "pursuit/controls.html",
        rules=rules,
        state=state,
        orders=orders,
        form=form,
        commands=commands,
        tactics=tactics,
        dusk=is_extra(rules, state),
        at_hand=_at_hand(state),
        effort=partial(_effort, ctx, rules, state, form),
        moving=[group.id for group in movers(rules, state)],
        outlook=partial(outlook, rules, state),
        stalls=partial(stalls, rules, state),
        task_of=partial(task_of, rules),
        task_options=partial(task_options, rules, state),
        why_no_attempt=partial(why_no_attempt, rules, state),
        member_options=member_options,
        tracker_options=tracker_options,
        batches=batches,
        trails=trail_options(rules, state),
        followed=partial(followed, rules, state),
    )
