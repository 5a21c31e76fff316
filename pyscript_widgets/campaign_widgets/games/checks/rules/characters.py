"""Characters as the rollers of a check."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from campaign_widgets.dice.attempts import figure_chance
from campaign_widgets.model.characters import Character, SkillCheck
from campaign_widgets.reading.codec import given

from .entries import DeclaredCheck


def as_roller(check: DeclaredCheck, character: Character) -> dict[str, Any]:
    figures: dict[str, Any] = {"name": character.name}
    if check.takes_bonus and check.skill:
        figures["bonus"] = character.bonus(check.skill)
    if check.pool:
        figures["pool"] = character.bonus(check.pool)
    return figures


def joined(check: DeclaredCheck, rollers: Any, character: Character) -> list[Any]:
    """A group's rollers with this character among them, in the first empty row if there is one."""
    rows = list(rollers) if isinstance(rollers, list) else []
    if any(given(row, "name") == character.name for row in rows):
        return rows
    empty = next((at for at, row in enumerate(rows) if not row), len(rows))
    return [*rows[:empty], as_roller(check, character), *rows[empty + 1 :]]


def skill_checks(check: DeclaredCheck) -> Iterator[SkillCheck]:
    """A check that takes both a pool and a bonus has two figures, and so no one table."""
    if check.opposed_by or not check.can_succeed or bool(check.skill) == bool(check.pool):
        return
    cases = {f"{name}, DC {dc}": dc for name, dc in check.dcs.items()}
    plain = {check.name if check.dc is None else f"DC {check.dc}": check.dc}
    for label, dc in (cases or plain).items():
        chance = partial(figure_chance, check, dc)
        yield SkillCheck(label, check.pool or check.skill, chance, bool(check.pool))
