"""A check as a GM declares it in YAML, in any game. `attempts.py` rolls one and gives its odds."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from campaign_widgets.model.engine import MOST_CHOICES
from campaign_widgets.reading.errors import Path, Problem, RuleError
from campaign_widgets.reading.records import Id, record, spec
from campaign_widgets.reading.words import slug

from .check_parts import MOST_IN_POOL, Modifier, Outcome, dice_problems
from .distribution import bounds, chances
from .expression import Expression, Pool, pools
from .naturals import Count, natural_chances, shown_faces
from .notation import read_dice

_FIRST_DICE = re.compile(r"[0-9]*\s*(d[^-+−*/×÷()]*)", re.IGNORECASE)
_KEEP = re.compile(r"(k[hl]?)\s*([0-9]+)", re.IGNORECASE)
_PASS_OR_FAIL = (Outcome(name="Success", margin=0), Outcome(name="Failure"))


@record
class CheckFields:
    """What is rolled, against what, and what comes of it."""

    skill: str = spec("What is rolled, such as Piloting.", default="", title="Roll", max_length=200)
    roll: str = spec("The dice, such as 2d6 or 5d10>=8. By default, a d20.", default="")
    pool: str = spec(
        "What sets the number of dice, such as Action rating. The calculator asks for it.",
        default="",
        max_length=200,
    )
    empty_pool: str = spec("The dice to roll when the pool has none, such as 2d6kl1.", default="")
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
    step_up: tuple[int, ...] = spec(
        "The natural rolls that make the outcome one better.", default=(), max_length=100
    )
    step_down: tuple[int, ...] = spec(
        "The natural rolls that make the outcome one worse.", default=(), max_length=100
    )
    modifiers: tuple[Modifier, ...] = spec("What may add to the roll.", default=(), max_length=50)
    # A game may declare this again, with its own subclass of `Outcome`.
    outcomes: tuple[Outcome, ...] = spec(
        "The results. By default, Success and Failure.", default=(), max_length=20
    )

    @property
    def results(self) -> tuple[Outcome, ...]:
        """`outcomes`, or else Success and Failure. An attempt answers with a place in this."""
        return self.outcomes or _PASS_OR_FAIL

    @cached_property
    def ladder(self) -> tuple[int, ...]:
        """The places of the results from the worst to the best, without the purely natural."""
        rungs = [
            (outcome.lowest is not None, outcome.lowest, place)
            for place, outcome in enumerate(self.results)
            if outcome.measure or not outcome.natural
        ]
        return tuple(place for *_, place in sorted(rungs))

    @cached_property
    def measure(self) -> str:
        return next((outcome.measure for outcome in self.results if outcome.measure), "margin")

    @cached_property
    def counts(self) -> tuple[Count, ...]:
        return tuple(Count(o.natural, o.count) for o in self.results if o.count)

    @property
    def has_target(self) -> bool:
        return bool(self.dc is not None or self.dcs or self.dc_table or self.opposed_by)

    @property
    def can_succeed(self) -> bool:
        """Whether anything tells success from failure."""
        return self.has_target or any(outcome.success for outcome in self.outcomes)

    @property
    def takes_bonus(self) -> bool:
        """With a pool and no DC, the roller's skill is all in the pool's size."""
        return self.has_target or not self.pool

    @property
    def first_dice(self) -> Pool:
        """The dice whose result is the natural roll."""
        return next(pools(self.dice()))

    @property
    def tie_rule(self) -> str:
        if self.ties == "modifier":
            return "The higher modifier wins a tie. If they are equal, both roll again."
        return f"The {self.ties} wins a tie."

    def dice(self, size: int | None = None) -> Expression:
        """The roll, with `size` of its first dice if that is given."""
        text = self.roll or "d20"
        if size is None:
            return read_dice(text)
        if size < 1 and self.empty_pool:
            return read_dice(self.empty_pool)
        if not 1 <= size <= MOST_IN_POOL:
            raise RuleError(f"a pool has 1 to {MOST_IN_POOL} dice, and this has {size}")

        def resized(dice: re.Match[str]) -> str:
            return str(size) + _KEEP.sub(lambda k: f"{k[1]}{min(int(k[2]), size)}", dice[1])

        # The text still says `kh1` of a single die, which its expression has no need to.
        return read_dice(_FIRST_DICE.sub(resized, text, count=1))

    def problems(self) -> Iterator[Problem]:
        yield from self._field_problems()
        unsound = [*self._roll_problems(), *self._outcome_problems()]
        yield from unsound or self._unreachable()

    def _field_problems(self) -> Iterator[Problem]:
        targets = sum(map(bool, (self.dc is not None, self.dcs, self.dc_table, self.opposed_by)))
        needs_one = not self.outcomes or any(o.margin is not None for o in self.outcomes)
        if targets > 1 or (needs_one and not targets):
            fields = "`dc`, `dcs`, `dc_table` and `opposed_by`"
            other = "" if targets else ", or outcomes by `total`"
            yield Problem(("kind",), f"give a check exactly one of {fields}{other}")
        if self.attack and self.opposed_by:
            yield Problem(("attack",), "this needs a DC, and the check is opposed")
        elif self.attack and self.measure != "margin":
            yield Problem(("attack",), "this needs outcomes by `margin`; use `natural` on these")
        if self.ties != "roller" and not self.opposed_by:
            yield Problem(("ties",), "this needs `opposed_by`; meeting a DC always succeeds")
        if self.empty_pool and not self.pool:
            yield Problem(("empty_pool",), "this needs `pool`")
        for index in _repeats([slug(modifier.name) for modifier in self.modifiers]):
            yield Problem(("modifiers", index, "name"), "another modifier has this name")
        for index, modifier in enumerate(self.modifiers):
            if modifier.dice is not None and not self.pool:
                fix = "this needs `pool`; to add a die to the total, write `bonus: d4`"
                yield Problem(("modifiers", index, "dice"), fix)

    def _roll_problems(self) -> Iterator[Problem]:
        for name in ("roll", "empty_pool"):
            if text := getattr(self, name):
                if found := list(dice_problems((name,), text)):
                    yield from found
                elif len(chances(read_dice(text))) == 1:
                    yield Problem((name,), "this always gives the same; write dice, such as 2d6")

    def _outcome_problems(self) -> Iterator[Problem]:
        seen: list[int | None] = []
        for index, outcome in enumerate(self.outcomes):
            if outcome.measure not in ("", self.measure):
                fix = f"the outcomes before it go by `{self.measure}`; use one measure for all"
                yield Problem(("outcomes", index, outcome.measure), fix)
            elif outcome.measure or not outcome.natural:
                if outcome.lowest in seen:
                    same = f"{'this' if outcome.measure else 'no'} {self.measure}"
                    fix = f"another outcome has {same}; give each its own"
                    yield Problem(("outcomes", index), fix)
                seen.append(outcome.lowest)
        if self.outcomes and None not in seen:
            yield Problem(("outcomes",), f"add the worst outcome, with no `{self.measure}`")

    def _unreachable(self) -> Iterator[Problem]:
        first = self.first_dice
        if self.attack and bounds(first) != (1, 20):
            yield Problem(("attack",), "this needs a d20; use `natural` on an outcome")
        if self.measure == "successes" and not any(p.success for p in pools(self.dice())):
            fix = "outcomes by `successes` need a roll that counts them, such as 5d10>=8"
            yield Problem(("roll",), fix)
            return
        try:
            sizes = (1, first.dice, MOST_IN_POOL) if self.pool else (None,)
            rolls = [self.dice(size) for size in sizes]
            natural_chances(first, self.counts)
        except RuleError as error:
            yield Problem(("roll",), str(error))
            return
        yield from self._unreachable_naturals([next(pools(roll)) for roll in rolls])
        if not self.takes_bonus:
            yield from self._unreachable_totals(rolls)

    def _unreachable_naturals(self, sizes: list[Pool]) -> Iterator[Problem]:
        first = self.first_dice
        span = range(bounds(sizes[0])[0], bounds(sizes[-1])[1] + 1)
        possible = span if self.pool else chances(first)
        named: list[tuple[Path, tuple[int, ...]]] = [
            (("outcomes", index, "natural"), outcome.natural)
            for index, outcome in enumerate(self.outcomes)
            if not outcome.count
        ]
        taken: set[int] = set()
        for path, naturals in (
            *named,
            (("step_up",), self.step_up),
            (("step_down",), self.step_down),
        ):
            for natural in naturals:
                if natural not in possible:
                    yield Problem(path, f"{first} cannot roll a natural {natural}")
                elif natural in taken:
                    yield Problem(path, f"a natural {natural} has another effect already")
            taken.update(naturals)
        for index, outcome in enumerate(self.outcomes):
            if not outcome.count:
                continue
            path = ("outcomes", index, "count")
            if missing := set(outcome.natural) - shown_faces(first.die):
                yield Problem(path, f"a {first.die} cannot show {min(missing)}")
            elif outcome.count > sizes[-1].dice:
                yield Problem(path, f"{first} has too few dice for this")
            for earlier in self.outcomes[:index]:
                fewer = earlier.count and earlier.count <= outcome.count
                if fewer and set(outcome.natural) <= set(earlier.natural):
                    yield Problem(path, f'"{earlier.name}" takes all such rolls; put this first')

    def _unreachable_totals(self, rolls: list[Expression]) -> Iterator[Problem]:
        if self.step_up or self.step_down or any(m.dice is None for m in self.modifiers):
            return
        ends = [bounds(roll) for roll in (*rolls, self.dice(0 if self.empty_pool else 1))]
        least, most = min(ends)[0], max(high for _, high in ends)
        if any(o.lowest is not None and o.lowest <= least for o in self.outcomes):
            cause = f"no roll gives this: the least is {least}, which another outcome takes"
            yield Problem(("outcomes", self.ladder[0]), cause)
        for index, outcome in enumerate(self.outcomes):
            if outcome.lowest is not None and outcome.lowest > most and not outcome.natural:
                path = ("outcomes", index, self.measure)
                yield Problem(path, f"no roll gives this: the most is {most}")


def _repeats(values: Sequence[object]) -> list[int]:
    return [index for index, value in enumerate(values) if value in values[:index]]
