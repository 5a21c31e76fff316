"""The answers to an obstacle, and the collision when none works."""

from typing import TypeVar

from campaign_widgets.dice.asking import Dice, Line, Term
from campaign_widgets.reading.errors import RuleError

from . import effects, entries, figures, maxima, setting, terms
from .moves import CERTAIN, Move, Odds, Outcome, odds_of, possible
from .roles import Role
from .rules import Rules
from .state import Hazard, ShipChase

A = TypeVar("A", bound=entries.ObstacleManeuver)


def hazard_name(rules: Rules, hazard: Hazard) -> str:
    return f"{rules.name(hazard.size)} {rules.name(hazard.obstacle).lower() or 'obstacle'}".strip()


def collide(
    rules: Rules, chase: ShipChase, hazard: Hazard, speed: str, dice: Dice, braced: terms.Terms = ()
) -> ShipChase:
    """The acting ship takes the damage for `speed`, and makes a Crash check."""
    ship = hazard.waiting[0]
    dice.say(Line(f"{chase.name(ship)} collides.", Role.CRASH, tone="bad"))
    need = figures.collision_damage(rules, hazard.obstacle, hazard.size, speed)
    chase, damage = need.roll(chase, dice, f"Collision damage to {chase.name(ship)}")
    chase = maxima.harm(chase, ship, damage, dice)
    return effects.risk_crash(rules, chase, ship, dice, braced, speed)[0].past_hazard(ship)


class Answer(Move[A]):
    group = "obstacle"

    def allow(self) -> None:
        hazard, answers = self.chase.hazard, self.maneuver.obstacles
        if hazard is None or hazard.waiting[0] != self.ship:
            raise RuleError(f"No obstacle is in {self.name}’s way.", self.maneuver.id)
        self.hazard = hazard
        if answers and hazard.obstacle not in answers:
            types = effects.listed((self.rules.name(entry) for entry in answers), "or")
            message = (
                f"{self.maneuver.name} answers {types}, not {self.rules.name(hazard.obstacle)}."
            )
            raise RuleError(message, self.maneuver.id)
        self.allow_some_range()

    def costing(self, speed: str = "") -> str:
        hazard, speed = self.hazard, speed or self.chase.speed
        need = figures.collision_damage(self.rules, hazard.obstacle, hazard.size, speed)
        return need.costing(self.chase)


class HardBrake(Answer[entries.HardBrake]):
    def prepare(self) -> None:
        self.check = self.sailing_check((Term("DC", self.maneuver.dc, self.maneuver.id),))
        speeds, speed = [entry.id for entry in self.rules.speeds], self.chase.speed
        place = speeds.index(speed) if speed else 0
        self.slower = speeds[place - 1] if place else f"below {self.rules.name(speed) or 'speed'}"

    def odds(self) -> Odds:
        passed = self.check.chance
        slower = f"{self.rules.name(self.slower)}{self.costing(self.slower)}"
        braked = f"Collides as if at {slower}, and the ranges shift"
        odds = odds_of(
            self.check,
            "to brake",
            *self.with_crash(braked, passed, speed=self.slower),
            *self.with_crash(f"Collides at full speed{self.costing()}", 1 - passed),
        )
        outcomes = (
            o._replace(tone="warn") if o.text.startswith(f"{braked},") else o for o in odds.outcomes
        )
        return odds._replace(outcomes=tuple(outcomes), throws=odds.throws + self.crash_throws())

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        hazard = self.hazard
        if not dice.check(self.check):
            return collide(self.rules, chase, hazard, chase.speed, dice)
        near = effects.nearest(self.rules, chase, self.ship)
        chase = effects.slow_down(self.rules, chase, self.ship, near, (), dice)
        if next_to_it := tuple(n for n in near if n not in (*hazard.waiting, *hazard.past)):
            dice.say(
                Line(f"The obstacle is now ahead of {self.names(next_to_it)}.", self.maneuver.id)
            )
            chase = chase._replace(hazard=hazard._replace(waiting=hazard.waiting + next_to_it))
        return collide(self.rules, chase, hazard, self.slower, dice)


class Swerve(Answer[entries.Swerve]):
    def prepare(self) -> None:
        dc: terms.Terms = (Term("DC", self.maneuver.dc, self.maneuver.id),)
        if self.hazard.size:
            size = self.rules.find(setting.Size, self.hazard.size)
            dc += (Term(size.name, size.modifier, size.id),)
        self.check = self.sailing_check(dc)

    def odds(self) -> Odds:
        passed = self.check.chance
        missed = Outcome("No collision", passed, "good")
        collides = self.with_crash(f"Collides{self.costing()}", 1 - passed)
        odds = odds_of(self.check, "to miss it", missed, *collides)
        return odds._replace(throws=odds.throws + self.crash_throws())

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        if not dice.check(self.check):
            return collide(self.rules, chase, self.hazard, chase.speed, dice)
        dice.say(Line(f"{self.name} steers clear.", self.maneuver.id, tone="good"))
        return chase.past_hazard(self.ship)


class WhiteKnuckle(Answer[entries.WhiteKnuckle]):
    def prepare(self) -> None:
        self.braced = (Term(self.maneuver.name, self.maneuver.crash_bonus, self.maneuver.id),)

    def odds(self) -> Odds:
        outcomes = possible(*self.with_crash(f"Collides{self.costing()}", 1, self.braced))
        return Odds(1, "no roll", CERTAIN, outcomes, self.crash_throws(self.braced))

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        return collide(self.rules, chase, self.hazard, chase.speed, dice, self.braced)
