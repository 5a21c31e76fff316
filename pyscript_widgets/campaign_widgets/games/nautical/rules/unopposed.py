"""The chase maneuvers that are rolled against a DC."""

from math import prod

from campaign_widgets.dice.asking import Check, Dice, Line, Question, Term, total
from campaign_widgets.model.engine import Grid
from campaign_widgets.reading.words import percent, signed

from . import effects, entries, figures, maxima, setting, terms
from .moves import Move, Odds, Outcome, Throw, Versus, odds_of, pass_or_fail
from .roles import Role
from .state import Person, ShipChase


class Breakaway(Move[entries.Breakaway]):
    needs_sea_room = True

    def prepare(self) -> None:
        self.check = self.sailing_check((Term("DC", self.maneuver.dc, self.maneuver.id),))
        terrain, surface = self.order.terrain, self.order.surface
        self.terrain = (
            self.rules.find(setting.Terrain, terrain).id if terrain else self.chase.terrain
        )
        self.surface = (
            self.rules.find(setting.Surface, surface).id if surface else self.chase.surface
        )

    def follow(self, other: int) -> Check:
        rules, chase = self.rules, self.chase
        own = terms.sailing(rules, chase.sheets[other], self.maneuver)
        own += terms.wind(rules, chase, other, self.ship)
        at = chase.pair(self.ship, other).range
        dc = Term(f"At {rules.name(at)}", rules.breakaway_dc(at), at)
        return Check(
            f"{chase.name(other)} follows",
            own,
            (dc,),
            rule=self.maneuver.id,
            who=chase.steering(other),
        )

    def _versus(self, other: int) -> Versus:
        """The chance is that of losing contact, once the breakaway has succeeded."""
        name = self.chase.name(other)
        result = effects.shaken_off(self.chase, self.ship, other)
        if why := self.cannot_react(other):
            return Versus(other, 1, result, note=f"{name} {why}.")
        check = self.follow(other)
        return Versus(other, 1 - check.chance, result, Throw.of(check))

    def odds(self) -> Odds:
        passed, enemies = self.check.chance, self.chase.enemies(self.ship)
        versus = [self._versus(other) for other in self.chase.others(self.ship)]
        drops = [each.chance for each in versus if each.ship in enemies]
        every, none = prod(drops), prod(1 - drop for drop in drops) if drops else 0
        odds = odds_of(
            self.check,
            "to break away",
            Outcome("New conditions, and no opponent follows", passed * every, "good"),
            Outcome("New conditions, and some follow", passed * (1 - every - none), "warn"),
            Outcome("New conditions, and nobody is shaken off", passed * none, "warn"),
            *self.with_crash("No change", 1 - passed),
        )
        extras = [("to shake off all", percent(passed * every))] if enemies else []
        if allies := [each.chance for each in versus if each.ship not in enemies]:
            extras.append(("to lose an ally", percent(passed * (1 - prod(1 - a for a in allies)))))
        return odds._replace(
            by_face=tuple(face * every for face in odds.by_face),
            throws=odds.throws + self.crash_throws(),
            versus=tuple(each._replace(chance=each.chance * passed) for each in versus),
            extras=tuple(extras),
        )

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        if not dice.check(self.check):
            dice.say(Line(f"{self.name} fails to break away.", Role.BREAKAWAY, tone="bad"))
            return effects.risk_crash(self.rules, chase, self.ship, dice)[0]
        dice.say(Line(f"{self.name} breaks away.", self.maneuver.id, tone="good"))
        same = (chase.terrain, chase.surface) == (self.terrain, self.surface)
        chase = chase._replace(terrain=self.terrain, surface=self.surface)
        if now := [self.rules.name(entry) for entry in (self.terrain, self.surface) if entry]:
            text = f"The conditions {'stay' if same else 'are now'} {effects.listed(now)}."
            dice.say(Line(text, self.maneuver.id))
        for other in chase.others(self.ship):
            versus = self._versus(other)
            if versus.note:
                dice.say(Line(versus.note, Role.NO_REACTION))
            follows = dice.check(self.follow(other)) if versus.throw else not versus.chance
            if not follows:
                chase = effects.shake_off(chase, self.ship, other, dice)
        return effects.drop_strays(chase, dice)


