"""Where a chase stands. Ships are known by their place in its `ships`, which never changes."""

from typing import Any, Literal, NamedTuple, TypeVar

from campaign_widgets.dice.asking import Who

from .sheets import Beam, Passenger, Sheet

T = TypeVar("T")

USUAL_ROUNDS = 10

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
    side: Beam = "port"  # It tells apart the two halves of a battery that is on both sides.


class Loss(NamedTuple):
    """The damage to one of the `statistics` on a ship's sheet."""

    statistic: str
    amount: int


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
    lost: tuple[int, ...] = ()  # The ships that have shaken her off.
    searching: bool = False  # One of them hid, and she must find her before she can join.
    spot_dc: int | None = None  # The total with which that ship hid.
    losses: tuple[Loss, ...] = ()

    def found(self) -> "Ship":
        return self._replace(searching=False, spot_dc=None)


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


class Deed(NamedTuple):
    """What a passenger has just done, which the next one is offered."""

    maneuver: str
    targets: tuple[int, ...] = ()
    weapon: str = ""
    cover: str = ""


class ShipChase(NamedTuple):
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
    bearing: Beam = "port"  # The side that the broadside brought to bear.
    rounds_ahead: int = USUAL_ROUNDS  # How far best play looks, until the GM says otherwise.
    deed: Deed | None = None
    standing_orders: bool = False  # Playing on may steer for the players.
    table: str = ""  # Rolled as each round ends, in place of the one that the rules name.

    @property
    def acting(self) -> int:
        """The ship that must decide next. An obstacle interrupts the turn."""
        return self.hazard.waiting[0] if self.hazard else self.turn

    def name(self, ship: int) -> str:
        return self.sheets[ship].name

    def passenger(self, person: Person) -> Passenger:
        return self.sheets[person.home].passengers[person.number]

    def who(self, ship: int, character: str = "") -> Who:
        """Whose roll it is when she rolls, or a character from her sheet does."""
        sides = [sheet.side for sheet in self.sheets if sheet.players] or [self.sheets[0].side]
        return Who(self.sheets[ship].side in sides, character)

    def steering(self, ship: int) -> Who:
        return self.who(ship, self.sheets[ship].helm)

    def pair(self, one: int, other: int) -> Pair:
        return self.pairs[pair_index(one, other)]

    def wind(self, holder: int, over: int) -> int:
        """The bonus that one ship holds over another."""
        wind = self.pair(holder, over).wind
        return max(0, wind if holder < over else -wind)

    def in_chase(self) -> tuple[int, ...]:
        return tuple(n for n, ship in enumerate(self.ships) if ship.status == "in")

    def in_contact(self, one: int, other: int) -> bool:
        return other not in self.ships[one].lost and one not in self.ships[other].lost

    def others(self, ship: int) -> tuple[int, ...]:
        """Every other ship in the chase that she is in contact with."""
        return tuple(n for n in self.in_chase() if n != ship and self.in_contact(ship, n))

    def enemies(self, ship: int) -> tuple[int, ...]:
        side = self.sheets[ship].side
        return tuple(n for n in self.others(ship) if self.sheets[n].side != side)

    def locked_to(self, ship: int) -> tuple[int, ...]:
        return tuple(n for n in self.others(ship) if self.pair(ship, n).locked)

    def fleeing_from(self, ship: int) -> tuple[int, ...]:
        """Unless the GM says otherwise, these are ahead of her."""
        return tuple(n for n in self.enemies(ship) if self.sheets[n].aim == "flee")

    def contested(self) -> bool:
        """Whether any two opponents are in contact."""
        return any(map(self.enemies, self.in_chase()))

    def afloat(self) -> tuple[int, ...]:
        """The ships that still take turns, in or out of the chase."""
        return tuple(n for n, ship in enumerate(self.ships) if ship.status in ("in", "out"))

    def with_ship(self, ship: int, **changes: Any) -> "ShipChase":
        return self._replace(ships=put(self.ships, ship, self.ships[ship]._replace(**changes)))

    def with_pair(self, one: int, other: int, **changes: Any) -> "ShipChase":
        index = pair_index(one, other)
        return self._replace(pairs=put(self.pairs, index, self.pairs[index]._replace(**changes)))

    def with_wind(self, holder: int, over: int, bonus: int) -> "ShipChase":
        return self.with_pair(holder, over, wind=bonus if holder < over else -bonus)

    def with_person(self, person: int, **changes: Any) -> "ShipChase":
        return self._replace(
            people=put(self.people, person, self.people[person]._replace(**changes))
        )

    def with_contact(self, one: int, other: int) -> "ShipChase":
        """The chase once neither of these ships is looking for the other."""
        chase = self
        for seeker, sought in ((one, other), (other, one)):
            if sought in (ship := self.ships[seeker]).lost:
                ship = ship._replace(lost=tuple(n for n in ship.lost if n != sought))
                if not ship.lost:
                    ship = ship.found()._replace(missed=ship.missed if ship.status == "out" else 0)
                chase = chase._replace(ships=put(chase.ships, seeker, ship))
        return chase

    def without(self, ship: int, status: Status) -> "ShipChase":
        """The chase after a ship leaves it. Her wind, pacing and locks end."""
        chase = self
        for other in self.others(ship):
            chase = chase.with_pair(ship, other, wind=0, locked=False, pacing=False)
        for seeker, other_ship in enumerate(self.ships):
            if ship in other_ship.lost:
                chase = chase.with_contact(seeker, ship)
        if self.broadside is not None and ship in (self.broadside, self.turn):
            chase = chase._replace(broadside=None, drifting=False)
        return chase.with_ship(ship, status=status, missed=0).past_hazard(ship)

    def past_hazard(self, ship: int) -> "ShipChase":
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
