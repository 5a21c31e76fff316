"""Writes characters' figures into the files that name them, so that the result stands alone."""

from collections.abc import Callable, Mapping, Sequence
from types import EllipsisType
from typing import Any

from campaign_widgets.reading.codec import decode, given, key_named
from campaign_widgets.reading.errors import Invalid, Path, Problem
from campaign_widgets.reading.scalars import blank
from campaign_widgets.reading.words import unknown

from .characters import Character, named

Figures = Callable[[Character], dict[str, Any]]
Steps = Sequence[str | EllipsisType]
"""Keys that lead into plain data. `...` stands for each item of a list."""


def each_at(data: Any, steps: Steps, change: Callable[[Any, Path], Any], path: Path = ()) -> Any:
    """A copy with each mapping at `steps` changed. Data of another shape is left to the codec."""
    if not steps:
        return change(data, path) if isinstance(data, Mapping) else data
    if steps[0] is ... and isinstance(data, list):
        return [each_at(item, steps[1:], change, (*path, at)) for at, item in enumerate(data)]
    if not isinstance(data, Mapping):
        return data
    return {
        key: each_at(item, steps[1:], change, (*path, key)) if key_named(key) == steps[0] else item
        for key, item in data.items()
    }


class Casting:
    """One file's use of the characters: whom it names and where, and the names that are wrong."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.characters = characters
        self.used: list[tuple[Path, Character]] = []
        self.problems: list[Problem] = []

    def fill(
        self, data: Any, steps: Steps, key: str, figures: Figures, unless: str = "", at: Path = ()
    ) -> Any:
        """Where `key` names a character, add their figures. Any that are typed there win.

        An item that has the field `unless` needs no character.
        """

        def filled(item: Any, path: Path) -> Any:
            name = given(item, key)
            if blank(name) or (unless and not blank(given(item, unless))):
                return item
            if not (character := self._find(name, (*path, key))):
                return item
            own = {k: v for k, v in figures(character).items() if blank(given(item, k))}
            own[key] = character.name
            return {k: v for k, v in item.items() if key_named(k) not in own} | own

        return each_at(data, steps, filled, at)

    def _find(self, typed: Any, path: Path) -> Character | None:
        try:
            name = decode(str, typed)
        except Invalid as error:
            self.problems += (problem.under(*path) for problem in error.problems)
            return None
        if character := named(self.characters, name):
            self.used.append((path, character))
        else:
            names = (each.name for each in self.characters)
            self.problems.append(Problem(path, unknown("character", name, names)))
        return character
