"""What several maneuvers can do to a ship: move her, damage her, crash her."""

from collections.abc import Collection, Iterable

from campaign_widgets.dice.asking import Check, Dice, Line, Term

from . import figures, terms
from .maxima import harm
from .roles import Role
from .rules import Rules
from .state import ShipChase


def listed(names: Iterable[str], joint: str = "and") -> str:
    *most, last = names
    return f"{', '.join(most)} {joint} {last}" if most else last


def shift(
    rules: Rules, chase: ShipChase, mover: int, other: int, steps: int, dice: Dice
) -> ShipChase:
    """Change a range by `mover`'s own maneuver, which costs her any wind over that ship."""
    pair = chase.pair(mover, other)
    after = pair.range if pair.locked else rules.shifted(pair.range, steps)
    held = chase.wind(mover, other)
    if dice.explains:
        both, now = f"{chase.name(mover)} and {chase.name(other)}", rules.name(after)
        if after == pair.range:
            ruling = Role.LOCKED if pair.locked else Role.PAIRS
            dice.say(Line(f"{both} stay at {now}.", ruling, tone="bad"))
        else:
            dice.say(Line(f"{both} go from {rules.name(pair.range)} to {now}.", after, tone="good"))
            if held:
                dice.say(Line(f"{chase.name(mover)} loses the wind.", Role.WIND))
    if after == pair.range:
        return chase
    return chase.with_pair(mover, other, range=after, wind=0 if held else pair.wind)


def slow_down(
    rules: Rules,
    chase: ShipChase,
    ship: int,
    overshoot: Collection[int],
    ahead: Collection[int],
    dice: Dice,
) -> ShipChase:
    """Ships in `overshoot` go past. Those that were farther off, and not `ahead`, come nearer."""
    for other in chase.others(ship):
        if other in overshoot:
            chase = shift(rules, chase, ship, other, 1, dice)
        elif rules.steps[chase.pair(ship, other).range] and other not in ahead:
            chase = shift(rules, chase, ship, other, -1, dice)
    return chase


def nearest(rules: Rules, chase: ShipChase, ship: int) -> tuple[int, ...]:
    """The ships at the nearest range."""
    return tuple(n for n in chase.others(ship) if not rules.steps[chase.pair(ship, n).range])


def _has_other_opponents(chase: ShipChase, ship: int, other: int) -> bool:
    return any(enemy != ship for enemy in chase.enemies(other))


def shake_off(chase: ShipChase, ship: int, other: int, dice: Dice) -> ShipChase:
    """`other` loses contact with `ship` alone."""
    if _has_other_opponents(chase, ship, other):  # If not, `drop_strays` tells of it.
        dice.say(Line(f"{shaken_off(chase, ship, other)}.", Role.SHAKEN_OFF, tone="good"))
    chase = chase.with_pair(ship, other, wind=0, pacing=False)
    return chase.with_ship(other, lost=(*chase.ships[other].lost, ship))


def drop_strays(chase: ShipChase, dice: Dice) -> ShipChase:
    """A ship that has been shaken off, and is in contact with no opponent, is out."""
    for ship in [n for n in chase.in_chase() if chase.ships[n].lost and not chase.enemies(n)]:
        dice.say(Line(f"{chase.name(ship)} is out of the chase.", Role.SHAKEN_OFF, tone="good"))
        if allies := chase.locked_to(ship):
            names = listed(map(chase.name, allies))
            dice.say(Line(f"She casts off from {names}.", Role.LOCKED))
        chase = chase.without(ship, "out").with_ship(ship, missed=chase.ships[ship].missed)
    return chase


def shaken_off(chase: ShipChase, ship: int, other: int) -> str:
    """What it would mean for `other` to be shaken off by `ship`."""
    if _has_other_opponents(chase, ship, other):
        return f"{chase.name(other)} loses contact with {chase.name(ship)}"
    return f"{chase.name(other)} is out of the chase"


def stop_pacing(chase: ShipChase, ship: int, dice: Dice) -> ShipChase:
    for other in chase.others(ship):
        if chase.pair(ship, other).pacing:
            both = f"{chase.name(ship)} and {chase.name(other)}"
            dice.say(Line(f"{both} are no longer pacing.", Role.PACE))
            chase = chase.with_pair(ship, other, pacing=False)
    return chase


def crash_check(rules: Rules, chase: ShipChase, ship: int, extra: terms.Terms = ()) -> Check:
    dc = Term("Crash DC", figures.crash_dc(rules, chase).number(chase), Role.CRASH_CHECK)
    own = terms.seamanship(rules, chase.sheets[ship]) + extra
    return Check(
        f"{chase.name(ship)}’s Crash check", own, (dc,), rule=Role.CRASH, who=chase.steering(ship)
    )


def risk_crash(
    rules: Rules, chase: ShipChase, ship: int, dice: Dice, extra: terms.Terms = (), speed: str = ""
) -> tuple[ShipChase, bool]:
    """The chase after a Crash check, and whether it was passed. The damage is that of `speed`."""
    chase = figures.crash_dc(rules, chase).learn(chase, dice)
    if dice.check(crash_check(rules, chase, ship, extra)):
        return chase, True
    label = f"Crash damage to {chase.name(ship)}"
    chase, damage = figures.crash_damage(rules, chase, speed or chase.speed).roll(
        chase, dice, label
    )
    return harm(chase, ship, damage, dice), False
