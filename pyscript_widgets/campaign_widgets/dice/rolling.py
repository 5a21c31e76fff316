"""Dice for play: rolled by the page, or typed in from real ones. Every roll explains itself."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Literal, NamedTuple

from campaign_widgets.reading.errors import CompanionError

from .asking import (
    D20_NAMES,
    OTHERS,
    PLAYERS,
    Attempted,
    Check,
    Contest,
    Dice,
    Line,
    Question,
    Roller,
    Shown,
    Term,
    Who,
    beats,
    total,
)
from .distribution import bounds
from .expression import Die, Expression, Pool, pools, without_bonus
from .throwing import throw


class Roll(NamedTuple):
    """Dice that were thrown: each d20's face, or an amount's sum before its plus."""

    faces: tuple[int, ...]
    modifier: int = 0
    by_page: int = 0  # How many of the faces, counted from the last, the page rolled.
    called: int | None = None  # The total that was typed. Its one face is the one that counts.


class Wanted(NamedTuple):
    """A roll to ask the table for: `boxes` numbers, each from `low` to `high`."""

    key: str
    dice: str
    boxes: int
    low: int
    high: int
    bonus: int = 0
    dc: int | None = None
    who: Who = PLAYERS
    edge: int = 0  # With two d20s: 1 if the higher counts, -1 if the lower.
    secret: str = ""  # What it is logged under.


class Unanswered(CompanionError):
    """The step cannot go on until the GM answers. Run it again with the answer."""

    def __init__(self, key: str, question: Question) -> None:
        super().__init__(question.label)
        self.key, self.question = key, question


class RandomDice(Dice):
    """Rolls whatever is not in `rolls`. Rolls and answers are keyed by their labels."""

    def __init__(
        self,
        random: Random,
        rolls: Mapping[str, Roll] | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> None:
        self.random = random
        self.known = rolls or {}
        self.answers = answers or {}
        self.rolls: dict[str, Roll] = {}
        self.lines: list[Line] = []
        self.sure_lines: int | None = None  # Where the log stops being certain, if it does.
        self._seen: Counter[str] = Counter()
        self._attempting = PLAYERS

    def _key(self, label: str) -> str:
        self._seen[label] += 1
        return label if self._seen[label] == 1 else f"{label} ({self._seen[label]})"

    def _roll(self, wanted: Wanted, amount: Expression, likely: int) -> Roll:
        """The known roll, with whichever of its faces are missing rolled now."""
        roll = self.known.get(wanted.key, Roll(()))
        if roll.called is None and (missing := wanted.boxes - len(roll.faces)) > 0:
            faces = tuple(throw(amount, self.random).total for _ in range(missing))
            roll = Roll(roll.faces + faces, roll.modifier, roll.by_page + missing)
        self.rolls[wanted.key] = roll
        return roll

    def _d20(
        self, roller: Roller, edge: int = 0, dc: int | None = None, likely: int = 20
    ) -> tuple[int, tuple[Term, ...], tuple[Term, ...]]:
        """The face that counts, the modifiers with any ad-hoc one, and the whole sum."""
        key, name, bonus = self._key(roller.label), D20_NAMES[edge], total(roller.terms)
        wanted = Wanted(key, name, 1 + abs(edge), 1, 20, bonus, dc, roller.who, edge)
        roll = self._roll(wanted, Pool(1, Die("20")), likely)
        face = max(roll.faces) if edge > 0 else min(roll.faces)
        terms = (*roller.terms, *_ad_hoc(roll))
        return face, terms, (Term(_described(name, roll), face), *terms)

    def check(self, check: Check) -> int:
        dc = total(check.dc)
        face, terms, shown = self._d20(Roller(check.label, check.terms, check.who), check.edge, dc)
        check = check._replace(terms=terms)
        passed = face >= check.needed
        armor = check.attack or check.armor
        good, bad = ("a hit", "a miss") if armor else ("passes", "fails")
        verdict = good if passed else bad
        if check.attack and face in (1, 20):
            verdict += f" on a natural {face}"
        rolled = f"{check.label}: {total(shown)}"
        self.say(
            Line(
                f"{rolled} against {'AC' if armor else 'DC'} {dc}, {verdict}.",
                check.rule,
                shown,
                check.dc,
                "good" if passed else "bad",
                check.secret,
                roll=True,
                veiled=f"{rolled}, {verdict}." if check.own_roll else "",
            )
        )
        return check.band(face)

    def attempt(self, attempt: Attempted, who: Who = PLAYERS) -> int:
        self._attempting = who
        return attempt.play(self)[0]

    def pool(self, label: str, pool: Pool, bonus: int = 0, opposing: bool = False) -> Shown:
        who = self._attempting
        if opposing:
            who = OTHERS if who.players else PLAYERS
        wanted = Wanted(self._key(label), str(pool), 1, *bounds(pool), bonus, who=who)
        return self._shown(wanted, pool)

    def _shown(self, wanted: Wanted, pool: Pool) -> Shown:
        """The table types what the dice came to. The page keeps each face, to tell it again."""
        roll = self.rolls[wanted.key] = self.known.get(wanted.key, Roll(()))
        if roll.faces and not roll.by_page:
            return Shown(roll.faces[0], "", roll.modifier)
        thrown = throw(pool, self.random, roll.faces)
        self.rolls[wanted.key] = Roll(thrown.faces, roll.modifier, len(thrown.faces))
        each = thrown.explained.removeprefix(f"{pool} (").removesuffix(")")
        return Shown(thrown.total, "" if each == str(thrown.total) else each, roll.modifier)

    def contest(self, contest: Contest) -> tuple[bool, ...]:
        face, terms, shown = self._d20(contest.actor)
        self.contest_total = total(shown)
        self.say(Line(f"{contest.actor.label}: {total(shown)}.", contest.rule, shown, roll=True))
        actor = contest.actor._replace(terms=terms)
        return tuple(self._meet(contest, actor, face, other) for other in contest.opponents)

    def _meet(self, contest: Contest, actor: Roller, face: int, opponent: Roller) -> bool:
        while True:
            other_face, terms, shown = self._d20(opponent, likely=1)
            own = face + total(actor.terms)
            won = beats(face, other_face, total(actor.terms) - total(terms), contest.ties)
            verdict = {True: "loses", False: "wins", None: "ties, so both roll again"}[won]
            if won is not None and own == total(shown):
                verdict += " the tie" + (" on modifiers" if contest.ties == "modifier" else "")
            text = f"{opponent.label}: {total(shown)} against {own}, {verdict}."
            line = Line(text, contest.rule, shown, roll=True)
            if won is not None:
                self.say(line._replace(tone="good" if won else "bad"))
                return won
            self.say(line)
            opponent = opponent._replace(terms=terms)
            face, terms, shown = self._d20(actor)
            actor = actor._replace(terms=terms)
            self.say(Line(f"{actor.label}, again: {total(shown)}.", contest.rule, shown, roll=True))

    def amount(
        self,
        label: str,
        amount: Expression,
        rule: str = "",
        who: Who = PLAYERS,
        secret: str = "",
        signed: bool = False,
    ) -> int:
        if not any(pools(amount)):
            fixed = bounds(amount)[0] if signed else max(0, bounds(amount)[0])
            self.say(Line(f"{label}: {fixed}.", rule, secret=secret))
            return fixed
        dice, bonus = without_bonus(amount)
        name, (low, high) = str(dice), bounds(dice)
        wanted = Wanted(self._key(label), name, 1, low, high, bonus, who=who, secret=secret)
        roll = self._roll(wanted, dice, low)
        plus = (Term("bonus", bonus),) if bonus else ()
        terms = (Term(_described(name, roll), roll.faces[0]), *plus, *_ad_hoc(roll))
        rolled = total(terms) if signed else max(0, total(terms))
        self.say(Line(f"{label}: {rolled}.", rule, terms, secret=secret))
        return rolled

    def ask(self, question: Question) -> str:
        key = self._key(question.label)
        if key not in self.answers:
            raise Unanswered(key, question)
        return self.answers[key]

    def say(self, line: Line) -> None:
        self.lines.append(line)


class TypedDice(RandomDice):
    """Lists in `wanted` the rolls that it was not given.

    It carries on as if they went the roller's way, so that the GM is asked for a whole phase's
    dice at once. If anything is wanted, the step's result is a guess and must be thrown away.
    Rolls that are not the players' may be `rolled` by the page, or only `guessed` to look ahead.
    """

    def __init__(
        self,
        random: Random,
        rolls: Mapping[str, Roll] | None = None,
        answers: Mapping[str, str] | None = None,
        others: Literal["asked", "rolled", "guessed"] = "asked",
    ) -> None:
        super().__init__(random, rolls, answers)
        self.others = others
        self.wanted: list[Wanted] = []

    def wait(self) -> None:
        if self.wanted:
            raise CompanionError("The dice so far must be entered first.")

    def check(self, check: Check) -> int:
        """A guess passes whatever the DC, or the rolls asked for after it would betray the DC."""
        listed = len(self.wanted)
        band = super().check(check)
        return len(check.margins) if len(self.wanted) > listed else band

    def _guesses(self, wanted: Wanted) -> bool:
        """Whether to guess at this roll. It is listed too, if it is the table's to make."""
        if wanted.key in self.known:
            return False
        if not wanted.who.players and self.others != "asked":
            # After a guess it may not be the roll that is really needed, so it waits.
            return self.others == "guessed" or bool(self.wanted)
        if not self.wanted:
            self.sure_lines = len(self.lines)
        self.wanted.append(wanted)
        return True

    def _shown(self, wanted: Wanted, pool: Pool) -> Shown:
        return Shown(wanted.high) if self._guesses(wanted) else super()._shown(wanted, pool)

    def _roll(self, wanted: Wanted, amount: Expression, likely: int) -> Roll:
        if self._guesses(wanted):
            return Roll((likely,) * wanted.boxes)
        return super()._roll(wanted, amount, likely)


def _described(dice: str, roll: Roll) -> str:
    """Such as "d20 with advantage (3, 17; the page rolled the 17)"."""
    notes = [", ".join(map(str, roll.faces))] if len(roll.faces) > 1 else []
    if roll.by_page == len(roll.faces):
        notes.append("page’s roll")
    elif roll.by_page:
        notes.append(f"the page rolled the {roll.faces[-1]}")
    return f"{dice} ({'; '.join(notes)})" if notes else dice


def _ad_hoc(roll: Roll) -> tuple[Term, ...]:
    return (Term("GM’s modifier", roll.modifier),) if roll.modifier else ()
