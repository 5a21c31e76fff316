"""Entries in which a GM types figures from the books, so that no chase asks for them."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeVar

from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import Id, record, spec

from .setting import MOST, damage_field, dice_problems


@record
class BookEntry(Entry):
    """Figures that hold in some conditions. A condition that is left out may be anything."""

    damage: str = damage_field("Such as 3d6.")

    @property
    def conditions(self) -> tuple[str, ...]:
        raise NotImplementedError

    def problems(self) -> Iterator[Problem]:
        return dice_problems("damage", self.damage)


@record
class Crash(BookEntry):
    """The DC of a Crash check and the damage if it fails, in the conditions that it names."""

    kind: Literal["crash"] = "crash"
    terrain: Id = spec("By default, any.", default="", title="Terrain")
    surface: Id = spec("By default, any.", default="", title="Surface")
    speed_category: Id = spec("By default, any.", default="", title="Speed")
    dc: int | None = spec("The Crash DC.", default=None, title="DC", ge=0, le=MOST)

    @property
    def conditions(self) -> tuple[str, ...]:
        return self.terrain, self.surface, self.speed_category


@record
class Collision(BookEntry):
    """The damage of hitting an obstacle, in the conditions that it names."""

    kind: Literal["collision"] = "collision"
    size: Id = spec("The obstacle's size. By default, any.", default="", title="Size")
    obstacle: Id = spec("The obstacle's type. By default, any.", default="", title="Obstacle")
    speed_category: Id = spec("By default, any.", default="", title="Speed")

    @property
    def conditions(self) -> tuple[str, ...]:
        return self.size, self.obstacle, self.speed_category


@record
class Cannon(BookEntry):
    """The damage of one hit from guns of one weight, unless a ship's sheet gives her own."""

    kind: Literal["cannon"] = "cannon"
    weight: int = spec("The weight of shot, in pounds.", title="Weight (lb)", ge=1, le=MOST)

    @property
    def conditions(self) -> tuple[str, ...]:
        return (str(self.weight),)


BOOK_TYPES: tuple[type[Entry], ...] = (Crash, Collision, Cannon)

B = TypeVar("B", bound=BookEntry)


def look_up(entries: Iterable[B], field: str, *conditions: str) -> str | None:
    """From the entry that fits and names the most conditions. Of equals, the first."""
    fitting = [
        entry
        for entry in entries
        if gives(entry, field)
        and all(own in ("", now) for own, now in zip(entry.conditions, conditions, strict=True))
    ]
    best = max(fitting, key=lambda entry: sum(map(bool, entry.conditions)), default=None)
    return str(getattr(best, field)).strip() if best else None


def gives(entry: BookEntry, field: str) -> bool:
    value = getattr(entry, field, None)
    return value is not None and bool(str(value).strip())


def repeats(entry: BookEntry, entries: Iterable[BookEntry]) -> Iterator[Problem]:
    """A figure that an earlier entry gives for the same conditions would never be used."""
    for other in entries:
        if other is entry:
            return
        if type(other) is type(entry) and other.conditions == entry.conditions:
            for field in ("dc", "damage"):
                if gives(entry, field) and gives(other, field):
                    yield Problem((field,), f'"{other.name}" gives this already; keep one')
