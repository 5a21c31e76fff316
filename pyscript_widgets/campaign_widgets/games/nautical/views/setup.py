"""Keeping a set-up whole while ships are renamed, or saved ones are put in."""

from collections.abc import Mapping
from typing import Any

from campaign_widgets.reading.codec import parts
from campaign_widgets.ui.context import Tree
from campaign_widgets.ui.trees import look_up, put

from ..rules.sheets import Sheet
from ..rules.vehicle import SHIP, Vehicle


def sheet_of(party: Any) -> Tree:
    """A saved ship, without the place that she had in the chase she was saved from."""
    kept = {part.name for part in parts(Sheet)}
    return {k: v for k, v in party.items() if k in kept} if isinstance(party, Mapping) else {}


def _items(setup: Any, name: str) -> list[Any]:
    items = look_up(setup, (name,))
    return items if isinstance(items, list) else []


def _names(setup: Any, vehicle: Vehicle = SHIP) -> list[str]:
    return [
        str(look_up(ship, ("name",)) or "").strip() or vehicle.numbered(number)
        for number, ship in enumerate(_items(setup, "opponents"), 2)
    ]


def with_ranges_renamed(before: Tree, after: Tree, vehicle: Vehicle = SHIP) -> Tree:
    """Rows of `ranges` follow a ship's new name. They wait while two ships share it."""
    was, now = _names(before, vehicle), _names(after, vehicle)
    for old, new in zip(was, now, strict=False):
        if old == new or now.count(new) > 1:
            continue
        for row, gap in enumerate(_items(before, "ranges")):
            for end in ("ship", "other"):
                named = look_up(gap, (end,))
                if _waits_for(named, old, was):
                    after = put(after, ("ranges", row, end), new)
    return after


def _waits_for(named: object, old: str, names: list[str]) -> bool:
    """Whether a row means the ship called `old`. If two were, it still has her name from before."""
    if names.count(old) > 1:
        return named not in names
    return named == old


def with_first_ship(setup: Tree, party: Tree) -> Tree:
    """If she is among the others already, she changes places with the first ship."""
    first, sheet = sheet_of(setup.get("ship")), sheet_of(party)
    names, name = _names(setup), str(sheet.get("name") or "").strip()
    if name in names:
        place = ("opponents", names.index(name))
        other = look_up(setup, place)
        swapped = put(setup, place, first | {"range": look_up(other, ("range",))})
        # The ranges between the others were hers, and are not the other ship's.
        gaps = [
            gap
            for gap in _items(setup, "ranges")
            if name not in (look_up(gap, ("ship",)), look_up(gap, ("other",)))
        ]
        setup, first = {**swapped, "ranges": gaps}, sheet_of(other)
    role = {key: first[key] for key in ("side", "aim") if first.get(key)}
    return {**setup, "ship": role | sheet}
