"""What each of the players' characters can do in the next hour."""

from collections.abc import Iterator
from dataclasses import replace

from campaign_widgets.dice.asking import D20_NAMES, Check, total
from campaign_widgets.reading.words import plural, signed
from campaign_widgets.ui.tracker.moves import Possibility, Seat, roll_words

from ..rules import tactics
from ..rules.effort import hustling, strain, tired_check
from ..rules.outlook import next_check, place_of
from ..rules.pace import Attempt, attempts
from ..rules.phase import is_extra, movers
from ..rules.route import Place
from ..rules.rules import Rules
from ..rules.scenario import Member
from ..rules.state import Group, Pursuit
from ..rules.trail import tracking_check
from .players import seen


def seats(rules: Rules, state: Pursuit, hidden: frozenset[str]) -> list[Seat]:
    state = seen(rules, state, hidden)
    return [
        seat
        for group in state.groups
        if group.side == state.players
        for seat in _seats(rules, state, group)
    ]


def _seats(rules: Rules, state: Pursuit, group: Group) -> list[Seat]:
    if why := _why_idle(rules, state, group):
        march = () if state.ending or group.fate else tuple(_march(rules, state, group))
        return [Seat(member.name, (why,), march) for member in group.members]
    place = place_of(rules, state, group)
    trying = {attempt.row: attempt for attempt in attempts(rules, state, group, place)}
    together = (*_hustle(rules, group), *_march(rules, state, group))
    found = []
    for row, member in enumerate(group.members):
        task, rolls = _task(rules, state, group, place, member, trying.get(row))
        tired = (f"You have exhaustion {member.exhaustion}.",) if member.exhaustion else ()
        instead = _instead(rules, state, group, place, member, row in trying)
        found.append(Seat(member.name, (task, *tired), (*rolls, *instead, *together)))
    return found


def _why_idle(rules: Rules, state: Pursuit, group: Group) -> str:
    if state.ending or group.fate:
        return "The chase is over for you."
    if group not in movers(rules, state):
        return "You stop here for the night."
    return tactics.why_busy(group)


def _roll(check: Check) -> str:
    return roll_words(D20_NAMES[check.edge], total(check.terms))


def _task(
    rules: Rules, state: Pursuit, group: Group, place: Place, member: Member, own: Attempt | None
) -> tuple[str, list[Possibility]]:
    """What they are doing in this hour, and its roll."""
    if own:
        return "You are trying for an advantage.", [_advantage(rules, member, own)]
    if member.recovery and rules.recovery:
        return f"You are in {rules.recovery.name}.", []
    if state.race or group.side == "quarry" or not member.role:
        return "You are travelling.", []
    # With the quarry out of `state` there is no DC, and so no chance.
    known = next_check(rules, state, group, place)
    check = known or tracking_check(rules, group, ())
    if member != group.tracker or not check:
        return "You are helping the tracker.", []
    name = "Find the trail" if group.status.lost else "Hold the trail"
    if group.status.tipped:
        return "You are tracking.", [Possibility(name, "no roll", note="You have a lead.")]
    roll = f"{rules.tracking.skill} {_roll(check)}"
    return "You are tracking.", [Possibility(name, roll, known.chance if known else None)]


def _advantage(rules: Rules, member: Member, attempt: Attempt) -> Possibility:
    listed, check = rules.advantage_named(member.advantage), attempt.check
    name = listed.name if listed else member.advantage.strip() or "Your own advantage"
    goal = f"for {signed(attempt.changes[2])} progress"
    if attempt.automatic:
        return Possibility(name, f"no roll, {goal}")
    roll = f"{listed.skill if listed else ''} {_roll(check)}".strip()
    risk = f"A miss by {1 - check.margins[0]} or more is {signed(attempt.changes[0])}."
    return Possibility(name, roll, check.chance, goal, risk if attempt.changes[0] else "")


def _instead(
    rules: Rules, state: Pursuit, group: Group, place: Place, member: Member, trying: bool
) -> Iterator[Possibility]:
    """What they could ask the GM for."""
    tracks = group.side == "pursuers" and not state.race
    tired, edge = tired_check(rules, member.exhaustion)

    def roll(skill: str, bonus: int) -> str:
        return f"{skill} {roll_words(D20_NAMES[edge], bonus + total(tired))}"

    if tracks and member != group.tracker and not member.recovery:
        yield Possibility("Take over the tracking", roll(rules.tracking.skill, member.survival))
        if not member.role:
            yield Possibility("Help the tracker", note="The tracker rolls with advantage.")
    if rules.advantage_check and place.cap:
        current = rules.advantage_named(member.advantage) if trying else None
        others = [
            each
            for each in rules.advantages.values()
            if each != current and (not each.terrains or place.terrain in each.terrains)
        ]
        # Only a character's sheet can say what they would add.
        for each in others if member.skills else ():
            doing = replace(member, advantage=each.name, advantage_bonus=None)
            doing = replace(doing, role=None, recovery=False, skips_advantage=False)
            for attempt in attempts(rules, state, group._replace(members=(doing,)), place)[:1]:
                yield _advantage(rules, doing, attempt)._replace(note="")
        if others and not member.skills:
            names = ", ".join(f"{each.name} ({each.skill})" for each in others)
            yield Possibility(
                "Try another advantage" if trying else "Try for an advantage", note=f"{names}."
            )
    if (ask := rules.gather_information) and not tactics.why_no_gather(rules, state, group):
        note = f"If there are witnesses. It takes {plural(ask.phases, 'phase')}."
        yield Possibility(ask.name, roll(ask.skill, member.skill(ask.skill)), note=note)
    if rules.set_trap and group.side == "quarry":
        note = f"It takes {plural(rules.set_trap.phases, 'phase')}."
        yield Possibility(rules.set_trap.name, note=note)


def _cost(levels: int) -> str:
    return (
        f"It costs everyone {plural(levels, 'level')} of exhaustion." if levels else "It is free."
    )


def _hustle(rules: Rules, group: Group) -> Iterator[Possibility]:
    if rules.hustle:
        cost = _cost(total(strain(rules, group._replace(hustle=True), False)))
        chosen = "Your group has chosen this. " if hustling(rules, group) else ""
        yield Possibility(
            rules.hustle.name, f"progress ×{rules.hustle.multiplier}", note=chosen + cost
        )


def _march(rules: Rules, state: Pursuit, group: Group) -> Iterator[Possibility]:
    if rules.forced_march and is_extra(rules, state):
        chosen = "Your group has chosen this. " if group.forced_march else ""
        note = chosen + _cost(rules.forced_march.exhaustion)
        yield Possibility(rules.forced_march.name, "one more hour", note=note)
