"""The natural roll of a check: what its first dice come to, and which faces they show."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from campaign_widgets.reading.errors import RuleError

from .distribution import chances, die_weights
from .expression import Die, Expression, Operation, Pool, pools

MOST_STEPS = 300_000


class Count(NamedTuple):
    """Such as two sixes. Dropped dice count too."""

    faces: tuple[int, ...]
    dice: int


class Natural(NamedTuple):
    value: int
    met: tuple[bool, ...] = ()  # For each `Count`, whether the dice show it.


def _shown(die: Die, value: int) -> int:
    """A die that exploded showed its top face."""
    return min(value, die.faces[-1]) if die.explodes else value


def shown_faces(die: Die) -> set[int]:
    return {_shown(die, value) for value in die_weights(die)}


def natural_of(pool: Pool, values: Sequence[int], counts: tuple[Count, ...]) -> Natural:
    kept = sorted(values)[pool.drop_low : pool.drop_low + pool.kept]
    faces = [_shown(pool.die, value) for value in values]
    met = tuple(sum(face in count.faces for face in faces) >= count.dice for count in counts)
    return Natural(sum(map(pool.score, kept)), met)


@lru_cache(maxsize=256)
def natural_chances(pool: Pool, counts: tuple[Count, ...]) -> dict[Natural, float]:
    if not counts:
        return {Natural(value): chance for value, chance in chances(pool).items()}
    die = die_weights(pool.die)
    every, steps = sum(die.values()), 0
    # Faces are dealt out from the lowest, so a die's place says whether it is kept.
    states = {(0, 0, (0,) * len(counts)): 1.0}
    for value in sorted(die):
        steps += len(states) * pool.dice
        if steps > MOST_STEPS:
            raise RuleError(f"{pool} is too large for exact odds of its faces; use fewer dice")
        hits = [_shown(pool.die, value) in count.faces for count in counts]
        chance, score, last = die[value] / every, pool.score(value), value == max(die)
        after: dict[tuple[int, int, tuple[int, ...]], float] = defaultdict(float)
        for (placed, total, seen), so_far in states.items():
            left = pool.dice - placed
            for showing in range(left if last else 0, left + 1):
                end = min(placed + showing, pool.drop_low + pool.kept)
                kept = max(0, end - max(placed, pool.drop_low))
                counted = tuple(
                    min(count.dice, had + hit * showing)
                    for count, had, hit in zip(counts, seen, hits, strict=True)
                )
                ways = comb(left, showing) * chance**showing
                after[placed + showing, total + kept * score, counted] += so_far * ways
        states = after
    found: dict[Natural, float] = defaultdict(float)
    for (_, total, seen), chance in states.items():
        met = tuple(had == count.dice for count, had in zip(counts, seen, strict=True))
        found[Natural(total, met)] += chance
    return dict(found)


def settled(expression: Expression, value: int) -> Expression:
    """The expression once its first dice have come to `value`."""
    if not isinstance(expression, Operation):
        return value
    if any(pools(expression.left)):
        return expression._replace(left=settled(expression.left, value))
    return expression._replace(right=settled(expression.right, value))
