"""The chase maneuvers that other ships oppose."""

from campaign_widgets.dice.asking import Dice, Line, Roller, Term
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import capitalised, signed

from . import effects, entries, setting, terms
from .contests import Opposed
from .gunnery import readier_side
from .moves import STEPS, M, Odds, Outcome, Versus, directions, possible
from .roles import Role
from .state import ShipChase


class CloseLengthen(Opposed[entries.CloseLengthen]):
    aimed = "some"

    def prepare(self) -> None:
        self.direction = self.order.direction or directions(self.sheet)[0]
        self.steps = STEPS[self.direction]
        if not self.steps and not self.rules.wind:
            raise RuleError("These rules have no wind advantage.")
        for target in self.order.targets:
            if self.steps and self.chase.pair(self.ship, target).locked:
                locked = f"{self.name} is locked to {self.chase.name(target)}."
                raise RuleError(locked, Role.LOCKED)
        super().prepare()

    def title(self) -> str:
        verb = {-1: "Close on", 1: "Pull away from", 0: "Take the wind from"}[self.steps]
        return f"{verb} {self.names(self.order.targets)}"

    def _wind_after(self, other: int) -> int:
        if self.chase.wind(other, self.ship) or not self.rules.wind:
            return 0
        return self.chase.wind(self.ship, other) + self.rules.wind.bonus

    def won(self, other: int) -> str:
        name = self.chase.name(other)
        if not self.steps:
            bonus = self._wind_after(other)
            held = f"{self.name} holds the wind over {name} at {signed(bonus)}"
            return held if bonus else f"{name} loses the wind"
        if self.range_name(other, self.steps) == self.range_name(other):
            return f"{name} stays at {self.range_name(other)}, where the ranges end"
        cost = f", and {self.name} loses the wind" if self.chase.wind(self.ship, other) else ""
        return f"{name} goes to {self.range_name(other, self.steps)}{cost}"

    def held_off(self, others: tuple[int, ...]) -> str:
        gain = {-1: "close on", 1: "pull away from", 0: "take the wind from"}[self.steps]
        return f"{self.name} fails to {gain} {self.names(others)}"

    def apply(self, chase: ShipChase, beaten: tuple[int, ...], dice: Dice) -> ShipChase:
        for other in beaten:
            if self.steps:
                chase = effects.shift(self.rules, chase, self.ship, other, self.steps, dice)
            else:
                chase = chase.with_wind(self.ship, other, self._wind_after(other))
                dice.say(Line(f"{self.won(other)}.", Role.WIND, tone="good"))
        return chase


class Grapple(Opposed[entries.Grapple]):
    aimed = "one"

    @property
    def locked(self) -> bool:
        return self.chase.pair(self.ship, self.target).locked

    def allow_range(self, target: int) -> None:
        if not self.locked:  # A ship can always try to break free.
            super().allow_range(target)

    def title(self) -> str:
        other, first_name = self.chase.name(self.target), self.maneuver.name.partition("/")[0]
        return f"Break free of {other}" if self.locked else f"{first_name} against {other}"

    def won(self, other: int) -> str:
        both = f"{self.name} and {self.chase.name(other)}"
        return f"{both} are no longer locked" if self.locked else f"{both} are locked"

    def held_off(self, others: tuple[int, ...]) -> str:
        return f"{self.names(others)} {'holds on to' if self.locked else 'fends off'} {self.name}"

    def apply(self, chase: ShipChase, beaten: tuple[int, ...], dice: Dice) -> ShipChase:
        if not beaten:
            return chase
        dice.say(Line(f"{self.won(self.target)}.", Role.LOCKED_SHIPS, tone="good"))
        nearest = self.rules.ranges[0].id
        return chase.with_pair(self.ship, self.target, locked=not self.locked, range=nearest)


class Spotted(Opposed[M]):
    """A maneuver that lookouts oppose. They must beat the check."""

    ties = "actor"
    needs_sea_room = True

    def opponents(self) -> tuple[int, ...]:
        return self.chase.enemies(self.ship)

    def reaction(self, other: int) -> Roller:
        spot = Term("Spot", self.chase.sheets[other].spot, Role.REACTIONS)
        wind = terms.wind(self.rules, self.chase, other, self.ship)
        return Roller(f"{self.chase.name(other)}’s Spot", (spot, *wind), self.chase.who(other))

    def held_off(self, others: tuple[int, ...]) -> str:
        return f"{self.name} is still in sight of {self.names(others)}"


class Escape(Spotted[entries.Escape]):
    goal = "to escape"

    def allow_some_range(self) -> None:
        for other in self.opponents():
            self.allow_range(other)

    def won(self, other: int) -> str:
        return f"{self.chase.name(other)} loses sight of {self.name}"

    def worded(self, odds: Odds, none: float) -> Odds:
        escaped = Outcome(f"{self.name} escapes", odds.chance, "good")
        spotted = Outcome("Spotted, and the chase goes on", 1 - odds.chance, "bad")
        return odds._replace(outcomes=possible(escaped, spotted))

    def apply(self, chase: ShipChase, beaten: tuple[int, ...], dice: Dice) -> ShipChase:
        if beaten != self.against:
            return chase
        dice.say(Line(f"{self.name} escapes.", self.maneuver.id, tone="good"))
        chase = chase.without(self.ship, "escaped")
        sides = {chase.sheets[n].side for n in chase.afloat()} - {self.sheet.side}
        sides |= {chase.sheets[n].side for n in chase.in_chase()}
        if len(sides) > 1:
            return effects.drop_strays(chase, dice)
        return chase._replace(ending=f"{self.name} escaped")


