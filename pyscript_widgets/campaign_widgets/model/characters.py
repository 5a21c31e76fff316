"""Characters, written once, and the checks at which a page can tell one their own chances."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import Bonus, record, spec
from campaign_widgets.reading.words import quoted, slug

MOST_CHARACTERS = 200
MOST_SKILLS = 100
BONUSES = range(-20, 51)


def name_key(name: str) -> str:
    """`Sleight of Hand`, `sleight_of_hand` and `SleightOfHand` are one name."""
    return slug(name).replace("-", "")


def skill_keys(skill: str) -> list[list[str]]:
    """For each choice in "Survival or Dexterity", its keys: as written, then without brackets."""
    choices = dict.fromkeys((skill, *re.split(r" or (?![^(]*\))", skill)))
    return [[name_key(choice), name_key(choice.partition("(")[0])] for choice in choices]


def best_bonus(skills: Mapping[str, int], skill: str) -> int | None:
    """The best of the skills that a rule allows. None if they list none of them."""
    own = {name_key(name): bonus for name, bonus in skills.items()}
    found = (next((own[key] for key in keys if key in own), None) for keys in skill_keys(skill))
    return max((bonus for bonus in found if bonus is not None), default=None)


def skill_problems(skills: Mapping[str, int]) -> Iterator[Problem]:
    seen = set()
    for name, bonus in skills.items():
        if not name_key(name):
            yield Problem(("skills", name), "a skill needs a name, such as Stealth")
        elif name_key(name) in seen:
            yield Problem(("skills", name), f"{quoted(name)} is given twice; keep one")
        elif bonus not in BONUSES:
            yield Problem(("skills", name), f"must be from {BONUSES[0]} to {BONUSES[-1]}")
        seen.add(name_key(name))


class Skills(dict[str, int]):
    """Skills in a state that is used as a key. They are never changed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@record
class Character:
    """Someone whom scenarios, checks and challenges can use by name."""

    name: str = spec("What they are called.", min_length=1, max_length=60)
    speed: int = spec("Base speed in feet.", default=30, ge=0, le=300)
    skills: dict[str, Bonus] = spec(
        "Skills by name, each with its bonus or its number of dice.",
        default_factory=dict,
        max_length=MOST_SKILLS,
    )
    gm_only: bool = spec("Leave them out of everything that is published.", default=False)

    def bonus(self, skill: str) -> int:
        return best_bonus(self.skills, skill) or 0

    def problems(self) -> Iterator[Problem]:
        if not name_key(self.name):
            yield Problem(("name",), "put a letter or a digit in this name")
        yield from skill_problems(self.skills)


@record
class CharactersFile:
    """A file in `rules_data` that lists characters."""

    characters: tuple[Character, ...] = spec("The characters.", max_length=MOST_CHARACTERS)
    gm_only: bool = spec("Leave them all out of everything that is published.", default=False)


def named(characters: Iterable[Character], name: str) -> Character | None:
    key = name_key(name)
    return next((each for each in characters if name_key(each.name) == key), None)


def lookup(characters: Iterable[Character]) -> list[dict[str, object]]:
    """As `web/reference/chances.js` reads them, with each name and skill as its key."""
    return [
        {
            "name": each.name,
            "key": name_key(each.name),
            "skills": {name_key(skill): bonus for skill, bonus in each.skills.items()},
        }
        for each in characters
    ]


class SkillCheck(NamedTuple):
    """A roll against a DC."""

    label: str
    skill: str
    chance: Callable[[int], float]
    pool: bool = False  # The figure is a number of dice, not a bonus.
