"""Each terrain's color on the route."""

from typing import get_args
from zlib import crc32

from campaign_widgets.reading.words import slug

from ..rules.entries import Color, Terrain
from ..rules.rules import Rules

_SUITS = {
    "green": "forest wood woodland grove",
    "olive": "plain grassland meadow field steppe moor heath",
    "yellow": "desert sand dune beach savanna",
    "orange": "road highway badland canyon",
    "brown": "hill highland mud",
    "red": "urban city town street lava volcano",
    "purple": "underground cave cavern tunnel dungeon",
    "blue": "water underwater river lake sea ocean coast sky wind",
    "teal": "swamp marsh bog fen jungle",
    "gray": "mountain peak cliff rock ruin",
    "white": "cold snow ice arctic tundra glacier cloud",
}
_BY_WORD = {word: color for color, words in _SUITS.items() for word in words.split()}


def terrain_colors(rules: Rules) -> dict[str, str]:
    """They follow from the rules alone, so a terrain looks the same on every route."""
    colors = {name: t.color or _suited(t) for name, t in rules.terrains.items()}
    for name in (name for name in rules.terrains if not colors[name]):
        free = [c for c in get_args(Color) if c not in colors.values()] or list(get_args(Color))
        colors[name] = free[crc32(name.encode()) % len(free)]
    return colors


def _suited(terrain: Terrain) -> str:
    words = (word.removesuffix("s") for word in slug(terrain.name).split("-"))
    return next((_BY_WORD[word] for word in words if word in _BY_WORD), "")
