"""What a captain usually does, and when playing on should leave the choice to the GM."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from campaign_widgets.reading.errors import RuleError

from . import commands, endings, entries, options
from .entries import Maneuver
from .maneuvers import rule_for
from .moves import Move
from .passengers import at_hand
from .play import round_is_fresh
from .rules import Rules
from .state import Deed, ShipChase

_USUAL = {
    "flee": (entries.Escape, entries.CloseLengthen, entries.Grapple),
    "close": (entries.Grapple, entries.CloseLengthen),
}
_ATTACKS = (entries.CannonAttack, entries.RangedAttack)
_ROUTINE = (*_USUAL["flee"], entries.Swerve, entries.Join, *_ATTACKS)


@lru_cache(maxsize=2)
def legal(rules: Rules, chase: ShipChase) -> dict[str, Move[Any]]:
    """The likeliest move for each maneuver that is legal now, by its id."""
    moves = {}
    for maneuver in () if chase.ending else rules.maneuvers:
        try:
            moves[maneuver.id] = options.legal_moves(rules, chase, maneuver)[0]
        except RuleError:
            continue
    if (deed := chase.deed) and deed.maneuver in moves:
        moves[deed.maneuver] = _again(rules, chase, deed) or moves[deed.maneuver]
    return moves


def _again(rules: Rules, chase: ShipChase, deed: Deed) -> Move[Any] | None:
    """The same deed, by the next person who can do it."""
    for order in options.orders(rules, chase, rules.find(Maneuver, deed.maneuver)):
        same = replace(order, targets=deed.targets, weapon=deed.weapon, cover=deed.cover)
        try:
            return options.allowed(rules, chase, same)
        except RuleError:
            continue
    return None


def usual(rules: Rules, chase: ShipChase) -> Move[Any] | None:
    """The move that the captain most likely wants."""
    moves, ship = legal(rules, chase), chase.acting
    if chase.deed and chase.deed.maneuver in moves:
        return moves[chase.deed.maneuver]
    aim = chase.sheets[ship].aim or "flee"
    liked: tuple[type[Maneuver], ...] = (*_USUAL[aim], entries.Swerve, entries.Join, *_ATTACKS)
    if chase.locked_to(ship):
        liked = (entries.Grapple,) if aim == "flee" else (entries.LeapAboard, entries.RangedAttack)
    if any(chase.people[person].half_done for person in at_hand(chase, ship)):
        liked += (entries.HalfAction,)
    liked += (entries.LeapAboard, entries.Swerve, entries.ObstacleManeuver, Maneuver)
    return next((m for kind in liked for m in moves.values() if isinstance(m.maneuver, kind)), None)


def awaits_initiative(chase: ShipChase) -> bool:
    unrolled = all(ship.initiative is None for ship in chase.ships)
    return unrolled and chase.round == 1 and round_is_fresh(chase) and not chase.deed


def onward(rules: Rules, chase: ShipChase) -> commands.Command | None:
    """The next step of playing on. For the players it only steers, and only if it is told to."""
    ship = chase.acting
    if chase.ending or not chase.contested() or chase.locked_to(ship):
        return None
    if awaits_initiative(chase) or endings.offers(rules, chase):
        return None
    move = usual(rules, chase)
    if chase.who(ship).players:
        steers = move is not None and rule_for(move.maneuver).group == "chase"
        if not (chase.standing_orders and steers):
            return None
    if move and isinstance(move.maneuver, _ROUTINE):
        return move.order
    return None if chase.hazard else commands.EndTurn(ship=ship)


def is_news(rules: Rules, before: ShipChase, after: ShipChase) -> bool:
    """Whether anyone was hurt, lost, caught or moved ship, or the players' gap has changed."""
    return _noticed(rules, before) != _noticed(rules, after)


def _noticed(rules: Rules, chase: ShipChase) -> tuple[object, ...]:
    gaps = [
        min((rules.steps[chase.pair(ship, n).range] for n in chase.enemies(ship)), default=None)
        for ship in chase.in_chase()
        if chase.who(ship).players
    ]
    return (
        gaps,
        [(s.status, s.damage, s.crew_damage, s.losses, s.lost) for s in chase.ships],
        [pair.locked for pair in chase.pairs],
        [(person.aboard, person.damage) for person in chase.people],
        chase.hazard is None,
        chase.ending,
    )


def duel(rules: Rules, chase: ShipChase) -> ShipChase | None:
    """The chase with only the ship whose turn it is and her nearest opponent, if she has one."""
    ship, afloat = chase.turn, chase.afloat()
    if len(afloat) == 2:
        return chase
    own = chase.sheets[ship]
    rivals = tuple(n for n in chase.enemies(ship) if chase.sheets[n].aim != own.aim)
    if not rivals or chase.locked_to(ship):
        return None
    two = ship, options.by_nearness(rules, chase, ship, rivals)[0]
    ships = (s if n in two else s._replace(status="escaped") for n, s in enumerate(chase.ships))
    return chase._replace(ships=tuple(ships), drifting=chase.drifting and chase.broadside in two)
