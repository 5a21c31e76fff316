"""Characters as the actors of a challenge."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from campaign_widgets.dice.attempts import figure_chance
from campaign_widgets.model.casting import Casting
from campaign_widgets.model.characters import Character, SkillCheck
from campaign_widgets.reading.codec import given
from campaign_widgets.reading.errors import Path
from campaign_widgets.reading.words import slug

from .entries import Challenge


def as_actor(skills: Iterable[str], character: Character) -> dict[str, Any]:
    """With a figure for each skill that the actions use."""
    own = {slug(skill): character.bonus(skill) for skill in skills}
    return {"character": character.name, "name": character.name, "skills": own}


def with_characters(data: Any, casting: Casting, path: Path) -> Any:
    actions = given(data, "actions")
    named = (
        given(action, "pool") or given(action, "skill")
        for action in (actions if isinstance(actions, list) else ())
    )
    skills = {slug(name): str(name) for name in named if isinstance(name, str)}

    def figures(character: Character) -> dict[str, Any]:
        actor = as_actor(skills.values(), character)
        # The stat block shows a skill as the actions spell it.
        return actor | {"skills": {skills[key]: n for key, n in actor["skills"].items()}}

    return casting.fill(data, ("actors", ...), "character", figures, at=path)


def skill_checks(challenge: Challenge) -> Iterator[SkillCheck]:
    """Those of the actions that a newcomer could take, and that are no secret."""
    theirs = {slug(name) for each in challenge.actors if each.opponent for name in each.actions}
    for action in challenge.actions:
        plain = action.dc is not None and not (action.opposed_by or action.hidden)
        if plain and action.ability and slug(action.name) not in theirs:
            label, chance = f"{action.name}, DC {action.dc}", partial(figure_chance, action, None)
            yield SkillCheck(label, action.ability, chance, bool(action.pool))
