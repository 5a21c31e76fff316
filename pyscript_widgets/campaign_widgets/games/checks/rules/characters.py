"""Characters as the rollers of a check."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from campaign_widgets.dice.attempts import figure_chance
from campaign_widgets.model.characters import Character, SkillCheck

from .entries import DeclaredCheck


def as_roller(check: DeclaredCheck, character: Character) -> dict[str, Any]:
    figures: dict[str, Any] = {"name": character.name}
    if check.takes_bonus and check.skill:
        figures["bonus"] = character.bonus(check.skill)
    if check.pool:
        figures["pool"] = character.bonus(check.pool, check.first_dice.dice)
    return figures


def skill_checks(check: DeclaredCheck) -> Iterator[SkillCheck]:
    """A check that takes both a pool and a bonus has two figures, and so no one table."""
    if check.opposed_by or not check.can_succeed or bool(check.skill) == bool(check.pool):
        return
    cases = {f"{name}, DC {dc}": dc for name, dc in check.dcs.items()}
    plain = {check.name if check.dc is None else f"DC {check.dc}": check.dc}
    for label, dc in (cases or plain).items():
        usual = check.first_dice.dice if check.pool else 0
        chance = partial(figure_chance, check, dc)
        yield SkillCheck(label, check.pool or check.skill, chance, bool(check.pool), usual)