class Evasion(Move[entries.Evasion]):
    goal = "to pass"

    def prepare(self) -> None:
        self.check = self.sailing_check((Term("DC", self.maneuver.dc, self.maneuver.id),))

    def _penalty(self, penalty: int) -> terms.Terms:
        return terms.if_any("Chosen penalty", -penalty, Role.EVASION_RULING)

    def balance(self, person: Person, dodge: int) -> Check:
        passenger, rule = self.chase.passenger(person), self.maneuver.id
        own = (Term("Balance", passenger.balance), *terms.speed(self.rules, self.chase, "rolls"))
        dc = (Term("DC", self.maneuver.balance_dc, rule), *terms.if_any("Dodge bonus", dodge, rule))
        return Check(
            f"{passenger.name}’s Balance",
            own,
            dc,
            rule=rule,
            who=self.chase.who(person.home, passenger.name),
        )

    def odds(self) -> Odds:
        passed, penalty = self.check.chance, self.order.penalty
        failed = Outcome("No bonus, and no reactions until her next turn", 1 - passed, "bad")
        crash = self.crash_throws(self._penalty(penalty))
        if not crash or not penalty:
            choose = "Choose a dodge bonus and risk a Crash check for it; no reactions"
            return odds_of(self.check, self.goal, Outcome(choose, passed, "good"), failed)
        dodged = passed * self._safe(penalty)
        odds = odds_of(
            self.check,
            self.goal,
            Outcome(
                f"{signed(penalty)} to AC, and no reactions, until her next turn", dodged, "good"
            ),
            Outcome(
                "The Crash check fails: damage, no bonus, no reactions", passed - dodged, "bad"
            ),
            failed,
        )
        extras = ((f"to gain {signed(penalty)} AC", percent(dodged)),)
        return odds._replace(throws=odds.throws + crash, extras=extras)

    def _safe(self, penalty: int) -> float:
        return effects.crash_check(self.rules, self.chase, self.ship, self._penalty(penalty)).chance

    def tables(self) -> tuple[Grid, ...]:
        aboard = [person for person in self.chase.people if person.aboard == self.ship]
        bonuses = sorted({0, 4, 8, self.order.penalty})
        rows = tuple(
            (
                self.chase.passenger(person).name,
                *(percent(1 - self.balance(person, bonus).chance) for bonus in bonuses),
            )
            for person in aboard
        )
        columns = ("Passenger", *map(signed, bonuses))
        grids = (Grid("Falls prone, by dodge bonus", columns, rows),) if rows else ()
        if not self.crash_throws():
            return grids
        passed = self.check.chance
        choices = tuple(
            (signed(n), percent(passed * self._safe(n)), percent(passed * (1 - self._safe(n))))
            for n in sorted({1, 2, 4, 6, 8, 10, self.order.penalty} - {0})
        )
        return (Grid("By the penalty chosen", ("AC", "Gains it", "Crashes"), choices), *grids)

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        if dice.check(self.check):
            chase = self._dodge(chase, dice)
        gained = "" if chase.ships[self.ship].dodge else "gains no AC, and "
        text = f"{self.name} {gained}cannot react until her next turn."
        dice.say(Line(text, self.maneuver.id, tone="bad" if gained else ""))
        return chase.with_ship(self.ship, evading=True)

    def _dodge(self, chase: ShipChase, dice: Dice) -> ShipChase:
        hint = "She gains as much AC if the check is passed."
        for crash in self.crash_throws():
            hint += f" It is at {signed(total(crash.terms))} against DC {total(crash.dc)}."
        question = Question(
            f"Penalty on {self.name}’s Crash check",
            hint=hint,
            low=0,
            high=setting.MOST,
            assumed=str(self.order.penalty),
            rule=Role.EVASION_RULING,
        )
        penalty = int(dice.ask(question))
        chase, safe = effects.risk_crash(self.rules, chase, self.ship, dice, self._penalty(penalty))
        dodge = penalty if safe else 0
        if dodge:
            text = f"{self.name} has {signed(dodge)} to AC until her next turn."
            dice.say(Line(text, self.maneuver.id, tone="good"))
        for number, person in enumerate(chase.people):
            if person.aboard == self.ship and not dice.check(self.balance(person, dodge)):
                dice.say(
                    Line(
                        f"{chase.passenger(person).name} falls prone.", self.maneuver.id, tone="bad"
                    )
                )
                chase = chase.with_person(number, prone=True)
        return chase.with_ship(self.ship, dodge=dodge)


class Ram(Move[entries.Ram]):
    aimed = "one"
    needs_sea_room = True

    def check(self, chase: ShipChase) -> Check:
        armor_class = terms.armor_class(self.rules, chase, self.target)
        return self.sailing_check(armor_class)._replace(armor=True)

    def odds(self) -> Odds:
        damage = figures.ram_damage(self.rules, self.chase, self.ship).known(self.chase)
        exposed = f"{self.name} is at {signed(self.maneuver.ac_modifier)} AC"
        hit = (
            f"Locked. {self.chase.name(self.target)} takes {damage or 'the ram’s'} damage and "
            f"{self.name} 1/{self.maneuver.damage_divisor} of it; {exposed}"
        )
        return pass_or_fail(self.check(self.chase), "to hit", hit, f"A miss; {exposed}")

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        chase = figures.ship_ac(chase, self.target).learn(chase, dice)
        if dice.check(self.check(chase)):
            dice.wait()
            need = figures.ram_damage(self.rules, chase, self.ship)
            chase, damage = need.roll(
                chase, dice, f"{self.name}’s ram damage", chase.who(self.ship)
            )
            chase = maxima.harm(chase, self.target, damage, dice)
            chase = maxima.harm(chase, self.ship, damage // self.maneuver.damage_divisor, dice)
            dice.say(
                Line(
                    f"{self.name} and {chase.name(self.target)} are locked.",
                    Role.LOCKED_SHIPS,
                    tone="good",
                )
            )
            nearest = self.rules.ranges[0].id
            chase = chase.with_pair(self.ship, self.target, locked=True, range=nearest)
        else:
            text = f"{self.name} misses {chase.name(self.target)}."
            dice.say(Line(text, self.maneuver.id, tone="bad"))
        exposed = self.maneuver.ac_modifier
        dice.say(
            Line(f"{self.name} is at {signed(exposed)} AC until her next turn.", Role.RAM_RULING)
        )
        return chase.with_ship(self.ship, ramming=exposed)
