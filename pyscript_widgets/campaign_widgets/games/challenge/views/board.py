"""The counters, as the GM or the players see them."""

from typing import NamedTuple

from markupsafe import Markup

from campaign_widgets.ui.context import Context

from ..rules.entries import Challenge
from ..rules.parts import Counter
from ..rules.state import State, key_of

MOST_PIPS = 10
TONES = {"win": "good", "loss": "bad", "neither": "neutral"}


class Dial(NamedTuple):
    name: str
    value: int
    low: int
    high: int
    tone: str


def dials(challenge: Challenge, state: State, hidden: frozenset[str]) -> list[Dial]:
    return [
        Dial(c.name, state.counters[key], c.min, challenge.highest(c), _tone(challenge, c))
        for c in challenge.counters
        if (key := key_of(c.name)) not in hidden
    ]


def board(ctx: Context, challenge: Challenge, state: State, hidden: frozenset[str]) -> Markup:
    # The template gets no state, so it cannot leak a hidden counter.
    shown = dials(challenge, state, hidden)
    ending = next((e for e in challenge.endings if e.name == state.ending), None)
    return ctx.render(
        "challenge/board.html", dials=shown, ending=ending, tones=TONES, most_pips=MOST_PIPS
    )


def _tone(challenge: Challenge, counter: Counter) -> str:
    """The colour of the ending that filling it brings."""
    endings = challenge.endings_on(counter)
    return next((TONES[e.result] for e in endings if e.at_least is not None), "accent")
