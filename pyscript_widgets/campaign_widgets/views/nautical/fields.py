"""The fields of a ship's sheet and of the conditions, for every form that has them."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from ...engine.nautical.entries import Maneuver
from ...engine.nautical.maneuvers import rule_for
from ...engine.nautical.rules import Rules
from ...engine.nautical.scenario import sheets_of
from ...engine.nautical.sheets import Sheet
from ...engine.words import signed
from ..forms import Form

AIMS = (("flee", "Flee"), ("close", "Close"))
GROUPS = {"chase": "Chase", "passenger": "Passenger", "obstacle": "Obstacle"}

NEW_GUNS = {"weight": 18}

SHEET = (
    *("aim", "side", "seamanship", "maneuver_modifier", "speed_factor", "spot", "initiative"),
    *("ac", "crew_ac", "attack_bonus", "bluff_ranks", "hide_ranks", "sense_motive_ranks", "height"),
    *("crew_penalty", "crew_quality", "ram_damage"),
)
"""A sheet's single fields, in the order of its form."""

_NUMBERS = {
    "maneuver_modifier": "Maneuver modifier",
    "speed_factor": "Speed Factor",
    "spot": "Spot",
    "initiative": "Initiative modifier",
    "ac": "AC",
    "crew_ac": "Crew’s AC",
    "attack_bonus": "Attack bonus",
    "bluff_ranks": "Bluff ranks",
    "hide_ranks": "Hide ranks",
    "sense_motive_ranks": "Sense Motive ranks",
    "height": "Deck height (ft)",
    "rounds_out": "Rounds missed",
    "evasion_penalty": "Penalty",
    "rounds": "Rounds ahead",
}


def maneuver_option(maneuver: Maneuver, more: str = "", why: str = "") -> tuple[str, ...]:
    return maneuver.id, maneuver.name + more, why, GROUPS[rule_for(maneuver).group]


def directions(rules: Rules) -> list[tuple[str, str]]:
    wind = [("wind", "Take the wind")] if rules.wind else []
    return [("close", "Close"), ("lengthen", "Lengthen"), *wind]


def field(rules: Rules, form: Form, name: str, default: Any = None) -> Markup:
    """One field of a sheet or a scenario. It is empty if the rules have nothing to choose from."""
    books = rules.books
    choices: dict[str, tuple[str, Iterable[Any]]] = {
        "aim": ("Wants to", AIMS),
        "range": ("Range", rules.ranges),
        "terrain": ("Terrain", rules.terrains),
        "surface": ("Surface", rules.surfaces),
        "speed_category": ("Speed category", rules.speeds),
        "weapon": ("Weapon", rules.weapons),
        "cover": ("Cover", rules.covers),
        "obstacle": ("Obstacle", rules.obstacles),
        "size": ("Size", rules.sizes),
        "crew_quality": ("Crew quality", rules.crews),
    }
    if name in choices:
        label, options = choices[name]
        default = rules.usual_crew().id if name == "crew_quality" else default
        return form.select(name, label, options, default) if options else Markup()
    match name:
        case "side":
            return form.text(name, "Side", placeholder=default or "")
        case "seamanship":
            return form.number(name, rules.skill, rule="seamanship")
        case "crew_penalty":
            return form.number(
                name, "Short-handed penalty", hint=books.crew_penalty, rule="skeleton-crew"
            )
        case "ram_damage":
            return form.text(name, "Ram damage", hint=books.ram_damage)
        case "maneuver_modifier" | "speed_factor":
            return form.number(name, _NUMBERS[name], rule=books.id)
        case "crash_dc":
            return form.number(name, "Crash DC", hint=books.crash, rule="crash-check")
        case "speed_ac_modifier" | "speed_roll_modifier":
            label = f"Speed’s {'AC' if '_ac_' in name else 'roll'} modifier"
            return form.number(name, label, default, hint=books.speed, rule="ruling-speed")
        case "wind_bonus":
            return _wind(rules, form)
        case "direction":
            return form.choice(name, "To", directions(rules), default)
        case "locked" | "pacing" | "reacts" | "ahead":
            return form.tick(name, name.capitalize(), default)
    return form.number(name, _NUMBERS[name], default)


def _wind(rules: Rules, form: Form) -> Markup:
    if not rules.wind:
        return Markup()
    bonuses = [rules.wind.bonus * successes for successes in range(1, 11)]
    options = [
        (0, "Neither"),
        *((bonus, f"She holds {signed(bonus)}") for bonus in bonuses),
        *((-bonus, f"{signed(bonus)} over her") for bonus in bonuses),
    ]
    return form.select("wind_bonus", "Wind", options, rule=rules.wind.id)


def fields(rules: Rules, form: Form, names: Iterable[str], **defaults: Any) -> Markup:
    return Markup().join(field(rules, form, name, defaults.get(name)) for name in names)


def usual_roles(form: Form) -> list[dict[str, Any]]:
    """For `ship` and then each opponent, the aim and side that she has if hers are left blank."""
    typed = [
        Sheet(
            name=ship.get("name"),
            side=ship.get("side"),
            aim="flee" if ship.get("aim") == "flee" else "close" if ship.get("aim") else None,
        )
        for ship in (form.at("ship"), *form.each("opponents"))
    ]
    return [{"aim": sheet.aim, "side": sheet.side} for sheet in sheets_of(typed[0], typed[1:])]
