"""What each of the players' characters can do in a challenge."""

from contextlib import suppress

from campaign_widgets.dice.asking import SUMS, total
from campaign_widgets.dice.attempts import written
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import slug
from campaign_widgets.ui.tracker.moves import Possibility, Seat, roll_words

from ..rules.procedure import Option, Procedure
from ..rules.state import State

HIDDEN_ACTIONS = "hidden-actions"


def seats(procedure: Procedure, state: State, hidden: frozenset[str]) -> list[Seat]:
    return [
        _seat(procedure, state, hidden, place)
        for place, actor in enumerate(state.actors)
        if not actor.opponent
    ]


def _seat(procedure: Procedure, state: State, hidden: frozenset[str], actor: int) -> Seat:
    name = procedure.who(actor).name
    if state.ending:
        return Seat(name, ("It is over.",))
    if procedure.turns == 1:
        about = "You can act now."
    elif state.turn == actor:
        about = "It is your turn."
    else:
        about = f"It is {state.actors[state.turn].name}’s turn. On yours, you can:"
    keys, actions = procedure.keys, procedure.challenge.actions
    # An action that waits on a hidden counter would give it away by appearing.
    options = (
        _option(procedure, actor, place, hidden)
        for place, needs in procedure.open_to(actor)
        if not (actions[place].hidden and HIDDEN_ACTIONS in hidden)
        and all(keys[at] not in hidden and state.counters[keys[at]] >= least for at, least in needs)
    )
    return Seat(name, (about,), tuple(options))


def _option(procedure: Procedure, actor: int, place: int, hidden: frozenset[str]) -> Possibility:
    action = procedure.challenge.actions[place]
    names = {slug(counter.name): counter.name for counter in procedure.challenge.counters}
    costs = ", ".join(f"{cost} from {names[slug(name)]}" for name, cost in action.spend.items())
    note = f"It takes {costs}." if costs else ""
    if not action.outcomes:
        return Possibility(action.name, "no check", note=note)
    attempt = procedure.attempt(Option(actor, place), action)
    roll = f"{action.ability} {roll_words(written(attempt.dice), total(attempt.terms))}".strip()
    chance = None
    if action.can_succeed and not (action.opposed_by and SUMS in hidden):
        with suppress(RuleError):  # The dice are too many for exact odds.
            chance = attempt.success
    return Possibility(action.name, roll, chance, note=note)


def routine_is_public(procedure: Procedure, state: State, hidden: frozenset[str]) -> bool:
    """The routine action is the best that is on offer, and a hidden counter may decide both."""
    if hidden.isdisjoint(procedure.keys):
        return True
    acting = range(len(state.actors)) if procedure.turns == 1 else [state.turn]
    actions = [needs for actor in acting for _, needs in procedure.open_to(actor)]
    return len(actions) == 1 and all(procedure.keys[at] not in hidden for at, _ in actions[0])
