"""Where a challenge stands, how one starts, and what the GM can do to it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import record, spec
from campaign_widgets.reading.words import slug, unknown

from .entries import Challenge, actor_problems
from .parts import MOST_ACTORS, Actor

LAST_ROUND = 1_000_000


@record
class Setup:
    """`counters` go by `key_of`. One that is left out starts as the rules say."""

    name: str = spec(default="", max_length=200)
    counters: dict[str, int] = spec(default_factory=dict)
    actors: tuple[Actor, ...] = spec(min_length=1, max_length=MOST_ACTORS)


@record
class State:
    """`ending` is an ending's name, once it is over."""

    counters: dict[str, int]
    actors: tuple[Actor, ...] = spec(min_length=1, max_length=MOST_ACTORS)
    turn: int = spec(default=0, ge=0)
    round: int = spec(default=1, ge=1, le=LAST_ROUND)
    ending: str = ""


@record
class Act:
    """With no action, the actor has none to take, and passes."""

    kind: Literal["act"] = "act"
    actor: int = spec(default=0, ge=0)
    action: str = ""


@record
class Override:
    """With no ending, the counters and the round decide."""

    kind: Literal["override"] = "override"
    counters: dict[str, int] = spec(default_factory=dict)
    turn: int = spec(default=0, ge=0)
    round: int = spec(default=1, ge=1, le=LAST_ROUND)
    ending: str = ""


Command = Act | Override


def key_of(name: str) -> str:
    """A counter's key in forms and saves. The prefix keeps a number from reading as an index."""
    return f"counter-{slug(name)}"


def as_written(challenge: Challenge) -> Setup:
    # A form's fields are named by slug.
    actors = tuple(
        replace(actor, skills={slug(name): figure for name, figure in actor.skills.items()})
        for actor in challenge.actors
    )
    return Setup(name=challenge.name, actors=actors or (Actor(name="Character 1"),))


def with_counters(challenge: Challenge, state: State, given: Mapping[str, int]) -> State:
    """With this challenge's counters and no others. Any that is not given is at its start."""
    starts = {key_of(counter.name): counter.start for counter in challenge.counters}
    return replace(state, counters={key: given.get(key, start) for key, start in starts.items()})


def state_problems(challenge: Challenge, state: State) -> Iterator[Problem]:
    for counter in challenge.counters:
        key, high = key_of(counter.name), challenge.highest(counter)
        if key not in state.counters or not counter.min <= state.counters[key] <= high:
            yield Problem(("counters", key), f"enter {counter.min} to {high}")
    yield from actor_problems(challenge, state.actors)
    if state.turn >= len(state.actors):
        yield Problem(("turn",), "nobody has this turn")
    endings = [ending.name for ending in challenge.endings]
    if state.ending and state.ending not in endings:
        yield Problem(("ending",), unknown("ending", state.ending, endings))
