"""A scenario file: ships and conditions, and perhaps one maneuver to work out the odds of."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from itertools import combinations
from typing import Any, TypeVar

from campaign_widgets.model.engine import BaseScenario
from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Path, Problem, RuleError, refuse
from campaign_widgets.reading.records import Id, record, spec
from campaign_widgets.reading.words import quoted, unknown

from . import entries, figures, setting
from .moves import Direction
from .rules import Rules
from .setting import MOST
from .sheets import MOST_BATTERIES, MOST_PASSENGERS, MOST_SHIPS, Aim, Sheet, blank, count, ruled
from .state import USUAL_ROUNDS, Pair, Person, Ship, ShipChase
from .vehicle import SHIP, Vehicle

T = TypeVar("T")

MOST_ROUNDS = 50
SIDES: dict[Aim, str] = {"flee": "Quarry", "close": "Pursuers"}


@record
class Opponent(Sheet):
    """Another ship, and how she stands to `ship`."""

    range: Id = spec("Her range from `ship`. A tracker's default is the farthest.", default="")
    wind_bonus: int = spec(
        "The wind bonus that she holds over `ship`; negative if `ship` holds it over her.",
        default=0,
        ge=-MOST,
        le=MOST,
    )
    locked: bool = spec("She is locked to `ship`.", default=False)
    pacing: bool = spec("She and `ship` are pacing.", default=False)
    reacts: bool = spec("False if she makes no reaction roll until her next turn.", default=True)
    ahead: bool | None = spec(
        "She is ahead of `ship`, so a sea anchor leaves her out. By default, if she flees `ship`.",
        default=None,
    )


@record
class Gap:
    """The range between two opponents."""

    ship: str = spec("The name of one.")
    other: str = spec("The name of the other.")
    range: Id = spec("How far apart they are.", min_length=1)


@record
class Scenario(BaseScenario):
    """A chase between ships."""

    maneuver: Id = spec("The maneuver that `ship` tries, for odds.", default="")
    terrain: Id = spec("The terrain. A tracker's default is the first.", default="")
    surface: Id = spec("The surface. By default, the first.", default="")
    speed_category: Id = spec("The speed. A tracker's default is the middle one.", default="")
    ship: Sheet = spec("The ship that acts, and from which ranges are measured.", default=Sheet())
    opponents: tuple[Opponent, ...] = spec(
        "The other ships.", default=(), max_length=MOST_SHIPS - 1
    )
    ranges: tuple[Gap, ...] = spec(
        "Ranges between opponents. By default they are in a line astern of `ship`.",
        default=(),
        max_length=MOST_SHIPS**2,
    )
    crash_dc: int | None = blank("The Crash DC in these conditions. From the book.")
    speed_ac_modifier: int | None = ruled("The speed category's modifier to AC.")
    speed_roll_modifier: int | None = ruled("Its modifier to passengers' rolls.")
    table: str = spec(
        "The table to roll on as each round ends, or `none`. By default, that of the rules.",
        default="",
        max_length=200,
    )
    joining: bool = spec("`ship` starts out of the chase, as for joining.", default=False)
    rounds_out: int = count("For joining: the full rounds that `ship` has missed.")
    direction: Direction | None = spec("For changing range. By default, by `aim`.", default=None)
    evasion_penalty: int = count("For evading: the penalty that `ship` chooses.")
    battery: int = spec("Which of `ship`'s guns fire, from 1.", default=1, ge=1, le=MOST_BATTERIES)
    passenger: int = spec("Which passenger acts, from 1.", default=1, ge=1, le=MOST_PASSENGERS)
    weapon: Id = spec("For shooting at a crew: the weapon.", default="")
    cover: Id = spec("For jumping overboard: the cover.", default="")
    obstacle: Id = spec("For an obstacle maneuver: the obstacle's type.", default="")
    size: Id = spec("For an obstacle maneuver: the obstacle's size.", default="")
    rounds: int = spec(
        "How far ahead best play is solved.", default=USUAL_ROUNDS, ge=1, le=MOST_ROUNDS
    )


NAMED: dict[str, type[Entry]] = {
    "maneuver": entries.Maneuver,
    "terrain": setting.Terrain,
    "surface": setting.Surface,
    "speed_category": setting.Speed,
    "weapon": setting.Weapon,
    "cover": setting.Cover,
    "obstacle": setting.Obstacle,
    "size": setting.Size,
    "crew_quality": setting.Crew,
    "range": setting.Range,
}
"""The fields that name an entry."""


def with_ids(rules: Rules, value: T, path: Path, problems: list[Problem]) -> T:
    """The record with each entry that it names given by id."""
    changes: dict[str, Any] = {}
    if isinstance(value, Sheet):
        changes["weapons"] = tuple(
            with_ids(rules, arms, (*path, "weapons", index), problems)
            for index, arms in enumerate(value.weapons)
        )
    for field, kind in NAMED.items():
        if name := getattr(value, field, ""):
            try:
                changes[field] = rules.find(kind, name).id
            except RuleError as error:
                problems.append(Problem((*path, field), str(error)))
    return replace(value, **changes)  # type: ignore[type-var]


def read_scenario(rules: Rules, data: Any) -> Scenario:
    scenario: Scenario = decode(Scenario, data)
    problems: list[Problem] = []
    lists: dict[str, Any] = {
        field: tuple(
            with_ids(rules, item, (field, index), problems)
            for index, item in enumerate(getattr(scenario, field))
        )
        for field in ("opponents", "ranges")
    }
    ship = with_ids(rules, scenario.ship, ("ship",), problems)
    scenario = replace(with_ids(rules, scenario, (), problems), ship=ship, **lists)
    refuse([*problems, *_problems(rules, scenario)])
    return scenario


def _problems(rules: Rules, scenario: Scenario) -> Iterator[Problem]:
    names = [sheet.name for sheet in sheets_of(scenario.ship, scenario.opponents, rules.vehicle)]
    for index, opponent in enumerate(scenario.opponents):
        if names[index + 1] in names[: index + 1]:
            message = f"two {rules.vehicle.many} are named {quoted(names[index + 1])}; rename one"
            yield Problem(("opponents", index, "name"), message)
        if opponent.locked and rules.steps.get(opponent.range):
            message = f"locked {rules.vehicle.many} are at {rules.ranges[0].name}"
            yield Problem(("opponents", index, "locked"), message)
    for index, gap in enumerate(scenario.ranges):
        for field, name in (("ship", gap.ship), ("other", gap.other)):
            if name not in names[1:]:
                yield Problem(("ranges", index, field), unknown("opponent", name, names[1:]))
        if gap.ship == gap.other:
            yield Problem(("ranges", index, "other"), f"name two different {rules.vehicle.many}")


def completed(
    sheet: Sheet, number: int, aim: Aim, others: Sequence[Sheet], vehicle: Vehicle
) -> Sheet:
    """The plain sheet, with a name, an aim and a side. An ally wants what her side does."""
    values = {field.name: getattr(sheet, field.name) for field in fields(Sheet)}
    side = sheet.side.strip()
    if ally := next((other for other in others if other.side.casefold() == side.casefold()), None):
        side, aim = ally.side, ally.aim or aim
    aim = sheet.aim or aim
    name = sheet.name.strip() or vehicle.numbered(number + 1)
    values["passengers"] = tuple(
        replace(passenger, name=passenger.name.strip() or f"Passenger {place}")
        for place, passenger in enumerate(sheet.passengers, 1)
    )
    return Sheet(**{**values, "name": name, "aim": aim, "side": side or SIDES[aim]})


def newcomer(sheet: Sheet, number: int, others: Sequence[Sheet], vehicle: Vehicle = SHIP) -> Sheet:
    """Without a side, she takes that of the first ship that wants what she does."""
    alike = (other.side for other in others if other.aim == (sheet.aim or "close"))
    return completed(
        replace(sheet, side=sheet.side.strip() or next(alike, "")), number, "close", others, vehicle
    )


def starts_out(rules: Rules, scenario: Scenario) -> bool:
    return scenario.joining or isinstance(rules.rule_set.by_id.get(scenario.maneuver), entries.Join)


def sheets_of(
    ship: Sheet, opponents: Sequence[Sheet], vehicle: Vehicle = SHIP
) -> tuple[Sheet, ...]:
    sheets = [ship := completed(ship, 0, "flee", (), vehicle)]
    for number, opponent in enumerate(opponents, 1):
        sheet = completed(
            opponent, number, "close" if ship.aim == "flee" else "flee", sheets, vehicle
        )
        if sheet.side == ship.side and not opponent.side.strip():  # Both want the same thing.
            sheet = replace(sheet, side=f"Against {ship.name}"[:60])
        sheets.append(sheet)
    return tuple(sheets)


def people_of(sheet: Sheet, ship: int) -> tuple[Person, ...]:
    return tuple(Person(ship, number, ship) for number in range(len(sheet.passengers)))


def opening(rules: Rules, scenario: Scenario, unknown_range: str = "") -> ShipChase:
    """The chase as the scenario sets it up, with `ship` to act."""
    sheets = sheets_of(scenario.ship, scenario.opponents, rules.vehicle)
    nearest = rules.ranges[0].id
    count = len(sheets)
    chase = ShipChase(
        sheets,
        (Ship(), *(Ship(evading=not other.reacts) for other in scenario.opponents)),
        (Pair(nearest),) * (count * (count - 1) // 2),
        tuple(person for n, sheet in enumerate(sheets) for person in people_of(sheet, n)),
        terrain=scenario.terrain or rules.usual_terrain(),
        surface=scenario.surface or rules.usual_surface(),
        speed=scenario.speed_category or rules.usual_speed(),
        rounds_ahead=scenario.rounds,
        table=scenario.table.strip(),
    )
    for number, other in enumerate(scenario.opponents, 1):
        at = nearest if other.locked else other.range or unknown_range or rules.ranges[-1].id
        wind = -other.wind_bonus if rules.wind else 0
        chase = chase.with_pair(
            0, number, range=at, wind=wind, locked=other.locked, pacing=other.pacing
        )
    given = {frozenset((gap.ship, gap.other)): gap.range for gap in scenario.ranges}
    for one, other_one in combinations(range(1, count), 2):
        apart = rules.steps[chase.pair(0, one).range] - rules.steps[chase.pair(0, other_one).range]
        at = given.get(frozenset((chase.name(one), chase.name(other_one))), "")
        # Two ships at the same range from a third are near each other, but not alongside.
        chase = chase.with_pair(one, other_one, range=at or rules.shifted(nearest, abs(apart) or 1))
    if starts_out(rules, scenario):
        chase = chase.without(0, "out").with_ship(0, missed=scenario.rounds_out)
    if scenario.crash_dc is not None:
        chase = figures.crash_dc(rules, chase).remember(chase, str(scenario.crash_dc))
    return figures.with_speed_modifiers(
        rules, chase, scenario.speed_ac_modifier, scenario.speed_roll_modifier
    )
