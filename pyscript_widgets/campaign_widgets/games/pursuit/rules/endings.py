"""Comparing positions, and the ways that a pursuit or a race ends."""

from campaign_widgets.dice.asking import Dice, Line, Tone

from .following import followers
from .roles import Role
from .rules import Rules
from .state import Ending, Pursuit

ENDINGS: dict[Ending, str] = {
    "caught": "The quarry is caught.",
    "escaped": "The quarry has escaped.",
    "mixed": "Some of the quarry are caught, and the rest have escaped.",
    "won": "The pursuers win the race.",
    "beaten": "The quarry wins the race.",
    "tied": "The race is a dead heat.",
    "perished": "One side has died of exhaustion.",
    "off": "The GM has called it off.",
}


def compared(rules: Rules, state: Pursuit, dice: Dice, began: Pursuit | None = None) -> Pursuit:
    """Pursuers catch only the group whose trail they were on when the phase `began`."""
    began = began or state
    on_trail = {q.id: {g.id for g in followers(rules, began, q)} for q in began.running("quarry")}
    end, leader = state.laid_out(rules).end, state.foremost("pursuers")
    if leader is None:
        return ended(state, "perished", dice)
    if state.race:
        if (rival := state.foremost("quarry")) is None:
            return ended(state, "perished", dice)
        if max(leader.position, rival.position) < end:
            return state
        if leader.position == rival.position:
            return ended(state, "tied", dice)
        return ended(state, "won" if leader.position > rival.position else "beaten", dice)
    for group in state.running("quarry"):
        behind = [g for g in state.running("pursuers") if g.id in on_trail[group.id]]
        nearest = max(behind, key=lambda other: other.position, default=None)
        if nearest and nearest.position >= group.position:
            state = state.with_group(group._replace(fate="caught"))
            text = f"{group.name}: caught at {group.position} by {nearest.name}."
            story = f"{nearest.name} caught up with {group.name}."
            dice.say(Line(text, Role.CATCH_OR_ESCAPE, news=True, story=story))
        elif group.position >= end:
            state = state.with_group(group._replace(fate="escaped"))
            lead = f"{group.position - nearest.position} ahead" if nearest else "with nobody behind"
            text = f"{group.name}: at the route’s end, {lead}."
            story = f"{group.name} reached the end of the route, {lead}."
            dice.say(Line(text, Role.CATCH_OR_ESCAPE, news=True, secret="gap", story=story))
    # A trap that its builders did not live or stay to finish is no trap.
    running = {None, *(group.id for group in state.running("quarry"))}
    state = state._replace(traps=tuple(trap for trap in state.traps if trap.builder in running))
    if state.running("quarry"):
        for group in state.running("pursuers"):
            if group.follows not in running:
                state = state.with_group(group._replace(follows=None))
        return state
    fates = {group.fate for group in state.groups if group.side == "quarry"} - {"perished"}
    if len(fates) == 1:
        return ended(state, "caught" if "caught" in fates else "escaped", dice)
    return ended(state, "mixed" if fates else "perished", dice)


def ended(state: Pursuit, ending: Ending, dice: Dice) -> Pursuit:
    rule = Role.RACE_WINNER if state.race else Role.ENDING
    wins = ("caught", "won") if state.players == "pursuers" else ("escaped", "beaten")
    tone: Tone = "good" if ending in wins else "bad"
    dice.say(Line(ENDINGS[ending], rule, tone=tone, news=True))
    return state._replace(ending=ending)
