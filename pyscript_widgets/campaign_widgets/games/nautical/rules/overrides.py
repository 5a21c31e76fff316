"""The GM's corrections. Each keeps the chase in a state that the rules can go on from."""

from collections.abc import Iterator
from dataclasses import replace

from campaign_widgets.dice.asking import OTHERS, SUMS, Dice, Line, Question
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.reading.errors import Invalid, Problem, RuleError, refuse
from campaign_widgets.reading.words import quoted, shown, signed

from . import effects, events, figures, maxima, setting, turns
from .commands import Harm, SetConditions, SetFigure, SetPair, SetPerson, SetSheet, SetShip
from .roles import Role
from .rules import Rules
from .scenario import newcomer, people_of, with_ids
from .sheets import MOST_SHIPS, Sheet
from .state import Loss, Pair, Person, Ship, ShipChase, put


def known_ship(chase: ShipChase, ship: int) -> int:
    if not 0 <= ship < len(chase.ships):
        raise RuleError("That one is not in this chase.")
    return ship


_UNLOGGED = ("status", "guns", "aboard", "acted", "lost", "searching", "spot_dc")


def _changes(before: Ship | Person, after: Ship | Person) -> Iterator[Line]:
    for field, old, new in zip(before._fields, before, after, strict=True):
        if old != new and field not in _UNLOGGED:
            name = field.replace("_", " ").capitalize()
            line = Line(f"{name}: {shown(old)} becomes {shown(new)}.")
            if field == "initiative":
                line = line._replace(secret=SUMS, veiled="Her initiative has changed.")
            yield line


def set_pair(rules: Rules, chase: ShipChase, command: SetPair, dice: Dice) -> ShipChase:
    one, other = known_ship(chase, command.one), known_ship(chase, command.other)
    if one == other or not {one, other} <= set(chase.in_chase()):
        raise RuleError(f"Choose two {rules.vehicle.many} that are in the chase.")
    at = rules.find(setting.Range, command.range)
    if command.locked and rules.steps[at.id]:
        raise RuleError(f"Locked {rules.vehicle.many} are at {rules.ranges[0].name}.", Role.LOCKED)
    wind = command.wind if rules.wind else 0
    facts = [f"at {at.name}"]
    if command.locked:
        facts.append("locked")
    if command.pacing:
        facts.append("pacing")
    dice.say(Line(f"{chase.name(one)} and {chase.name(other)} are {', '.join(facts)}."))
    if wind:
        holder = chase.name(one if wind > 0 else other)
        dice.say(Line(f"{holder} holds the wind at {signed(abs(wind))}."))
    chase = chase.with_pair(one, other, range=at.id, locked=command.locked, pacing=command.pacing)
    return chase.with_wind(one, other, wind).with_contact(one, other)


def set_ship(rules: Rules, chase: ShipChase, command: SetShip, dice: Dice) -> ShipChase:
    ship = known_ship(chase, command.ship)
    before = chase.ships[ship]
    if command.status != "in":
        chase = chase.without(ship, command.status)
    if command.status not in ("out", before.status):
        chase = chase.with_ship(ship, lost=(), searching=False, spot_dc=None)
    copied = ("status", "initiative", "damage", "crew_damage", "dodge", "ramming", "evading")
    chase = chase.with_ship(
        ship,
        **{field: getattr(command, field) for field in copied},
        maneuvered=command.maneuvered,
        missed=command.missed if command.status == "out" or chase.ships[ship].lost else 0,
        guns=() if command.reload else before.guns,
    )
    if not chase.afloat():
        raise RuleError("Nobody would be left. End the chase instead.")
    if command.status != before.status:
        fate = rules.vehicle.fates.get(command.status)
        dice.say(Line(f"{chase.name(ship)} {fate.now if fate else 'is in the chase'}."))
    for change in _changes(before, chase.ships[ship]):
        dice.say(change)
    if command.reload:
        dice.say(Line("Her guns are loaded."))
    return effects.drop_strays(chase, dice)


def harm(chase: ShipChase, command: Harm, dice: Dice) -> ShipChase:
    ship = known_ship(chase, command.ship)
    label = f"{'Repairs' if command.repair else 'Damage'} to {chase.name(ship)}"
    amount = dice.amount(label, read_dice(command.amount), who=OTHERS)
    return maxima.harm(chase, ship, -amount if command.repair else amount, dice, command.statistic)


def set_person(chase: ShipChase, command: SetPerson, dice: Dice) -> ShipChase:
    if not 0 <= command.person < len(chase.people):
        raise RuleError("There is no such passenger.")
    before = chase.people[command.person]
    after = before._replace(
        aboard=None if command.aboard is None else known_ship(chase, command.aboard),
        prone=command.prone,
        acted=chase.round if command.acted else chase.round - 1,
        half_done=command.half_done.strip(),
        damage=command.damage,
    )
    place = "overboard" if after.aboard is None else f"aboard {chase.name(after.aboard)}"
    for change in (Line(f"{chase.passenger(after).name} is {place}."), *_changes(before, after)):
        dice.say(change)
    return chase._replace(people=put(chase.people, command.person, after))


