"""A two-ship chase under best play, solved backwards over the same moves that the tracker plays.

The fleeing captain plays for the greatest chance of escape less the chance of being grappled, and
the other for the least.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from campaign_widgets.dice.odds import outcomes
from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import RuleError

from . import entries, turns
from .entries import Maneuver
from .maneuvers import move_for, rule_for
from .moves import Direction, Move, Order, directions
from .rules import Rules
from .sheets import Sheet
from .state import Pair, Ship, ShipChase

ESCAPED, GRAPPLED = 0, 1
"""The places of the two endings in every list of positions."""

_FLEEING = (entries.Escape, entries.CloseLengthen, entries.LoseEm, entries.SeaAnchor, entries.Join)
# A sea anchor does nothing for the pursuer, since her quarry is ahead.
_CLOSING = (entries.Grapple, entries.CloseLengthen, entries.Ram, entries.Join)


class Prospect(NamedTuple):
    """The chances after one choice, with best play from then on. No order: she holds her course."""

    title: str
    order: Order | None
    escaped: float
    grappled: float

    @property
    def neither(self) -> float:
        return max(0.0, 1 - self.escaped - self.grappled)


class Solution(NamedTuple):
    ship: int  # Who chooses next.
    prospects: tuple[Prospect, ...]  # Best first.
    considered: tuple[str, ...]  # The ids of the maneuvers that either captain may choose.


class Position(NamedTuple):
    turn: int
    pair: Pair
    ships: tuple[Ship, ...]


Leads = tuple[tuple[int, float], ...]
"""Each position that an order can lead to, with its chance."""

Choice = tuple[Order | None, Leads]


def why_unsolvable(chase: ShipChase) -> str:
    ships = chase.afloat()
    if len(ships) != 2:
        return "Best play is solved for a chase of two."
    one, other = (chase.sheets[ship] for ship in ships)
    if one.side == other.side or one.aim == other.aim:
        return "Best play is solved when one flees and an opponent closes."
    return "The two are locked already." if chase.pair(*ships).locked else ""


class Duel:
    """Every position of one match-up that has been reached so far, and the choices in each."""

    def __init__(self, rules: Rules, setting: ShipChase) -> None:
        self.rules, self.setting = rules, setting
        self.orders = [self._orders(ship) for ship in (0, 1)]
        self.places: dict[Position, int] = {}
        self.positions: list[Position] = [Position(0, Pair(""), ())] * 2
        self.choices: dict[int, list[Choice]] = {}
        self._after: dict[tuple[Any, ...], int] = {}

    def _orders(self, ship: int) -> list[tuple[Maneuver, Order]]:
        """In the order in which a captain would prefer equally good ones."""
        flees = self.setting.sheets[ship].aim == "flee"
        ways: tuple[Direction | None, ...] = directions(self.setting.sheets[ship])
        return [
            (maneuver, Order(maneuver=maneuver.id, ship=ship, targets=(1 - ship,), direction=way))
            for kind in (_FLEEING if flees else _CLOSING)
            for maneuver in self.rules.rule_set.all(kind)
            if kind is not entries.Ram or self.setting.sheets[1 - ship].ac is not None
            for way in (ways if kind is entries.CloseLengthen else (None,))
        ]

    def place(self, position: Position) -> int:
        if position not in self.places:
            self.places[position] = len(self.positions)
            self.positions.append(position)
        return self.places[position]

    def next_turn(self, chase: ShipChase) -> int:
        """The position once the ship that has just maneuvered ends her turn."""
        key = (chase.turn, chase.pairs, chase.ships)
        if (place := self._after.get(key)) is None:
            if chase.ending or chase.pairs[0].locked:
                return ESCAPED if chase.ending else GRAPPLED
            own, other = chase.ships[chase.turn], chase.ships[1 - chase.turn]
            ships = (_plain(turns.after_turn(own)), _plain(turns.before_turn(other)))
            position = Position(1 - chase.turn, chase.pairs[0], ships[:: -1 if chase.turn else 1])
            place = self._after[key] = self.place(position)
        return place

    def chase(self, place: int) -> ShipChase:
        turn, pair, ships = self.positions[place]
        return self.setting._replace(turn=turn, pairs=(pair,), ships=ships)

    def title(self, place: int, order: Order | None) -> str:
        return (
            move_for(self.rules, self.chase(place), order).title() if order else "Hold her course"
        )

    def explore(self, place: int) -> list[Choice]:
        chase = self.chase(place)
        choices: list[Choice] = []
        stays = self.next_turn(chase)
        for maneuver, order in self.orders[chase.turn]:
            try:
                move = rule_for(maneuver)(self.rules, chase, maneuver, order)
            except RuleError:
                continue
            leads = self._leads(move)
            if leads != ((stays, leads[0][1]),):  # One that can change nothing is no choice.
                choices.append((order, leads))
        self.choices[place] = [*choices, (None, ((stays, 1.0),))]
        return self.choices[place]

    def _leads(self, move: Move[Any]) -> Leads:
        return tuple(outcomes(lambda dice: self.next_turn(move.play(dice))).items())


@lru_cache(maxsize=2)
def _duel(rules: Rules, setting: ShipChase) -> Duel:
    """Kept from turn to turn, since most positions come up again."""
    return Duel(rules, setting)


def _plain(ship: Ship) -> Ship:
    """What best play knows of her. One that is shaken off finds her quarry again at once."""
    return Ship(
        ship.status, ship.missed, evading=ship.evading, dodge=ship.dodge, ramming=ship.ramming
    )


def _bare(sheet: Sheet) -> Sheet:
    # Damage decides nothing here, and a fixed amount adds no branches.
    return replace(sheet, guns=(), passengers=(), ram_damage="0", crew_ac=None, height=None)


def best_play(rules: Rules, chase: ShipChase, rounds: int) -> Slow[Solution]:
    """Each choice of the next ship to maneuver, when both have `rounds` more maneuvers."""
    if why := why_unsolvable(chase):
        raise RuleError(why)
    two = chase.afloat()
    setting = ShipChase(
        tuple(_bare(chase.sheets[ship]) for ship in two),
        (),
        (),
        terrain=chase.terrain,
        speed=chase.speed,
        figures=tuple(figure for figure in chase.figures if figure.key.startswith("AC/")),
    )
    duel = _duel(rules, setting)
    first = _first_position(duel, chase, two)
    reached = yield from _reach(duel, first, 2 * rounds)
    lead, escape = [1.0, -1.0], [1.0, 0.0]  # Escape less grapple, and escape, for each position.
    lead += [0.0] * (len(duel.positions) - 2)
    escape += [0.0] * (len(duel.positions) - 2)
    turn = duel.positions[first].turn
    for step in range(2 * rounds - 1, 0, -1):
        sign = 1 if setting.sheets[(turn + step) % 2].aim == "flee" else -1
        # A step reads only the other ship's positions, so it can write its own in place.
        for places in reached[step % 2 : step + 1 : 2]:
            for place in places:
                best = _best(duel.choices[place], lead, sign)
                lead[place], escape[place] = _expected(best, lead), _expected(best, escape)
        yield
    prospects = []
    for order, leads in duel.choices[first]:
        escaped = _expected(leads, escape)
        grappled = escaped - _expected(leads, lead)
        real = order and replace(order, ship=two[turn], targets=(two[1 - turn],))
        prospects.append(Prospect(duel.title(first, order), real, escaped, max(0.0, grappled)))
    sign = 1 if setting.sheets[turn].aim == "flee" else -1
    prospects.sort(key=lambda each: round(sign * (each.grappled - each.escaped), 12))
    considered = dict.fromkeys(maneuver.id for orders in duel.orders for maneuver, _ in orders)
    return Solution(two[turn], tuple(prospects), tuple(considered))


def catch_by_range(rules: Rules, chase: ShipChase, rounds: int) -> Slow[tuple[float, ...]]:
    """The chance of a grapple under best play, if the two ships began at each range in turn."""
    chances = []
    for at in rules.ranges:
        solution = yield from best_play(
            rules, chase.with_pair(*chase.afloat(), range=at.id), rounds
        )
        chances.append(solution.prospects[0].grappled)
    return tuple(chances)


def _expected(leads: Leads, values: list[float]) -> float:
    expected = 0.0
    for place, chance in leads:
        expected += values[place] * chance
    return expected


def _best(choices: list[Choice], lead: list[float], sign: int) -> Leads:
    """The first of the best, so that rounding never decides between equals."""
    best, worth = choices[0][1], -2.0
    for _, leads in choices:
        if (value := sign * _expected(leads, lead)) > worth + 1e-12:
            best, worth = leads, value
    return best


def _first_position(duel: Duel, chase: ShipChase, two: tuple[int, ...]) -> int:
    ships = tuple(_plain(chase.ships[n]) for n in two)
    turn = two.index(chase.turn)
    now = duel.setting._replace(
        turn=turn, pairs=(chase.pair(*two)._replace(pacing=False),), ships=ships
    )
    if not chase.ships[chase.turn].maneuvered:
        return duel.place(Position(turn, now.pairs[0], ships))
    now = now._replace(broadside=1 - turn, drifting=chase.drifting)
    (settled,) = outcomes(lambda dice: turns.settle_broadside(duel.rules, now, dice))
    return duel.next_turn(settled)


def _reach(duel: Duel, first: int, steps: int) -> Slow[list[list[int]]]:
    """The positions that are first reached after each number of turns."""
    reached, seen, explored = [[first]], {ESCAPED, GRAPPLED, first}, 0
    while len(reached) <= steps:
        fresh = []
        for place in reached[-1]:
            if (choices := duel.choices.get(place)) is None:
                choices, explored = duel.explore(place), explored + 1
                if explored % 4 == 0:
                    yield
            for _, leads in choices:
                for after, _ in leads:
                    if after not in seen:
                        seen.add(after)
                        fresh.append(after)
        reached.append(fresh)
    return reached
