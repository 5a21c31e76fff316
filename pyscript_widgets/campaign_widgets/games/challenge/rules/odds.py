"""A challenge's exact odds, from the same two steps that play it."""

from collections import defaultdict
from functools import lru_cache, partial
from itertools import count
from math import prod
from typing import NamedTuple

from campaign_widgets.dice.asking import Dice
from campaign_widgets.dice.odds import outcomes
from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import RuleError

from .moves import Moves
from .parts import NEVER
from .procedure import Option, Procedure
from .solver import Chances, Leads, Position, Solved, Solver
from .state import State

MOST_POSITIONS = 50_000
MOST_WAYS = 5_000
"""In how many ways one action's dice may fall."""
MOST_LEADS = 1_000_000
"""Positions, times the different results of all the actions that one of them offers."""


class Odds(NamedTuple):
    """`options` has the chance of a win after each, with the best first."""

    endings: dict[str, float]
    never: float
    options: dict[Option, float]

    @property
    def best(self) -> Option | None:
        return next(iter(self.options), None)

    def listed(self) -> dict[str, float]:
        """The endings, and never ending if that can happen."""
        return self.endings | ({NEVER: self.never} if self.never else {})


def odds(procedure: Procedure, state: State) -> Slow[Odds]:
    """Raises `RuleError` for a challenge that is too large."""
    names = [ending.name for ending in procedure.challenge.endings]
    if state.ending:
        return Odds({name: float(name == state.ending) for name in names}, 0.0, {})
    forecast, position = _forecast(procedure), procedure.position(state)
    chances, best = yield from forecast.solve(position)
    solver = forecast.solver
    options = procedure.choices(position)
    after: list[Chances] = [solver.after(leads) for leads in forecast.leads(position)]
    ranked = sorted(range(len(options)), key=lambda i: (i != best, -solver.winning(after[i])))
    return Odds(
        dict(zip(names, chances[:-1], strict=True)),
        chances[-1],
        {options[index]: solver.winning(after[index]) for index in ranked},
    )


class _Forecast:
    def __init__(self, procedure: Procedure) -> None:
        self.procedure = procedure
        self.moves: dict[Option, dict[Moves, float]] = {}
        endings = procedure.challenge.endings
        wins = [index for index, ending in enumerate(endings) if ending.result == "win"]
        self.solver = Solver(self.leads, len(endings), wins)
        self.refusal = ""

    def solve(self, position: Position) -> Slow[Solved]:
        """A refusal is kept, so that every later tap need not reach the same limit."""
        if not self.refusal:
            try:
                yield from self._prepare()
                return (yield from self.solver.solve(position))
            except RuleError as error:
                self.refusal = str(error)
        raise RuleError(self.refusal)

    def _prepare(self) -> Slow[None]:
        """No roll depends on the counters, so each action's results are worked out just once."""
        procedure = self.procedure
        positions = prod(procedure.sizes())
        if positions > MOST_POSITIONS:
            raise RuleError(
                f"Exact odds stop at {MOST_POSITIONS:,} positions, and this challenge has "
                f"{positions:,}. Narrow a counter, or play fewer rounds."
            )
        for option in procedure.every_option():
            if option not in self.moves:
                self.moves[option] = outcomes(partial(self._limited, option, count(1)))
                yield
        results = sum(map(len, self.moves.values())) // procedure.turns
        if positions * results > MOST_LEADS:
            raise RuleError(
                f"This challenge has {positions:,} positions with about {results:,} results each, "
                f"and exact odds stop at {MOST_LEADS:,} in all. Narrow a counter, or use smaller "
                "dice."
            )

    def _limited(self, option: Option, ways: "count[int]", dice: Dice) -> Moves:
        if next(ways) > MOST_WAYS:
            raise RuleError(
                f"The dice of {self.procedure.label(option)} can fall in over {MOST_WAYS:,} ways, "
                "which is too many for exact odds."
            )
        return self.procedure.roll(option, dice)

    def leads(self, position: Position) -> list[Leads]:
        found = []
        for option in self.procedure.choices(position):
            leads: Leads = defaultdict(float)
            for moves, chance in self.moves[option].items():
                after, ending = self.procedure.moved(position, moves)
                leads[after if ending is None else ending] += chance
            found.append(leads)
        return found


_forecast = lru_cache(maxsize=4)(_Forecast)
