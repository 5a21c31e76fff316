"""Checks that a GM declares in YAML: a d20 against a DC or an opponent, with outcome bands."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from campaign_widgets.dice.asking import D20, Check, Term, beats, face_chances, total
from campaign_widgets.model.engine import MOST_CHOICES
from campaign_widgets.model.rule_set import DeclaredEntry
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import Bonus, Id, Prose, record, spec
from campaign_widgets.reading.words import slug


@record
class Modifier:
    """Something that may add to the roll: a tick, a count, or one of several options."""

    name: str = spec("Its label in the calculator.", min_length=1, max_length=200)
    bonus: Bonus | None = spec("What it adds when it applies.", default=None, ge=-999, le=999)
    up_to: int = spec("How many times the bonus can apply.", default=1, ge=1, le=99)
    options: dict[str, Bonus] = spec(
        "Instead of a bonus: options by name, each with what it adds.",
        default_factory=dict,
        max_length=MOST_CHOICES,
    )
    table: Id = spec("Instead of a bonus: the table whose rows are the options.", default="")
    column: str = spec("The column of that table that holds the numbers.", default="Modifier")

    def problems(self) -> Iterator[Problem]:
        if [self.bonus is not None, bool(self.options), bool(self.table)].count(True) != 1:
            yield Problem((), "give a modifier exactly one of `bonus`, `options` and `table`")
        elif self.up_to > 1 and self.bonus is None:
            yield Problem(("up_to",), "this needs a `bonus` to repeat")


@record
class Outcome:
    """One band of results. It runs from its margin up to the next outcome's."""

    name: str = spec("What the result is called.", min_length=1, max_length=200)
    margin: Bonus | None = spec(
        "The lowest total, less the DC or the opponent's total, that gives it: 0 for a bare "
        "success, -4 for a miss by up to 4. Leave it out of the worst outcome.",
        default=None,
        ge=-999,
        le=999,
    )
    text: Prose = spec("What happens.", default="")


@record
class DeclaredCheck(DeclaredEntry):
    """A d20 roll with its own odds calculator. Give it `dc`, `dcs`, `dc_table` or `opposed_by`."""

    kind: Literal["check"] = "check"
    skill: str = spec("What is rolled, such as Piloting.", default="", title="Roll", max_length=200)
    dc: int | None = spec("A fixed DC.", default=None, title="DC", ge=-999, le=999)
    dcs: dict[str, int] = spec(
        "Situations by name, each with its DC.",
        default_factory=dict,
        title="DC",
        max_length=MOST_CHOICES,
    )
    dc_table: Id = spec("The table whose rows give the DC.", default="", title="DC from")
    dc_column: str = spec("The column of that table that holds the DCs.", default="DC")
    opposed_by: str = spec(
        "What the opponent rolls, such as Spot.", default="", title="Opposed by", max_length=200
    )
    ties: Literal["roller", "opponent", "modifier"] = spec(
        "Who wins a tied opposed roll. With `modifier` the higher modifier does, then a reroll.",
        default="roller",
    )
    attack: bool = spec("A natural 20 always succeeds and a natural 1 fails.", default=False)
    modifiers: tuple[Modifier, ...] = spec("What may add to the roll.", default=(), max_length=50)
    outcomes: tuple[Outcome, ...] = spec(
        "The bands of results. By default, Success and Failure.", default=(), max_length=20
    )

    def problems(self) -> Iterator[Problem]:
        targets = (self.dc is not None, self.dcs, self.dc_table, self.opposed_by)
        if sum(map(bool, targets)) != 1:
            fields = "`dc`, `dcs`, `dc_table` and `opposed_by`"
            yield Problem(("kind",), f"give a check exactly one of {fields}")
        if self.attack and self.opposed_by:
            yield Problem(("attack",), "this needs a DC, and the check is opposed")
        if self.ties != "roller" and not self.opposed_by:
            yield Problem(("ties",), "this needs `opposed_by`; meeting a DC always succeeds")
        names = [slug(modifier.name) for modifier in self.modifiers]
        for index in _repeats(names):
            yield Problem(("modifiers", index, "name"), "another modifier has this name")
        margins = [outcome.margin for outcome in self.outcomes]
        for index in _repeats(margins):
            same = "no margin" if margins[index] is None else "this margin"
            yield Problem(("outcomes", index), f"another outcome has {same}; give each its own")
        if margins and None not in margins:
            yield Problem(("outcomes",), "add the worst outcome, with no `margin`")

    @property
    def tie_rule(self) -> str:
        if self.ties == "modifier":
            return "The higher modifier wins a tie. If they are equal, both roll again."
        return f"The {self.ties} wins a tie."

    def bands(self) -> list[Outcome]:
        """The outcomes, from the worst to the best."""
        outcomes = self.outcomes or (Outcome(name="Failure"), Outcome(name="Success", margin=0))
        return sorted(outcomes, key=lambda band: (band.margin is not None, band.margin))

    def spans(self) -> list[str]:
        """For each band, its margins in words."""
        lows = [band.margin for band in self.bands()]
        highs = [None if low is None else low - 1 for low in (*lows[1:], None)]
        return [_span(low, high) for low, high in zip(lows, highs, strict=True)]


def _repeats(values: list[str] | list[int | None]) -> list[int]:
    return [index for index, value in enumerate(values) if value in values[:index]]


def _span(low: int | None, high: int | None) -> str:
    if low is None:
        if high is None:
            return "Any roll"
        if high < 0:
            return "Fail" if high == -1 else f"Fail by {-high} or more"
        return f"Anything short of succeeding by {high + 1}"
    if low >= 0:
        if high is None:
            return f"Succeed by {low} or more" if low else "Succeed"
        return f"Succeed by {low}" + (f" to {high}" if high > low else "")
    if high is None or high >= 0:
        return f"From failing by {-low}" + (" up" if high is None else f" to succeeding by {high}")
    return f"Fail by {-high}" + (f" to {-low}" if high > low else "")


def margin_chances(
    check: DeclaredCheck, terms: tuple[Term, ...], against: int, edge: int = 0
) -> dict[int, float]:
    """The chance of each margin. `against` is the DC, or the opponent's modifier."""
    lead = total(terms) - against
    chances: dict[int, float] = {}

    def add(margin: int, chance: float) -> None:
        chances[margin] = chances.get(margin, 0) + chance

    if not check.opposed_by:
        # One band for each margin that a d20 can give, a natural 1 or 20 included.
        margins = tuple(sorted({-1, 0, *(face + lead for face in D20)}))
        roll = Check("", terms, (Term("", against),), margins[1:], edge, check.attack)
        return dict(zip(margins, roll.chances(), strict=True))
    for face, chance in zip(D20, face_chances(edge), strict=True):
        for other in D20:
            won = beats(face, other, lead, "actor" if check.ties == "roller" else check.ties)
            if won is None:
                continue
            margin = face + lead - other
            if margin == 0 and not won:  # A lost tie is the narrowest failure.
                margin = -1
            add(margin, chance / 20)
    # A reroll starts afresh, so the rolls that settle it share its chance.
    settled = sum(chances.values())
    return {margin: chance / settled for margin, chance in chances.items()}


def outcome_chances(check: DeclaredCheck, margins: dict[int, float]) -> list[float]:
    """The chance of each of the check's bands."""
    lows = [band.margin for band in check.bands() if band.margin is not None]
    chances = [0.0] * (len(lows) + 1)
    for margin, chance in margins.items():
        chances[bisect_right(lows, margin)] += chance
    return chances


def success_chance(margins: dict[int, float]) -> float:
    return sum(chance for margin, chance in margins.items() if margin >= 0)
