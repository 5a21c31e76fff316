"""The chance of each ending, hour by hour, if both sides keep to their plans."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import RuleError

from .effort import fatal_day
from .kernel import FAR, Course, Tick, chase
from .rules import Rules
from .state import Group, Pursuit
from .trail import day_of_travel
from .walker import Walker


class Hour(NamedTuple):
    """The chances by the end of one phase. In a race, `caught` is a win for the pursuers."""

    day: int
    phase: int
    caught: float
    escaped: float
    tied: float = 0.0

    @property
    def running(self) -> float:
        rest = 1 - self.caught - self.escaped - self.tied
        return rest if rest > 1e-12 else 0.0


class Forecast(NamedTuple):
    """Its first hour is the present, when nothing has happened yet."""

    hours: tuple[Hour, ...]

    @property
    def last(self) -> Hour:
        return self.hours[-1]

    def nights(self) -> list[Hour]:
        """The last hour of each day."""
        return list({hour.day: hour for hour in self.hours}.values())


class Slot(NamedTuple):
    day: int
    phase: int
    extra: bool
    dawn: bool


def refuse_fatal(rules: Rules, state: Pursuit, group: Group) -> None:
    if rules.exhaustion and (day := fatal_day(rules, group, state.phase, state.days)):
        raise RuleError(
            f"{group.name} would reach exhaustion {rules.exhaustion.death_at}, which is death, on "
            f"day {state.day + day - 1}. Plan fewer Hustles, or no Forced March.",
            rules.exhaustion.id,
        )


def forecast(rules: Rules, state: Pursuit, pursuers: Group, quarry: Group) -> Slow[Forecast]:
    """The odds between two groups, over `state.days` days that start with today.

    The pursuers are taken to be on this group's trail.
    """
    for group in (pursuers, quarry):
        refuse_fatal(rules, state, group)
    state = state.along(quarry)
    slots = list(slots_ahead(rules, state, pursuers.forced_march or quarry.forced_march))
    if state.race:
        figures = yield from _race(rules, state, pursuers, quarry, slots)
        hours = [Hour(s.day, s.phase, *chances) for s, chances in zip(slots, figures, strict=True)]
    else:
        course, ticks = yield from _course_and_ticks(rules, state, pursuers, quarry, slots)
        pairs = yield from chase(course, ticks)
        hours = [Hour(s.day, s.phase, *pair) for s, pair in zip(slots, pairs, strict=True)]
    return Forecast((Hour(state.day, state.phase - 1, 0.0, 0.0), *hours))


def slots_ahead(rules: Rules, state: Pursuit, marching: bool) -> Iterator[Slot]:
    usual = rules.procedure.phases
    for day in range(state.day, state.day + state.days):
        for phase in range(state.phase if day == state.day else 1, usual + 1 + marching):
            yield Slot(day, phase, phase > usual, phase == 1 and day > state.day)


def _course_and_ticks(
    rules: Rules, state: Pursuit, pursuers: Group, quarry: Group, slots: list[Slot]
) -> Slow[tuple[Course, list[Tick]]]:
    chaser, leader = Walker(rules, state, pursuers, quarry.size), Walker(rules, state, quarry)
    chases = cache(lambda extra, dawn: partial(chaser.moves, extra, dawn))
    flights = cache(lambda extra, dawn, mode: partial(leader.moves, extra, dawn, mode))
    ticks, mode = [], leader.start
    for slot in slots:
        ticks.append(Tick(chases(slot.extra, slot.dawn), flights(slot.extra, slot.dawn, mode)))
        # No roll changes the quarry's mode, so any one of its moves shows the next.
        mode = ticks[-1].flee(quarry.position)[0][0]
        yield
    return course_of(rules, state, pursuers, quarry, chaser), ticks


def course_of(
    rules: Rules, state: Pursuit, pursuers: Group, quarry: Group, chaser: Walker
) -> Course:
    route, gates = state.laid_out(rules), {trap.position for trap in state.traps}
    overridden = pursuers.dc is not None or pursuers.days_behind is not None
    return Course(
        chaser=pursuers.position,
        mode=chaser.start,
        leader=quarry.position,
        end=route.end,
        zones=sorted(route.borders() | gates),
        band=FAR if overridden or state.race else day_of_travel(rules, quarry),
        gates=sorted(gates),
        through=chaser.through,
    )


def _race(
    rules: Rules, state: Pursuit, pursuers: Group, quarry: Group, slots: list[Slot]
) -> Slow[list[tuple[float, float, float]]]:
    """Racers do not affect each other, so each side's finishes are found alone."""
    ours = yield from _finishes(rules, state, pursuers, slots)
    theirs = yield from _finishes(rules, state, quarry, slots)
    won = beaten = tied = 0.0
    figures = []
    for (own, own_left), (other, other_left) in zip(ours, theirs, strict=True):
        won += sum(own.values()) * other_left
        beaten += sum(other.values()) * own_left
        for position, chance in own.items():
            won += chance * sum(share for at, share in other.items() if at < position)
            beaten += chance * sum(share for at, share in other.items() if at > position)
            tied += chance * other.get(position, 0.0)
        figures.append((won, beaten, tied))
        yield
    return figures


def _finishes(
    rules: Rules, state: Pursuit, group: Group, slots: list[Slot]
) -> Slow[list[tuple[dict[int, float], float]]]:
    """For each phase, where the group may cross the line, and the chance that it has not yet."""
    walker, end = Walker(rules, state, group), state.laid_out(rules).end
    running, finishes = {(walker.start, group.position): 1.0}, []
    for slot in slots:
        after: dict[tuple[int, int], float] = defaultdict(float)
        crossed: dict[int, float] = defaultdict(float)
        for (mode, position), chance in running.items():
            for to, step, share in walker.moves(slot.extra, slot.dawn, mode, position):
                if position + step >= end:
                    crossed[position + step] += chance * share
                else:
                    after[walker.through(to, position, position + step), position + step] += (
                        chance * share
                    )
            yield
        running = after
        finishes.append((crossed, sum(after.values())))
    return finishes
