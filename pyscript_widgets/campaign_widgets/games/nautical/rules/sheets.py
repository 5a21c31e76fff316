"""A ship's sheet: her crew, her figures from the books, her guns and her passengers."""

from collections.abc import Iterator
from typing import Any, Literal

from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import Id, record, spec

from .setting import MOST, dice_problems

MOST_SHIPS = 12
MOST_BATTERIES = 8
MOST_GUNS = 50
MOST_PASSENGERS = 12
MOST_STATISTICS = 8
MOST_WEAPONS = 8
MOST_POINTS = 999_999

HULL, CREW = "Hull", "Crew"

Aim = Literal["flee", "close"]
Beam = Literal["port", "starboard"]
BEAMS: tuple[Beam, ...] = ("port", "starboard")


def modifier(description: str) -> Any:
    return spec(description, default=0, ge=-MOST, le=MOST)


def count(description: str) -> Any:
    return spec(description, default=0, ge=0, le=MOST)


def blank(description: str) -> Any:
    """A figure that has no safe default. The tracker asks for it when it is first needed."""
    return spec(description, default=None, ge=0, le=MOST)


def ruled(description: str) -> Any:
    """A modifier that the rules may give."""
    description += " By default, that of the rules, or 0."
    return spec(description, default=None, ge=-MOST, le=MOST)


def maximum(description: str) -> Any:
    return spec(description, default=None, ge=1, le=MOST_POINTS)


@record
class Statistic:
    """Something besides hull and crew that a ship can lose, such as rigging."""

    name: str = spec("What it is called.", min_length=1, max_length=30)
    max: int = spec("How much of it she has when whole.", ge=1, le=MOST_POINTS)


@record
class Battery:
    """Guns of one weight."""

    weight: int = spec("The weight of shot, in pounds.", ge=1, le=MOST)
    count: int = spec("How many can fire at one target.", default=1, ge=1, le=MOST_GUNS)
    damage: str = spec("Of one hit, such as 3d6. From the book.", default="", max_length=20)
    gunner: str = spec("The character who lays them.", default="", max_length=60)
    gunner_bonus: int | None = spec(
        "In place of the ship's `attack_bonus`. By default, the gunner's skill.",
        default=None,
        ge=-MOST,
        le=MOST,
    )
    broadside: bool = spec("They fire only on the turn of a broadside.", default=False)
    side: Beam | None = spec(
        "The one side that these broadside guns are on. By default, she has as many on each.",
        default=None,
    )

    @property
    def needs_broadside(self) -> bool:
        return self.broadside or self.side is not None

    def problems(self) -> Iterator[Problem]:
        return dice_problems("damage", self.damage)


@record
class Arms:
    """A hand weapon as this ship's people carry it."""

    weapon: Id = spec("The weapon, from the rules.", min_length=1)
    damage: str = spec("Of one hit, such as 1d12. From the book.", default="", max_length=20)

    def problems(self) -> Iterator[Problem]:
        return dice_problems("damage", self.damage)


@record
class Passenger:
    """A named character aboard."""

    character: str = spec(
        "A character, who gives the figures that are not typed here.", default="", max_length=60
    )
    name: str = spec("The character's name.", default="", max_length=60)
    jump: int = modifier("Jump modifier.")
    balance: int = modifier("Balance modifier.")
    attack_bonus: int = modifier("On ranged attacks with a hand weapon.")


@record
class Sheet:
    """One ship."""

    name: str = spec("The ship's name.", default="", max_length=60)
    side: str = spec(
        "Ships of one side do not oppose each other. By default, set by `aim`.",
        default="",
        max_length=60,
    )
    aim: Aim | None = spec(
        "What she wants. By default `ship` flees, and opponents do the opposite of `ship`.",
        default=None,
    )
    players: bool = spec(
        "The players are on her side. If no sheet says so, they are on the side of `ship`.",
        default=False,
    )
    seamanship: int = modifier("The crew's skill at handling her.")
    helm: str = spec("The character at the helm.", default="", max_length=60)
    helm_bonus: int | None = spec(
        "In place of `seamanship`. By default, the skill of whoever is at the helm.",
        default=None,
        ge=-MOST,
        le=MOST,
    )
    crew_penalty: int = spec("For too few hands. From the book.", default=0, ge=-MOST, le=0)
    maneuver_modifier: int = modifier("From the book.")
    speed_factor: int = modifier("From the book.")
    spot: int = modifier("The lookouts' Spot modifier.")
    initiative: int = modifier("Her initiative modifier.")
    ac: int | None = blank("The ship's Armor Class.")
    crew_ac: int | None = blank("The Armor Class of her crew.")
    bluff_ranks: int = count("The crew's ranks in Bluff.")
    hide_ranks: int = count("The crew's ranks in Hide.")
    sense_motive_ranks: int = count("The crew's ranks in Sense Motive.")
    crew_quality: Id = spec("Sets the rate of fire. By default, the middle one.", default="")
    attack_bonus: int = modifier("On her guns' attacks, and on the crew's small arms.")
    ram_damage: str = spec("Of her ram, such as 6d6. From the book.", default="", max_length=20)
    height: int | None = blank("The fall from her deck, in feet.")
    hull: int | None = maximum("The damage that she can take.")
    crew: int | None = maximum("The damage that her crew can take.")
    statistics: tuple[Statistic, ...] = spec(
        "Anything else that she can lose.", default=(), max_length=MOST_STATISTICS
    )
    weapons: tuple[Arms, ...] = spec(
        "The damage of her people's hand weapons.", default=(), max_length=MOST_WEAPONS
    )
    guns: tuple[Battery, ...] = spec("Her guns.", default=(), max_length=MOST_BATTERIES)
    passengers: tuple[Passenger, ...] = spec(
        "The named characters aboard.", default=(), max_length=MOST_PASSENGERS
    )

    def problems(self) -> Iterator[Problem]:
        yield from dice_problems("ram_damage", self.ram_damage)
        for index, arms in enumerate(self.weapons):
            if any(other.weapon == arms.weapon for other in self.weapons[:index]):
                yield Problem(("weapons", index, "weapon"), "is given twice; keep one")
        names = [each.name.strip().casefold() for each in self.statistics]
        for index, name in enumerate(names):
            if name in (HULL.casefold(), CREW.casefold()):
                message = f"{name} has a field of its own on the sheet; use that"
                yield Problem(("statistics", index, "name"), message)
            elif name in names[:index]:
                yield Problem(("statistics", index, "name"), "is given twice; keep one")
