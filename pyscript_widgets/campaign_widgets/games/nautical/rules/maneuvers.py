"""Which rule plays each effect."""

from typing import Any

from . import entries, gunnery, joining, obstacles, opposed, passengers, unopposed
from .entries import Maneuver
from .moves import Move, Order
from .rules import Rules
from .state import ShipChase

MOVES: dict[type[Maneuver], type[Move[Any]]] = {
    entries.Breakaway: unopposed.Breakaway,
    entries.CloseLengthen: opposed.CloseLengthen,
    entries.Grapple: opposed.Grapple,
    entries.Escape: opposed.Escape,
    entries.Evasion: unopposed.Evasion,
    entries.SeaAnchor: opposed.SeaAnchor,
    entries.Join: joining.Join,
    entries.LoseEm: opposed.LoseEm,
    entries.Pace: opposed.Pace,
    entries.Ram: unopposed.Ram,
    entries.Broadside: opposed.Broadside,
    entries.CannonAttack: gunnery.CannonAttack,
    entries.JumpClear: passengers.JumpClear,
    entries.HalfAction: passengers.HalfAction,
    entries.RangedAttack: passengers.RangedAttack,
    entries.LeapAboard: passengers.LeapAboard,
    entries.HardBrake: obstacles.HardBrake,
    entries.Swerve: obstacles.Swerve,
    entries.WhiteKnuckle: obstacles.WhiteKnuckle,
}


def rule_for(maneuver: Maneuver) -> type[Move[Any]]:
    return MOVES[type(maneuver)]


def move_for(rules: Rules, chase: ShipChase, order: Order) -> Move[Any]:
    """The order, set up to be rolled, or `RuleError` if the maneuver is illegal."""
    maneuver = rules.find(Maneuver, order.maneuver)
    return rule_for(maneuver)(rules, chase, maneuver, order)
