"""Hustle, Forced March, and the exhaustion that they cost."""

from dataclasses import replace

from campaign_widgets.dice.asking import Term

from .rules import Rules
from .scenario import Member
from .state import Group


def hustling(rules: Rules, group: Group) -> bool:
    """Whether the group Hustles in its next phase."""
    if not rules.hustle or group.status.errand:
        return False
    return group.hustles < group.hustles_per_day if group.hustle is None else group.hustle


def strain(rules: Rules, group: Group, extra: bool) -> tuple[Term, ...]:
    """The levels of exhaustion that its next phase costs. `extra` is the phase of a march."""
    terms = []
    if rules.hustle and hustling(rules, group) and group.hustles >= rules.hustle.free:
        terms.append(Term(rules.hustle.name, rules.hustle.exhaustion, rules.hustle.id))
    if extra and (march := rules.forced_march):
        terms.append(Term(march.name, march.exhaustion, march.id))
    return tuple(terms)


def tire(rules: Rules, group: Group, extra: bool) -> Group:
    """The group after a phase's effort. A Hustle is spent whether or not it got anywhere."""
    if levels := sum(term.value for term in strain(rules, group, extra)):
        members = tuple(replace(m, exhaustion=m.exhaustion + levels) for m in group.members)
        group = group._replace(members=members)
    if hustling(rules, group):
        group = group._replace(hustles=group.hustles + 1, hustle=None)
    return group


def rest(rules: Rules, group: Group) -> Group:
    levels = rules.exhaustion.rest if rules.exhaustion else 0
    members = tuple(
        replace(m, exhaustion=max(0, m.exhaustion - levels)) if m.exhaustion else m
        for m in group.members
    )
    return group._replace(members=members, hustles=0, hustle=None)


def worst_exhaustion(rules: Rules, group: Group, phase: int, days: int) -> list[int]:
    """The highest level in the group at the end of each day, if it keeps to its plan."""
    level = max(member.exhaustion for member in group.members)
    group = group._replace(members=(), status=group.status._replace(errand=None))
    last, levels = rules.procedure.phases, []
    for _ in range(days):
        for number in range(phase, last + 1 + group.forced_march):
            if number > last or hustling(rules, group):
                level += sum(term.value for term in strain(rules, group, number > last))
                group = tire(rules, group, number > last)
        levels.append(level)
        level = max(0, level - (rules.exhaustion.rest if rules.exhaustion else 0))
        group, phase = rest(rules, group), 1
    return levels


def fatal_day(rules: Rules, group: Group, phase: int, days: int) -> int | None:
    """The day, counting today as 1, on which the group's plan would kill someone."""
    if not rules.exhaustion:
        return None
    levels = enumerate(worst_exhaustion(rules, group, phase, days), 1)
    return next((day for day, level in levels if level >= rules.exhaustion.death_at), None)


def tired_speed(rules: Rules, member: Member) -> int:
    exhaustion, level = rules.exhaustion, member.exhaustion
    if not (exhaustion and level):
        return member.speed
    if rules.revised:
        return max(0, member.speed + exhaustion.speed_per_level * level)
    if level >= exhaustion.no_speed_at:
        return 0
    return member.speed // 2 if level >= exhaustion.half_speed_at else member.speed


def tired_check(rules: Rules, level: int) -> tuple[tuple[Term, ...], int]:
    """What exhaustion does to a check: its terms, and -1 for disadvantage."""
    exhaustion = rules.exhaustion
    if not (exhaustion and level):
        return (), 0
    name = f"{exhaustion.name} {level}"
    if rules.revised:
        return (Term(name, exhaustion.check_per_level * level, exhaustion.id),), 0
    return (), -(level >= exhaustion.disadvantage_at)
