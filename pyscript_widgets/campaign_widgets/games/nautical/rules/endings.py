"""What the GM is offered when a ship has nothing left of a statistic. Nothing is forced."""

from typing import NamedTuple

from campaign_widgets.dice.asking import Dice, Line
from campaign_widgets.reading.errors import RuleError

from . import effects, maxima
from .commands import Fate, TakeOut
from .rules import Rules
from .sheets import HULL
from .state import ShipChase


class Offer(NamedTuple):
    why: str  # "Gull has no hull left."
    label: str  # "Gull sinks"
    command: TakeOut
    ends: bool  # Whether that would end the chase.


def _ends_without(chase: ShipChase, ship: int) -> bool:
    return len({chase.sheets[n].side for n in chase.afloat() if n != ship}) < 2


def offers(rules: Rules, chase: ShipChase) -> tuple[Offer, ...]:
    """One for each ship that is at zero. She sinks for want of hull, and otherwise strikes."""
    found = []
    for ship in () if chase.ending else chase.afloat():
        if spent := maxima.spent(chase, ship):
            name, command = chase.name(ship), TakeOut(ship=ship, fate=_fate(spent))
            why = f"{name} has no {effects.listed(map(str.lower, spent), 'or')} left."
            label = words(rules, chase, command)
            found.append(Offer(why, label, command, _ends_without(chase, ship)))
    return tuple(found)


def _fate(spent: tuple[str, ...]) -> Fate:
    return "sunk" if HULL in spent else "struck"


def words(rules: Rules, chase: ShipChase, command: TakeOut) -> str:
    return f"{chase.name(command.ship)} {rules.vehicle.fates[command.fate].now}"


def take_out(rules: Rules, chase: ShipChase, command: TakeOut, dice: Dice) -> ShipChase:
    """The chase ends if no two sides are left."""
    ship = command.ship
    if ship not in chase.afloat():
        raise RuleError(f"That {rules.vehicle.one} no longer takes turns.")
    ending = words(rules, chase, command) if _ends_without(chase, ship) else chase.ending
    dice.say(Line(f"{words(rules, chase, command)}.", tone="bad", news=True))
    chase = chase.without(ship, command.fate)
    chase = chase.with_ship(ship, lost=(), searching=False, spot_dc=None)
    return effects.drop_strays(chase, dice)._replace(ending=ending)
