"""One command, from a state to the next, told to the log."""

from dataclasses import replace

from campaign_widgets.dice.asking import Dice, Line, Tone
from campaign_widgets.reading.errors import RuleError, refuse
from campaign_widgets.reading.words import numeral, slug

from .entries import Challenge
from .procedure import Option, Procedure, procedure_for
from .state import Act, Command, Override, Setup, State, state_problems, with_counters

_TONES: dict[str, Tone] = {"win": "good", "loss": "bad", "neither": ""}


def start(challenge: Challenge, setup: Setup) -> State:
    blank = State(counters={}, actors=setup.actors)
    return _settled(challenge, with_counters(challenge, blank, setup.counters))


def adopted(challenge: Challenge, state: State) -> State:
    """Under changed rules, where a new counter is at its start."""
    return _settled(challenge, with_counters(challenge, state, state.counters))


def _settled(challenge: Challenge, state: State) -> State:
    """A state that no action led to: checked, and ended if its counters say so."""
    refuse(state_problems(challenge, state))
    procedure = procedure_for(challenge, state.actors)
    ending = procedure.ending_at(procedure.position(state))
    if state.ending or ending is None:
        return state
    return replace(state, ending=challenge.endings[ending].name)


def command_for(procedure: Procedure, option: Option) -> Act:
    return Act(actor=option.actor, action="" if option.action is None else procedure.name(option))


def option_for(procedure: Procedure, state: State, act: Act) -> Option:
    if state.ending:
        raise RuleError("This challenge is over. Undo to go on.")
    for option in procedure.options(procedure.position(state)):
        offered = command_for(procedure, option)
        if offered.actor == act.actor and slug(offered.action) == slug(act.action):
            return option
    raise RuleError("That action cannot be taken now.")


def play(challenge: Challenge, state: State, command: Command, dice: Dice) -> State:
    if isinstance(command, Override):
        after = _overridden(challenge, state, command, dice)
    else:
        after = _acted(challenge, state, command, dice)
    if after.ending != state.ending:
        results = {ending.name: ending.result for ending in challenge.endings}
        text = f"It ends: {after.ending}." if after.ending else "It goes on."
        dice.say(Line(text, tone=_TONES[results.get(after.ending, "neither")], news=True))
    return after


def _acted(challenge: Challenge, state: State, act: Act, dice: Dice) -> State:
    procedure = procedure_for(challenge, state.actors)
    moves = procedure.roll(option_for(procedure, state, act), dice)
    (*values, turn, _), ending = procedure.moved(procedure.position(state), moves)
    after = replace(
        state,
        counters=dict(zip(procedure.keys, values, strict=True)),
        turn=turn,
        round=state.round + 1 if turn == 0 else state.round,
        ending="" if ending is None else challenge.endings[ending].name,
    )
    _tell_counters(challenge, state, after, dice)
    return after


def _overridden(challenge: Challenge, state: State, override: Override, dice: Dice) -> State:
    moved = replace(state, turn=override.turn, round=override.round, ending=override.ending)
    after = _settled(challenge, with_counters(challenge, moved, state.counters | override.counters))
    if after == state:
        raise RuleError("That changes nothing.")
    _tell_counters(challenge, state, after, dice)
    if after.round != state.round:
        dice.say(Line(f"{challenge.round_name} {state.round} → {after.round}."))
    if after.turn != state.turn:
        dice.say(Line(f"{after.actors[after.turn].name} is next to act."))
    return after


def _tell_counters(challenge: Challenge, state: State, after: State, dice: Dice) -> None:
    """Each line cites its counter, which is how the player view knows what to leave out."""
    for counter, (key, value) in zip(challenge.counters, after.counters.items(), strict=True):
        if value != state.counters[key]:
            was, now = numeral(state.counters[key]), numeral(value)
            dice.say(Line(f"{counter.name} {was} → {now}.", key))
