"""The fields of an order for one maneuver."""

from typing import Any

from markupsafe import Markup

from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.words import plural
from campaign_widgets.ui.tracker.commands import CommandForm

from ..rules import entries, options
from ..rules.contests import Opposed
from ..rules.gunnery import readier_side, shots_ready, side_shots
from ..rules.joining import Join
from ..rules.maneuvers import rule_for
from ..rules.moves import Move, Order
from ..rules.passengers import at_hand
from ..rules.roles import Role
from ..rules.rules import Rules
from ..rules.sheets import BEAMS
from ..rules.state import ShipChase
from . import fields


class OrderForm:
    """The fields of one maneuver's order, and the values that they show."""

    def __init__(self, rules: Rules, chase: ShipChase, move: Move[Any], form: CommandForm) -> None:
        self.rules, self.chase, self.form = rules, chase, form
        self.maneuver, self.usual, self.ship = move.maneuver, move.order, move.ship
        self.given: dict[str, Any] = {"maneuver": move.maneuver.id, "ship": move.ship}
        self.values: dict[str, Any] = {}
        self.parts: list[Any] = []
        self.main_choices: list[Any] = []  # Each picks one thing, and stands beside the maneuver.
        self.in_range, self.may_decline = move.in_range, False
        self._targets()
        self._details()
        if isinstance(move, Join) and move.must_spot:
            self._search(move)
        self._reactions()

    def _ships(self, ships: Any) -> list[tuple[int, str]]:
        def label(other: int) -> str:
            if other == self.ship:
                return self.chase.name(other)
            at = self.chase.pair(self.ship, other).range
            return f"{self.chase.name(other)}, {self.rules.name(at)}"

        return [(other, label(other)) for other in ships]

    def _one(self, name: str, label: str, choices: Any, default: Any) -> None:
        if len(choices) < 2:
            self.given[name] = str(default)
        else:
            self.values[name] = self.form.get(name, default)
            self.main_choices.append(lambda: self.form.select(name, label, choices, default))

    def _some(self, name: str, label: str, choices: Any, default: Any = ()) -> None:
        self.values[name] = self.form.chosen(name, default)
        if choices:
            self.parts.append(lambda: self.form.ticks(name, label, choices, default))

    def _typed(self, draw: Any, name: str, label: str, **more: Any) -> None:
        self.values[name] = self.form.get(name)
        self.parts.append(lambda: draw(name, label, **more))

    def _targets(self) -> None:
        aimed, usual = rule_for(self.maneuver).aimed, self.usual.targets
        others = options.by_nearness(
            self.rules, self.chase, self.ship, self.chase.others(self.ship)
        )
        if isinstance(self.maneuver, entries.CloseLengthen):
            self._one("direction", "To", fields.directions(self.rules), self.usual.direction)
        if isinstance(self.maneuver, entries.LeapAboard) and any(
            self.chase.people[person].aboard is None for person in at_hand(self.chase, self.ship)
        ):
            others.append(self.ship)
        elif aimed:
            others = [other for other in others if self.in_range(other) or other in usual]
        if aimed == "some" and len(others) > 1:
            self._some("targets", "Against", [(n, self.chase.name(n)) for n in others], usual)
        elif aimed:
            self._one("targets", "Against", self._ships(others), usual[0])

    def _battery(self, number: int) -> str:
        battery = self.chase.sheets[self.ship].guns[number]
        guns = f"{battery.weight} lb {battery.side or ''}".strip()
        if battery.needs_broadside and self.chase.broadside is None:
            return f"{guns}, broadside only"
        if battery.side not in (None, self.chase.bearing):
            return f"{guns}, not bearing"
        ready = shots_ready(self.rules, self.chase, self.ship, number)
        return f"{guns}, {plural(ready, 'shot') if ready else 'loading'}"

    def _search(self, join: Join) -> None:
        ways = [("no", "Must spot her"), ("yes", "Has found her")]
        self._one("found", "Her quarry", ways, "no")
        if not self.form.ticked("found"):
            self.values["spot_dc"] = self.form.get("spot_dc", join.spot_dc)
            self.parts.append(
                lambda: self.form.number("spot_dc", "Spot DC", join.spot_dc, rule=Role.JOIN_RULING)
            )

    def _sides(self) -> None:
        position = self.rules, self.chase, self.ship
        sides = [
            (side, f"{side.capitalize()}, {plural(side_shots(*position, side), 'shot')}")
            for side in BEAMS
        ]
        self._one("side", "Side", sides, readier_side(*position))

    def _details(self) -> None:
        rules, chase, maneuver, usual = self.rules, self.chase, self.maneuver, self.usual
        people = [(n, chase.passenger(chase.people[n]).name) for n in at_hand(chase, self.ship)]
        if isinstance(maneuver, entries.Breakaway):
            self._one("terrain", "Into terrain", rules.terrains, chase.terrain)
            self._one("surface", "Onto surface", rules.surfaces, chase.surface)
        elif isinstance(maneuver, entries.Broadside):
            self._sides()
        elif isinstance(maneuver, entries.SeaAnchor):
            others = self._ships(chase.others(self.ship))
            self._some("ahead", "Leave out, as ahead of her", others, usual.ahead)
        elif isinstance(maneuver, entries.CannonAttack):
            guns = range(len(chase.sheets[self.ship].guns))
            batteries = [(number, self._battery(number)) for number in guns]
            self._one("battery", "Guns", batteries, usual.battery)
            self._typed(self.form.number, "shots", "Shots", placeholder="All")
        elif isinstance(maneuver, entries.RangedAttack):
            person = "" if usual.person is None else usual.person
            self._one("person", "Who", [("", "The crew"), *people], person)
            self._one("weapon", "Weapon", rules.weapons, usual.weapon)
        elif rule_for(maneuver).group == "passenger":
            self._one("person", "Who", people, usual.person)
        if isinstance(maneuver, entries.JumpClear):
            self._one("cover", "Cover", rules.covers, usual.cover)
        elif isinstance(maneuver, entries.HalfAction):
            self._typed(self.form.text, "action", "Action", placeholder="A full-round action")

    def _reactions(self) -> None:
        chase, rule = self.chase, rule_for(self.maneuver)
        if isinstance(self.maneuver, entries.Breakaway):
            ships = chase.others(self.ship)
        elif issubclass(rule, Opposed):
            ships, targets = chase.enemies(self.ship), (self.given | self.values).get("targets")
            if rule.aimed:
                chosen = targets if isinstance(targets, list) else [targets]
                ships = tuple(ship for ship in ships if str(ship) in chosen)
        else:
            return
        if self.form.ticked("some_decline"):
            self._some("declining", "Not reacting", [(n, chase.name(n)) for n in ships])
        else:
            self.may_decline = bool(ships)

    def order(self) -> Order:
        order: Order = decode(Order, self.given | self.values)
        return order

    def draw_main_choices(self) -> Markup:
        return Markup().join(part() for part in self.main_choices)

    def draw_rest(self) -> Markup:
        return Markup().join(part() for part in self.parts)
