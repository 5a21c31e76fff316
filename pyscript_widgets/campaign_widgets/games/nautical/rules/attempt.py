"""The one maneuver that a scenario asks about, set up as it would be in play."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from campaign_widgets.reading.errors import Problem, RuleError

from . import entries
from .entries import Maneuver
from .maneuvers import move_for, rule_for
from .moves import Move, Order
from .rules import Rules
from .scenario import Scenario, opening
from .sheets import Passenger
from .state import Hazard, ShipChase

NEEDED = "this maneuver’s odds need it"

# The scenario's fields, and each opponent's, on which a maneuver's odds depend.
_NEEDS: dict[type[Maneuver], tuple[tuple[str, ...], tuple[str, ...]]] = {
    entries.Breakaway: ((), ("range",)),
    entries.SeaAnchor: ((), ("range",)),
    entries.Join: (("speed_category",), ()),
    entries.LoseEm: (("terrain",), ("range",)),
    entries.Ram: ((), ("ac",)),
    entries.CannonAttack: ((), ("range", "ac")),
    entries.JumpClear: (("cover",), ()),
    entries.RangedAttack: (("weapon",), ("crew_ac",)),
    entries.Swerve: (("size",), ()),
}


class Attempt(NamedTuple):
    """A maneuver that takes one target is tried against each opponent in turn."""

    maneuver: Maneuver
    chase: ShipChase
    moves: tuple[Move[Any], ...]
    refusals: tuple[RuleError, ...]


def maneuver_of(rules: Rules, scenario: Scenario) -> Maneuver:
    return rules.find(Maneuver, scenario.maneuver) if scenario.maneuver else rules.usual_maneuver()


def missing(rules: Rules, scenario: Scenario) -> Iterator[Problem]:
    """What the scenario leaves out that its maneuver needs."""
    maneuver = maneuver_of(rules, scenario)
    own, theirs = _NEEDS.get(type(maneuver), ((), ()))
    has_none = {"terrain": not rules.terrains, "size": not rules.sizes}
    for field in own:
        if not getattr(scenario, field) and not has_none.get(field):
            yield Problem((field,), f'"{field}" is missing; {NEEDED}')
    enemies = opening(rules, scenario).enemies(0) if theirs else ()
    for ship in enemies:
        opponent = scenario.opponents[ship - 1]
        for field in theirs:
            if getattr(opponent, field) in (None, "") and not (
                field == "range" and opponent.locked
            ):
                yield Problem(("opponents", ship - 1, field), f'"{field}" is missing; {NEEDED}')
    if rule_for(maneuver).aimed and not scenario.opponents:
        yield Problem(("opponents",), f"add an opponent; {NEEDED}")
    if isinstance(maneuver, entries.CannonAttack):
        yield from _chosen(len(scenario.ship.guns), scenario.battery, "guns", "battery")
    elif isinstance(maneuver, entries.JumpClear | entries.LeapAboard):
        yield from _chosen(
            len(scenario.ship.passengers), scenario.passenger, "passengers", "passenger"
        )


def _chosen(count: int, number: int, field: str, chooser: str) -> Iterator[Problem]:
    if not count:
        yield Problem(("ship", field), f"add {field}; this maneuver’s odds need them")
    elif number > count:
        yield Problem((chooser,), f"must be {count} or less")


def attempt(rules: Rules, scenario: Scenario) -> Attempt:
    maneuver = maneuver_of(rules, scenario)
    rule = rule_for(maneuver)
    if isinstance(maneuver, entries.HalfAction) and not scenario.ship.passengers:
        scenario = replace(scenario, ship=replace(scenario.ship, passengers=(Passenger(),)))
    chase = opening(rules, scenario, unknown_range=rules.legal_ranges(maneuver)[0])
    if isinstance(maneuver, entries.ObstacleManeuver):
        obstacle = scenario.obstacle or "".join(maneuver.obstacles[:1])
        chase = chase._replace(hazard=Hazard(obstacle, scenario.size, (0,)))
    opponents = list(enumerate(scenario.opponents, 1))

    def is_ahead(ship: int, stated: bool | None) -> bool:
        return ship in chase.fleeing_from(0) if stated is None else stated

    order = Order(
        maneuver=maneuver.id,
        ship=0,
        targets=chase.enemies(0),
        ahead=tuple(ship for ship, other in opponents if is_ahead(ship, other.ahead)),
        direction=scenario.direction,
        penalty=scenario.evasion_penalty,
        battery=scenario.battery - 1,
        person=scenario.passenger - 1 if scenario.ship.passengers else None,
        weapon=scenario.weapon,
        cover=scenario.cover,
    )
    orders = [order]
    if rule.aimed == "one" and order.targets:
        orders = [replace(order, targets=(target,)) for target in order.targets]
    moves, refusals = [], []
    for guns in scenario.ship.guns[order.battery : order.battery + 1]:
        chase = chase._replace(bearing=guns.side or chase.bearing)
    for each in orders:
        # The question is whether the guns hit, so they are taken to bear.
        bearing = chase._replace(broadside=each.targets[0]) if each.targets else chase
        try:
            moves.append(move_for(rules, bearing, each))
        except RuleError as error:
            refusals.append(error)
    return Attempt(maneuver, chase, tuple(moves), tuple(refusals))