class LoseEm(Spotted[entries.LoseEm]):
    goal = "to lose her"

    def prepare(self) -> None:
        if not self.opponents():
            raise RuleError("No opponent is in the chase.", self.maneuver.id)
        super().prepare()

    def _synergy(self, skill: str, ranks: int) -> terms.Terms:
        bonus = ranks // self.maneuver.synergy_ranks * self.maneuver.synergy
        return terms.if_any(f"{skill} synergy", bonus, self.maneuver.id)

    def own_terms(self) -> terms.Terms:
        own = super().own_terms()
        if self.chase.terrain:
            terrain = self.rules.find(setting.Terrain, self.chase.terrain)
            own += (Term(f"{terrain.name} terrain", terrain.hiding_modifier, terrain.id),)
        ranks, skill = max((self.sheet.bluff_ranks, "Bluff"), (self.sheet.hide_ranks, "Hide"))
        return own + self._synergy(skill, ranks)

    def reaction(self, other: int) -> Roller:
        spot = super().reaction(other)
        distance = terms.distance(self.rules, self.chase.pair(self.ship, other).range)
        synergy = self._synergy("Sense Motive", self.chase.sheets[other].sense_motive_ranks)
        return spot._replace(terms=(*spot.terms, distance, *synergy))

    def unrolled(self, other: int) -> tuple[bool, str] | None:
        if not self.in_range(other):
            return False, "is not at a range where this works"
        return super().unrolled(other)

    def won(self, other: int) -> str:
        return effects.shaken_off(self.chase, self.ship, other)

    def apply(self, chase: ShipChase, beaten: tuple[int, ...], dice: Dice) -> ShipChase:
        for other in beaten:
            chase = effects.shake_off(chase, self.ship, other, dice)
            chase = chase.with_ship(other, searching=True, spot_dc=dice.contest_total)
        return effects.drop_strays(chase, dice)


class SeaAnchor(Opposed[entries.SeaAnchor]):
    needs_sea_room = True

    def opponents(self) -> tuple[int, ...]:
        near = effects.nearest(self.rules, self.chase, self.ship)
        return tuple(n for n in near if n not in self.order.ahead)

    def _astern(self) -> tuple[int, ...]:
        skipped = (*self.against, *self.order.ahead)
        return tuple(n for n in self.chase.others(self.ship) if n not in skipped)

    def won(self, other: int) -> str:
        name = self.chase.name(other)
        if other in self.against:
            return f"{name} overshoots to {self.range_name(other, 1)}"
        return f"{name} comes up to {self.range_name(other, -1)}"

    def held_off(self, others: tuple[int, ...]) -> str:
        return f"{self.name} fails to make {self.names(others)} overshoot"

    def worded(self, odds: Odds, none: float) -> Odds:
        astern = self._astern()
        closing = tuple(Versus(n, 1 - none, self.won(n)) for n in astern)
        if not self.against:
            several = f"{capitalised(self.rules.vehicle.many)} astern come one step nearer"
            text = self.won(astern[0]) if len(astern) == 1 else several
            text = text if astern else f"No {self.noun} is astern, so nothing changes"
            return odds._replace(
                goal="no roll", outcomes=(Outcome(text, 1, "good"),), versus=closing
            )
        odds = super().worded(odds, none)
        also = f"; {self.names(astern)} one step nearer" if astern else ""
        outcomes = (o if o.tone == "bad" else o._replace(text=o.text + also) for o in odds.outcomes)
        return odds._replace(outcomes=tuple(outcomes), versus=odds.versus + closing)

    def apply(self, chase: ShipChase, beaten: tuple[int, ...], dice: Dice) -> ShipChase:
        if self.against and not beaten:
            return chase
        if not self.against and not self._astern():
            text = f"No {self.noun} is astern, so nothing changes."
            dice.say(Line(text, self.maneuver.id, tone="bad"))
        return effects.slow_down(self.rules, chase, self.ship, beaten, self.order.ahead, dice)


class Pace(Opposed[entries.Pace]):
    aimed = "one"

    def before(self, dice: Dice) -> ShipChase:
        return self.chase

    def won(self, other: int) -> str:
        return f"{self.name} and {self.chase.name(other)} are pacing: no speed modifiers apply"

    def held_off(self, others: tuple[int, ...]) -> str:
        return f"{self.name} fails to match {self.names(others)}’s speed"

    def apply(self, chase: ShipChase, beaten: tuple[int, ...], dice: Dice) -> ShipChase:
        if not beaten:
            return chase
        dice.say(Line(f"{self.won(self.target)}.", self.maneuver.id, tone="good"))
        return chase.with_pair(self.ship, self.target, pacing=True)


def drift(chase: ShipChase, enemy: int) -> int:
    """The step that a failed broadside gives away."""
    return 1 if chase.sheets[enemy].aim == "flee" else -1


class Broadside(Opposed[entries.Broadside]):
    aimed = "one"

    def prepare(self) -> None:
        self.side = self.order.side or readier_side(self.rules, self.chase, self.ship)
        super().prepare()

    def won(self, other: int) -> str:
        return f"The {self.side} guns bear on {self.chase.name(other)}, and the range holds"

    def lost(self, other: int) -> str:
        steps = 0 if self.chase.pair(self.ship, other).locked else drift(self.chase, other)
        after = self.range_name(other, steps)
        return f"The {self.side} guns bear; after they fire, the range is {after}"

    def held_off(self, others: tuple[int, ...]) -> str:
        return self.lost(self.target)

    def apply(self, chase: ShipChase, beaten: tuple[int, ...], dice: Dice) -> ShipChase:
        if beaten:
            dice.say(Line(f"{self.won(self.target)}.", Role.BROADSIDE, tone="good"))
        return chase._replace(broadside=self.target, bearing=self.side, drifting=not beaten)
