"""The GM's say over any position, DC or condition. Each change is logged."""

from dataclasses import replace

from campaign_widgets.dice.asking import Dice, Line, Question
from campaign_widgets.reading.errors import Invalid, Problem, RuleError, refuse
from campaign_widgets.reading.words import plural, shown

from .commands import (
    End,
    SetGroup,
    SetMark,
    SetMember,
    SetSegment,
    SetSettings,
)
from .endings import compared, ended
from .route import Mark, Route, Trails, lies_on, marked, unmarked
from .rules import SWITCHES, Rules
from .scenario import MOST_SEGMENTS, Member, route_problems, segment_problems
from .state import Errand, Pursuit, Status, Trap, relaid
from .tactics import NO_SUCH_RULE, group_in

Setting = tuple[str, object, object]


def _log(dice: Dice, whose: str, hidden: str, *settings: Setting) -> None:
    for what, old, new in settings:
        if old != new:
            was, now = shown(old, "by the rules"), shown(new, "by the rules")
            dice.say(Line(f"{whose}: {what} was {was}, now {now}.", secret=hidden))


def _survivable(rules: Rules, level: int) -> None:
    if level and not rules.exhaustion:
        raise Invalid([Problem(("exhaustion",), "these rules have no exhaustion")])
    if rules.exhaustion and level >= rules.exhaustion.death_at:
        message = f"level {rules.exhaustion.death_at} is death; remove the member instead"
        raise Invalid([Problem(("exhaustion",), message)])


def set_group(rules: Rules, state: Pursuit, command: SetGroup, dice: Dice) -> Pursuit:
    old, route = group_in(state, command.group), state.laid_out(rules)
    errand, members = old.status.errand, old.members
    waited = errand.phases if errand else 0
    waiting = waited if command.waiting is None else command.waiting
    errand = (errand or Errand("delay", 0))._replace(phases=waiting) if waiting else None
    if (level := command.exhaustion) is not None:
        _survivable(rules, level)
        members = tuple(replace(member, exhaustion=level) for member in members)
        dice.say(Line(f"{old.name}: everyone is at exhaustion {level}.", secret=old.side))
    position = old.position if command.position is None else command.position
    tracks = old.side == "pursuers" and not state.race
    new = old._replace(
        members=members,
        position=position,
        settled=old.settled and route.index(position) == route.index(old.position),
        hustles=old.hustles if command.hustles is None else command.hustles,
        dc=command.dc,
        days_behind=command.days_behind,
        status=Status(
            tracks and (old.status.lost if command.lost is None else command.lost),
            tracks and (old.status.tipped if command.tipped is None else command.tipped),
            errand,
        ),
    )
    _log(
        dice,
        old.name,
        old.side,
        ("position", old.position, new.position),
        ("Hustles used today", old.hustles, new.hustles),
        ("trail lost", old.status.lost, new.status.lost),
        ("next check passes", old.status.tipped, new.status.tipped),
    )
    dcs = ("tracking DC", old.dc, new.dc), ("days behind", old.days_behind, new.days_behind)
    _log(dice, old.name, "gap", *dcs)
    trapping = old.status.errand and old.status.errand.task == "trap"
    _log(dice, old.name, "traps" if trapping else old.side, ("phases held up", waited, waiting))
    if not errand:
        state = state.with_traps_set(old)
    state = state.with_group(new)
    return state if position == old.position else compared(rules, state, dice)


def set_member(rules: Rules, state: Pursuit, command: SetMember, dice: Dice) -> Pursuit:
    party = group_in(state, command.group)
    members, row, hidden = list(party.members), command.row, party.side
    if not 0 <= row <= len(members):
        raise RuleError("That member is not in the group.")
    _survivable(rules, command.exhaustion)
    if row == len(members):
        members.append(Member(name=command.name, speed=command.speed))
        dice.say(Line(f"{party.name}: joined by {command.name}.", secret=hidden))
    old = members[row]
    if command.count:
        sheet = {
            f: getattr(command, f) for f in ("name", "count", "speed", "survival", "exhaustion")
        }
        members[row] = replace(old, **sheet)
        _log(dice, old.name, hidden, *((f, getattr(old, f), new) for f, new in sheet.items()))
    elif len(members) == 1:
        raise Invalid([Problem(("count",), "a group needs at least one member")])
    else:
        dice.say(Line(f"{party.name}: {members.pop(row).name} leaves.", secret=hidden))
    return state.with_group(party._replace(members=tuple(members)))


