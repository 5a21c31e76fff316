"""The weights of one die, with its rerolls, explosions and floor."""

from math import ceil, log

from .expression import Die
from .weights import Weights

NEVER = 1e-13
"""A chain of explosions is cut where it is this unlikely, so all of them leave out under 1e-9."""


def die_weights(die: Die) -> Weights:
    found = throw = throw_weights(die)
    if last := explosions(die):
        top = die.faces[-1]
        every, again, found = sum(throw.values()), throw[top], {}
        for depth in range(last + 1):
            scale = again**depth * every ** (last - depth)
            for face, ways in throw.items():
                if face != top or depth == last:
                    total = depth * top + face
                    found[total] = found.get(total, 0) + ways * scale
    if die.floor is None or die.floor <= min(found):
        return found
    above = {value: ways for value, ways in found.items() if value > die.floor}
    return {die.floor: sum(found.values()) - sum(above.values())} | above


def throw_weights(die: Die) -> Weights:
    """One throw, with its rerolls."""
    faces = die.faces
    if until := die.reroll_until:
        return {face: 1 for face in faces if not until.holds(face)}
    if once := die.reroll_once:
        rerolled = list(filter(once.holds, faces))
        found = dict.fromkeys(faces, len(faces) + len(rerolled))
        return found | dict.fromkeys(rerolled, len(rerolled))
    return dict.fromkeys(faces, 1)


def explosions(die: Die) -> int:
    """How many in a row are followed."""
    if not die.explodes:
        return 0
    throw = throw_weights(die)
    again = throw.get(die.faces[-1], 0) / sum(throw.values())
    return ceil(log(NEVER, again)) - 1 if again else 0
