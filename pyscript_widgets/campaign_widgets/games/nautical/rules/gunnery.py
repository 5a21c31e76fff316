"""Cannon: which guns are loaded, and what they hit."""

from math import comb

from campaign_widgets.dice.asking import Check, Dice, Line, Term
from campaign_widgets.dice.distribution import average
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.model.engine import Grid
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import percent, plural

from . import entries, figures, maxima, setting, terms
from .moves import Move, Odds, Outcome, odds_of
from .roles import Role
from .rules import Rules
from .sheets import BEAMS, Beam
from .state import Gun, ShipChase


def _fresh(chase: ShipChase, ship: int, battery: int) -> Gun:
    """A loaded gun of this battery, on the side that bears if the battery is on both."""
    guns = chase.sheets[ship].guns[battery]
    return Gun(battery, side=chase.bearing) if guns.broadside and not guns.side else Gun(battery)


def _beside(gun: Gun, other: Gun) -> bool:
    return (gun.battery, gun.side) == (other.battery, other.side)


def _guns(chase: ShipChase, ship: int, battery: int) -> list[Gun]:
    """Every gun of a battery. The chase lists only those that are partway through their cycle."""
    fresh = _fresh(chase, ship, battery)
    busy = [gun for gun in chase.ships[ship].guns if _beside(gun, fresh)]
    return busy + [fresh] * (chase.sheets[ship].guns[battery].count - len(busy))


def shots_ready(rules: Rules, chase: ShipChase, ship: int, battery: int) -> int:
    crew = rules.crew(chase.sheets[ship].crew_quality)
    return sum(max(0, crew.shots_in(gun.step) - gun.fired) for gun in _guns(chase, ship, battery))


def side_shots(rules: Rules, chase: ShipChase, ship: int, side: Beam) -> int:
    """The shots that a broadside to this side would have ready."""
    return sum(
        shots_ready(rules, chase._replace(bearing=side), ship, number)
        for number, guns in enumerate(chase.sheets[ship].guns)
        if guns.needs_broadside and guns.side in (None, side)
    )


def readier_side(rules: Rules, chase: ShipChase, ship: int) -> Beam:
    return max(BEAMS, key=lambda side: side_shots(rules, chase, ship, side))


def reloaded(crew: setting.Crew, guns: tuple[Gun, ...]) -> tuple[Gun, ...]:
    """The guns in the next round. One that has finished its cycle, or held its fire, is fresh."""
    return tuple(
        gun._replace(step=gun.step + 1, fired=0)
        for gun in guns
        if gun.step + 1 < crew.rounds and (gun.fired or not crew.shots_in(gun.step))
    )


