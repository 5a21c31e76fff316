"""What a rule can ask of the dice. Play and odds answer the same questions."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from .expression import Expression, Pool

D20 = range(1, 21)
D20_NAMES = {0: "d20", 1: "d20 with advantage", -1: "d20 with disadvantage"}


class Term(NamedTuple):
    """One labelled part of a sum. `rule` is the id of the entry or ruling behind it."""

    label: str
    value: int
    rule: str = ""


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


class Who(NamedTuple):
    """Whose roll it is. The GM may leave those that are not the players' to the page."""

    players: bool = True
    name: str = ""  # The character who rolls, if it is one character's roll.


PLAYERS = Who()
OTHERS = Who(players=False)


class Check(NamedTuple):
    """A d20 against a DC.

    The result is a band: how many of the ascending `margins` the total minus the DC reaches.
    The default gives 0 for a failure and 1 for a pass. `(-4, 0)` gives 0 for a miss by 5 or
    more, 1 for a near miss and 2 for a pass.
    """

    label: str
    terms: tuple[Term, ...]
    dc: tuple[Term, ...]
    margins: tuple[int, ...] = (0,)
    edge: int = 0  # 1 for advantage, -1 for disadvantage.
    attack: bool = False  # A natural 20 hits and a natural 1 misses.
    armor: bool = False  # The DC is an Armor Class, as an attack's always is.
    rule: str = ""
    secret: str = ""
    own_roll: bool = False  # The players roll it, so only its DC is secret.
    who: Who = PLAYERS

    @property
    def needed(self) -> int:
        """The lowest face that passes: 1 if all do, 21 if none does."""
        face = total(self.dc) - total(self.terms)
        return max(2, min(20, face)) if self.attack else max(1, min(21, face))

    @property
    def chance(self) -> float:
        """The chance to meet the DC."""
        return sum(face_chances(self.edge)[self.needed - 1 :])

    def band(self, face: int) -> int:
        return _band(face, total(self.terms) - total(self.dc), self.margins, self.attack)

    def chances(self) -> tuple[float, ...]:
        """The chance of each band."""
        lead = total(self.terms) - total(self.dc)
        return _band_chances(lead, self.margins, self.edge, self.attack)


def d20_chance(dc: int, bonus: int) -> float:
    return Check("", (Term("", bonus),), (Term("", dc),)).chance


def _band(face: int, lead: int, margins: tuple[int, ...], attack: bool) -> int:
    margin = face + lead
    if attack and face in (1, 20):
        margin = max(margin, 0) if face == 20 else min(margin, -1)
    return bisect_right(margins, margin)


@lru_cache(maxsize=3)
def face_chances(edge: int) -> tuple[float, ...]:
    if edge == 0:
        return (1 / 20,) * 20
    # Of the 400 pairs of d20s, 2n − 1 have n as the higher face.
    higher = tuple((2 * face - 1) / 400 for face in D20)
    return higher if edge > 0 else higher[::-1]


@lru_cache(maxsize=4096)
def _band_chances(
    lead: int, margins: tuple[int, ...], edge: int, attack: bool
) -> tuple[float, ...]:
    chances = [0.0] * (len(margins) + 1)
    for face, chance in zip(D20, face_chances(edge), strict=True):
        chances[_band(face, lead, margins, attack)] += chance
    return tuple(chances)


class Roller(NamedTuple):
    """One side of a contest."""

    label: str
    terms: tuple[Term, ...]
    who: Who = PLAYERS


Ties = Literal["modifier", "actor", "opponent"]


class Contest(NamedTuple):
    """One d20 against each opponent's. With `modifier` ties, the higher wins, then they reroll."""

    actor: Roller
    opponents: tuple[Roller, ...]
    ties: Ties = "modifier"
    rule: str = ""

    def leads(self) -> tuple[int, ...]:
        """The actor's modifier less each opponent's."""
        own = total(self.actor.terms)
        return tuple(own - total(opponent.terms) for opponent in self.opponents)

    def by_face(self) -> list[tuple[float, ...]]:
        """For each opponent, the chance of beating it with each face of the actor's die."""
        return [_wins_by_face(lead, self.ties) for lead in self.leads()]


