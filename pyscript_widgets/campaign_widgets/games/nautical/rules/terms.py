"""The modifiers that several maneuvers share, each with its label and rule."""

from typing import Literal

from campaign_widgets.dice.asking import Term

from . import figures
from .entries import Maneuver
from .rules import Rules
from .sheets import Sheet
from .state import Chase

Terms = tuple[Term, ...]


def if_any(label: str, value: int, rule: str) -> Terms:
    return (Term(label, value, rule),) if value else ()


def seamanship(rules: Rules, sheet: Sheet) -> Terms:
    skill = Term(rules.skill, sheet.seamanship, "seamanship")
    return (skill, *if_any("Short-handed", sheet.crew_penalty, "skeleton-crew"))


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


def wind(rules: Rules, chase: Chase, holder: int, over: int) -> Terms:
    return if_any(rules.wind.name, chase.wind(holder, over), rules.wind.id) if rules.wind else ()


def distance(rules: Rules, range_id: str) -> Term:
    return Term(f"{rules.name(range_id)} range", rules.range_modifier(range_id), range_id)


def speed(rules: Rules, chase: Chase, on: Literal["AC", "rolls"], pacing: bool = False) -> Terms:
    """The speed category's modifier, which pacing cancels."""
    value = int(figures.speed_modifier(rules, chase.speed, on).known(chase) or 0)
    if value and pacing:
        return (Term("Speed, cancelled by pacing", 0, "ruling-pace"),)
    return if_any(f"{rules.name(chase.speed)} speed".strip(), value, "ruling-speed")


def armor_class(rules: Rules, chase: Chase, ship: int, pacing: bool = False) -> Terms:
    return (
        Term(f"{chase.name(ship)}’s AC", figures.ship_ac(chase, ship).number(chase)),
        *if_any("Dodge bonus", chase.ships[ship].dodge, "evasion"),
        *if_any("Ramming", chase.ships[ship].ramming, "ram"),
        *speed(rules, chase, "AC", pacing),
    )
