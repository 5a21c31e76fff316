"""The fields of a ship's sheet and of the conditions, for every form that has them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from campaign_widgets.model.characters import Character
from campaign_widgets.reading.words import signed
from campaign_widgets.ui.controls import Option
from campaign_widgets.ui.forms import Form

from ..rules import characters
from ..rules.book_entries import look_up
from ..rules.entries import Maneuver
from ..rules.events import NO_TABLE
from ..rules.figures import speed_modifier
from ..rules.maneuvers import rule_for
from ..rules.roles import Role
from ..rules.rules import Rules, rules_for
from ..rules.scenario import SIDES, newcomer, sheets_of
from ..rules.sheets import Aim, Sheet

AIMS = (("flee", "Flee"), ("close", "Close"))
GROUPS = {"chase": "Chase", "passenger": "Passenger", "obstacle": "Obstacle"}

GUN_SIDES = (("", "As many on each"), ("port", "Port"), ("starboard", "Starboard"))
STANDING = ("range", "wind_bonus", "locked", "pacing", "reacts", "ahead")

NEW_GUNS = {"weight": 18}

SHEET = (
    *("aim", "side", "seamanship", "maneuver_modifier", "speed_factor", "spot", "initiative"),
    "players",
    *("ac", "crew_ac", "attack_bonus", "bluff_ranks", "hide_ranks", "sense_motive_ranks", "height"),
    *("crew_penalty", "crew_quality", "ram_damage", "hull", "crew"),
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
    "height": "Height (ft)",
    "hull": "Hull points",
    "crew": "Crew points",
    "rounds_out": "Rounds missed",
    "evasion_penalty": "Penalty",
    "rounds": "Rounds ahead",
}


def new_statistic(sheet: Form) -> dict[str, Any]:
    count = sheet.count("statistics")
    return {"name": f"Statistic {count + 1}" if count else "Rigging", "max": 10}


def maneuver_option(maneuver: Maneuver, more: str = "", why: str = "") -> tuple[str, ...]:
    return maneuver.id, maneuver.name + more, why, GROUPS[rule_for(maneuver).group]


def cast(form: Form, part: str) -> Callable[[Character], dict[str, Any]]:
    """For a template: what gives a character's figures in this part."""
    return partial(getattr(characters, part), rules_for(form.ctx.rule_set))


def directions(rules: Rules) -> list[tuple[str, str]]:
    wind = [("wind", "Take the wind")] if rules.wind else []
    return [("close", "Close"), ("lengthen", "Lengthen"), *wind]


def field(
    rules: Rules, form: Form, name: str, default: Any = None, sides: Sequence[str] = ()
) -> Markup:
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
            own = f"{form.get('name').strip() or 'Her own'} alone"[:60]
            offered = [(side, side) for side in sides if side != own]
            return form.select(name, "Side", [*offered, (own, "A side of her own")], default)
        case "players":
            return form.tick(name, "The players’ side", style="cc-full")
        case "joining":
            return form.tick(name, "Starts out of the chase", style="cc-full")
        case "seamanship":
            return form.number(name, rules.skill, rule=Role.SEAMANSHIP)
        case "crew_penalty":
            return form.number(
                name, "Short-handed penalty", hint=books.crew_penalty, rule=Role.SKELETON_CREW
            )
        case "ram_damage":
            return form.text(name, "Ram damage", hint=books.ram_damage)
        case "maneuver_modifier" | "speed_factor":
            return form.number(name, _NUMBERS[name], rule=books.id)
        case "crash_dc":
            ruled = _ruled(rules, form, name)
            return form.number(
                name, "Crash DC", hint=books.crash, rule=Role.CRASH_CHECK, placeholder=ruled
            )
        case "speed_ac_modifier" | "speed_roll_modifier":
            label = f"Speed’s {'AC' if '_ac_' in name else 'roll'} modifier"
            ruled = _ruled(rules, form, name)
            return form.number(
                name, label, default, hint=books.speed, rule=Role.SPEED, placeholder=ruled
            )
        case "table":
            return _table(rules, form, default)
        case "wind_bonus":
            return _wind(rules, form)
        case "direction":
            return form.choice(name, "To", directions(rules), default)
        case "locked" | "pacing" | "reacts" | "ahead":
            return form.tick(name, name.capitalize(), default)
    return form.number(name, _NUMBERS[name], default)


def _ruled(rules: Rules, form: Form, name: str) -> str:
    """What the rules give for a field that is left blank, in the form's conditions."""
    speed = form.get("speed_category") or rules.usual_speed()
    if name != "crash_dc":
        return speed_modifier(rules, speed, "AC" if "_ac_" in name else "rolls").ruled or ""
    terrain = form.get("terrain") or rules.usual_terrain()
    surface = form.get("surface") or rules.usual_surface()
    return look_up(rules.crashes, "dc", terrain, surface, speed) or ""


def gun_damage(rules: Rules, battery: Form) -> str:
    return look_up(rules.cannon, "damage", battery.get("weight").strip()) or ""


