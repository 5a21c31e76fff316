"""A maneuver, set up for one ship. Its odds and its play come from the same rolls."""

from abc import ABC, abstractmethod
from math import prod
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from campaign_widgets.dice.asking import D20, Check, Dice, total
from campaign_widgets.model.engine import Grid
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.records import Id, record, spec

from . import effects, figures, terms
from .entries import Maneuver
from .roles import Role
from .rules import Rules
from .setting import MOST
from .sheets import MOST_SHIPS, Beam, Sheet
from .state import ShipChase

M = TypeVar("M", bound=Maneuver)

Direction = Literal["close", "lengthen", "wind"]
Tone = Literal["good", "warn", "bad"]

CERTAIN = (1.0,) * 20
STEPS: dict[Direction, int] = {"close": -1, "lengthen": 1, "wind": 0}


def directions(sheet: Sheet) -> tuple[Direction, ...]:
    """In the order in which her captain would like them."""
    return ("lengthen", "wind", "close") if sheet.aim == "flee" else ("close", "wind", "lengthen")


@record
class Order:
    """A captain's or a passenger's choice of maneuver. Each reads the fields that concern it."""

    kind: Literal["maneuver"] = "maneuver"
    maneuver: Id
    ship: int
    targets: tuple[int, ...] = spec(default=(), max_length=MOST_SHIPS)
    declining: tuple[int, ...] = spec(default=(), max_length=MOST_SHIPS)
    ahead: tuple[int, ...] = spec(default=(), max_length=MOST_SHIPS)
    direction: Direction | None = None
    terrain: Id = ""
    surface: Id = ""
    penalty: int = spec(default=0, ge=0, le=MOST)
    battery: int = 0
    shots: int | None = spec(default=None, ge=1, le=MOST)
    person: int | None = None
    weapon: Id = ""
    cover: Id = ""
    action: str = spec(default="", max_length=100)
    side: Beam | None = None
    found: bool = False  # The GM rules that a joining ship knows where her quarry is.
    spot_dc: int | None = spec(default=None, ge=-9 * MOST, le=9 * MOST)


class Throw(NamedTuple):
    """A roll as it is explained: its modifiers, any DC, and what the die must show."""

    label: str
    terms: terms.Terms
    dc: terms.Terms = ()
    needs: str = ""
    attack: bool = False

    @classmethod
    def of(cls, check: Check) -> "Throw":
        face = check.needed
        words = {1: "Any roll passes", 20: "Needs a 20", 21: "No roll passes"}
        needs = words.get(face, f"Needs {face} or more")
        return cls(check.label, check.terms, check.dc, needs, check.attack)


class Versus(NamedTuple):
    """The chance that a maneuver works against one ship, and what it then does."""

    ship: int
    chance: float
    result: str
    throw: Throw | None = None
    note: str = ""


class Outcome(NamedTuple):
    text: str
    chance: float
    tone: Tone


class Odds(NamedTuple):
    chance: float
    goal: str  # What `chance` is the chance of, such as "to hit".
    by_face: tuple[float, ...]  # That it works against everyone, for each face of the first die.
    outcomes: tuple[Outcome, ...]  # Exactly one of these happens.
    throws: tuple[Throw, ...] = ()
    versus: tuple[Versus, ...] = ()
    extras: tuple[tuple[str, str], ...] = ()  # More figures for the headline, with their labels.


def chance_of_all(odds: list[Odds]) -> float:
    """That one roll does for every one of these."""
    return sum(prod(each.by_face[face] for each in odds) for face in range(20)) / 20


def possible(*outcomes: Outcome) -> tuple[Outcome, ...]:
    return tuple(outcome for outcome in outcomes if outcome.chance > 1e-15)


def odds_of(check: Check, goal: str, *outcomes: Outcome) -> Odds:
    needed = check.needed
    by_face = tuple(float(face >= needed) for face in D20)
    return Odds(check.chance, goal, by_face, possible(*outcomes), (Throw.of(check),))


def pass_or_fail(check: Check, goal: str, passed: str, failed: str) -> Odds:
    chance = check.chance
    return odds_of(check, goal, Outcome(passed, chance, "good"), Outcome(failed, 1 - chance, "bad"))


