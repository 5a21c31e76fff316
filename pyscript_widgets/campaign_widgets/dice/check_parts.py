"""A declared check's modifiers and outcomes, each as a GM writes it in YAML."""

from collections.abc import Iterator

from campaign_widgets.model.engine import MOST_CHOICES
from campaign_widgets.reading.errors import Path, Problem, RuleError
from campaign_widgets.reading.records import Bonus, Id, Prose, record, spec

from .distribution import chances
from .notation import read_dice

LARGEST_BONUS = 999
MOST_IN_POOL = 50
MEASURES = ("margin", "total", "successes")


def dice_problems(path: Path, value: int | str) -> Iterator[Problem]:
    """For a number, or dice whose odds must be known."""
    if isinstance(value, int):
        if abs(value) > LARGEST_BONUS:
            yield Problem(path, f"must be from -{LARGEST_BONUS} to {LARGEST_BONUS}")
        return
    try:
        chances(read_dice(value))
    except RuleError as error:
        yield Problem(path, str(error))


@record
class Modifier:
    """Something that may add to the roll: a tick, a count, or one of several options."""

    name: str = spec("Its label in the calculator.", min_length=1, max_length=200)
    bonus: int | str | None = spec(
        "What it adds when it applies: a number, or dice such as d4 or -d4.", default=None
    )
    dice: Bonus | None = spec(
        "Instead of a bonus: how many dice it adds to the pool.", default=None, ge=-20, le=20
    )
    up_to: int = spec("How many times it can apply.", default=1, ge=1, le=99)
    options: dict[str, int | str] = spec(
        "Instead of a bonus: options by name, each with the number or dice that it adds.",
        default_factory=dict,
        max_length=MOST_CHOICES,
    )
    table: Id = spec("Instead of a bonus: the table whose rows are the options.", default="")
    column: str = spec("The column of that table that holds the numbers.", default="Modifier")

    @property
    def is_menu(self) -> bool:
        return bool(self.options or self.table)

    def problems(self) -> Iterator[Problem]:
        given = (self.bonus is not None, self.dice is not None, self.options, self.table)
        if sum(map(bool, given)) != 1:
            fields = "`bonus`, `dice`, `options` and `table`"
            yield Problem((), f"give a modifier exactly one of {fields}")
        elif self.up_to > 1 and self.is_menu:
            yield Problem(("up_to",), "this needs a `bonus` to repeat")
        if self.bonus is not None:
            yield from dice_problems(("bonus",), self.bonus)
        for name, value in self.options.items():
            if isinstance(value, str):
                yield from dice_problems(("options", name), value)


@record
class Outcome:
    """One result. It runs from its margin, total or successes up to the next outcome's."""

    name: str = spec("What the result is called.", min_length=1, max_length=200)
    margin: Bonus | None = spec(
        "The lowest total, less the DC or the opponent's total, that gives it: 0 for a bare "
        "success, -4 for a miss by up to 4. Leave it out of the worst outcome.",
        default=None,
        ge=-999,
        le=999,
    )
    total: int | None = spec("Instead of a margin: the lowest total that gives it.", default=None)
    successes: int | None = spec(
        "Instead of a margin: the fewest successes that give it.", default=None, ge=1
    )
    natural: tuple[int, ...] = spec(
        "The natural rolls that give it, whatever the total.", default=(), max_length=100
    )
    count: int | None = spec(
        "With `natural`: it takes this many dice, or more, each showing such a face.",
        default=None,
        ge=1,
        le=MOST_IN_POOL,
    )
    success: bool | None = spec(
        "Whether it counts as a success. By default, meeting the DC does.", default=None
    )
    text: Prose = spec("What happens.", default="")

    @property
    def measure(self) -> str:
        """Which of `MEASURES` it goes by, if any."""
        return next((name for name in MEASURES if getattr(self, name) is not None), "")

    @property
    def lowest(self) -> int | None:
        return getattr(self, self.measure) if self.measure else None

    def problems(self) -> Iterator[Problem]:
        if sum(getattr(self, name) is not None for name in MEASURES) > 1:
            yield Problem((), "give an outcome only one of `margin`, `total` and `successes`")
        if self.count and not self.natural:
            yield Problem(("count",), "this needs `natural`, the face to count")