def unlisted_weapon(rules: Rules, sheet: Form) -> str:
    """The first of the rules' weapons that her sheet lacks."""
    listed = {arms.get("weapon") for arms in sheet.each("weapons")}
    return next((weapon.id for weapon in rules.weapons if weapon.id not in listed), "")


def _table(rules: Rules, form: Form, default: str | None) -> Markup:
    chosen, tables = form.get("table", default), rules.rule_set.built_tables
    if not (tables or chosen):
        return Markup()
    usual = next((t.name for t in tables if rules.round and t.id == rules.round.table), "")
    options = [("", usual or "No table")]
    if usual or chosen == NO_TABLE:
        options.append((NO_TABLE, "No table"))
    # A table is here once for each way that the campaign spells it.
    ids = {t.name: t.id for t in tables if t.name != usual}
    ids |= {t.name: t.id for t in tables if t.id == chosen}
    options += [(ids[name], name) for name in sorted(ids)]
    return form.select("table", "Each round, roll on", options, default, style="cc-full")


def _wind(rules: Rules, form: Form) -> Markup:
    if not rules.wind:
        return Markup()
    return form.select("wind_bonus", "Wind", _winds(rules.wind.bonus), rule=rules.wind.id)


@cache
def _winds(each: int) -> tuple[Option, ...]:
    bonuses = [each * successes for successes in range(1, 11)]
    return (
        Option(0, "Neither"),
        *(Option(bonus, f"She holds {signed(bonus)}") for bonus in bonuses),
        *(Option(-bonus, f"{signed(bonus)} over her") for bonus in bonuses),
    )


def fields(rules: Rules, form: Form, names: Iterable[str], **defaults: Any) -> Markup:
    return Markup().join(
        field(rules, form, name, defaults.get(name), defaults.get("sides", ())) for name in names
    )


def _role_typed(form: Form) -> Sheet:
    aim: Aim | None = None
    if typed := form.get("aim"):
        aim = "flee" if typed == "flee" else "close"
    return Sheet(name=form.get("name"), side=form.get("side"), aim=aim)


def _sides(sheets: Iterable[Sheet]) -> list[str]:
    """The sides that are there. A chase needs two."""
    sides = list(dict.fromkeys(sheet.side for sheet in sheets))
    return sides if len(sides) > 1 else list(dict.fromkeys((*sides, *SIDES.values())))


def role_among(sheets: Sequence[Sheet], form: Form) -> dict[str, Any]:
    """The aim and side of a sheet in a chase under way, if hers are left blank."""
    sheet = newcomer(_role_typed(form), len(sheets), sheets)
    return {"aim": sheet.aim, "side": sheet.side, "sides": _sides(sheets)}


def saved_role(role: dict[str, Any]) -> dict[str, Any]:
    return {"aim": role["aim"], "side": role["side"]}


def folded(rules: Rules, form: Form, shown: Sequence[str]) -> dict[str, str]:
    """In words, each thing on a closed sheet that is not at its default."""
    labels = _NUMBERS | {
        "seamanship": rules.skill,
        "crew_penalty": "Short-handed",
        "ram_damage": "Ram damage",
        "wind_bonus": "Wind",
        "aim": "Wants to",
        "side": "Side",
    }
    untouched, found = Form(form.ctx, {}, {}, shape=form.shape), {}
    for name in (*SHEET, *STANDING):
        if name in shown or not (value := form.get(name).strip()) or value == untouched.get(name):
            continue
        if name in labels:
            found[name] = f"{labels[name]} {value}"
        elif name == "players" and form.ticked(name):
            found[name] = "The players’ side"
        elif name == "crew_quality":
            found[name] = f"{rules.name(value)} crew"
        elif name == "ahead" or form.ticked(name) != untouched.ticked(name):
            found[name] = name.capitalize() + ("" if form.ticked(name) else ": no")
    if form.get("helm") and "helm" not in shown:
        found["helm"] = f"{form.get('helm')} at the helm"
    lists = {
        "statistics": [f"{s.get('name')} {s.get('max')}" for s in form.each("statistics")],
        "weapons": [
            f"{rules.name(w.get('weapon'))} {w.get('damage')}".strip() for w in form.each("weapons")
        ],
        "guns": [f"{g.get('count')} × {g.get('weight')} lb guns" for g in form.each("guns")],
        "passengers": [each.get("name") or "A passenger" for each in form.each("passengers")],
    }
    return found | {n: ", ".join(items) for n, items in lists.items() if items and n not in shown}


def cleared(figures: Iterable[str]) -> dict[str, None]:
    """Her aim and side are not figures, and stay."""
    names = [name for name in figures if name not in ("aim", "side")]
    return dict.fromkeys([*names, "helm_bonus"] if "helm" in names else names)


def usual_roles(form: Form) -> list[dict[str, Any]]:
    """For `ship` and then each opponent, what her role is if its fields are left blank."""
    first, *others = map(_role_typed, (form.at("ship"), *form.each("opponents")))
    sheets = sheets_of(first, others)
    return [
        {
            "aim": sheet.aim,
            "side": sheet.side,
            "sides": _sides(sheets),
            "ahead": sheet.aim == "flee" and sheet.side != sheets[0].side,
        }
        for sheet in sheets
    ]
