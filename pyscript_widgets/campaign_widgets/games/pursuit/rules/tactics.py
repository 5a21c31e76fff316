"""The tactics that are actions of their own: Gather Information, Set Trap and Split Up."""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest

from campaign_widgets.dice.asking import Dice, Line
from campaign_widgets.reading.errors import Invalid, Problem, RuleError
from campaign_widgets.reading.words import plural

from .commands import MOST_GROUPS, MOST_TRAPS, Gather, LayTrap, Merge, Split
from .following import forked, rejoined
from .roles import Role
from .rules import Rules
from .scenario import MOST_ALIKE, MOST_MEMBERS, Member
from .state import Errand, Group, Pursuit, Status, Trap

BUSY = {"gather": "asking around", "trap": "setting a trap", "delay": "held up"}
NO_SUCH_RULE = "These rules have no such tactic."


def group_in(state: Pursuit, number: int) -> Group:
    """A group that is still on the road."""
    for group in state.groups:
        if group.id == number and not group.fate:
            return group
    raise RuleError("That group is not on the road.")


def why_busy(group: Group) -> str:
    errand = group.status.errand
    return (
        f"{group.name}: {BUSY[errand.task]} for {plural(errand.phases, 'more phase')}."
        if errand
        else ""
    )


def why_no_gather(rules: Rules, state: Pursuit, group: Group) -> str:
    if not rules.gather_information:
        return NO_SUCH_RULE
    if group.side == "quarry" or state.race:
        return "Only pursuers who are following a trail can ask around."
    return "Their next check already passes." if group.status.tipped else why_busy(group)


def why_no_trap(rules: Rules, state: Pursuit, group: Group) -> str:
    if not rules.set_trap:
        return NO_SUCH_RULE
    if group.side != "quarry":
        return "Only the quarry sets traps."
    return (
        f"The limit is {MOST_TRAPS} traps." if len(state.traps) >= MOST_TRAPS else why_busy(group)
    )


def why_no_split(rules: Rules, state: Pursuit, group: Group) -> str:
    if not rules.split_up:
        return NO_SUCH_RULE
    if group.size < 2:
        return "One member cannot split up."
    if sum(other.side == group.side for other in state.groups) >= MOST_GROUPS:
        return f"The limit is {MOST_GROUPS} groups a side."
    return why_busy(group)


def why_no_merge(group: Group, other: Group) -> str:
    if group.id == other.id or group.side != other.side:
        return "Only two groups of one side can merge."
    if apart := abs(group.position - other.position):
        return f"They are {apart} apart, and must be level."
    return why_busy(group) or why_busy(other)


def _refuse(why: str, rule: str) -> None:
    if why:
        raise RuleError(why, rule)


def gather(rules: Rules, state: Pursuit, command: Gather, dice: Dice) -> Pursuit:
    group, tactic = group_in(state, command.group), rules.gather_information
    _refuse(why_no_gather(rules, state, group), Role.ASKING_AROUND)
    assert tactic
    if not 0 <= command.member < len(group.members):
        raise RuleError("That member is not in the group.")
    member = group.members[command.member]
    bonus = member.skill(tactic.skill) if command.bonus is None else command.bonus
    errand = Errand("gather", tactic.phases, member.name, bonus)
    text = f"{group.name}: {errand.who} asks around for the next {plural(errand.phases, 'phase')}."
    dice.say(Line(text, tactic.id, secret=group.side))
    return state.with_group(group._replace(status=group.status._replace(errand=errand)))


def lay_trap(rules: Rules, state: Pursuit, command: LayTrap, dice: Dice) -> Pursuit:
    group = group_in(state, command.group)
    _refuse(why_no_trap(rules, state, group), Role.TRAP_COST)
    text = (
        f"{group.name}: a trap that takes {plural(command.phases, 'phase')} to set, and will cost "
        f"the pursuers {command.delay}."
    )
    dice.say(Line(text, Role.TRAP_COST, secret="traps"))
    trap = Trap(
        group.position, command.delay, group.id if command.phases else None, state.only(group)
    )
    status = Status(errand=Errand("trap", command.phases) if command.phases else None)
    return state._replace(traps=(*state.traps, trap)).with_group(group._replace(status=status))


