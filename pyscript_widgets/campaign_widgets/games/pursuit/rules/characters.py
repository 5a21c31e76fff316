"""Characters as members of a pursuit, and the checks that they may be asked for."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from campaign_widgets.dice.asking import d20_chance
from campaign_widgets.model.casting import Casting
from campaign_widgets.model.characters import Character, SkillCheck
from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid

from .entries import Advantage, GatherInformation, Ground
from .rules import Rules
from .scenario import SIDES, Side


def as_member(rules: Rules, character: Character) -> dict[str, Any]:
    tracking = rules.tracking.skill
    return {
        "character": character.name,
        "name": character.name,
        "speed": character.speed,
        "survival": character.bonus(tracking),
        "skills": character.skills or {tracking: 0},
    }


def with_characters(rules: Rules, data: Any, casting: Casting) -> Any:
    for side in SIDES:
        data = casting.fill(data, (side, "members", ...), "character", partial(as_member, rules))
    return data


def people_in(rules: Rules, party: Any) -> Iterator[dict[str, Any]]:
    """A row of several alike is no character."""
    with suppress(Invalid):  # The set-up form says what is wrong with it.
        for member in decode(Side, party).members:
            if member.name and member.count == 1 and not member.character:
                skills = {rules.tracking.skill: member.survival}
                listed = rules.advantage_named(member.advantage)
                if listed and member.advantage_bonus is not None:
                    skills.setdefault(listed.skill, member.advantage_bonus)
                yield {"name": member.name, "speed": member.speed, "skills": skills}


def skill_checks(rules: Rules, entry: Entry) -> Iterator[SkillCheck]:
    def check(name: str, skill: str, dc: int) -> SkillCheck:
        return SkillCheck(f"{name}, DC {dc}", skill, partial(d20_chance, dc))

    if entry.id == rules.tracking.id:
        yield from (check(g.name, rules.tracking.skill, g.dc) for g in rules.grounds.values())
    elif isinstance(entry, Ground):
        yield check(entry.name, rules.tracking.skill, entry.dc)
    elif isinstance(entry, Advantage) and rules.advantage_check:
        yield check(entry.name, entry.skill, rules.advantage_check.dc)
    elif isinstance(entry, GatherInformation):
        yield check(entry.name, entry.skill, entry.dc)
