"""The parts of a challenge, as a GM declares them: counters, actions, actors and endings."""

from collections.abc import Iterator
from typing import Literal

from campaign_widgets.dice.check_parts import Outcome
from campaign_widgets.dice.checks import CheckFields
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import Bonus, Id, Prose, record, spec
from campaign_widgets.reading.words import slug

from .moves import LARGEST

MOST_ACTORS = 12
MOST_COUNTERS = 12
NEVER = "Never ends"


@record
class Counter:
    """A number that actions move. It stops at `min` and at `max`."""

    name: str = spec("What it is called.", min_length=1, max_length=60)
    start: int = spec("Its value at the start.", default=0, ge=-LARGEST, le=LARGEST)
    min: int = spec("Its lowest value.", default=0, ge=-LARGEST, le=LARGEST)
    max: int | None = spec(
        "Its highest value. By default, the one that ends the challenge.",
        default=None,
        ge=-LARGEST,
        le=LARGEST,
    )
    hidden: bool = spec("Keep it out of the player view.", default=False)


@record
class Effects:
    """What an action does, or one of its outcomes."""

    add: dict[str, int | str] = spec(
        "Counters by name, each with the number or dice to add, such as 1, -2 or -1d4.",
        default_factory=dict,
        max_length=MOST_COUNTERS,
    )
    set: dict[str, int] = spec(
        "Counters by name, each with its new value.", default_factory=dict, max_length=MOST_COUNTERS
    )
    table: Id = spec("A table to roll on. A column named after a counter moves it.", default="")
    ending: str = spec("The ending that it brings at once.", default="", max_length=200)


@record
class ActionOutcome(Outcome, Effects):
    """One result of an action's check, and what it does."""


@record
class Action(CheckFields, Effects):
    """Something to do on a turn. With no `outcomes`, it takes no check."""

    name: str = spec("The label of its button.", min_length=1, max_length=60)
    opponent_bonus: Bonus = spec(
        "With `opposed_by`: what the opponent adds.", default=0, ge=-999, le=999
    )
    spend: dict[str, int] = spec(
        "Counters by name, each with what it costs. It is offered only while they can pay.",
        default_factory=dict,
        max_length=MOST_COUNTERS,
    )
    needs: dict[str, int] = spec(
        "Counters by name, each with the least value at which it is offered.",
        default_factory=dict,
        max_length=MOST_COUNTERS,
    )
    hidden: bool = spec("Keep its rolls out of the player view.", default=False)
    outcomes: tuple[ActionOutcome, ...] = spec(
        "The results of its check.", default=(), max_length=20
    )

    @property
    def ability(self) -> str:
        """The actor's skill that it uses: a bonus, or the number of dice in a pool."""
        return self.pool or self.skill

    def problems(self) -> Iterator[Problem]:
        for name in ("dcs", "dc_table"):
            if getattr(self, name):
                yield Problem((name,), "an action has one `dc`; write an action for each")
        if self.modifiers:
            fix = "an action has no modifiers to tick; use a skill, or a `roll` such as d20+d4"
            yield Problem(("modifiers",), fix)
        if self.opponent_bonus and not self.opposed_by:
            yield Problem(("opponent_bonus",), "this needs `opposed_by`")
        if self.ability and not any(map(str.isalpha, self.ability)):
            yield Problem(("pool" if self.pool else "skill",), "this needs a name, such as Stealth")
        for name, cost in self.spend.items():
            if cost < 1:
                yield Problem(("spend", name), "must be 1 or more")
        if self.outcomes:
            for problem in CheckFields.problems(self):
                yield problem._replace(path=()) if problem.path == ("kind",) else problem
        elif self.has_target or self.roll or self.ability:
            yield Problem((), "add `outcomes`, to say what its check does")


@record
class Actor:
    """Someone who acts in a challenge."""

    character: str = spec(
        "A character, who gives the figures that are not typed here.", default="", max_length=60
    )
    name: str = spec("What they are called.", min_length=1, max_length=60)
    skills: dict[str, Bonus] = spec(
        "Skills by name, each with its bonus or its number of dice.",
        default_factory=dict,
        max_length=100,
    )
    actions: tuple[str, ...] = spec(
        "The actions that they may take. By default, all that no opponent lists.",
        default=(),
        max_length=20,
    )
    opponent: bool = spec("The odds give them the first action that they can take.", default=False)


@record
class Ending:
    """One way for a challenge to end. All its conditions must hold, and the first listed wins."""

    name: str = spec("What it is called.", min_length=1, max_length=60)
    result: Literal["win", "loss", "neither"] = spec(
        "What it is for the players. The best action is the likeliest to win.", default="neither"
    )
    counter: str = spec("The counter that decides it.", default="", max_length=60)
    at_least: int | None = spec("It ends when that counter is this or more.", default=None)
    at_most: int | None = spec("It ends when that counter is this or less.", default=None)
    after_rounds: int | None = spec(
        "It ends once this many rounds are over.", default=None, ge=1, le=LARGEST
    )
    text: Prose = spec("What happens.", default="")

    def problems(self) -> Iterator[Problem]:
        if bool(self.counter) != (self.at_least is not None or self.at_most is not None):
            yield Problem((), "give an ending a `counter` together with `at_least` or `at_most`")
        if slug(self.name) == slug(NEVER):
            yield Problem(("name",), "the odds use this name; choose another")
