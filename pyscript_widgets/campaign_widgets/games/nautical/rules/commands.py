"""Everything that the GM can do in the tracker."""

from collections.abc import Iterator
from typing import Literal

from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import Id, record, spec

from .maxima import MOST_DAMAGE
from .moves import Order
from .setting import MOST, dice_problems
from .sheets import HULL, MOST_SHIPS, Sheet, count, modifier, ruled
from .state import Status

Fate = Literal["sunk", "struck"]


@record
class EndTurn:
    kind: Literal["end-turn"] = "end-turn"
    ship: int


@record
class RollInitiative:
    kind: Literal["initiative"] = "initiative"


@record
class PlaceObstacle:
    kind: Literal["obstacle"] = "obstacle"
    obstacle: Id = ""
    size: Id = ""
    ships: tuple[int, ...] = spec(default=(), max_length=MOST_SHIPS)


@record
class Collide:
    """The ship takes no obstacle maneuver. With `spared`, it is not in her way after all."""

    kind: Literal["collide"] = "collide"
    ship: int
    spared: bool = False


@record
class End:
    """With no ending, the chase goes on again, unless it is said to be `over`."""

    kind: Literal["end"] = "end"
    ending: str = spec(default="", max_length=200)
    over: bool = False

    @property
    def reason(self) -> str:
        return self.ending.strip() or ("Called off" if self.over else "")


@record
class Harm:
    """Damage that no maneuver dealt, or with `repair`, its undoing."""

    kind: Literal["harm"] = "harm"
    ship: int
    statistic: str = HULL
    amount: str = spec(min_length=1, max_length=20)
    repair: bool = False

    def problems(self) -> Iterator[Problem]:
        return dice_problems("amount", self.amount)


@record
class TakeOut:
    kind: Literal["take-out"] = "take-out"
    ship: int
    fate: Fate


@record
class StandingOrders:
    """Whether playing on may steer for the players."""

    kind: Literal["standing-orders"] = "standing-orders"
    given: bool


@record
class SetPair:
    kind: Literal["set-pair"] = "set-pair"
    one: int
    other: int
    range: Id
    wind: int = modifier("The bonus of `one`; negative if `other` holds it.")
    locked: bool = False
    pacing: bool = False


@record
class SetShip:
    kind: Literal["set-ship"] = "set-ship"
    ship: int
    status: Status = "in"
    missed: int = count("")
    initiative: int | None = spec(default=None, ge=-9 * MOST, le=9 * MOST)
    damage: int = spec(default=0, ge=0, le=MOST_DAMAGE)
    crew_damage: int = spec(default=0, ge=0, le=MOST_DAMAGE)
    dodge: int = count("")
    ramming: int = modifier("")
    evading: bool = False
    maneuvered: bool = False
    reload: bool = False


@record
class SetPerson:
    kind: Literal["set-person"] = "set-person"
    person: int
    aboard: int | None = None
    prone: bool = False
    acted: bool = False
    half_done: str = spec(default="", max_length=100)
    damage: int = spec(default=0, ge=0, le=MOST_DAMAGE)


@record
class SetConditions:
    kind: Literal["set-conditions"] = "set-conditions"
    terrain: Id = ""
    surface: Id = ""
    speed_category: Id = ""
    speed_ac_modifier: int | None = ruled("")
    speed_roll_modifier: int | None = ruled("")
    table: str | None = spec(default=None, max_length=200)
    turn: int | None = None


@record
class SetFigure:
    """A blank value forgets the figure, so that it is asked for again."""

    kind: Literal["set-figure"] = "set-figure"
    key: str
    value: str = spec(default="", max_length=20)


@record
class SetSheet:
    """With no `ship`, a new one. She starts at `range` from every other, or out of the chase."""

    kind: Literal["set-sheet"] = "set-sheet"
    ship: int | None = None
    sheet: Sheet
    range: Id = ""


Override = SetPair | SetShip | SetPerson | SetConditions | SetFigure | SetSheet | Harm | TakeOut
Command = (
    Order | EndTurn | RollInitiative | PlaceObstacle | Collide | End | StandingOrders | Override
)