def beats(face: int, other_face: int, lead: int, ties: Ties) -> bool | None:
    """Whether the actor wins, or None if the pair must roll again."""
    if margin := face + lead - other_face:
        return margin > 0
    if ties == "modifier":
        return lead > 0 if lead else None
    return ties == "actor"


@lru_cache(maxsize=1024)
def _wins_by_face(lead: int, ties: Ties) -> tuple[float, ...]:
    # Only equal modifiers reroll, so a reroll is an even chance.
    worth = {True: 1, False: 0, None: 0.5}
    return tuple(sum(worth[beats(face, other, lead, ties)] for other in D20) / 20 for face in D20)


class Question(NamedTuple):
    """Something only the GM can say: a number from a book, a choice, a go-ahead."""

    label: str
    kind: Literal["number", "dice", "choice"] = "number"
    hint: str = ""  # Such as the book and page.
    choices: tuple[str, ...] = ()
    low: int = -999
    high: int = 999
    assumed: str | None = None  # Prefills the field, and is the answer when computing odds.
    rule: str = ""


Tone = Literal["", "good", "bad"]

SUMS = "sums"
"""The secret that leaves players each total, without its terms."""


class Line(NamedTuple):
    """A line of the log. `secret` names what the GM must be hiding for players not to see it."""

    text: str
    rule: str = ""
    terms: tuple[Term, ...] = ()
    dc: tuple[Term, ...] = ()
    tone: Tone = ""
    secret: str = ""
    roll: bool = False  # A d20, as against what came of it.
    news: bool = False  # More than a routine result, so a summary puts it first.
    veiled: str = ""  # What the players read in its place while it is secret.
    story: str = ""  # How a recap tells it, if in other words.


class Shown(NamedTuple):
    """What some like dice came to. Typed dice have no story, but may have the GM's modifier."""

    value: int
    story: str = ""
    modifier: int = 0


class Thrower(Protocol):
    """What a declared check needs of dice in play."""

    def pool(self, label: str, pool: Pool, bonus: int = 0, opposing: bool = False) -> Shown: ...
    def say(self, line: Line) -> None: ...
    def wait(self) -> None: ...


class Attempted(Protocol):
    """An `attempts.Attempt`, which only the games that use one import."""

    def chances(self) -> tuple[float, ...]: ...
    def play(self, dice: Thrower) -> tuple[int, bool]: ...


class Dice(ABC):
    """A rule's only source of chance, and its only way to speak."""

    explains = True
    """False when computing odds, so that a rule can skip building its explanation."""

    contest_total: int | None = None
    """The actor's total in the last contest. Odds have none."""

    def wait(self) -> None:  # noqa: B027
        """The next rolls depend on those so far, so the table is not asked for them together."""

    @abstractmethod
    def check(self, check: Check) -> int:
        """The band that was rolled."""

    @abstractmethod
    def attempt(self, attempt: Attempted, who: Who = PLAYERS) -> int:
        """The outcome of a declared check, as its place in the check's `results`."""

    @abstractmethod
    def contest(self, contest: Contest) -> tuple[bool, ...]:
        """Whether the actor beat each opponent."""

    @abstractmethod
    def amount(
        self,
        label: str,
        amount: Expression,
        rule: str = "",
        who: Who = PLAYERS,
        secret: str = "",
        signed: bool = False,
    ) -> int:
        """The total that was rolled. Unless it is `signed`, it is never below 0."""

    @abstractmethod
    def ask(self, question: Question) -> str:
        """The GM's answer, checked against the question."""

    @abstractmethod
    def say(self, line: Line) -> None:
        """Add a line to the log. Rolls log themselves."""
