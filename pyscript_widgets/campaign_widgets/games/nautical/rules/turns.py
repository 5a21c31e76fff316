"""Whose turn it is, and what expires when a turn or a round ends."""

from campaign_widgets.dice.asking import SUMS, Dice, Line
from campaign_widgets.dice.notation import read_dice

from . import effects, events
from .gunnery import reloaded
from .opposed import drift
from .roles import Role
from .rules import Rules
from .state import Ship, ShipChase


def turn_order(chase: ShipChase) -> list[int]:
    """Until initiative is rolled, ships act as they are listed."""

    def place(ship: int) -> tuple[int, ...]:
        score = chase.ships[ship].initiative
        return (1, ship) if score is None else (0, -score, -chase.sheets[ship].initiative, ship)

    return sorted(chase.afloat(), key=place)


def roll_initiative(chase: ShipChase, ship: int, dice: Dice) -> ShipChase:
    label, roll = f"{chase.name(ship)}’s initiative", f"d20{chase.sheets[ship].initiative:+}"
    score = dice.amount(label, read_dice(roll), who=chase.who(ship), secret=SUMS, signed=True)
    return chase.with_ship(ship, initiative=score)


def after_turn(ship: Ship) -> Ship:
    behind = ship.status == "out" or ship.lost
    return ship._replace(missed=ship.missed + 1) if behind else ship


def before_turn(ship: Ship) -> Ship:
    """Whatever lasted until her next turn is over."""
    return ship._replace(evading=False, dodge=0, ramming=0, maneuvered=False, volleyed=False)


def settle_broadside(rules: Rules, chase: ShipChase, dice: Dice) -> ShipChase:
    """After a failed broadside's guns have fired, the range moves."""
    enemy = chase.broadside
    if enemy is not None and chase.drifting:
        chase = effects.shift(rules, chase, chase.turn, enemy, drift(chase, enemy), dice)
    return chase._replace(broadside=None, bearing="port", drifting=False)


def end_turn(rules: Rules, chase: ShipChase, dice: Dice) -> ShipChase:
    chase = settle_broadside(rules, chase, dice)
    missed = after_turn(chase.ships[chase.turn]).missed
    chase = chase.with_ship(chase.turn, done=True, missed=missed)
    if all(chase.ships[ship].done for ship in chase.afloat()):
        chase = _next_round(rules, chase, dice)
    return start_turn(chase, next(n for n in turn_order(chase) if not chase.ships[n].done), dice)


def start_turn(chase: ShipChase, ship: int, dice: Dice) -> ShipChase:
    before, name = chase.ships[ship], chase.name(ship)
    if before.evading or before.dodge:
        dice.say(Line(f"{name} can react again.", Role.EVASION))
    if before.ramming:
        dice.say(Line(f"{name} no longer has a penalty for ramming.", Role.RAM))
    people = tuple(p._replace(prone=False) if p.aboard == ship else p for p in chase.people)
    chase = chase.with_ship(ship, **before_turn(before)._asdict())
    return chase._replace(turn=ship, people=people, deed=None)


def _next_round(rules: Rules, chase: ShipChase, dice: Dice) -> ShipChase:
    for number, person in enumerate(chase.people):
        if person.half_done and person.acted < chase.round:
            text = f"{chase.passenger(person).name} did not finish: {person.half_done}."
            dice.say(Line(text, Role.HALF_ACTION))
            chase = chase.with_person(number, half_done="")
    events.roll_round(rules, chase, dice)
    dice.say(Line(f"Round {chase.round + 1} begins.", Role.TURNS))
    ships = tuple(
        ship._replace(done=False, guns=reloaded(rules.crew(sheet.crew_quality), ship.guns))
        for ship, sheet in zip(chase.ships, chase.sheets, strict=True)
    )
    return chase._replace(round=chase.round + 1, ships=ships)
