"""The choices that a GM makes before a phase. Each carries over until it is changed."""

from dataclasses import replace

from campaign_widgets.dice.asking import Dice, Line
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import quoted

from .commands import HINDMOST, AllOrders, MemberOrders, Orders
from .effort import hustling
from .following import followed, route_of
from .roles import Role
from .route import MARKINGS
from .rules import Rules
from .scenario import Member
from .state import Group, Pursuit, declared

LISTED = "try-"


def task_of(rules: Rules, member: Member) -> str:
    if member.role:
        return member.role
    if member.recovery:
        return "recovery"
    if not member.has_advantage or member.skips_advantage:
        return "travel"
    listed = rules.advantage_named(member.advantage)
    return LISTED + listed.id if listed else "own"


def has_box(rules: Rules, member: Member, box: str) -> bool:
    """Whether this field of `MemberOrders` means anything, given what the member now does."""
    match box:
        case "own":
            return task_of(rules, member) == "own"
        case "bonus":
            return task_of(rules, member).startswith(("own", LISTED))
        case "special_speed":
            return member.special_speed is not None
    return True


def ordered(rules: Rules, state: Pursuit, every: AllOrders, dice: Dice | None = None) -> Pursuit:
    for group, orders in zip(state.groups, every, strict=False):
        if orders and not group.fate:
            state = _group(rules, state, group, orders, dice)
    return state


def _group(
    rules: Rules, state: Pursuit, group: Group, orders: Orders, dice: Dice | None
) -> Pursuit:
    route = route_of(rules, state, group)
    terrain = route.place(group.position).terrain
    members = list(group.members)
    for row, given in enumerate(orders.members[: len(members)]):
        if given:
            members[row] = _member(rules, members[row], given, terrain)
    if orders.tracker is not None:
        _appoint(members, orders.tracker)
    group = group._replace(members=tuple(members))
    if orders.hustles_per_day not in (None, group.hustles_per_day):
        group = group._replace(hustles_per_day=orders.hustles_per_day or 0, hustle=None)
    if orders.forced_march is not None:
        group = group._replace(forced_march=orders.forced_march)
    if orders.hustle not in (None, hustling(rules, group)):
        group = group._replace(hustle=orders.hustle)
    state = state.with_group(group)
    following = HINDMOST if group.follows is None else group.follows
    if orders.follows not in (None, following):
        state = _follow(rules, state, group, orders.follows, dice)
    for marking, tactic in zip(MARKINGS, (rules.obscure_trail, rules.hardships), strict=True):
        on = getattr(orders, marking)
        if on is None or on == route.marked(marking, group.position):
            continue
        if not tactic or group.side != "quarry":
            raise RuleError(f"{group.name} cannot use that tactic.", Role.MARKS)
        before, state = state.marks, declared(rules, state, group, marking, on)
        if dice and state.marks != before:
            segment = route.name(route.index(group.position))
            news = f"for the rest of the {segment} segment" if on else "ends here"
            dice.say(Line(f"{group.name}: {tactic.name} {news}.", tactic.id, secret="quarry"))
    return state


def _follow(
    rules: Rules, state: Pursuit, group: Group, pick: int | None, dice: Dice | None
) -> Pursuit:
    trails = {HINDMOST, *(quarry.id for quarry in state.running("quarry"))}
    if group.side == "quarry" or state.race or pick not in trails:
        raise RuleError(f"{group.name} cannot follow that trail.", Role.SPLIT_QUARRY)
    group = group._replace(follows=None if pick == HINDMOST else pick)
    if dice and (quarry := followed(rules, state, group)):
        dice.say(
            Line(f"{group.name}: on the trail of {quarry.name}.", Role.SPLIT_QUARRY, secret="gap")
        )
    return state.with_group(group)


def _appoint(members: list[Member], tracker: int) -> None:
    if not 0 <= tracker < len(members):
        raise RuleError("That tracker is not in the group.", Role.TRACKING)
    for row, member in enumerate(members):
        if (member.role == "tracker") != (row == tracker):
            role = {"role": "tracker", "recovery": False} if row == tracker else {"role": None}
            members[row] = replace(member, **role)


def _member(rules: Rules, member: Member, orders: MemberOrders, terrain: str) -> Member:
    if orders.task not in (None, task_of(rules, member)):
        member = _tasked(rules, member, orders.task or "")
    # Naming their own advantage can change their task, so both are asked first.
    named, has_bonus = has_box(rules, member, "own"), has_box(rules, member, "bonus")
    if orders.own not in (None, member.advantage) and named:
        member = replace(member, advantage=(orders.own or "").strip())
    if orders.bonus not in (None, member.advantage_bonus) and has_bonus:
        member = replace(member, advantage_bonus=orders.bonus)
    if orders.favored not in (None, terrain in member.favored_terrains):
        favored = tuple(sorted({*member.favored_terrains} ^ {terrain}))
        member = replace(member, favored_terrains=favored)
    if orders.fast_track not in (None, member.fast_track):
        member = replace(member, fast_track=not member.fast_track)
    if orders.obscures not in (None, member.obscures):
        member = replace(member, obscures=not member.obscures)
    if orders.special is False:
        return member if member.special_speed is None else replace(member, special_speed=None)
    if orders.special or orders.special_speed is not None:
        speeds = (orders.special_speed, member.special_speed, member.speed)
        member = replace(member, special_speed=next(s for s in speeds if s is not None))
    return member


def _tasked(rules: Rules, member: Member, task: str) -> Member:
    member = replace(member, role=None, recovery=False)
    if task == "helper":
        return replace(member, role="helper")
    if task == "recovery":
        return replace(member, recovery=True)
    if task == "travel":
        return replace(member, skips_advantage=member.has_advantage)
    if task == "own":
        name = "" if rules.advantage_named(member.advantage) else member.advantage
    elif (name := task.removeprefix(LISTED)) not in rules.advantages:
        raise RuleError(f"There is no task {quoted(task)}.")
    bonus: int | None = member.advantage_bonus or 0
    if member.skills and task != "own":
        # A bonus that was typed for one advantage is no use for another.
        same = rules.advantage_named(member.advantage) == rules.advantages[name]
        bonus = member.advantage_bonus if same else None
    return replace(member, advantage=name, advantage_bonus=bonus, skips_advantage=False)
