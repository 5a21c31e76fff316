"""A group's progress in one phase: its members' rates, its advantages and the path."""

from typing import NamedTuple

from campaign_widgets.dice.asking import Check, Dice, Line, Term
from campaign_widgets.reading.words import signed

from .effort import hustling, tired_check, tired_speed
from .roles import Role
from .route import Place
from .rules import Rules
from .scenario import Member
from .state import Group, Pursuit


class Attempt(NamedTuple):
    """One try for an advantage. `changes` is the progress for each band of its check."""

    row: int
    check: Check
    changes: tuple[int, int, int]
    automatic: bool


class Stride(NamedTuple):
    """A phase's progress before the dice: what each member can do, and who will roll."""

    figures: tuple[int, ...]
    attempts: tuple[Attempt, ...]
    personal: bool
    opening: int  # The tally before any attempt.
    hardship: int


def rate(rules: Rules, member: Member) -> int:
    speed = tired_speed(rules, member) if member.special_speed is None else member.special_speed
    return speed // rules.procedure.feet_per_progress


def fresh_rate(rules: Rules, member: Member) -> int:
    speed = member.speed if member.special_speed is None else member.special_speed
    return speed // rules.procedure.feet_per_progress


def _slowed(rules: Rules, state: Pursuit, group: Group, place: Place) -> list[Term | None]:
    """For each member, what divides their progress."""
    if state.race:
        return [None] * len(group.members)
    if group.side == "pursuers":
        tracking = Term("Tracking", rules.tracking.divisor, Role.TRACKING)
        return [tracking if m.role and not m.fast_track else None for m in group.members]
    tactic = rules.obscure_trail
    obscuring = Term(tactic.name, tactic.divisor, tactic.id) if tactic and place.obscured else None
    everyone = not any(m.obscures for m in group.members)
    return [obscuring if everyone or member.obscures else None for member in group.members]


def _multiplier(rules: Rules, group: Group) -> int:
    return rules.hustle.multiplier if rules.hustle and hustling(rules, group) else 1


def _favor(rules: Rules, member: Member, terrain: str) -> str | None:
    listed = rules.advantage_named(member.advantage)
    return listed.favored if listed and terrain in member.favored_terrains else None


def why_no_attempt(rules: Rules, state: Pursuit, member: Member, terrain: str) -> str:
    if member.role and not state.race:
        return f"A {member.role} cannot try for an advantage."
    if member.recovery:
        return "A member in Recovery cannot try for an advantage."
    advantage = rules.advantage_named(member.advantage)
    if advantage and advantage.terrains and terrain not in advantage.terrains:
        places = " or ".join(rules.terrains[name].name for name in advantage.terrains)
        return f"{advantage.name} works only in {places}."
    automatic = _favor(rules, member, terrain) == "automatic success"
    if member.bonus(rules) is None and not automatic:
        return "They have to roll here, so enter their bonus."
    return ""


def advantage_dc(rules: Rules, state: Pursuit) -> int:
    usual = rules.advantage_check.dc if rules.advantage_check else 0
    return usual if state.advantage_dc is None else state.advantage_dc


def attempts(rules: Rules, state: Pursuit, group: Group, place: Place) -> tuple[Attempt, ...]:
    """Those who try for an advantage, in listed order, up to the cap."""
    rule = rules.advantage_check
    if not rule:
        return ()
    found: list[Attempt] = []
    dc = (Term("Advantage DC", advantage_dc(rules, state), Role.ADVANTAGE_DC),)
    # The players' labels must not tell them that the other side has a namesake.
    others = [g for g in state.groups if g.side == group.side or group.side != state.players]
    elsewhere = {m.name for other in others if other.id != group.id for m in other.members}
    for row, member in enumerate(group.members):
        if not member.has_advantage or member.skips_advantage or len(found) >= place.cap:
            continue
        if why_no_attempt(rules, state, member, place.terrain):
            continue
        listed = rules.advantage_named(member.advantage)
        favor = _favor(rules, member, place.terrain)
        tired, edge = tired_check(rules, member.exhaustion)
        name = listed.name if listed else member.advantage.strip() or "advantage check"
        source = listed.id if listed else rule.id
        bonus = member.bonus(rules) or 0
        terms = (Term(listed.skill if listed else "Bonus", bonus, source), *tired)
        # A typed die finds its roll by the label, so namesakes must be told apart.
        whose = f" ({group.name})" if member.name in elsewhere else ""
        for number in range(1, min(member.count, place.cap - len(found)) + 1):
            who = member.name if member.count == 1 else f"{member.name} {number}"
            check = Check(
                f"{who}’s {name}{whose}",
                terms,
                dc,
                margins=(1 - rule.miss_by, 0),
                edge=edge + 1 if favor == "advantage" else edge,
                rule=source,
                secret=group.side,
            )
            changes = (rule.bad_miss, 0, rule.success)
            found.append(Attempt(row, check, changes, favor == "automatic success"))
    return tuple(found)