def set_conditions(rules: Rules, chase: ShipChase, command: SetConditions, dice: Dice) -> ShipChase:
    problems: list[Problem] = []
    command = with_ids(rules, command, (), problems)
    refuse(problems)
    if command.table is not None:
        events.check_table(rules, command.table)
        chase = chase._replace(table=command.table.strip())
    chase = chase._replace(
        terrain=command.terrain or chase.terrain,
        surface=command.surface or chase.surface,
        speed=command.speed_category or chase.speed,
    )
    chase = figures.with_speed_modifiers(
        rules, chase, command.speed_ac_modifier, command.speed_roll_modifier
    )
    ac, rolls = (figures.speed_bonus(rules, chase, on) for on in figures.SPEED_MODIFIES)
    names = [rules.name(entry) for entry in (chase.terrain, chase.surface, chase.speed) if entry]
    speed = f"speed gives {signed(ac)} to AC and {signed(rolls)} to rolls"
    veiled = f"Now {', '.join(names)}." if names else "The conditions have changed."
    dice.say(Line(f"Now {', '.join((*names, speed))}.", secret=SUMS, veiled=veiled))
    if command.turn is None or command.turn == chase.turn:
        return chase
    if command.turn not in chase.afloat():
        raise RuleError(f"That {rules.vehicle.one} no longer takes turns.")
    dice.say(Line(f"It is {chase.name(command.turn)}’s turn."))
    chase = turns.settle_broadside(rules, chase, dice)
    chase = chase.with_ship(chase.turn, done=chase.ships[chase.turn].maneuvered)
    return turns.start_turn(chase.with_ship(command.turn, done=False), command.turn, dice)


def set_figure(chase: ShipChase, command: SetFigure, dice: Dice) -> ShipChase:
    figure = next((figure for figure in chase.figures if figure.key == command.key), None)
    if figure is None:
        raise RuleError("There is no such figure.")
    if not command.value.strip():
        dice.say(Line(f"Forgotten: {figure.label}."))
        return figures.forget(chase, figure.key)
    need = figures.Need(Question(figure.label, "dice" if figure.dice else "number"), figure.key)
    try:
        chase = need.remember(chase, command.value)
    except (Invalid, RuleError) as error:
        raise Invalid([Problem(("value",), str(error))]) from error
    dice.say(Line(f"{figure.label}: {figure.value} becomes {need.known(chase)}."))
    return chase


def set_sheet(rules: Rules, chase: ShipChase, command: SetSheet, dice: Dice) -> ShipChase:
    ship = len(chase.ships) if command.ship is None else known_ship(chase, command.ship)
    problems: list[Problem] = []
    sheet = with_ids(rules, command.sheet, ("sheet",), problems)
    sheet = newcomer(sheet, ship, chase.sheets, rules.vehicle)
    if any(other.name == sheet.name for n, other in enumerate(chase.sheets) if n != ship):
        message = f"another {rules.vehicle.one} is named {quoted(sheet.name)}"
        problems.append(Problem(("sheet", "name"), message))
    at = with_ids(rules, command, (), problems).range
    refuse(problems)
    if command.ship is None:
        return _add_ship(rules, chase, replace(command, sheet=sheet, range=at), dice)
    # Passengers keep their places and conditions, by name.
    others = tuple(person for person in chase.people if person.home != ship)
    old = {chase.passenger(person).name: person for person in chase.people if person.home == ship}
    own = tuple(
        old.get(sheet.passengers[person.number].name, person)._replace(number=person.number)
        for person in people_of(sheet, ship)
    )
    counts = [[(b.count, b.broadside, b.side) for b in s.guns] for s in (chase.sheets[ship], sheet)]
    if counts[0] != counts[1]:
        chase = chase.with_ship(ship, guns=())
    chase = chase.with_ship(ship, losses=_losses_on(sheet, chase, ship))
    dice.say(Line(f"{sheet.name} has a new sheet."))
    people = tuple(sorted(others + own, key=lambda person: (person.home, person.number)))
    chase = chase._replace(sheets=put(chase.sheets, ship, sheet), people=people)
    return effects.drop_strays(chase, dice)


def _losses_on(sheet: Sheet, chase: ShipChase, ship: int) -> tuple[Loss, ...]:
    """Her losses on her new sheet. A statistic that is renamed where it stands keeps its own."""
    old, new = ([each.name for each in s.statistics] for s in (chase.sheets[ship], sheet))
    renamed = {a: b for a, b in zip(old, new, strict=False) if a not in new and b not in old}
    losses = (Loss(renamed.get(name, name), lost) for name, lost in chase.ships[ship].losses)
    return tuple(loss for loss in losses if loss.statistic in new)


def _add_ship(rules: Rules, chase: ShipChase, command: SetSheet, dice: Dice) -> ShipChase:
    ship, sheet = len(chase.ships), command.sheet
    if ship == MOST_SHIPS:
        raise RuleError(f"A chase holds at most {MOST_SHIPS} {rules.vehicle.many}.")
    rolled = any(other.initiative is not None for other in chase.ships)
    chase = chase._replace(
        sheets=(*chase.sheets, sheet),
        ships=(*chase.ships, Ship("in" if command.range else "out")),
        pairs=chase.pairs + (Pair(command.range or rules.ranges[-1].id),) * ship,
        people=chase.people + people_of(sheet, ship),
    )
    place = f"is at {rules.name(command.range)}" if command.range else "may try to join the chase"
    dice.say(Line(f"{sheet.name} {place}."))
    return turns.roll_initiative(chase, ship, dice) if rolled else chase
