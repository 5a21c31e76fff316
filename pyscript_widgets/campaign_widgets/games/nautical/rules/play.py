"""One step of a chase: a state and a command give the next state."""

from campaign_widgets.dice.asking import SUMS, Dice, Line
from campaign_widgets.reading.errors import Invalid, Problem, RuleError

from . import commands, effects, endings, entries, events, options, overrides, setting, turns
from .commands import Command
from .moves import Order
from .obstacles import collide, hazard_name
from .passengers import at_hand
from .roles import Role
from .rules import Rules
from .scenario import Scenario, opening
from .state import Deed, Hazard, ShipChase


def start(rules: Rules, scenario: Scenario) -> ShipChase:
    if not scenario.opponents:
        message = f"a chase needs at least two {rules.vehicle.many}"
        raise Invalid([Problem(("opponents",), message)])
    events.check_table(rules, scenario.table)
    return opening(rules, scenario)


def play(rules: Rules, chase: ShipChase, command: Command, dice: Dice) -> ShipChase:
    if isinstance(command, commands.End):
        return _carry_on(rules, chase._replace(ending=command.reason), dice)
    if isinstance(command, commands.Override):
        return _carry_on(rules, _override(rules, chase, command, dice), dice)
    if chase.ending:
        raise RuleError("The chase is over.", Role.ENDING)
    match command:
        case Order():
            return _maneuver(rules, chase, command, dice)
        case commands.EndTurn():
            if command.ship != chase.turn:
                raise RuleError(f"It is {chase.name(chase.turn)}’s turn.", Role.TURNS)
            if chase.hazard:
                raise RuleError("The obstacle must be answered first.", Role.TURNS)
            return turns.end_turn(rules, chase, dice)
        case commands.StandingOrders():
            return chase._replace(standing_orders=command.given)
        case commands.RollInitiative():
            return _initiative(chase, dice)
        case commands.PlaceObstacle():
            return _obstacle(rules, chase, command, dice)
        case commands.Collide():
            if not chase.hazard or command.ship != chase.acting:
                raise RuleError(f"No obstacle is in that {rules.vehicle.one}’s way.")
            if command.spared:
                return chase.past_hazard(command.ship)
            return collide(rules, chase, chase.hazard, chase.speed, dice)


def _override(rules: Rules, chase: ShipChase, command: commands.Override, dice: Dice) -> ShipChase:
    match command:
        case commands.SetPair():
            return overrides.set_pair(rules, chase, command, dice)
        case commands.SetShip():
            return overrides.set_ship(rules, chase, command, dice)
        case commands.SetPerson():
            return overrides.set_person(chase, command, dice)
        case commands.SetConditions():
            return overrides.set_conditions(rules, chase, command, dice)
        case commands.SetFigure():
            return overrides.set_figure(chase, command, dice)
        case commands.SetSheet():
            return overrides.set_sheet(rules, chase, command, dice)
        case commands.Harm():
            return overrides.harm(chase, command, dice)
        case commands.TakeOut():
            return endings.take_out(rules, chase, command, dice)


def _carry_on(rules: Rules, chase: ShipChase, dice: Dice) -> ShipChase:
    """A ship that has left for good has no turn to finish."""
    if chase.ending or chase.turn in chase.afloat():
        return chase
    if not chase.afloat():
        raise RuleError(f"No {rules.vehicle.one} is left to go on with.")
    return turns.end_turn(rules, chase, dice)


def _maneuver(rules: Rules, chase: ShipChase, order: Order, dice: Dice) -> ShipChase:
    move = options.allowed(rules, chase, order)
    deed = Deed(move.maneuver.id, order.targets, order.weapon, order.cover)
    chase = move.play(dice)._replace(deed=deed if move.group == "passenger" else None)
    if move.group == "chase":
        chase = chase.with_ship(order.ship, maneuvered=True)
    if chase.ending or move.group == "obstacle" or chase.hazard:
        return chase
    if chase.drifting and not options.can_take(rules, chase, (entries.CannonAttack,)):
        chase = turns.settle_broadside(rules, chase, dice)
    if chase.ships[chase.turn].maneuvered and not _more_to_do(rules, chase):
        return turns.end_turn(rules, chase, dice)
    return _carry_on(rules, chase, dice)


def _more_to_do(rules: Rules, chase: ShipChase) -> bool:
    """Whether the turn should stay open for the guns or the passengers."""
    people = (chase.people[number] for number in at_hand(chase, chase.turn))
    if any(person.half_done and person.acted < chase.round for person in people):
        return True
    attacks = (entries.CannonAttack, entries.RangedAttack, entries.LeapAboard)
    return options.can_take(rules, chase, attacks)


def round_is_fresh(chase: ShipChase) -> bool:
    return not (
        chase.hazard
        or chase.ships[chase.turn].maneuvered
        or any(chase.ships[ship].done for ship in chase.afloat())
    )


def _initiative(chase: ShipChase, dice: Dice) -> ShipChase:
    if not round_is_fresh(chase):
        raise RuleError("Roll initiative at the start of a round.", Role.TURNS)
    for ship in chase.afloat():
        chase = turns.roll_initiative(chase, ship, dice)
    order = turns.turn_order(chase)
    scores = ", ".join(f"{chase.name(ship)} {chase.ships[ship].initiative}" for ship in order)
    line = Line(f"In order, with modifiers: {scores}.", Role.TURNS, tone="good", secret=SUMS)
    dice.say(line._replace(veiled=f"In order: {', '.join(map(chase.name, order))}."))
    chase = chase._replace(broadside=None, drifting=False)
    return chase if order[0] == chase.turn else turns.start_turn(chase, order[0], dice)


def _obstacle(
    rules: Rules, chase: ShipChase, command: commands.PlaceObstacle, dice: Dice
) -> ShipChase:
    if chase.hazard:
        raise RuleError("One obstacle must be answered before the next.")
    ships = tuple(
        n for n in turns.turn_order(chase) if n in command.ships and chase.ships[n].status == "in"
    )
    if not ships:
        raise Invalid([Problem(("ships",), f"choose {rules.vehicle.any} that is in the chase")])
    obstacle = rules.find(setting.Obstacle, command.obstacle).id if rules.obstacles else ""
    size = rules.find(setting.Size, command.size).id if rules.sizes else ""
    hazard = Hazard(obstacle, size, ships)
    dice.say(
        Line(f"{hazard_name(rules, hazard)} ahead of {effects.listed(map(chase.name, ships))}.")
    )
    return chase._replace(hazard=hazard)
