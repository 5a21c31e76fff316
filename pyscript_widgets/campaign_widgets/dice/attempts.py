"""A declared check with its inputs filled in: its exact odds, and a roll of it.

attempt = Attempt(check=check, label="Ana climbs", terms=(Term("Athletics", 3),))
outcome = check.results[dice.attempt(attempt)]
"""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.records import record
from campaign_widgets.reading.words import plural

from .asking import Line, Term, Thrower, Tone, total
from .checks import CheckFields
from .distribution import bounds, chances
from .expression import Expression, Operation, Pool, pools, spelled
from .naturals import Count, Natural, natural_chances, natural_of, settled

MOST_WAYS = 300_000
MOST_DICE_TERMS = 30


class DiceTerm(NamedTuple):
    """A modifier that is dice, such as Bless."""

    label: str
    dice: Expression
    rule: str = ""


class Verdict(NamedTuple):
    outcome: int  # Its place in the check's `results`.
    passed: bool


class _Side(NamedTuple):
    """One side's dice, once rolled."""

    natural: Natural
    terms: tuple[Term, ...]
    modifier: int  # Without any dice.


class _FirstDice(NamedTuple):
    """One throw of the dice that give the natural roll."""

    natural: Natural
    story: str
    modifier: int  # Any that the GM typed.


