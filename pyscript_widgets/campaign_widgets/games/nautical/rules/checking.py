"""Whether a chase that came from a file, or from other rules, can be drawn and played."""

from itertools import combinations

from campaign_widgets.dice.notation import read_dice
from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import quoted

from . import events, setting
from .rules import NOUNS, Rules
from .sheets import MOST_SHIPS
from .state import ShipChase


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise RuleError(f"This chase is damaged: {what}.")


def check_state(rules: Rules, chase: ShipChase) -> None:
    count = len(chase.ships)
    ships = range(count)
    _require(2 <= count <= MOST_SHIPS and len(chase.sheets) == count, "its ships do not add up")
    _require(len(chase.pairs) == count * (count - 1) // 2, "its ranges do not match its ships")
    _require(
        all(sheet.name and sheet.side and sheet.aim for sheet in chase.sheets),
        "a sheet is incomplete",
    )
    _require(
        chase.round > 0 and chase.turn in (ships if chase.ending else chase.afloat()),
        "it is nobody’s turn",
    )
    _require(
        all(n in ships and n != own for own in ships for n in chase.ships[own].lost),
        "a ship has lost one that is not there",
    )
    _check_entries(rules, chase)
    events.check_table(rules, chase.table)
    for one, other in combinations(ships, 2):
        pair = chase.pair(one, other)
        _require(not (pair.locked and rules.steps[pair.range]), "two locked ships are apart")
        both_in = chase.ships[one].status == chase.ships[other].status == "in"
        _require(both_in or pair[1:] == (0, False, False), "a ship that is out is tied to another")
    for ship, sheet in zip(chase.ships, chase.sheets, strict=True):
        busy = [(gun.battery, gun.side) for gun in ship.guns]
        _require(
            all(
                0 <= n < len(sheet.guns) and busy.count((n, side)) <= sheet.guns[n].count
                for n, side in set(busy)
            )
            and all(gun.step >= 0 and gun.fired >= 0 for gun in ship.guns),
            f"{sheet.name} has guns that are not on her sheet",
        )
        tallies = (ship.missed, ship.damage, ship.crew_damage, *(n for _, n in ship.losses))
        _require(min(tallies) >= 0, "a tally is below zero")
    listed = [(n, p) for n, sheet in enumerate(chase.sheets) for p in range(len(sheet.passengers))]
    _require([person[:2] for person in chase.people] == listed, "its passengers do not add up")
    _require(
        all(p.aboard is None or p.aboard in ships for p in chase.people), "a passenger is lost"
    )
    _require(
        chase.broadside is None or chase.broadside in chase.others(chase.turn),
        "a broadside has no target",
    )
    if chase.hazard:
        waiting = chase.hazard.waiting
        in_chase = {n for n in ships if chase.ships[n].status == "in"}
        _require(0 < len(waiting) == len(in_chase.intersection(waiting)), "an obstacle has no ship")
    for figure in chase.figures:
        value = read_dice(figure.value) if figure.dice else decode(int, figure.value)
        is_damage = "damage" in figure.key.partition("/")[0]
        _require(
            str(value) == figure.value and figure.dice == is_damage, f"{figure.label} is unreadable"
        )


def _check_entries(rules: Rules, chase: ShipChase) -> None:
    hazard = chase.hazard
    named: dict[type[Entry], set[str]] = {
        setting.Range: {pair.range or "?" for pair in chase.pairs},
        setting.Terrain: {chase.terrain},
        setting.Surface: {chase.surface},
        setting.Speed: {chase.speed},
        setting.Crew: {sheet.crew_quality for sheet in chase.sheets},
        setting.Obstacle: {hazard.obstacle} if hazard else set(),
        setting.Size: {hazard.size} if hazard else set(),
    }
    for kind, ids in named.items():
        for entry_id in sorted(ids - {""}):
            if not isinstance(rules.rule_set.by_id.get(entry_id), kind):
                what = f"the {NOUNS[kind]} {quoted(entry_id)}"
                raise RuleError(f"This chase uses {what}, which these rules do not have.")
