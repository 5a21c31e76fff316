"""One phase at the table, from the first roll to comparing positions, and the night."""

from campaign_widgets.dice.asking import Dice, Line, Question, Who
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import plural

from .commands import LAST_DAY
from .effort import hustling, rest, strain, tire
from .endings import compared
from .following import met_by
from .outlook import next_check
from .pace import progress, progress_terms, stride, tallied, try_advantage
from .roles import Role
from .route import MARKINGS, Place, Route
from .rules import Rules
from .state import Group, Pursuit, Trap
from .trail import delayed, run_errand, sprung, track

HOLD_BACK, GO_ON = "Hold back", "Go on"


def is_extra(rules: Rules, state: Pursuit) -> bool:
    """Whether the next phase would be a Forced March's."""
    return state.phase == rules.procedure.phases + 1


def movers(rules: Rules, state: Pursuit) -> list[Group]:
    """The groups that play the next phase. With none, it is night."""
    groups = [*state.running("pursuers"), *state.running("quarry")]
    if is_extra(rules, state):
        return [group for group in groups if group.forced_march]
    return groups if state.phase <= rules.procedure.phases else []


def play_phase(rules: Rules, state: Pursuit, dice: Dice) -> Pursuit:
    extra = is_extra(rules, state)
    for group in movers(rules, state):
        state = state.with_group(_warned(rules, group, extra, dice))
    if not (groups := movers(rules, state)):
        return _night(rules, state, dice)
    # Everyone plays by how things stood when the phase began.
    after = state
    used = {"pursuers": 0, "quarry": 0}
    for group in groups:
        way = met_by(rules, state, group)
        route = way.laid_out(rules)
        place = route.place(group.position)
        place = place._replace(cap=max(0, place.cap - used[group.side]))
        status, moving, ours = group.status, True, group.side == state.players
        if status.errand:
            status, moving = run_errand(rules, group, status, status.errand, dice, ours), False
        elif group.side == "pursuers" and not state.race:
            check = next_check(rules, state, group, place)
            if check and group.tracker:
                check = check._replace(who=Who(ours, group.tracker.name))
            status, moving = track(rules, group.name, status, check, dice)
        position = group.position
        if moving:
            position, attempts = _travel(rules, state, route, group, place, dice)
            used[group.side] += attempts
        elif rules.hustle and hustling(rules, group):
            text = f"{group.name}: the {rules.hustle.name} is spent."
            story = f"Their {rules.hustle.name} came to nothing."
            dice.say(Line(text, rules.hustle.id, secret=group.side, story=story))
        moved = _tired(rules, group, extra, dice)._replace(
            position=position,
            status=status,
            settled=route.index(position) == route.index(group.position),
        )
        reached = sprung(way.traps, group.position, position)
        after = _traps(after.with_group(moved), moved, reached, dice)
    return compared(rules, after._replace(phase=state.phase + 1), dice, began=state)


def _warned(rules: Rules, group: Group, extra: bool, dice: Dice) -> Group:
    """Ask before an effort that would kill."""
    exhaustion, levels = rules.exhaustion, sum(t.value for t in strain(rules, group, extra))
    if not (exhaustion and levels):
        return group
    if doomed := [m.name for m in group.members if m.exhaustion + levels >= exhaustion.death_at]:
        question = Question(
            f"{group.name}: this effort would kill {_listed(doomed)}",
            "choice",
            f"Exhaustion {exhaustion.death_at} is death. Holding back skips the effort.",
            (HOLD_BACK, GO_ON),
            rule=exhaustion.id,
        )
        if dice.ask(question) != GO_ON:
            return group._replace(hustle=False, forced_march=group.forced_march and not extra)
    return group


def _listed(names: list[str]) -> str:
    return ", ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")


