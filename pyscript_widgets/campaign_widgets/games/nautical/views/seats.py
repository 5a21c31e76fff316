"""The players' ships and the people at their posts, and what each can do now."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from campaign_widgets.dice.asking import total
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.ui.tracker.moves import Possibility, Seat, roll_words

from ..rules import captain, entries, options, terms
from ..rules.figures import Unknown
from ..rules.moves import Move
from ..rules.rules import Rules
from ..rules.state import Person, ShipChase

_ALONE = (entries.Evasion, entries.JumpClear, entries.ObstacleManeuver)
"""The chance of any other maneuver may tell another ship's modifiers or armor."""


@lru_cache(maxsize=2)
def seats(rules: Rules, chase: ShipChase, sums_hidden: bool) -> list[Seat]:
    """A ship's own seat has all that her helm and guns can do."""
    can: dict[tuple[int, str], list[Possibility]] = {}
    boarded = any(p.aboard == chase.acting and chase.who(p.home).players for p in chase.people)
    if boarded or chase.who(chase.acting).players:
        for move in _moves(rules, chase):
            option = _option(move, sums_hidden)
            for seat in _takers(chase, move):
                can.setdefault(seat, []).append(option)
    return [
        Seat(name, (post, _when(rules, chase, aboard)), tuple(can.get((ship, name), ())))
        for ship in range(len(chase.ships))
        if chase.who(ship).players
        for name, post, aboard in _posts(rules, chase, ship)
    ]


def _posts(rules: Rules, chase: ShipChase, ship: int) -> Iterator[tuple[str, str, int]]:
    """Each name, its post, and the ship on whose turn it acts."""
    sheet = chase.sheets[ship]
    skill = f"{rules.skill} {roll_words('d20', total(terms.seamanship(rules, sheet)))}"
    yield sheet.name, f"You are the crew of {sheet.name}: {skill}.", ship
    if sheet.helm:
        yield sheet.helm, f"You steer {sheet.name}: {skill}.", ship
    for guns in sheet.guns:
        if guns.gunner:
            yield guns.gunner, f"You lay {sheet.name}’s {guns.weight} lb guns.", ship
    for person in chase.people:
        if person.home == ship:
            aboard = ship if person.aboard is None else person.aboard
            yield chase.passenger(person).name, _where(chase, person), aboard


def _where(chase: ShipChase, person: Person) -> str:
    where = "overboard" if person.aboard is None else f"aboard {chase.name(person.aboard)}"
    acted = ", and have acted in this round" if person.acted == chase.round else ""
    return f"You are {where}{acted}."


def _when(rules: Rules, chase: ShipChase, ship: int) -> str:
    if chase.ending:
        return "The chase is over."
    if ship not in chase.afloat():
        return f"{chase.name(ship)}: {rules.vehicle.statuses[chase.ships[ship].status]}."
    return (
        "It is your turn." if ship == chase.acting else f"It is {chase.name(chase.acting)}’s turn."
    )


def _moves(rules: Rules, chase: ShipChase) -> Iterator[Move[Any]]:
    """The likeliest legal move of each maneuver, for each person or battery that can take it."""
    for likeliest in captain.legal(rules, chase).values():
        yield likeliest
        if likeliest.group != "passenger":
            continue
        done = {(likeliest.order.person, likeliest.order.battery)}
        for order in options.orders(rules, chase, likeliest.maneuver):
            if (order.person, order.battery) in done or order.targets != likeliest.order.targets:
                continue
            try:
                yield options.allowed(rules, chase, order)
            except RuleError:
                continue
            done.add((order.person, order.battery))


def _takers(chase: ShipChase, move: Move[Any]) -> set[tuple[int, str]]:
    """The seats that a move belongs to, each as its ship and its name."""
    order, sheet = move.order, move.sheet
    if order.person is not None:
        person = chase.people[order.person]
        return {(person.home, chase.passenger(person).name)}
    post = "" if move.group == "passenger" else sheet.helm
    if isinstance(move.maneuver, entries.CannonAttack):
        post = sheet.guns[order.battery].gunner
    return {(order.ship, sheet.name), (order.ship, post)}


def _option(move: Move[Any], sums_hidden: bool) -> Possibility:
    try:
        odds = move.odds()
    except Unknown:
        return Possibility(_title(move))
    if not odds.throws:
        return Possibility(_title(move), "no roll")
    secret = sums_hidden and not isinstance(move.maneuver, _ALONE)
    roll = roll_words("d20", total(odds.throws[0].terms))
    return Possibility(_title(move), roll, None if secret else odds.chance, odds.goal)


def _title(move: Move[Any]) -> str:
    """Without the name of the passenger, who is reading it."""
    if move.order.person is None:
        return move.title()
    name = move.chase.passenger(move.chase.people[move.order.person]).name
    return move.title().removeprefix(f"{name}: ")