class Move(ABC, Generic[M]):
    """Making one raises `RuleError` if the maneuver is illegal."""

    group: ClassVar[Literal["chase", "passenger", "obstacle"]] = "chase"
    aimed: ClassVar[Literal["", "one", "some"]] = ""
    """How many ships the order names as its targets."""
    needs_sea_room: ClassVar[bool] = False
    """A locked ship cannot take it."""

    def __init__(self, rules: Rules, chase: ShipChase, maneuver: M, order: Order) -> None:
        self.rules, self.chase, self.maneuver, self.order = rules, chase, maneuver, order
        self.ship = order.ship
        self.sheet = chase.sheets[order.ship]
        self.name, self.noun = self.sheet.name, rules.vehicle.one
        self.allow()
        self.prepare()

    def allow(self) -> None:
        """Refuse what the ship's place in the chase, or the range, rules out."""
        chase, targets = self.chase, self.order.targets
        if chase.ships[self.ship].status != "in":
            raise RuleError(f"{self.name} is out of the chase.", Role.JOIN)
        if self.needs_sea_room and (held := chase.locked_to(self.ship)):
            raise RuleError(f"{self.name} is locked to {chase.name(held[0])}.", Role.LOCKED)
        if not self.aimed:
            return self.allow_some_range()
        others = chase.others(self.ship)
        if not others:
            raise RuleError(
                f"No other {self.noun} is in contact with {self.name}.", self.maneuver.id
            )
        if not targets or len(set(targets)) < len(targets):
            raise RuleError(
                f"Choose {self.rules.vehicle.any} for {self.maneuver.name}.", self.maneuver.id
            )
        if self.aimed == "one" and len(targets) > 1:
            raise RuleError(f"{self.maneuver.name} takes one target.", self.maneuver.id)
        for target in targets:
            if target not in others:
                raise RuleError(
                    f"The target must be another {self.noun} in the chase.", self.maneuver.id
                )
            self.allow_range(target)

    def in_range(self, target: int) -> bool:
        legal = self.maneuver.ranges
        return not legal or self.chase.pair(self.ship, target).range in legal

    def allow_range(self, target: int) -> None:
        if not self.in_range(target):
            legal = [self.rules.name(r) for r in self.rules.legal_ranges(self.maneuver)]
            raise RuleError(
                f"{self.maneuver.name} needs {effects.listed(legal, 'or')} range, and "
                f"{self.chase.name(target)} is at {self.range_name(target)}.",
                self.maneuver.id,
            )

    def allow_some_range(self) -> None:
        """A maneuver without a target needs one opponent at a legal range, if there is any."""
        enemies = self.chase.enemies(self.ship)
        if enemies and not any(map(self.in_range, enemies)):
            self.allow_range(enemies[0])

    def prepare(self) -> None:
        """Refuse whatever else is illegal, and set up the rolls."""

    @abstractmethod
    def odds(self) -> Odds:
        """Raises `figures.Unknown` if the first roll needs a figure that nobody has entered."""

    def tables(self) -> tuple[Grid, ...]:
        """More detail for the calculator."""
        return ()

    @abstractmethod
    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        """Roll, and apply the whole result."""

    def play(self, dice: Dice) -> ShipChase:
        return self.resolve(self.before(dice), dice)

    def before(self, dice: Dice) -> ShipChase:
        """Sailing any maneuver ends a ship's pacing."""
        return effects.stop_pacing(self.chase, self.ship, dice)

    def title(self) -> str:
        if not self.aimed:
            return self.maneuver.name
        return f"{self.maneuver.name} against {self.names(self.order.targets)}"

    def heading(self) -> str:
        """The title, with who acts."""
        return f"{self.name}: {self.title()}"

    @property
    def target(self) -> int:
        return self.order.targets[0]

    def names(self, ships: tuple[int, ...]) -> str:
        if len(ships) < 4:
            return effects.listed(map(self.chase.name, ships))
        return f"{len(ships)} {self.rules.vehicle.many}"

    def range_name(self, target: int, steps: int = 0) -> str:
        return self.rules.name(self.rules.shifted(self.chase.pair(self.ship, target).range, steps))

    def sailing_check(self, dc: terms.Terms, extra: terms.Terms = ()) -> Check:
        own = terms.sailing(self.rules, self.sheet, self.maneuver) + extra
        return Check(
            f"{self.name}’s {self.rules.skill}",
            own,
            dc,
            rule=self.maneuver.id,
            who=self.chase.steering(self.ship),
        )

    def cannot_react(self, other: int) -> str:
        """Why a ship makes no reaction roll, if she does not."""
        if other in self.order.declining:
            return "chooses not to react"
        if self.chase.ships[other].evading:
            return "cannot react until her next turn"
        return "" if self.maneuver.reaction else "may not react"

    def with_crash(
        self, text: str, chance: float, extra: terms.Terms = (), speed: str = ""
    ) -> list[Outcome]:
        """An outcome that leads to a Crash check, split by its result if the DC is known."""
        try:
            check = effects.crash_check(self.rules, self.chase, self.ship, extra)
        except figures.Unknown:
            bonus = f" at {total(extra):+d}" if extra else ""
            return [Outcome(f"{text}, then a Crash check{bonus}", chance, "bad")]
        need = figures.crash_damage(self.rules, self.chase, speed or self.chase.speed)
        fails = f"{text}; the Crash check fails{need.costing(self.chase)}"
        return [
            Outcome(f"{text}; the Crash check is passed", chance * check.chance, "warn"),
            Outcome(fails, chance * (1 - check.chance), "bad"),
        ]

    def crash_throws(self, extra: terms.Terms = ()) -> tuple[Throw, ...]:
        try:
            return (Throw.of(effects.crash_check(self.rules, self.chase, self.ship, extra)),)
        except figures.Unknown:
            return ()
