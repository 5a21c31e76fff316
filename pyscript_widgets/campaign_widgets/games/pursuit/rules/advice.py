"""Plans for one side, ranked by their computed chances.

Trying every combination would take hundreds of forecasts. We vary one kind of choice at a time
and keep the best until nothing gains, so the top plan is the best found, not a proven best.
"""

from collections.abc import Iterable
from typing import NamedTuple

from campaign_widgets.dice.slow import Slow

from . import choices
from .choices import Choices
from .effort import fatal_day, worst_exhaustion
from .forecast import Forecast, forecast
from .outlook import outlook
from .plans import Change, Plan, changes, plan_of, planned
from .rules import Rules
from .state import Group, Pursuit

SHOWN = 3
ROUNDS = 3


class Ranked(NamedTuple):
    plan: Plan
    state: Pursuit  # With the plan in force.
    changes: list[Change]  # None for the present plan.
    chance: float  # Of a catch; for the quarry, of staying free; in a race, of a win.
    haste: float  # Breaks ties: higher if it gets there sooner.
    exhaustion: int  # The worst level that it leads to.
    pace: float  # Roughly, a day's progress.

    def promise(self) -> tuple[float, float]:
        """Which plan to build on. Where every chance is nil, a better pace leads somewhere."""
        return round(self.chance, 9), self.pace

    def merit(self) -> tuple[float, int, int, float]:
        # Chances that read alike count as equal, so that nobody tires for a hair's gain.
        return round(self.chance, 3), -self.exhaustion, -len(self.changes), self.haste


class _Search:
    def __init__(self, rules: Rules, state: Pursuit, group: Group, rival: Group) -> None:
        self.subject, self.rival = (rules, state, group), rival
        self.tried: dict[Pursuit, Ranked | None] = {}

    def judged(self, plans: Iterable[Plan]) -> Slow[list[Ranked]]:
        """Those of the plans that kill nobody."""
        rules, state, group = self.subject
        found = []
        for plan in plans:
            after = planned(rules, state, group, plan)
            if after not in self.tried:
                self.tried[after] = yield from _judge(rules, state, after, plan, self.rival)
            if one := self.tried[after]:
                found.append(one)
            yield
        return found

    def climb(self, best: Ranked, kinds: list[Choices]) -> Slow[Ranked]:
        """The best of each kind of choice in turn, until a round gains nothing that would show."""
        for _ in range(ROUNDS):
            before = best
            for kind in kinds:
                found = yield from self.judged(kind(*self.subject, best.plan))
                best = max([best, *found], key=Ranked.promise)
            if best.chance - before.chance < 0.0005:
                break
        return best


def ranked(rules: Rules, state: Pursuit, group: Group, rival: Group) -> Slow[list[Ranked]]:
    """The best plans, the best that tires least, each kind's best lone change, and the present."""
    search, now = _Search(rules, state, group, rival), plan_of(group)
    singly, jointly = choices.kinds(state, group)
    present = yield from search.judged([now])
    shown = list(present)
    for kind in singly:
        found = yield from search.judged(kind(rules, state, group, now))
        shown += _in_order(one for one in found if one.changes)[:1]

    # Exhaustion changes what the other choices are worth, so each has a search of its own.
    gentle = next(choices.efforts(rules, state, group, now))
    for fresh in (yield from search.judged([gentle])):
        best = yield from search.climb(fresh, jointly)
        found = yield from search.judged(choices.efforts(rules, state, group, best.plan))
        if best.chance < 0.9995 and (tiring := [one for one in found if one is not best]):
            yield from search.climb(max(tiring, key=Ranked.promise), [*jointly, choices.efforts])

    every = _in_order(filter(None, search.tried.values()))
    gains = [one for one in every if all(one.merit() > same.merit() for same in present)]
    shown += _worthwhile(gains)[:SHOWN] + sorted(every, key=lambda one: one.exhaustion)[:1]
    return _in_order({one.plan: one for one in shown}.values())


def _in_order(plans: Iterable[Ranked]) -> list[Ranked]:
    return sorted(plans, key=Ranked.merit, reverse=True)


def _worthwhile(plans: list[Ranked]) -> list[Ranked]:
    """Without any that only adds a useless change to a better plan, or comes to the same."""
    kept: list[Ranked] = []
    for one in plans:
        if not any(
            {*better.changes} < {*one.changes} or abs(better.chance - one.chance) < 1e-7
            for better in kept
        ):
            kept.append(one)
    return kept


def _judge(
    rules: Rules, state: Pursuit, after: Pursuit, plan: Plan, rival: Group
) -> Slow[Ranked | None]:
    before, group = (next(g for g in s.groups if g.id == plan.group) for s in (state, after))
    if fatal_day(rules, group, state.phase, state.days):
        return None
    pair = (group, rival) if group.side == "pursuers" else (rival, group)
    odds = yield from forecast(rules, after, *pair)
    chance, haste = _chance(odds, state, group)
    levels = worst_exhaustion(rules, group, state.phase, state.days)
    ahead = outlook(rules, after, group._replace(hustle=False))
    phases = rules.procedure.phases + plan.hustles_per_day + plan.forced_march
    pace = phases * ahead.mean * (ahead.check.chance if ahead.check else 1)
    differences = changes(rules, state, before, plan)
    return Ranked(plan, after, differences, chance, haste, max(levels), pace)


def _chance(odds: Forecast, state: Pursuit, group: Group) -> tuple[float, float]:
    if group.side == "pursuers":
        return odds.last.caught, sum(night.caught for night in odds.nights())
    free = odds.last.escaped if state.race else 1 - odds.last.caught
    return free, sum(night.escaped for night in odds.nights())