@record
class Attempt:
    check: CheckFields
    label: str = "Roll"
    terms: tuple[Term, ...] = ()
    dice_terms: tuple[DiceTerm, ...] = ()
    against: tuple[Term, ...] = ()  # The DC, if not the check's own, or the opponent's modifiers.
    edge: int = 0  # 1 for advantage, -1 for disadvantage.
    pool: int | None = None  # How many dice, if not as many as the roll says.
    opponent_pool: int | None = None
    rule: str = ""
    secret: str = ""

    @cached_property
    def dice(self) -> Expression:
        """`RuleError` if the pool cannot be rolled."""
        return self.check.dice(self.pool)

    @cached_property
    def target(self) -> tuple[Term, ...]:
        if self.against or self.check.dc is None:
            return self.against
        return (Term("DC", self.check.dc, self.rule),)

    @property
    def _counts(self) -> tuple[Count, ...]:
        """What is rolled for an empty pool shows no faces that count."""
        return () if self.pool is not None and self.pool < 1 else self.check.counts

    def chances(self) -> tuple[float, ...]:
        """The chance of each of the check's `results`. `RuleError` if the dice are too many."""
        found = [0.0] * len(self.check.results)
        for verdict, chance in self.verdicts.items():
            found[verdict.outcome] += chance
        return tuple(found)

    @property
    def success(self) -> float:
        return sum(chance for verdict, chance in self.verdicts.items() if verdict.passed)

    @cached_property
    def verdicts(self) -> dict[Verdict, float]:
        check, bonus, against = self.check, total(self.terms), total(self.target)
        if len(self.dice_terms) > MOST_DICE_TERMS:
            raise RuleError(f"a roll may have {MOST_DICE_TERMS} modifiers that are dice")
        added: Expression = bonus
        for term in self.dice_terms:
            added = Operation("+", added, term.dice)
        theirs = _chances(check.dice(self.opponent_pool)) if check.opposed_by else {0: 1.0}
        naturals, dice = self._naturals(), self.dice
        rest = _chances(settled(dice, max(naturals).value))
        if len(naturals) * len(rest) * len(_chances(added)) * len(theirs) > MOST_WAYS:
            raise RuleError("these dice are too many for exact odds; use fewer")
        found: dict[Verdict, float] = defaultdict(float)
        for natural, chance in naturals.items():
            parts = (_chances(settled(dice, natural.value)), _chances(added), theirs)
            for (own, p), (more, q), (other, r) in product(*(part.items() for part in parts)):
                margin = self._margin(own + more - other - against, bonus - against)
                if margin is not None:
                    found[self.verdict(natural, own + more, margin)] += chance * p * q * r
        # A reroll starts afresh, so the rolls that settle a tie share its chance.
        every = sum(found.values())
        return {verdict: chance / every for verdict, chance in found.items()}

    def _naturals(self) -> dict[Natural, float]:
        once = natural_chances(next(pools(self.dice)), self._counts)
        if not self.edge:
            return once
        found, below = {}, 0.0
        for natural in sorted(once, key=self._worth, reverse=self.edge < 0):
            found[natural] = once[natural] * (2 * below + once[natural])
            below += once[natural]
        return found

    def _worth(self, natural: Natural) -> tuple[object, ...]:
        """Advantage keeps the higher total. Of equals, it keeps the faces of a better outcome."""
        low, high = _bounds(settled(self.dice, natural.value))
        counted = (outcome for outcome in self.check.results if outcome.count)
        faces = [
            -met if outcome.success is False else met
            for outcome, met in zip(counted, natural.met, strict=False)
        ]
        return low + high, natural.value, faces

    def _margin(self, margin: int, lead: int) -> int | None:
        """A lost tie is the narrowest failure. None if both sides must roll again."""
        if margin or not self.check.opposed_by or self.check.ties == "roller":
            return margin
        if self.check.ties == "modifier" and lead >= 0:
            return 0 if lead else None
        return -1

    def verdict(self, natural: Natural, rolled: int, margin: int) -> Verdict:
        check, results, ladder = self.check, self.check.results, self.check.ladder
        if check.attack and natural.value in (1, 20):
            margin = max(margin, 0) if natural.value == 20 else min(margin, -1)
        rung = bisect_right(self._lows, margin if check.measure == "margin" else rolled)
        step = (natural.value in check.step_up) - (natural.value in check.step_down)
        place = ladder[max(0, min(len(ladder) - 1, rung + step))]
        met = iter(natural.met)
        for index, outcome in enumerate(results):
            if next(met, False) if outcome.count else natural.value in outcome.natural:
                place = index
                break
        outcome, passed = results[place], check.has_target and margin >= 0
        if outcome.success is not None:
            passed = outcome.success
        elif place != ladder[rung] and place in ladder and check.measure == "margin":
            passed = outcome.margin is not None and outcome.margin >= 0
        return Verdict(place, passed)

    @cached_property
    def _lows(self) -> list[int]:
        return sorted(o.lowest for o in self.check.results if o.lowest is not None)

    def play(self, dice: Thrower) -> Verdict:
        """Roll it, and say what happened."""
        check = self.check
        while True:
            own = self._rolled(dice)
            rolled, against, lead = total(own.terms), self.target, 0
            if check.opposed_by:
                label = f"{self.label}, opponent’s {check.opposed_by}"
                theirs = Attempt(
                    check=CheckFields(roll=check.roll, empty_pool=check.empty_pool),
                    label=label,
                    terms=self.against,
                    pool=self.opponent_pool,
                )._rolled(dice, opposing=True)
                against, lead = theirs.terms, own.modifier - theirs.modifier
            margin = self._margin(rolled - total(against), lead)
            line = Line("", self.rule, own.terms, against, secret=self.secret, roll=True)
            said = self._said(rolled, total(against))
            if margin is not None:
                verdict = self.verdict(own.natural, rolled, margin)
                name = check.results[verdict.outcome].name
                why = self._why(own.natural, verdict)
                if check.opposed_by and rolled == total(against):
                    why += ", on a tie"
                tone: Tone = "good" if verdict.passed else "bad" if check.can_succeed else ""
                dice.say(line._replace(text=f"{said}{why}. {name.rstrip('.')}.", tone=tone))
                return verdict
            dice.say(line._replace(text=f"{said}, so both roll again."))
            dice.wait()

    def _said(self, rolled: int, against: int) -> str:
        counts = self.check.measure == "successes"
        said = f"{self.label}: {plural(rolled, 'success', 'successes') if counts else rolled}"
        if self.check.opposed_by:
            return f"{said} against {against}"
        return f"{said} against DC {against}" if self.target else said

    def _why(self, natural: Natural, verdict: Verdict) -> str:
        check, outcome, value = self.check, self.check.results[verdict.outcome], natural.value
        counted = [place for place, result in enumerate(check.results) if result.count]
        if dict(zip(counted, natural.met, strict=False)).get(verdict.outcome):
            return f", with {outcome.count} or more dice showing {either(outcome.natural)}"
        if value in check.step_up + check.step_down:
            return f", and a natural {value} steps it {'up' if value in check.step_up else 'down'}"
        named = value in outcome.natural and not outcome.count
        return f", a natural {value}" if named or (check.attack and value in (1, 20)) else ""

    def _rolled(self, dice: Thrower, opposing: bool = False) -> _Side:
        first = next(pools(self.dice))
        labels = [self.label, f"{self.label}, second roll"] if self.edge else [self.label]
        # A total can stand for the dice only if they are the one roll in it.
        alone = first == self.dice and not (self.dice_terms or self.edge)
        bonus = total(self.terms) if alone else 0
        tries = [self._first_dice(dice, label, first, bonus, opposing) for label in labels]
        keep = min if self.edge < 0 else max
        natural = keep((tried.natural for tried in tries), key=self._worth)
        extra = sum(tried.modifier for tried in tries)
        # Without "on", the result would run into the number of dice.
        name = written(first) if first.dice == 1 else f"on {first}"
        if self.edge:
            both = " and ".join(
                f"{tried.value} [{story}]" if first.dice > 1 and story else str(tried.value)
                for tried, story, _ in tries
            )
            name += f" with {'advantage' if self.edge > 0 else 'disadvantage'} ({both})"
        elif tries[0].story:
            name += f" ({tries[0].story})"
        terms = [Term(name, natural.value)]
        rest = DiceTerm(f"Rest of {written(self.dice)}", settled(self.dice, natural.value))
        for term in self.dice_terms if first == self.dice else (rest, *self.dice_terms):
            expression, stories = term.dice, []
            for pool in pools(term.dice):
                shown = dice.pool(f"{self.label}, {term.label}", pool, 0, opposing)
                expression, extra = settled(expression, shown.value), extra + shown.modifier
                stories.append(f"{written(pool)}: {shown.story}" if shown.story else written(pool))
            value = bounds(expression)[0] - (natural.value if term is rest else 0)
            label = f"{term.label} ({'; '.join(stories)})" if stories else term.label
            terms.append(Term(label, value, term.rule))
        flat = (*self.terms, *([Term("GM’s modifier", extra)] if extra else []))
        return _Side(natural, (*terms, *flat), total(flat))

    def _first_dice(
        self, dice: Thrower, label: str, pool: Pool, bonus: int, opposing: bool
    ) -> _FirstDice:
        if not self._counts:
            shown = dice.pool(label, pool, bonus, opposing)
            return _FirstDice(Natural(shown.value), shown.story, shown.modifier)
        die = Pool(1, pool.die)
        each = [dice.pool(f"{label}, die {n + 1}", die, 0, opposing) for n in range(pool.dice)]
        values = [shown.value for shown in each]
        extra = sum(shown.modifier for shown in each)
        story = ", ".join(map(str, values))
        return _FirstDice(natural_of(pool, values, self._counts), story, extra)


def either(numbers: tuple[int, ...]) -> str:
    """Such as "18, 19 or 20"."""
    *most, last = map(str, numbers)
    return f"{', '.join(most)} or {last}" if most else last


def written(dice: Expression) -> str:
    """As players write it: `d4`, not `1d4`."""
    return spelled(dice, lambda pool: str(pool)[1:] if pool.dice == 1 else str(pool))


_chances = lru_cache(maxsize=1024)(chances)
_bounds = lru_cache(maxsize=1024)(bounds)


def figure_chance(check: CheckFields, dc: int | None, figure: int) -> float:
    """The chance of success with this bonus or, for a pool, this many dice."""
    against = () if dc is None else (Term("", dc),)
    if check.pool:
        return Attempt(check=check, against=against, pool=figure).success
    return Attempt(check=check, against=against, terms=(Term("", figure),)).success