def split(rules: Rules, state: Pursuit, command: Split, dice: Dice) -> Pursuit:
    group = group_in(state, command.group)
    _refuse(why_no_split(rules, state, group), Role.SEPARATE_GROUPS)
    staying, leaving = [], []
    counts = command.counts[: len(group.members)]
    for row, (member, count) in enumerate(zip_longest(group.members, counts)):
        number = member.count if count is None or count.number is None else count.number
        going = number if row in command.rows else 0
        if not 0 <= going <= member.count:
            raise Invalid([Problem(("counts", row, "number"), f"enter 1 to {member.count}")])
        leaving += [replace(member, count=going)] if going else []
        staying += [replace(member, count=member.count - going)] if going < member.count else []
    if not (staying and leaving):
        raise Invalid([Problem(("rows",), "choose who leaves, and let someone stay")])
    name = command.name.strip() or f"{leaving[0].name[:70]}’s group"
    if any(other.name == name for other in state.groups):
        raise Invalid([Problem(("name",), "another group has that name")])
    number = max(other.id for other in state.groups) + 1
    # Marks that either group makes or drops from now on begin at the fork.
    group = group._replace(settled=group.settled or group.side == "quarry")
    parted = group._replace(id=number, name=name, members=tuple(leaving))
    text = f"{name}: {plural(parted.size, 'member')}, split from {group.name}."
    story = f"{name} parted from {group.name}."
    dice.say(Line(text, Role.SEPARATE_GROUPS, secret=group.side, story=story))
    pair = [group._replace(members=tuple(staying)), parted]
    if group.status.tipped:
        keeper = int(command.takes_pass)
        pair[1 - keeper] = pair[1 - keeper]._replace(status=group.status._replace(tipped=False))
        text = f"{pair[keeper].name}: only their next check passes on the witnesses’ word."
        dice.say(Line(text, Role.SEPARATE_GROUPS, secret=group.side))
    if group.side == "pursuers" and not state.race:
        pair = [_with_tracker(part, dice) for part in pair]
    groups = (part for g in state.groups for part in (pair if g.id == group.id else [g]))
    return forked(state, state._replace(groups=tuple(groups)), group.id, number)


def _with_tracker(group: Group, dice: Dice) -> Group:
    able = [row for row, member in enumerate(group.members) if not member.recovery]
    if group.tracker or not able:
        return group
    members = list(group.members)
    best = max(able, key=lambda row: members[row].survival)
    members[best] = replace(members[best], role="tracker")
    dice.say(Line(f"{group.name}: {members[best].name} tracks.", Role.TRACKING, secret=group.side))
    return group._replace(members=tuple(members))


def merge(rules: Rules, state: Pursuit, command: Merge, dice: Dice) -> Pursuit:
    group, other = group_in(state, command.group), group_in(state, command.other)
    _refuse(why_no_merge(group, other), Role.SEPARATE_GROUPS)
    joining = [
        replace(member, role=None) if member.role == "tracker" and group.tracker else member
        for member in other.members
    ]
    alike: Counter[Member] = Counter()
    for member in (*group.members, *joining):
        alike[replace(member, count=1)] += member.count
    if len(alike) > MOST_MEMBERS or max(alike.values()) > MOST_ALIKE:
        raise RuleError(f"The limit is {MOST_MEMBERS} rows of up to {MOST_ALIKE:,} in one group.")
    merged = group._replace(
        members=tuple(replace(member, count=count) for member, count in alike.items()),
        status=Status(
            lost=group.status.lost and other.status.lost,
            tipped=group.status.tipped or other.status.tipped,
        ),
        hustles=max(group.hustles, other.hustles),
        settled=group.settled or other.settled,
    )
    dice.say(
        Line(f"{group.name}: joined by {other.name}.", Role.SEPARATE_GROUPS, secret=group.side)
    )
    if group.tracker and other.tracker:
        text = (
            f"{group.name}: {group.tracker.name} tracks, and {other.tracker.name} no longer does."
        )
        dice.say(Line(text, Role.TRACKING, secret=group.side))
    rest = tuple(g for g in state.groups if g.id != other.id)
    after = state._replace(groups=rest).with_group(merged)
    return rejoined(rules, state, after, group, other) if group.side == "quarry" else after
