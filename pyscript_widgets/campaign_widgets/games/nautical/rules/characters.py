"""Characters at the helm, at a gun and as passengers, with the skills that the rules name."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from campaign_widgets.dice.asking import d20_chance
from campaign_widgets.model.casting import Casting, Steps
from campaign_widgets.model.characters import Character, SkillCheck
from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.codec import decode, given
from campaign_widgets.reading.errors import Invalid

from . import entries, setting
from .rules import Rules
from .sheets import Passenger


def _skill(rules: Rules, *kinds: type[entries.Maneuver]) -> str:
    return next((m.skill for m in rules.maneuvers if isinstance(m, kinds) and m.skill), "")


def passenger_skills(rules: Rules) -> dict[str, str]:
    """For each of a passenger's figures, the skill that gives it."""
    evasions = rules.rule_set.all(entries.Evasion)
    return {
        "jump": _skill(rules, entries.JumpClear, entries.LeapAboard) or "Jump",
        "balance": evasions[0].balance_skill if evasions else "Balance",
        "attack_bonus": _skill(rules, entries.RangedAttack) or "Attack",
    }


def at_helm(rules: Rules, character: Character) -> dict[str, Any]:
    return {"helm": character.name, "helm_bonus": character.bonus(rules.skill)}


def at_gun(rules: Rules, character: Character) -> dict[str, Any]:
    skill = _skill(rules, entries.CannonAttack) or "Attack"
    return {"gunner": character.name, "gunner_bonus": character.bonus(skill)}


def as_passenger(rules: Rules, character: Character) -> dict[str, Any]:
    figures = {field: character.bonus(skill) for field, skill in passenger_skills(rules).items()}
    return {"character": character.name, "name": character.name, **figures}


def with_characters(rules: Rules, data: Any, casting: Casting) -> Any:
    ships: tuple[Steps, ...] = (("ship",), ("opponents", ...))
    for ship in ships:
        guns, aboard = (*ship, "guns", ...), (*ship, "passengers", ...)
        data = casting.fill(data, ship, "helm", partial(at_helm, rules), unless="helm_bonus")
        data = casting.fill(data, guns, "gunner", partial(at_gun, rules), unless="gunner_bonus")
        data = casting.fill(data, aboard, "character", partial(as_passenger, rules))
    return data


def people_in(rules: Rules, ship: Any) -> Iterator[dict[str, Any]]:
    with suppress(Invalid):  # The set-up form says what is wrong with it.
        for passenger in decode(tuple[Passenger, ...], given(ship, "passengers") or []):
            if passenger.name and not passenger.character:
                skills = {s: getattr(passenger, f) for f, s in passenger_skills(rules).items()}
                yield {"name": passenger.name, "skills": skills}


def skill_checks(rules: Rules, entry: Entry) -> Iterator[SkillCheck]:
    """Those with a DC in the rules. The calculator adds what a chase does to them."""
    jump = next((m for m in rules.maneuvers if isinstance(m, entries.JumpClear)), None)
    if jump and entry.id == jump.id and not (jump.maneuver_modifier or jump.speed_factor):
        for cover in rules.rule_set.all(setting.Cover):
            label = f"{jump.name}, {cover.name}, DC {cover.jump_dc}"
            yield SkillCheck(label, jump.skill or "Jump", partial(d20_chance, cover.jump_dc))
    elif isinstance(entry, entries.Breakaway | entries.Evasion | entries.HardBrake):
        own = " before the sheet’s figures" if entry.maneuver_modifier or entry.speed_factor else ""
        yield SkillCheck(
            f"{entry.name}, DC {entry.dc}{own}", rules.skill, partial(d20_chance, entry.dc)
        )
