"""What a ship has left of her hull, her crew and her other statistics, and what follows at zero."""

from typing import NamedTuple

from campaign_widgets.dice.asking import SUMS, Dice, Line
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import unknown

from .sheets import CREW, HULL
from .state import Loss, ShipChase

MOST_DAMAGE = 999_999_999
"""A tally stops here, so that a save can always hold it."""

_TALLIES = {HULL: "damage", CREW: "crew_damage"}


class Gauge(NamedTuple):
    """One statistic of one ship. Hull and crew keep a tally even without a maximum."""

    name: str
    lost: int
    most: int | None

    @property
    def left(self) -> int | None:
        return None if self.most is None else max(0, self.most - self.lost)


def tallies(chase: ShipChase, ship: int) -> tuple[Gauge, ...]:
    sheet, state = chase.sheets[ship], chase.ships[ship]
    lost = {loss.statistic: loss.amount for loss in state.losses}
    return (
        Gauge(HULL, state.damage, sheet.hull),
        Gauge(CREW, state.crew_damage, sheet.crew),
        *(Gauge(each.name, lost.get(each.name, 0), each.max) for each in sheet.statistics),
    )


def gauges(chase: ShipChase, ship: int) -> tuple[Gauge, ...]:
    """The statistics that have a maximum."""
    return tuple(gauge for gauge in tallies(chase, ship) if gauge.most is not None)


def spent(chase: ShipChase, ship: int) -> tuple[str, ...]:
    """The statistics that are at zero."""
    return tuple(gauge.name for gauge in tallies(chase, ship) if gauge.left == 0)


def harm(chase: ShipChase, ship: int, amount: int, dice: Dice, statistic: str = HULL) -> ShipChase:
    """A negative amount is a repair."""
    known = {gauge.name: gauge for gauge in tallies(chase, ship)}
    if (before := known.get(statistic)) is None:
        raise RuleError(unknown("statistic", statistic, known))
    # A repair starts from zero, however far past it the last hit went.
    lost = min(before.lost, before.most or MOST_DAMAGE) if amount < 0 else before.lost
    after = before._replace(lost=max(0, min(MOST_DAMAGE, lost + amount)))
    if dice.explains:
        _tell(chase.name(ship), amount if amount >= 0 else after.lost - lost, before, after, dice)
    if statistic in _TALLIES:
        return chase.with_ship(ship, **{_TALLIES[statistic]: after.lost})
    others = (loss for loss in chase.ships[ship].losses if loss.statistic != statistic)
    return chase.with_ship(ship, losses=(*others, Loss(statistic, after.lost)))


def _tell(name: str, amount: int, before: Gauge, after: Gauge, dice: Dice) -> None:
    what = after.name.lower()
    who = f"{name}’s crew" if after.name == CREW else name
    change = f"takes {amount} damage" if amount >= 0 else f"recovers from {-amount} damage"
    if after.name not in _TALLIES:
        change += f" to her {what}"
    tally = f"{who} {change}, {after.lost} {'in all' if amount >= 0 else 'remaining'}."
    if not before.lost:
        tally = f"{who} {change}."
    line = Line(tally, tone="bad" if amount >= 0 else "good")
    if after.most is not None:
        left = f"{who} {change}: {after.left} of {after.most} {what} left."
        line = line._replace(text=left, secret=SUMS, veiled=tally)
    dice.say(line)
    if after.left == 0 and before.left:
        dice.say(Line(f"{name} has no {what} left.", tone="bad", news=True))