def stride(rules: Rules, state: Pursuit, group: Group, place: Place) -> Stride:
    times = _multiplier(rules, group)
    figures = tuple(
        rate(rules, member) * times // (slowed.value if slowed else 1)
        for member, slowed in zip(group.members, _slowed(rules, state, group, place), strict=True)
    )
    tries = attempts(rules, state, group, place)
    opening = min(figures)
    if rules.personal and tries:
        # Only those who do not roll are known yet. If all roll, nobody can beat the best case.
        rows = [attempt.row for attempt in tries]
        steady = [f for row, f in enumerate(figures) if rows.count(row) < group.members[row].count]
        opening = min([*steady, opening + tries[0].changes[2]])
    hardship = rules.hardships.progress if rules.hardships and place.hardships else 0
    return Stride(figures, tries, rules.personal, opening, hardship)


def try_advantage(attempt: Attempt, dice: Dice) -> int:
    """The progress that one attempt gains or loses."""
    check = attempt.check
    if attempt.automatic:
        text = f"{check.label}: succeeds without a roll in favored terrain."
        dice.say(Line(text, check.rule, tone="good", secret=check.secret))
        return attempt.changes[2]
    if not (band := dice.check(check)):
        text = f"A miss by {1 - check.margins[0]} or more is {signed(attempt.changes[0])} progress."
        dice.say(Line(text, Role.ADVANTAGE_CHECK, secret=check.secret))
    return attempt.changes[band]


def tallied(stride: Stride, tally: int, attempt: Attempt, change: int) -> int:
    return min(tally, stride.figures[attempt.row] + change) if stride.personal else tally + change


def progress(stride: Stride, tally: int) -> int:
    return max(0, tally + stride.hardship)


def member_terms(rules: Rules, state: Pursuit, group: Group, place: Place, row: int) -> list[Term]:
    """One member's figure, as a sum."""
    member, moving = group.members[row], rules.special_movement
    if moving and member.special_speed is not None:
        label, source = f"{member.name}’s rate at {member.special_speed} ft", moving.id
    else:
        label, source = f"{member.name}’s rate at {member.speed} ft", Role.PROGRESS
    fresh, tired = fresh_rate(rules, member), rate(rules, member)
    terms = [Term(label, fresh, source)]
    if rules.exhaustion and tired != fresh:
        name = f"{rules.exhaustion.name} {member.exhaustion}"
        terms.append(Term(name, tired - fresh, rules.exhaustion.id))
    times = _multiplier(rules, group)
    if rules.hustle and hustling(rules, group):
        terms.append(Term(f"{rules.hustle.name} (×{times})", tired * (times - 1), rules.hustle.id))
    if slowed := _slowed(rules, state, group, place)[row]:
        loss = tired * times // slowed.value - tired * times
        terms.append(Term(f"{slowed.label} (÷{slowed.value})", loss, slowed.rule))
    return terms


def progress_terms(
    rules: Rules, state: Pursuit, group: Group, place: Place, changes: tuple[int, ...] = ()
) -> tuple[Member, tuple[Term, ...]]:
    """The slowest member and the group's progress as a sum, given the attempts' results."""
    plan = stride(rules, state, group, place)
    results = [
        (attempt.row, Term(attempt.check.label, change, rules.switch_id("advantages")))
        for attempt, change in zip(plan.attempts, changes, strict=False)
    ]
    if plan.personal:
        rolled = [row for row, _ in results]
        each = [(row, [term]) for row, term in results]
        each += [(row, []) for row, m in enumerate(group.members) if rolled.count(row) < m.count]
        slowest, counted = min(each, key=lambda e: plan.figures[e[0]] + sum(t.value for t in e[1]))
    else:
        slowest, counted = plan.figures.index(min(plan.figures)), [term for _, term in results]
    terms = member_terms(rules, state, group, place, slowest)
    terms += [term for term in counted if term.value]
    if rules.hardships and plan.hardship:
        terms.append(Term(rules.hardships.name, plan.hardship, rules.hardships.id))
    if (figure := sum(term.value for term in terms)) < 0:
        terms.append(Term("Never below 0", -figure, Role.ORDER_OF_PROGRESS))
    return group.members[slowest], tuple(terms)
