"""What one character does: shoot, jump, leap, or work at something slow."""

from campaign_widgets.dice.asking import OTHERS, Check, Dice, Line, Term
from campaign_widgets.dice.distribution import average
from campaign_widgets.dice.expression import Expression, times_over
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import capitalised, percent

from . import entries, figures, maxima, setting, terms
from .moves import CERTAIN, M, Move, Odds, Outcome, odds_of, pass_or_fail
from .roles import Role
from .sheets import CREW
from .state import ShipChase


def at_hand(chase: ShipChase, ship: int) -> tuple[int, ...]:
    """Who may act on a ship's turn: all aboard, her own swimmers, and those whose ship is gone."""
    afloat = chase.afloat()
    return tuple(
        number
        for number, person in enumerate(chase.people)
        if person.aboard == ship
        or (person.aboard is None and (person.home == ship or person.home not in afloat))
    )


class Personal(Move[M]):
    group = "passenger"

    def allow(self) -> None:
        self.allow_person()
        if self.aimed:
            super().allow()
        elif self.chase.ships[self.ship].status == "in":
            self.allow_some_range()

    def allow_person(self) -> None:
        chase, number = self.chase, self.order.person
        if number is None or number not in at_hand(chase, self.ship):
            raise RuleError(f"This takes a named passenger aboard {self.name}.", self.maneuver.id)
        self.number, self.person = number, chase.people[number]
        self.passenger = chase.passenger(self.person)
        self.who = self.passenger.name
        self.roller = chase.who(self.person.home, self.who)
        if self.person.acted == chase.round:
            raise RuleError(f"{self.who} has already acted in this round.", Role.TURNS)

    def allow_aboard(self) -> None:
        if self.person.aboard is None:
            raise RuleError(f"{self.who} is overboard.", self.maneuver.id)

    def before(self, dice: Dice) -> ShipChase:
        if self.person.half_done:
            dice.say(Line(f"{self.who} gives up: {self.person.half_done}.", Role.HALF_ACTION))
        return self.chase.with_person(self.number, acted=self.chase.round, half_done="")

    def title(self) -> str:
        return f"{self.who}: {super().title()}"

    def heading(self) -> str:
        return self.title()

    def jump(self, dc: terms.Terms, extra: terms.Terms, margins: tuple[int, ...]) -> Check:
        own = (Term("Jump", self.passenger.jump), *terms.handling(self.sheet, self.maneuver))
        return Check(
            f"{self.who}’s Jump", own + extra, dc, margins, rule=self.maneuver.id, who=self.roller
        )

    def fall(self, chase: ShipChase) -> Expression | None:
        """The damage of a fall from this ship, if her height is known."""
        feet, rule = chase.sheets[self.ship].height, self.rules.fall
        if feet is None or rule is None:
            return None
        return times_over(read_dice(rule.damage), feet // rule.feet)

    def falling(self) -> str:
        if (damage := self.fall(self.chase)) is not None:
            mean = average(damage)
            return f"{damage} damage (average {mean:g})" if mean else "no damage"
        rule = self.rules.fall
        return f"{rule.damage} damage for each {rule.feet} ft" if rule else "no damage"

    def overboard(self, chase: ShipChase, dice: Dice, hurt: bool) -> ShipChase:
        dice.say(Line(f"{self.who} is overboard.", self.maneuver.id, tone="bad"))
        damage = self.person.damage
        if hurt:
            dice.wait()
            chase = figures.height(chase, self.ship).learn(chase, dice)
            fall = self.fall(chase) or 0
            taken = dice.amount(f"{self.who}’s falling damage", fall, Role.FALLS, OTHERS)
            dice.say(Line(f"{self.who} takes {taken} damage.", tone="bad"))
            damage += taken
        damage = min(damage, maxima.MOST_DAMAGE)
        return chase.with_person(self.number, aboard=None, prone=False, damage=damage)


class JumpClear(Personal[entries.JumpClear]):
    def prepare(self) -> None:
        self.allow_aboard()
        cover = self.rules.find(setting.Cover, self.order.cover)
        speed = terms.speed(self.rules, self.chase, "rolls")
        margins = (1 - self.maneuver.aboard_by, 0)
        self.check = self.jump((Term(cover.name, cover.jump_dc, cover.id),), speed, margins)

    def odds(self) -> Odds:
        aboard, hurt, clear = self.check.chances()
        return odds_of(
            self.check,
            "to get clear unhurt",
            Outcome("Overboard, unhurt", clear, "good"),
            Outcome(f"Overboard, with {self.falling()}", hurt, "warn"),
            Outcome("Still aboard", aboard, "bad"),
        )

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        if band := dice.check(self.check):
            return self.overboard(chase, dice, hurt=band == 1)
        dice.say(Line(f"{self.who} is still aboard.", Role.JUMP, tone="bad"))
        return chase


class LeapAboard(Personal[entries.LeapAboard]):
    aimed = "one"

    def allow(self) -> None:
        self.allow_person()
        targets = self.order.targets
        if self.person.aboard is not None:
            Move.allow(self)
        elif len(targets) != 1 or self.target not in self.chase.afloat():
            # For someone who is on no ship, the GM judges which is near enough.
            raise RuleError(
                f"Choose {self.rules.vehicle.any} for {self.maneuver.name}.", self.maneuver.id
            )

    def title(self) -> str:
        return f"{self.who}: {self.maneuver.name}, to {self.chase.name(self.target)}"

    def prepare(self) -> None:
        chase, leap = self.chase, self.maneuver
        pair = None if self.person.aboard is None else chase.pair(self.ship, self.target)
        pacing, locked = bool(pair and pair.pacing), bool(pair and pair.locked)
        speed_factor = chase.sheets[self.target].speed_factor
        moving = Term(f"{chase.name(self.target)}’s Speed Factor", speed_factor, Role.LEAP)
        if pacing:
            moving = Term("Speed Factor, cancelled by pacing", 0, Role.LEAP)
        both = capitalised(self.rules.vehicle.many)
        extra = terms.if_any(f"{both} locked", leap.locked_bonus * locked, leap.id)
        extra += terms.speed(self.rules, chase, "rolls", pacing)
        self.check = self.jump(
            (Term("DC", leap.dc, leap.id), moving), extra, (1 - leap.falls_by, 0)
        )

    def odds(self) -> Odds:
        falls, stays, lands = self.check.chances()
        aboard = Outcome(f"Aboard {self.chase.name(self.target)}", lands, "good")
        if self.person.aboard is None:
            return odds_of(self.check, "to board", aboard, Outcome("No change", 1 - lands, "bad"))
        odds = odds_of(
            self.check,
            "to board",
            aboard,
            Outcome(f"Still on {self.name}", stays, "warn"),
            Outcome(f"Falls overboard, with {self.falling()}", falls, "bad"),
        )
        return odds._replace(extras=(("to fall", percent(falls)),))

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        band = dice.check(self.check)
        if band == 2:
            dice.say(
                Line(
                    f"{self.who} is aboard {chase.name(self.target)}.",
                    self.maneuver.id,
                    tone="good",
                )
            )
            return chase.with_person(self.number, aboard=self.target, prone=False)
        if band == 0 and self.person.aboard is not None:
            return self.overboard(chase, dice, hurt=True)
        dice.say(Line(f"{self.who} does not get across.", self.maneuver.id, tone="bad"))
        return chase


class HalfAction(Personal[entries.HalfAction]):
    def before(self, dice: Dice) -> ShipChase:
        return self.chase.with_person(self.number, acted=self.chase.round)

    def _result(self) -> str:
        if self.person.half_done:
            return f"{self.who} finishes: {self.person.half_done} (2 of 2)"
        return f"{self.who} starts: {self._action()} (1 of 2)"

    def _action(self) -> str:
        return self.order.action.strip() or "a full-round action"

    def odds(self) -> Odds:
        return Odds(1, "no roll", CERTAIN, (Outcome(self._result(), 1, "good"),))

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        dice.say(Line(f"{self._result()}.", self.maneuver.id, tone="good"))
        half_done = "" if self.person.half_done else self._action()
        return chase.with_person(self.number, half_done=half_done)


class RangedAttack(Personal[entries.RangedAttack]):
    """With no passenger named, the crew shoots, once a round."""

    aimed = "one"

    def allow_person(self) -> None:
        if self.order.person is not None:
            super().allow_person()
            self.allow_aboard()
            self.bonus = self.passenger.attack_bonus
            return
        self.who, self.bonus = f"{self.name}’s crew", self.sheet.attack_bonus
        self.roller = self.chase.who(self.ship)
        if self.chase.ships[self.ship].volleyed:
            raise RuleError(f"{self.who} has already shot in this round.", Role.TURNS)

    def prepare(self) -> None:
        self.weapon = self.rules.find(setting.Weapon, self.order.weapon)
        self.pair = self.chase.pair(self.ship, self.target)
        modifier = self.weapon.locked_modifier if self.pair.locked else self.weapon.modifier
        both = self.rules.vehicle.many
        if modifier is None:
            message = f"A {self.weapon.name.lower()} does nothing unless the {both} are locked."
            raise RuleError(message, self.weapon.id)
        label = self.weapon.name + (f", {both} locked" if self.pair.locked else "")
        self.weapon_term = Term(label, modifier, self.weapon.id)

    def before(self, dice: Dice) -> ShipChase:
        if self.order.person is None:
            return self.chase.with_ship(self.ship, volleyed=True)
        return super().before(dice)

    def title(self) -> str:
        return f"{self.who}: {self.weapon.name} at {self.chase.name(self.target)}’s crew"

    def check(self, chase: ShipChase) -> Check:
        rules, need = self.rules, figures.crew_ac(chase, self.target)
        own = (
            Term("Attack bonus", self.bonus),
            *terms.handling(self.sheet, self.maneuver),
            self.weapon_term,
            *terms.wind(rules, chase, self.ship, self.target),
            *terms.speed(rules, chase, "rolls", self.pair.pacing),
        )
        ac = (
            Term("Crew’s AC", need.number(chase)),
            *terms.speed(rules, chase, "AC", self.pair.pacing),
        )
        return Check(
            f"{self.who}’s attack", own, ac, attack=True, rule=self.maneuver.id, who=self.roller
        )

    def odds(self) -> Odds:
        damage = self._damage().known(self.chase)
        hit = f"{self.chase.name(self.target)}’s crew takes {damage or 'the weapon’s'} damage"
        odds = pass_or_fail(self.check(self.chase), "to hit", hit, "A miss")
        if not damage:
            return odds
        mean = odds.chance * max(0, average(read_dice(damage)))
        return odds._replace(extras=(("average damage", f"{mean:.1f}"),))

    def _damage(self) -> figures.Need:
        home = self.ship if self.order.person is None else self.person.home
        return figures.weapon_damage(self.chase, home, self.weapon)

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        chase = figures.crew_ac(chase, self.target).learn(chase, dice)
        if not dice.check(self.check(chase)):
            dice.say(Line(f"{self.who} misses.", self.maneuver.id, tone="bad"))
            return chase
        dice.wait()
        chase, damage = self._damage().roll(chase, dice, f"{self.who}’s damage", self.roller)
        return maxima.harm(chase, self.target, damage, dice, CREW)
