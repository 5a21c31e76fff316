"""What a game tells the frame about its next step and its past ones."""

from typing import Any, NamedTuple

from campaign_widgets.reading.words import signed


class Routine(NamedTuple):
    """The step that the table takes most often, as the GM's choices on the form now have it.

    `command` is a command, or its plain data with the `kind`, as typed. Mistakes in it are shown
    on the form that is named `form`. With a `why`, it is unavailable for that reason.
    """

    label: str
    command: Any
    form: str = "do"
    why: str = ""


class Passage(NamedTuple):
    """An entry's part in a recap. Those that follow each other in a chapter share its heading."""

    chapter: str
    text: str


class Possibility(NamedTuple):
    """Something that a player can do. It has a `chance` only if that gives no secret away."""

    name: str
    roll: str = ""
    chance: float | None = None
    goal: str = "to succeed"
    note: str = ""


class Seat(NamedTuple):
    """A seat at the table: whom a player can be, how they stand, and what they can do now."""

    name: str
    about: tuple[str, ...]
    options: tuple[Possibility, ...] = ()


def roll_words(dice: str, bonus: int) -> str:
    """Such as "d20 +5 with advantage"."""
    first, word, edge = dice.partition(" with ")
    first = first.removeprefix("1") if first.startswith("1d") else first
    return first + (f" {signed(bonus)}" if bonus else "") + word + edge
