"""Characters' files, and the rules files that name characters."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from campaign_widgets.games.registry import ENTRY_GAMES
from campaign_widgets.model.casting import Casting, each_at
from campaign_widgets.model.characters import Character, CharactersFile
from campaign_widgets.reading.codec import decode, given
from campaign_widgets.reading.errors import Path, Problem
from campaign_widgets.reading.words import quoted, slug


def lists_characters(data: Any) -> bool:
    return given(data, "characters") is not None and given(data, "sections") is None


def read_characters(data: Any) -> list[Character]:
    file: CharactersFile = decode(CharactersFile, data)
    return [replace(each, gm_only=each.gm_only or file.gm_only) for each in file.characters]


def rules_with_characters(data: Any, casting: Casting) -> Any:
    def cast(entry: Any, path: Path) -> Any:
        game = ENTRY_GAMES.get(slug(str(given(entry, "kind"))))
        return game.entry_engine.with_characters(entry, casting, path) if game else entry

    return each_at(data, ("sections", ..., "entries", ...), cast)


def exposures(casting: Casting, is_secret: Callable[[Path], bool]) -> Iterator[Problem]:
    """A character's figures are copied to wherever they are named."""
    for path, character in casting.used:
        if character.gm_only and not is_secret(path):
            fix = "give this `gm_only: true` too, or type the figures that players may see"
            yield Problem(path, f"{quoted(character.name)} is GM-only; {fix}")
