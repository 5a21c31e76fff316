"""When to Hustle and when to march, for the highest chance against the other side's plan."""

from collections import deque
from typing import NamedTuple

from campaign_widgets.dice.slow import Slow

from .effort import rest, strain
from .forecast import course_of, refuse_fatal, slots_ahead
from .induction import SECOND, Aim, Induction
from .movers import Chooser, Mover, Option
from .rules import Rules
from .state import Group, Pursuit

BUDGET = 4 * SECOND
ALIKE = 1e-7  # Chances this close differ only by rounding.


class Move(NamedTuple):
    """One way to play the next phase, with best play after it."""

    hustle: bool
    march: bool
    exhaustion: int  # The levels that it costs.
    chance: float  # Of a catch; for the quarry, of staying free; in a race, of a win.


class Advice(NamedTuple):
    moves: tuple[Move, ...]  # The gentlest first. At night there is just one.
    evening: bool  # The choice is whether to march.
    night: bool  # Only rest is left today.
    last_day: int  # The chances are by the end of this day.
    cut_short: bool  # That is sooner than the pursuit's own odds look.

    @property
    def best(self) -> Move:
        """Of equals, the gentlest."""
        top = max(move.chance for move in self.moves)
        return next(move for move in self.moves if move.chance >= top - ALIKE)


class _Solution(NamedTuple):
    key: object  # All that it takes as fixed, but for the two groups.
    solved: Induction


_recent: deque[_Solution] = deque(maxlen=8)


def best_play(
    rules: Rules, state: Pursuit, group: Group, rival: Group, allowed: int, budget: int = BUDGET
) -> Slow[Advice]:
    """For `group`, whose exhaustion may reach `allowed`. A day's later hours reuse its first's."""
    refuse_fatal(rules, state, rival)
    last_day, usual = state.day + state.days - 1, rules.procedure.phases
    night = state.phase > usual + bool(rules.forced_march)
    if night:
        if state.days == 1:
            free = group.side == "quarry" and not state.race
            return Advice((Move(False, False, 0, float(free)),), False, True, last_day, False)
        state = state._replace(day=state.day + 1, phase=1, days=state.days - 1)
        group, rival = rest(rules, group), rest(rules, rival)
    chasing = group.side == "pursuers"
    pursuers, quarry = (group, rival) if chasing else (rival, group)
    solved, index = yield from _solution(
        rules, state.along(quarry), pursuers, quarry, chasing, allowed, budget
    )
    evening = solved.slots[index].extra
    chooser, other = (solved.chaser, solved.leader) if chasing else (solved.leader, solved.chaser)
    planned, moves = Option(other.mode_of(rival)), []
    for option in chooser.options(evening, chooser.mode_of(group)):
        chase, flee = (option, planned) if chasing else (planned, option)
        chance = solved.chance(index, chase, pursuers.position, flee, quarry.position)
        ordered = chooser.groups[option.mode]
        cost = sum(term.value for term in strain(rules, ordered, ordered.forced_march))
        moves.append(
            Move(
                bool(ordered.hustle), ordered.forced_march, cost, chance if chasing else 1 - chance
            )
        )
    if night:
        moves = [Move(False, False, 0, max(move.chance for move in moves))]
    looked = solved.slots[-1].day
    return Advice(tuple(moves), evening, night, looked, looked < last_day)


def _solution(
    rules: Rules,
    state: Pursuit,
    pursuers: Group,
    quarry: Group,
    chasing: bool,
    allowed: int,
    budget: int,
) -> Slow[tuple[Induction, int]]:
    """One that covers this hour, and the hour's place among its slots."""
    ground = (state.route, state.marks, state.traps, state.race, state.advantage_dc)
    key = (rules, ground, state.day + state.days, pursuers.id, quarry.id, chasing, allowed, budget)
    for solved in (solution.solved for solution in _recent if solution.key == key):
        hours = [(slot.day, slot.phase) for slot in solved.slots]
        if (now := (state.day, state.phase)) in hours:
            spot = solved.leader.mode_of(quarry), quarry.position
            index, mode = hours.index(now), solved.chaser.mode_of(pursuers)
            if solved.covers(index, mode, pursuers.position, spot):
                return solved, index

    if chasing:
        chaser: Mover = Chooser(rules, state, pursuers, quarry.size, allowed)
        leader = Mover(rules, state, quarry)
    else:
        chaser = Mover(rules, state, pursuers, quarry.size)
        leader = Chooser(rules, state, quarry, 0, allowed)
    slots = list(slots_ahead(rules, state, bool(rules.forced_march)))
    aim = Aim(chasing, state.race, draws=state.race and not chasing)
    solved = Induction(
        course_of(rules, state, pursuers, quarry, chaser), chaser, leader, slots, aim
    )
    # The odds look a day further each morning, so hours after tomorrow's are never asked for.
    kept = sum(slot.day <= state.day + 1 for slot in slots)
    yield from solved.solve([quarry.position], budget, kept)
    _recent.appendleft(_Solution(key, solved))
    return solved, 0


def forget() -> None:
    """So that a benchmark can time a first solution."""
    _recent.clear()
