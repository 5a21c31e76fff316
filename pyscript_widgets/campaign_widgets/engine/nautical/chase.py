"""Where a chase stands. Ships are known by their place in `Chase.ships`, which never changes."""

from typing import Any, Literal, NamedTuple, TypeVar

from .sheets import Passenger, Sheet

T = TypeVar("T")

Status = Literal["in", "out", "escaped", "struck", "sunk"]


class Pair(NamedTuple):
    """What lies between two ships."""

    range: str
    wind: int = 0  # The bonus: positive if the ship listed first holds it, negative if the other.
    locked: bool = False
    pacing: bool = False


class Gun(NamedTuple):
    """A gun that is partway through its crew's cycle of firing and loading."""

    battery: int
    step: int = 0
    fired: int = 0  # Shots in this round.


class Ship(NamedTuple):
    status: Status = "in"
    missed: int = 0  # Full rounds out of the chase.
    initiative: int | None = None
    done: bool = False  # She has had her turn in this round.
    maneuvered: bool = False
    volleyed: bool = False
    evading: bool = False
    dodge: int = 0
    ramming: int = 0  # The modifier on her AC.
    damage: int = 0
    crew_damage: int = 0
    guns: tuple[Gun, ...] = ()


class Person(NamedTuple):
    """Passenger `number` of the sheet of ship `home`."""

    home: int
    number: int
    aboard: int | None  # None: overboard.
    acted: int = 0  # The round of the last maneuver.
    prone: bool = False
    half_done: str = ""
    damage: int = 0


class Hazard(NamedTuple):
    """An obstacle, and the ships that have yet to answer it."""

    obstacle: str
    size: str
    waiting: tuple[int, ...]
    past: tuple[int, ...] = ()


class Figure(NamedTuple):
    """A number from a book that belongs to no one ship."""

    key: str
    value: str
    label: str
    dice: bool = False


class Chase(NamedTuple):
    sheets: tuple[Sheet, ...]
    ships: tuple[Ship, ...]
    pairs: tuple[Pair, ...]
    people: tuple[Person, ...] = ()
    round: int = 1
    turn: int = 0
    terrain: str = ""
    surface: str = ""
    speed: str = ""
    broadside: int | None = None  # The ship on which the side guns bear in this turn.
    drifting: bool = False  # That broadside failed, and the range has yet to move.
    hazard: Hazard | None = None
    figures: tuple[Figure, ...] = ()
    ending: str = ""

    @property
    def acting(self) -> int:
        """The ship that must decide next. An obstacle interrupts the turn."""
        return self.hazard.waiting[0] if self.hazard else self.turn

    def name(self, ship: int) -> str:
        return self.sheets[ship].name

    def passenger(self, person: Person) -> Passenger:
        return self.sheets[person.home].passengers[person.number]

    def pair(self, one: int, other: int) -> Pair:
        return self.pairs[pair_index(one, other)]

    def wind(self, holder: int, over: int) -> int:
        """The bonus that one ship holds over another."""
        wind = self.pair(holder, over).wind
        return max(0, wind if holder < over else -wind)

    def others(self, ship: int) -> tuple[int, ...]:
        """Every other ship in the chase."""
        return tuple(n for n, other in enumerate(self.ships) if n != ship and other.status == "in")

    def enemies(self, ship: int) -> tuple[int, ...]:
        side = self.sheets[ship].side
        return tuple(n for n in self.others(ship) if self.sheets[n].side != side)

    def locked_to(self, ship: int) -> tuple[int, ...]:
        return tuple(n for n in self.others(ship) if self.pair(ship, n).locked)

    def in_melee(self, ship: int) -> bool:
        """Whether she is locked to an opponent. Such a fight cannot be left behind by others."""
        return any(self.pair(ship, n).locked for n in self.enemies(ship))

    def afloat(self) -> tuple[int, ...]:
        """The ships that still take turns, in or out of the chase."""
        return tuple(n for n, ship in enumerate(self.ships) if ship.status in ("in", "out"))

    def with_ship(self, ship: int, **changes: Any) -> "Chase":
        return self._replace(ships=put(self.ships, ship, self.ships[ship]._replace(**changes)))

    def with_pair(self, one: int, other: int, **changes: Any) -> "Chase":
        index = pair_index(one, other)
        return self._replace(pairs=put(self.pairs, index, self.pairs[index]._replace(**changes)))

    def with_wind(self, holder: int, over: int, bonus: int) -> "Chase":
        return self.with_pair(holder, over, wind=bonus if holder < over else -bonus)

    def with_person(self, person: int, **changes: Any) -> "Chase":
        return self._replace(
            people=put(self.people, person, self.people[person]._replace(**changes))
        )

    def without(self, ship: int, status: Status) -> "Chase":
        """The chase after a ship leaves it. Her wind, pacing and locks end."""
        chase = self
        for other in self.others(ship):
            chase = chase.with_pair(ship, other, wind=0, locked=False, pacing=False)
        if self.broadside is not None and ship in (self.broadside, self.turn):
            chase = chase._replace(broadside=None, drifting=False)
        return chase.with_ship(ship, status=status, missed=0).past_hazard(ship)

    def past_hazard(self, ship: int) -> "Chase":
        if not self.hazard or ship not in self.hazard.waiting:
            return self
        waiting = tuple(n for n in self.hazard.waiting if n != ship)
        hazard = self.hazard._replace(waiting=waiting, past=(*self.hazard.past, ship))
        return self._replace(hazard=hazard if waiting else None)


def pair_index(one: int, other: int) -> int:
    """Pairs are ordered so that a new ship's come last."""
    low, high = (one, other) if one < other else (other, one)
    return high * (high - 1) // 2 + low


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