class CannonAttack(Move[entries.CannonAttack]):
    group = "passenger"
    aimed = "one"

    def prepare(self) -> None:
        chase, order, rule = self.chase, self.order, self.maneuver.id
        if not 0 <= order.battery < len(self.sheet.guns):
            lacking = "such guns" if self.sheet.guns else "guns"
            raise RuleError(f"{self.name} has no {lacking}.", rule)
        self.battery = self.sheet.guns[order.battery]
        self.guns = f"{self.battery.weight} lb guns"
        self.range = chase.pair(self.ship, self.target).range
        if not self.reaches(self.range):
            raise RuleError(f"{self.guns} cannot fire at {self.range_name(self.target)}.", rule)
        if self.battery.needs_broadside and chase.broadside != self.target:
            message = f"The {self.guns} need a broadside against {chase.name(self.target)} first."
            raise RuleError(message, Role.BROADSIDE)
        if self.battery.side not in (None, chase.bearing):
            message = f"The {self.guns} are to {self.battery.side}, and her other side bears."
            raise RuleError(message, Role.BROADSIDE)
        ready = shots_ready(self.rules, chase, self.ship, order.battery)
        self.shots = order.shots or ready
        if not ready:
            raise RuleError(f"The {self.guns} are reloading.", Role.RELOADING)
        if self.shots > ready:
            raise RuleError(f"The {self.guns} have {plural(ready, 'shot')} ready.", Role.RELOADING)

    def reaches(self, range_id: str) -> bool:
        light = self.battery.weight <= self.maneuver.light_weight
        return not (light and range_id in self.maneuver.heavy_only)

    def before(self, dice: Dice) -> ShipChase:
        return self.chase

    def title(self) -> str:
        return f"Fire the {self.guns} at {self.chase.name(self.target)}"

    def check(self, chase: ShipChase, range_id: str) -> Check:
        pacing = chase.pair(self.ship, self.target).pacing
        own = (
            self._attack(),
            *terms.handling(self.sheet, self.maneuver),
            terms.distance(self.rules, range_id),
            *terms.wind(self.rules, chase, self.ship, self.target),
            *terms.speed(self.rules, chase, "rolls", pacing),
        )
        ac = terms.armor_class(self.rules, chase, self.target, pacing)
        return Check(
            f"{self.name}’s {self.guns}",
            own,
            ac,
            attack=True,
            rule=self.maneuver.id,
            who=chase.who(self.ship, self.battery.gunner),
        )

    def _attack(self) -> Term:
        gunner, bonus = self.battery.gunner or "The gunner", self.battery.gunner_bonus
        if bonus is None:
            return Term("Attack bonus", self.sheet.attack_bonus, Role.CANNON)
        return Term(f"{gunner}’s attack bonus", bonus, Role.CANNON)

    def _damage(self, chase: ShipChase) -> figures.Need:
        return figures.gun_damage(self.rules, chase, self.ship, self.order.battery)

    def odds(self) -> Odds:
        check, shots = self.check(self.chase, self.range), self.shots
        hit = check.chance
        damage = self._damage(self.chase).known(self.chase)
        each = f", for {damage} damage" if damage else ""
        some = f"At least one hit{each}, at {percent(hit)} a shot" if shots > 1 else f"A hit{each}"
        missed = Outcome("No hit", (1 - hit) ** shots, "bad")
        extras = [(f"hits expected from {plural(shots, 'shot')}", f"{hit * shots:.2f}")]
        if damage:
            mean = max(0, average(read_dice(damage)))
            extras.append(("average damage", f"{hit * shots * mean:.1f}"))
        odds = odds_of(check, "for each shot", Outcome(some, 1 - missed.chance, "good"), missed)
        return odds._replace(extras=tuple(extras))

    def _by_hits(self) -> tuple[Grid, ...]:
        shots, hit = self.shots, self.check(self.chase, self.range).chance
        exactly = [comb(shots, n) * hit**n * (1 - hit) ** (shots - n) for n in range(shots + 1)]
        rows = tuple(
            (str(n), percent(chance), percent(sum(exactly[n:])))
            for n, chance in enumerate(exactly)
            if chance >= 0.001 or shots <= 8
        )
        title = f"Hits from {shots} shots"
        return (Grid(title, ("Hits", "Exactly", "At least"), rows),) if shots > 1 else ()

    def tables(self) -> tuple[Grid, ...]:
        ranges = [r for r in self.rules.legal_ranges(self.maneuver) if self.reaches(r)]
        chances = [self.check(self.chase, range_id).chance for range_id in ranges]
        rows = [
            (crew.name, *(f"{chance * crew.shots / crew.rounds:.2f}" for chance in chances))
            for crew in self.rules.crews
        ]
        return (
            Grid(
                f"One gun’s expected hits a round on {self.chase.name(self.target)}",
                ("Crew", *map(self.rules.name, ranges)),
                (*rows, ("One shot", *map(percent, chances))),
            ),
            *self._by_hits(),
        )

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        chase = figures.ship_ac(chase, self.target).learn(chase, dice)
        check = self.check(chase, self.range)
        labels = [f"{check.label}, shot {shot}" for shot in range(1, self.shots + 1)]
        hits = [label for label in labels if dice.check(check._replace(label=label))]
        dice.wait()
        tally = f"{len(hits) or 'None'} of {self.shots} shots hit"
        if self.shots == 1:
            tally = "The shot hits" if hits else "The shot misses"
        text = f"{tally} {chase.name(self.target)}."
        dice.say(Line(text, self.maneuver.id, tone="good" if hits else "bad"))
        need, in_all = self._damage(chase), 0
        for label in hits:
            chase, damage = need.roll(chase, dice, f"{label}, damage", check.who)
            in_all += damage
        if hits:
            chase = maxima.harm(chase, self.target, in_all, dice)
        return chase.with_ship(self.ship, guns=self._after_firing())

    def _after_firing(self) -> tuple[Gun, ...]:
        crew, left, battery = (
            self.rules.crew(self.sheet.crew_quality),
            self.shots,
            self.order.battery,
        )
        fresh = _fresh(self.chase, self.ship, battery)
        guns = [gun for gun in self.chase.ships[self.ship].guns if not _beside(gun, fresh)]
        for gun in _guns(self.chase, self.ship, battery):
            fired = min(left, max(0, crew.shots_in(gun.step) - gun.fired))
            left -= fired
            if fired or gun != fresh:
                guns.append(gun._replace(fired=gun.fired + fired))
        return tuple(sorted(guns))