def _travel(
    rules: Rules, state: Pursuit, route: Route, group: Group, place: Place, dice: Dice
) -> tuple[int, int]:
    """The group's new position, and how many attempts it made."""
    plan = stride(rules, state, group, place)
    tally, changes = plan.opening, []
    for attempt in plan.attempts:
        who = Who(group.side == state.players, group.members[attempt.row].name)
        changes.append(try_advantage(attempt._replace(check=attempt.check._replace(who=who)), dice))
        tally = tallied(plan, tally, attempt, changes[-1])
    step = progress(plan, tally)
    position = group.position + step
    _, terms = progress_terms(rules, state, group, place, tuple(changes))
    text = f"{group.name}: {step} progress, to {position} ({route.where(position)})."
    line = Line(text, Role.ORDER_OF_PROGRESS, terms, (), "good" if step else "bad", group.side)
    dice.say(line._replace(story=_deeds(rules, state, route, group, step)))
    if group.side == "quarry" and position < route.end:
        for marking, tactic in zip(MARKINGS, (rules.obscure_trail, rules.hardships), strict=True):
            if tactic and getattr(place, marking) and not route.marked(marking, position):
                text = f"{group.name}: {tactic.name} ends, unless it is declared again."
                story = f"{group.name} stopped using {tactic.name}."
                dice.say(Line(text, Role.MARKS, secret="quarry", story=story))
    return position, len(plan.attempts)


def _deeds(rules: Rules, state: Pursuit, route: Route, group: Group, step: int) -> str:
    """What a recap tells of a move. An ordinary one has no place there."""
    deeds, position = [], group.position + step
    if is_extra(rules, state):
        deeds.append("marched on after dark")
    if rules.hustle and hustling(rules, group):
        deeds.append(f"used {rules.hustle.name} to make {step} progress")
    before, after = (route.name(route.index(at)) for at in (group.position, position))
    if before != after:
        deeds.append(f"crossed from {before} into {after}")
    return f"{group.name} {' and '.join(deeds)}." if deeds else ""


def _tired(rules: Rules, group: Group, extra: bool, dice: Dice) -> Group:
    terms, group = strain(rules, group, extra), tire(rules, group, extra)
    exhaustion, levels = rules.exhaustion, sum(term.value for term in terms)
    if not (exhaustion and levels):
        return group
    worst = max(member.exhaustion for member in group.members)
    text = f"{group.name}: {plural(levels, 'level')} of exhaustion, to level {worst} at worst."
    story = f"The effort left {group.name} at exhaustion {worst}."
    dice.say(Line(text, exhaustion.id, terms, tone="bad", secret=group.side, story=story))
    if dead := [m.name for m in group.members if m.exhaustion >= exhaustion.death_at]:
        text = f"Dead of exhaustion: {_listed(dead)}."
        dice.say(Line(text, exhaustion.id, tone="bad", secret=group.side, news=True))
        living = tuple(m for m in group.members if m.exhaustion < exhaustion.death_at)
        group = group._replace(members=living, fate="" if living else "perished")
    return group


def _traps(state: Pursuit, group: Group, reached: list[Trap], dice: Dice) -> Pursuit:
    """The quarry's finished traps become live, and those that pursuers reach fire."""
    if group.side == "quarry":
        return state if group.status.errand else state.with_traps_set(group)
    fired = [trap for trap in reached if trap.builder is None and trap in state.traps]
    for trap in fired:
        text = f"{group.name}: a trap at {trap.position}! It costs {plural(trap.delay, 'phase')}."
        story = f"{group.name} walked into a trap, and lost {plural(trap.delay, 'hour')}."
        dice.say(Line(text, Role.TRAP_COST, tone="bad", secret=group.side, news=True, story=story))
    state = state._replace(traps=tuple(trap for trap in state.traps if trap not in fired))
    return state.with_group(group._replace(status=delayed(group.status, fired)))


def _night(rules: Rules, state: Pursuit, dice: Dice) -> Pursuit:
    if state.day >= LAST_DAY:
        raise RuleError(f"The limit is {LAST_DAY:,} days.")
    text = f"Everyone rests. Day {state.day + 1} begins."
    dice.say(Line(text, rules.procedure.id, story="Night fell."))
    route = state.laid_out(rules)
    for group in state.groups:
        if group.fate:
            continue
        text = f"{group.name}: camp at {group.position}."
        story = f"{group.name} camped in {route.name(route.index(group.position))}"
        story += f", at {group.position}."
        dice.say(Line(text, Role.ROUTE, secret=group.side, story=story))
        rested = rest(rules, group)
        state = state.with_group(rested)
        if rules.exhaustion and rested.members != group.members:
            worst = max(member.exhaustion for member in rested.members)
            news = f"eases to level {worst} at worst" if worst else "is gone"
            text = f"{group.name}: exhaustion {news}."
            story = f"Their exhaustion {f'eased to level {worst}' if worst else 'passed'}."
            dice.say(Line(text, rules.exhaustion.id, secret=group.side, story=story))
    return state._replace(day=state.day + 1, phase=1)
