"""The characters that a widget can use: the site's, and those that this browser keeps."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from campaign_widgets.model.characters import MOST_CHARACTERS, Character, lookup, name_key, named
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import Invalid, Path, Problem
from campaign_widgets.reading.records import record
from campaign_widgets.reading.words import quoted, signed

FIELD = "character"
"""Where a widget's memory holds the character that is being typed."""

_BETWEEN_SKILLS = re.compile(r"[,;]|(?<=[0-9])\s(?=\s*[^\W\d])")
_SKILL = re.compile(r"(.*?[^\s:=+−–-])[\s:=]*([-+−–]?\s*[0-9]+)")


@record
class Kept:
    """What the browser stores. Rule pages read `lookup`, and may change `me`."""

    format: int = 2
    characters: tuple[Character, ...] = ()
    me: str = ""
    migrated: tuple[str, ...] = ()  # The saved parties whose people have become characters.
    lookup: Any = None


class Party:
    """Both arguments are plain data, which only a view that shows characters pays to read."""

    def __init__(self, site: Sequence[Any] = (), kept: Any = None) -> None:
        self._site, self._kept = site, kept
        self.changed = False
        self.errors: dict[Path, str] = {}

    @cached_property
    def site(self) -> tuple[Character, ...]:
        return tuple(decode(Character, each) for each in self._site)

    @cached_property
    def kept(self) -> Kept:
        kept: Kept = decode(Kept, self._kept) if self._kept else Kept()
        return kept

    @property
    def characters(self) -> tuple[Character, ...]:
        """Of two with one name, the site's is used."""
        return (*self.site, *(c for c in self.kept.characters if not named(self.site, c.name)))

    @property
    def me(self) -> Character | None:
        return named(self.characters, self.kept.me) if self.kept.me else None

    def besides(self, names: Iterable[str]) -> list[Character]:
        taken = set(map(name_key, names))
        return [each for each in self.characters if name_key(each.name) not in taken]

    def stored(self) -> Any:
        return encode(replace(self.kept, lookup=lookup(self.kept.characters))) | {"format": 2}

    def _change(self, **changes: Any) -> None:
        self.kept, self.changed = replace(self.kept, **changes), True

    def be(self, name: str) -> None:
        self._change(me=name)

    def remove(self, name: str) -> None:
        self._change(characters=tuple(c for c in self.kept.characters if c.name != name))

    def save(self, typed: dict[str, Any]) -> bool:
        """`typed["was"]` names the character that is being changed. False sets `errors`."""
        was = typed.get("was")
        try:
            new = _read(typed)
            if named((c for c in (*self.site, *self.kept.characters) if c.name != was), new.name):
                raise Invalid([Problem(("name",), f"there is already a {quoted(new.name)}")])
            own = [new if each.name == was else each for each in self.kept.characters]
            if new not in own and len(own) >= MOST_CHARACTERS:
                raise Invalid([Problem(("name",), f"the limit is {MOST_CHARACTERS} characters")])
        except Invalid as error:
            self.errors = {(FIELD, p.path[0]): _message(p) for p in error.problems}
            return False
        me = new.name if was and self.kept.me == was else self.kept.me
        self._change(characters=tuple(own if new in own else (*own, new)), me=me)
        return True

    def migrate(self, key: str, people: Iterable[dict[str, Any]]) -> None:
        """Once for each saved party. A namesake gains only the skills that they lack."""
        if key in self.kept.migrated:
            return
        own = {name_key(each.name): each for each in self.kept.characters}
        for person in people:
            try:
                new = decode(Character, person)
            except Invalid:
                continue  # They stay in the saved party, which allows more.
            old = own.get(name_key(new.name), new)
            known = set(map(name_key, old.skills))
            more = {
                name: bonus for name, bonus in new.skills.items() if name_key(name) not in known
            }
            own[name_key(new.name)] = replace(old, skills=old.skills | more)
        self._change(characters=tuple(own.values()), migrated=(*self.kept.migrated, key))

    @staticmethod
    def as_typed(character: Character) -> dict[str, Any]:
        skills = ", ".join(f"{name} {signed(bonus)}" for name, bonus in character.skills.items())
        name = character.name
        return {"was": name, "name": name, "speed": character.speed, "skills": skills}


def _message(problem: Problem) -> str:
    return f"{problem.path[1]}: {problem.message}" if problem.path[1:] else problem.message


def _read(typed: dict[str, Any]) -> Character:
    """Skills are typed on one line, as `Stealth +5, Survival 3`, with or without the commas."""
    skills = {}
    for words in filter(None, map(str.strip, _BETWEEN_SKILLS.split(typed.get("skills") or ""))):
        if len(words) > 100 or not (found := _SKILL.fullmatch(words)):
            fix = f"write {quoted(words)} as a name and a number, such as Stealth +5"
            raise Invalid([Problem(("skills",), fix)])
        if found[1] in skills:
            raise Invalid([Problem(("skills",), f"{quoted(found[1])} is given twice; keep one")])
        skills[found[1]] = found[2]
    name = (typed.get("name") or "").strip()
    character: Character = decode(
        Character, {"name": name, "speed": typed.get("speed"), "skills": skills}
    )
    return character
