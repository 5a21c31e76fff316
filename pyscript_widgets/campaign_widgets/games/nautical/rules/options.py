"""What the acting ship could do: the sensible orders for a maneuver, or why there are none."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from campaign_widgets.reading.errors import RuleError

from . import entries
from .entries import Maneuver
from .maneuvers import move_for, rule_for
from .moves import STEPS, Move, Order, directions
from .passengers import at_hand
from .roles import Role
from .rules import Rules
from .state import ShipChase


def allowed(rules: Rules, chase: ShipChase, order: Order) -> Move[Any]:
    """The order's move, or `RuleError` if it is illegal or out of turn."""
    if order.ship != chase.acting:
        raise RuleError(f"It is {chase.name(chase.acting)}’s turn.", Role.TURNS)
    maneuver = rules.find(Maneuver, order.maneuver)
    if rule_for(maneuver).group == "chase" and chase.ships[order.ship].maneuvered:
        raise RuleError(f"{chase.name(order.ship)} has already maneuvered.", Role.TURNS)
    if chase.hazard and not isinstance(maneuver, entries.ObstacleManeuver | entries.JumpClear):
        raise RuleError("The obstacle must be answered first.", Role.TURNS)
    return move_for(rules, chase, order)


def by_nearness(rules: Rules, chase: ShipChase, ship: int, ships: tuple[int, ...]) -> list[int]:
    def nearness(other: int) -> tuple[bool, int]:
        pair = chase.pair(ship, other)
        return not pair.locked, rules.steps[pair.range]

    return sorted(ships, key=nearness)


def orders(rules: Rules, chase: ShipChase, maneuver: Maneuver) -> Iterator[Order]:
    """Orders worth trying, likeliest first. There is always one, if only to be refused."""
    ship, rule = chase.acting, rule_for(maneuver)
    order = Order(maneuver=maneuver.id, ship=ship)
    if isinstance(maneuver, entries.CloseLengthen):
        yield from _range_orders(rules, chase, order)
        return
    enemies = by_nearness(rules, chase, ship, chase.enemies(ship) or chase.others(ship))
    if isinstance(maneuver, entries.Grapple):
        enemies += [other for other in chase.locked_to(ship) if other not in enemies]
    legal, pairs = rules.legal_ranges(maneuver), [(n, chase.pair(ship, n)) for n in enemies]
    within = [other for other, pair in pairs if pair.range in legal or pair.locked] or enemies[:1]
    targets: list[tuple[int, ...]] = [(other,) for other in within if rule.aimed] or [()]
    people: list[int | None] = [*at_hand(chase, ship)]
    choices: dict[str, list[Any]] = {}
    if isinstance(maneuver, entries.SeaAnchor):
        choices = {"ahead": [chase.fleeing_from(ship)]}
    elif isinstance(maneuver, entries.CannonAttack):
        guns = chase.sheets[ship].guns
        batteries = list(range(len(guns))) or [0]
        if chase.broadside is not None and guns:  # She has just turned to fire these.
            targets.sort(key=lambda aim: aim != (chase.broadside,))
            batteries.sort(key=lambda battery: not guns[battery].needs_broadside)
        choices = {"battery": batteries}
    elif isinstance(maneuver, entries.RangedAttack):
        # A boarder does not fire on the friends of his own ship.
        homes = {n: chase.sheets[chase.people[n].home] for n in at_hand(chase, ship)}
        loyal = [n for n, home in homes.items() if home.side == chase.sheets[ship].side]
        choices = {"weapon": [weapon.id for weapon in rules.weapons], "person": [None, *loyal]}
    elif isinstance(maneuver, entries.JumpClear):
        choices = {"cover": [rules.covers[0].id], "person": people or [None]}
    elif rule.group == "passenger":
        people.sort(key=lambda person: not chase.people[person or 0].half_done)
        choices = {"person": people or [None]}
    for aim, *values in product(targets, *choices.values()):
        yield replace(order, targets=aim, **dict(zip(choices, values, strict=True)))
    if isinstance(maneuver, entries.LeapAboard):
        swimmers = (
            person for person in at_hand(chase, ship) if chase.people[person].aboard is None
        )
        yield from (replace(order, targets=(ship,), person=person) for person in swimmers)


def _range_orders(rules: Rules, chase: ShipChase, order: Order) -> Iterator[Order]:
    ship = order.ship
    enemies = chase.enemies(ship) or chase.others(ship)
    ways = directions(chase.sheets[ship])
    for direction in ways:
        steps = STEPS[direction]
        pairs = ((other, chase.pair(ship, other)) for other in enemies)
        movable = tuple(
            other
            for other, pair in pairs
            if not steps or (not pair.locked and rules.shifted(pair.range, steps) != pair.range)
        )
        if movable and (steps or rules.wind):
            yield replace(order, targets=movable, direction=direction)
    if not enemies or not rules.wind:
        yield replace(order, targets=enemies, direction=ways[0])


def legal_moves(
    rules: Rules, chase: ShipChase, maneuver: Maneuver, most: int = 1
) -> list[Move[Any]]:
    """Up to `most` legal moves, or `RuleError` with the reason that there are none."""
    moves: list[Move[Any]] = []
    refusals = []
    for order in orders(rules, chase, maneuver):
        try:
            move = allowed(rules, chase, order)
        except RuleError as refusal:
            refusals.append(refusal)
            continue
        if all(move.title() != other.title() for other in moves):
            moves.append(move)
        if len(moves) == most:
            break
    if not moves:
        raise refusals[0]
    return moves


def can_take(rules: Rules, chase: ShipChase, kinds: tuple[type[Maneuver], ...]) -> bool:
    """Whether any maneuver of these kinds is legal against an opponent."""
    for maneuver in rules.maneuvers:
        if isinstance(maneuver, kinds) and chase.enemies(chase.acting):
            try:
                legal_moves(rules, chase, maneuver)
            except RuleError:
                continue
            return True
    return False