def set_segment(rules: Rules, state: Pursuit, command: SetSegment, dice: Dice) -> Pursuit:
    index, new = command.index, replace(command.segment, obscured=False, hardships=False)
    if not 0 <= index <= min(len(state.route), MOST_SEGMENTS - 1):
        raise RuleError(f"There is no such segment. A route has at most {MOST_SEGMENTS}.")
    refuse(problem.under("segment") for problem in segment_problems(rules, new))
    segments = (*state.route[:index], new, *state.route[index + 1 :])
    refuse(route_problems(rules, segments))
    before, route = state.laid_out(rules), Route(rules, segments)
    first, last = route.span(index)
    place = route.place(first)
    name = f"Segment {index + 1} is {route.name(index)}"
    cap = plural(place.cap, "advantage")
    text = f"{name}: {last - first} progress, base DC {place.ground.value}, {cap}."
    dice.say(Line(text, new.terrain, secret="gap", veiled=f"{name}."))
    if index < len(state.route) and new.table != state.route[index].table:
        state = state._replace(rolled=tuple(other for other in state.rolled if other != index))
    return relaid(state, before, route)


def set_mark(rules: Rules, state: Pursuit, command: SetMark, dice: Dice) -> Pursuit:
    start, end, route = command.start, command.end, state.laid_out(rules)
    tactics = {
        "obscured": rules.obscure_trail,
        "hardships": rules.hardships,
        "trap": rules.set_trap,
    }
    if not (tactic := tactics[command.tactic]):
        raise RuleError(NO_SUCH_RULE)
    verb = "cleared" if command.clear else "placed"
    trails: Trails = ()
    if command.trail is not None:
        if (quarry := group_in(state, command.trail)).side != "quarry":
            raise RuleError("Only the quarry leaves a trail.")
        verb, trails = f"{verb} on the trail of {quarry.name}", state.only(quarry)
    if command.tactic == "trap":
        dice.say(Line(f"A trap is {verb} at {start}.", tactic.id, secret="traps"))
        if command.clear:
            there = [t for t in state.traps if t.position == start]
            gone = [t for t in there if command.trail is None or lies_on(t.trails, command.trail)]
            return state._replace(traps=tuple(t for t in state.traps if t not in gone))
        if start > route.end:
            raise Invalid([Problem(("start",), f"the route ends at {route.end}")])
        return state._replace(traps=(*state.traps, Trap(start, command.delay, trails=trails)))
    if not start < end <= route.end:
        raise Invalid([Problem(("end",), f"enter a position after {start}, up to {route.end}")])
    dice.say(Line(f"{tactic.name} is {verb} from {start} to {end}.", tactic.id, secret="quarry"))
    change = unmarked if command.clear else marked
    return state._replace(
        marks=change(state.marks, Mark(command.tactic, start, end, trails), state.trails)
    )


def set_settings(rules: Rules, state: Pursuit, command: SetSettings, dice: Dice) -> Pursuit:
    if command.phase > (last := rules.procedure.phases + 2):
        raise Invalid([Problem(("phase",), f"enter 1 to {last - 1}, or {last} for the night")])
    labels = {
        "day": "day",
        "phase": "next phase",
        "days": "days to forecast",
        "advantage_dc": "advantage DC",
    }
    _log(
        dice,
        "The pursuit",
        "",
        *((label, getattr(state, name), getattr(command, name)) for name, label in labels.items()),
        *(
            (f"{name} ruling", getattr(state.rulings, name), getattr(command.rulings, name))
            for name in SWITCHES
        ),
    )
    players = command.players or state.players
    if players != state.players:
        dice.say(Line(f"The players are the {players}."))
    return state._replace(
        players=players, rulings=command.rulings, **{n: getattr(command, n) for n in labels}
    )


def _freed(state: Pursuit, dice: Dice) -> Pursuit:
    """With a quarry to follow again. Of several groups, some may have been done with long ago."""
    if state.running("quarry"):
        return state
    done = [group for group in state.groups if group.fate in ("caught", "escaped")]
    if len(done) > 1:
        choices = (*(f"{group.name} ({group.fate})" for group in done), "All of them")
        chosen = choices.index(dice.ask(Question("Who runs again?", "choice", choices=choices)))
        done = done[chosen : chosen + 1] or done
    for group in done:
        state = state.with_group(group._replace(fate=""))
    return state


def end(rules: Rules, state: Pursuit, command: End, dice: Dice) -> Pursuit:
    if command.how == "resume":
        after = _freed(state, dice)._replace(ending="")
        if not (after.running("pursuers") and after.running("quarry")):
            raise RuleError("One side has nobody left alive.")
        dice.say(Line("It goes on from where everyone stands."))
        if any(group.position >= after.laid_out(rules).end for group in after.running("quarry")):
            advice = "The quarry is at the route’s end: add a segment, or move them back."
            dice.say(Line(advice, secret="quarry", news=True))
        return after
    if command.how == "off":
        return ended(state, "off", dice)
    if state.race:
        return ended(state, "won" if command.how == "caught" else "beaten", dice)
    for fleeing in state.running("quarry"):
        state = state.with_group(fleeing._replace(fate=command.how))
    return compared(rules, state, dice)
