"""The modifiers that several maneuvers share, each with its label and rule."""

from typing import Literal

from campaign_widgets.dice.asking import Term

from . import figures
from .entries import Maneuver
from .roles import Role
from .rules import Rules
from .sheets import Sheet
from .state import ShipChase

Terms = tuple[Term, ...]


def if_any(label: str, value: int, rule: str) -> Terms:
    return (Term(label, value, rule),) if value else ()


def seamanship(rules: Rules, sheet: Sheet) -> Terms:
    skill = Term(rules.skill, sheet.seamanship, Role.SEAMANSHIP)
    if sheet.helm_bonus is not None:
        skill = Term(f"{sheet.helm or 'The helm'}’s {rules.skill}", sheet.helm_bonus, skill.rule)
    return (skill, *if_any("Short-handed", sheet.crew_penalty, Role.SKELETON_CREW))


def handling(sheet: Sheet, maneuver: Maneuver) -> Terms:
    """The ship's own figures, as far as this maneuver takes them."""
    terms: Terms = ()
    if maneuver.maneuver_modifier:
        terms += (Term("Maneuver modifier", sheet.maneuver_modifier, maneuver.id),)
    if maneuver.speed_factor:
        terms += (Term("Speed Factor", sheet.speed_factor, maneuver.id),)
    return terms


def sailing(rules: Rules, sheet: Sheet, maneuver: Maneuver) -> Terms:
    return seamanship(rules, sheet) + handling(sheet, maneuver)


def wind(rules: Rules, chase: ShipChase, holder: int, over: int) -> Terms:
    return if_any(rules.wind.name, chase.wind(holder, over), rules.wind.id) if rules.wind else ()


def distance(rules: Rules, range_id: str) -> Term:
    return Term(f"{rules.name(range_id)} range", rules.range_modifier(range_id), range_id)


def speed(
    rules: Rules, chase: ShipChase, on: Literal["AC", "rolls"], pacing: bool = False
) -> Terms:
    """The speed category's modifier, which pacing cancels."""
    value = figures.speed_bonus(rules, chase, on)
    if value and pacing:
        return (Term("Speed, cancelled by pacing", 0, Role.PACE),)
    return if_any(f"{rules.name(chase.speed)} speed".strip(), value, Role.SPEED)


def armor_class(rules: Rules, chase: ShipChase, ship: int, pacing: bool = False) -> Terms:
    return (
        Term(f"{chase.name(ship)}’s AC", figures.ship_ac(chase, ship).number(chase)),
        *if_any("Dodge bonus", chase.ships[ship].dodge, Role.EVASION),
        *if_any("Ramming", chase.ships[ship].ramming, Role.RAM),
        *speed(rules, chase, "AC", pacing),
    )
