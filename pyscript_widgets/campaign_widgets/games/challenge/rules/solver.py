"""The chance of each ending under best play, in a game that may go round for ever.

It knows no rule. Positions that can each lead to the others make a loop. Loops are solved from
the last to the first, each as a linear system, and choices are improved until none can be.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import RuleError

Position = tuple[int, ...]
Leads = dict[Position | int, float]
"""Where one choice leads, with the chances: to a position, or to an ending by its number."""
Chances = tuple[float, ...]
"""The chance of each ending, and last the chance of never ending."""

MOST_SUMS = 20_000_000
"""How much arithmetic one loop may take."""
BETTER = 1 + 1e-10
"""A smaller gain is rounding, and the earlier choice stands."""


class Solved(NamedTuple):
    chances: Chances
    best: int  # Which of the position's choices gives them.


class Solver:
    """It keeps what it has solved, so the later positions of one game cost nothing."""

    def __init__(
        self, choices: Callable[[Position], Sequence[Leads]], endings: int, wins: Collection[int]
    ) -> None:
        self.choices, self.never, self.wins = choices, endings, wins
        self.solved: dict[Position, Solved] = {}

    def winning(self, chances: Chances) -> float:
        return sum(chances[ending] for ending in self.wins)

    def after(self, leads: Leads) -> Chances:
        """One choice, and best play from there on. All that it leads to must be solved."""
        chances = [0.0] * (self.never + 1)
        for target, chance in leads.items():
            if isinstance(target, int):
                chances[target] += chance
            else:
                for ending, onward in enumerate(self.solved[target].chances):
                    chances[ending] += chance * onward
        return tuple(chances)

    def solve(self, start: Position) -> Slow[Solved]:
        """Finds the loops by Tarjan's method, with a list for a stack, since games run deep."""
        unsolved: dict[Position, Sequence[Leads]] = {}
        order: dict[Position, int] = {}
        earliest: dict[Position, int] = {}  # The first of `order` that each can get back to.
        path: list[tuple[Position, list[Position]]] = []

        def enter(position: Position) -> None:
            choices = unsolved[position] = self.choices(position)
            order[position] = earliest[position] = len(order)
            targets = {to for leads in choices for to in leads if not isinstance(to, int)}
            path.append((position, list(targets)))

        if start not in self.solved:
            enter(start)
        while path:
            position, targets = path[-1]
            while targets and targets[-1] in self.solved:
                targets.pop()
            if not targets:
                path.pop()
                if earliest[position] == order[position]:
                    loop: dict[Position, Sequence[Leads]] = {}
                    while position not in loop:
                        loop.update([unsolved.popitem()])
                    if len(loop) > 1 or any(position in leads for leads in loop[position]):
                        yield from self._solve_loop(loop)
                    else:
                        self._solve_alone(position, loop[position])
                        yield
            elif targets[-1] in unsolved:
                earliest[position] = min(earliest[position], earliest[targets.pop()])
            else:
                enter(targets[-1])
                yield
        return self.solved[start]

    def _solve_alone(self, position: Position, choices: Sequence[Leads]) -> None:
        """Most positions are in no loop, and need no system."""
        best = Solved(self.after(choices[0]), 0)
        for choice in range(1, len(choices)):
            chances = self.after(choices[choice])
            if self.winning(chances) > self.winning(best.chances) * BETTER:
                best = Solved(chances, choice)
        self.solved[position] = best

    def _solve_loop(self, loop: dict[Position, Sequence[Leads]]) -> Slow[None]:
        # Sorted, neighbours stay close, which keeps the system sparse.
        rows: dict[Position, list[Leads]] = {}
        for position in sorted(loop):
            rows[position] = [self._with_exits_ended(leads, loop) for leads in loop[position]]
            yield
        policy = dict.fromkeys(rows, 0)
        budget = _Budget()
        improved = True
        while improved:
            system = {position: dict(rows[position][best]) for position, best in policy.items()}
            chances = yield from _absorbed(system, self.never, budget)
            worth: Leads = {position: self.winning(chances[position]) for position in rows}
            worth |= dict.fromkeys(self.wins, 1.0)
            improved = False
            for position, choices in rows.items():
                gains = [sum(p * worth.get(to, 0) for to, p in row.items()) for row in choices]
                # Only a real gain changes a choice. Changing on a tie could close a loop.
                for choice, gain in enumerate(gains):
                    if gain > gains[policy[position]] * BETTER:
                        policy[position], improved = choice, True
                yield
        self.solved.update({at: Solved(chances[at], best) for at, best in policy.items()})

    def _with_exits_ended(self, leads: Leads, loop: Collection[Position]) -> Leads:
        """The same choice, with each way out of the loop replaced by the endings it comes to."""
        inside = {to: chance for to, chance in leads.items() if to in loop}
        exits = self.after({to: chance for to, chance in leads.items() if to not in inside})
        return inside | {ending: chance for ending, chance in enumerate(exits) if chance}


class _Budget:
    left = MOST_SUMS

    def spend(self, sums: int) -> None:
        self.left -= sums
        if self.left < 0:
            raise RuleError(
                "Too many positions can lead back to each other for exact odds. "
                "Narrow a counter that goes both up and down."
            )


def _absorbed(
    system: dict[Position, Leads], never: int, budget: _Budget
) -> Slow[dict[Position, Chances]]:
    """Gaussian elimination: each position in turn is bypassed by the rows that lead to it.

    Nothing is subtracted, so a loop with no way out is found exactly, and not by a tolerance.
    """
    sources: dict[Position | int, set[Position]] = defaultdict(set)
    for position, row in system.items():
        for target in row:
            sources[target].add(position)
    for position, row in system.items():
        row.pop(position, None)
        if leaving := sum(row.values()):
            for target in row:
                row[target] /= leaving
        else:
            row.clear()
            row[never] = 1.0
        later = sorted(source for source in sources.pop(position, ()) if source > position)
        for source in later:
            other = system[source]
            through = other.pop(position, 0.0)
            for target, chance in row.items():
                other[target] = other.get(target, 0.0) + through * chance
            budget.spend(len(row))
            yield
        for target in row:
            sources[target].update(later)
    found: dict[Position, Chances] = {}
    for position, row in reversed(system.items()):
        chances = [0.0] * (never + 1)
        for target, chance in row.items():
            if isinstance(target, int):
                chances[target] += chance
            else:
                for ending, onward in enumerate(found[target]):
                    chances[ending] += chance * onward
        found[position] = tuple(chances)
        yield
    return found
