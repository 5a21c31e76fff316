"""One throw of an expression, by the page or from real dice, and what each die showed."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from campaign_widgets.reading.errors import RuleError

from .expression import OPERATIONS, Die, Expression, Pool, spelled


class Landed(NamedTuple):
    """One die of a pool. `story` is such as `1→4` for a reroll, or `6+6+2` for explosions."""

    value: int
    story: str
    kept: bool = True


class Throw(NamedTuple):
    expression: Expression
    total: int
    pools: tuple[tuple[Landed, ...], ...]
    faces: tuple[int, ...]  # Every face, in the order thrown. They give the same throw again.

    @property
    def explained(self) -> str:
        """Such as `4d6kh3 (6, 5, 3; dropped 1) + 2`."""
        landed = iter(self.pools)
        return spelled(self.expression, lambda pool: f"{pool} ({_listed(next(landed))})", " ")


def throw(expression: Expression, random: Random, real: Iterable[int] = ()) -> Throw:
    """`real` holds the faces of real dice, in order, with each reroll or explosion straight after
    its die. The page rolls any that are missing. Raises `RuleError` for a face that cannot be.
    """
    given = list(real)[::-1]
    faces: list[int] = []
    landed: list[tuple[Landed, ...]] = []

    def next_face(die: Die) -> int:
        faces.append(given.pop() if given else random.choice(die.faces))
        if faces[-1] not in die.faces:
            raise RuleError(f"a d{die.sides} cannot show {faces[-1]}")
        return faces[-1]

    def total(part: Expression) -> int:
        if isinstance(part, int):
            return part
        if isinstance(part, Pool):
            landed.append(_pool(part, next_face))
            return sum(part.score(die.value) for die in landed[-1] if die.kept)
        return OPERATIONS[part.sign](total(part.left), total(part.right))

    result = total(expression)
    if given:
        raise RuleError(f"{expression} needed only {len(faces)} of those dice")
    return Throw(expression, result, tuple(landed), tuple(faces))


def _pool(pool: Pool, next_face: Callable[[Die], int]) -> tuple[Landed, ...]:
    dice = [_die(pool.die, next_face) for _ in range(pool.dice)]
    rising = sorted(range(pool.dice), key=lambda index: dice[index].value)
    kept = set(rising[pool.drop_low : pool.drop_low + pool.kept])
    return tuple(die._replace(kept=index in kept) for index, die in enumerate(dice))


def _die(die: Die, next_face: Callable[[Die], int]) -> Landed:
    value, stories = 0, []
    while True:
        faces = [next_face(die)]
        if die.reroll_once and die.reroll_once.holds(faces[0]):
            faces.append(next_face(die))
        while die.reroll_until and die.reroll_until.holds(faces[-1]):
            faces.append(next_face(die))
        value += faces[-1]
        stories.append("→".join(map(str, faces)))
        if not (die.explodes and faces[-1] == die.faces[-1]):
            break
    story = "+".join(stories)
    if die.floor is not None and value < die.floor:
        return Landed(die.floor, f"{story} as {die.floor}")
    return Landed(value, story)


def _listed(dice: tuple[Landed, ...]) -> str:
    kept = ", ".join(die.story for die in dice if die.kept)
    dropped = ", ".join(die.story for die in dice if not die.kept)
    return f"{kept}; dropped {dropped}" if dropped else kept
