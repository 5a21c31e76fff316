"""Exact odds, by running a rule once for every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from campaign_widgets.reading.errors import RuleError

from .asking import PLAYERS, Attempted, Check, Contest, Dice, Line, Question, Who
from .distribution import chances
from .expression import Expression

T = TypeVar("T", bound=Hashable)
Branches = Sequence[tuple[Any, float]]


class EveryWay(Dice):
    """Follows one path through a rule's rolls, and notes the paths that branch off it."""

    explains = False

    def __init__(self, path: tuple[int, ...], waiting: list[tuple[int, ...]]) -> None:
        self.path, self.waiting = path, waiting
        self.depth = 0
        self.chance = 1.0

    def _pick(self, branches: Branches) -> Any:
        if self.depth == len(self.path):
            self.waiting.extend((*self.path, other) for other in range(1, len(branches)))
            self.path = (*self.path, 0)
        result, chance = branches[self.path[self.depth]]
        self.depth += 1
        self.chance *= chance
        return result

    def check(self, check: Check) -> int:
        band: int = self._pick([pair for pair in enumerate(check.chances()) if pair[1]])
        return band

    def attempt(self, attempt: Attempted, who: Who = PLAYERS) -> int:
        outcome: int = self._pick([pair for pair in enumerate(attempt.chances()) if pair[1]])
        return outcome

    def contest(self, contest: Contest) -> tuple[bool, ...]:
        wins: tuple[bool, ...] = self._pick(_patterns(tuple(contest.by_face())))
        return wins

    def amount(
        self,
        label: str,
        amount: Expression,
        rule: str = "",
        who: Who = PLAYERS,
        secret: str = "",
        signed: bool = False,
    ) -> int:
        rolled: int = self._pick(
            tuple(chances(amount).items()) if signed else amount_chances(amount)
        )
        return rolled

    def ask(self, question: Question) -> str:
        if question.assumed is None:
            raise RuleError(f"These odds need an answer to: {question.label}", question.rule)
        return question.assumed

    def say(self, line: Line) -> None:
        """Odds keep no log."""


def outcomes(step: Callable[[Dice], T]) -> dict[T, float]:
    """Each result of `step`, with its chance. Keep steps small: paths multiply."""
    found: dict[T, float] = defaultdict(float)
    waiting: list[tuple[int, ...]] = [()]
    while waiting:
        dice = EveryWay(waiting.pop(), waiting)
        result = step(dice)
        found[result] += dice.chance
    return dict(found)


@lru_cache(maxsize=256)
def _patterns(by_face: tuple[tuple[float, ...], ...]) -> Branches:
    found: dict[tuple[bool, ...], float] = defaultdict(float)
    for face in range(20):
        # Once the actor's face is known, the opponents are independent.
        ways: list[tuple[tuple[bool, ...], float]] = [((), 1 / 20)]
        for wins in by_face:
            split = ((True, wins[face]), (False, 1 - wins[face]))
            ways = [((*way, won), chance * p) for way, chance in ways for won, p in split if p]
        for way, chance in ways:
            found[way] += chance
    return tuple(found.items())


@lru_cache(maxsize=64)
def amount_chances(amount: Expression) -> Branches:
    """Each total, never below 0, with its chance."""
    found: dict[int, float] = defaultdict(float)
    for total, chance in chances(amount).items():
        found[max(0, total)] += chance
    return tuple(found.items())
