"""Joining a chase, or regaining a ship that got away: find her, then catch up."""

from campaign_widgets.dice.asking import Check, Dice, Line, Question, Term
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import plural

from . import entries, figures, setting, terms
from .moves import Move, Odds, Outcome, Throw, odds_of
from .roles import Role
from .state import ShipChase

SPOT_DC = Question(
    "the DC to spot her quarry", hint="Nobody rolled when she was lost.", rule=Role.JOIN_RULING
)


class Join(Move[entries.Join]):
    def allow(self) -> None:
        self.own = self.chase.ships[self.ship]
        if self.own.status != "out" and not self.own.lost:
            raise RuleError(f"{self.name} is already in the chase.", self.maneuver.id)
        if held := self.chase.locked_to(self.ship):
            raise RuleError(f"{self.name} is locked to {self.chase.name(held[0])}.", Role.LOCKED)

    def prepare(self) -> None:
        join, missed = self.maneuver, self.own.missed
        speed = self.rules.find(setting.Speed, self.chase.speed)
        late = terms.if_any(
            f"{plural(missed, 'round')} missed", missed * join.per_round, Role.JOIN_RULING
        )
        check = self.sailing_check((Term(f"{speed.name} speed", speed.join_dc, speed.id),), late)
        steps = range(self.rules.steps[join.arrives_at] + 1)
        self.check = check._replace(margins=tuple(step * join.nearer_per for step in steps))
        self.guide = self._guide() if self.own.searching else None
        self.must_spot = self.own.searching and self.guide is None and not self.order.found
        self.spot_dc = self.own.spot_dc if self.order.spot_dc is None else self.order.spot_dc

    def _guide(self) -> int | None:
        """An ally that is in contact with the ships that she has lost."""
        chase = self.chase
        for ally in chase.in_chase():
            if chase.sheets[ally].side == self.sheet.side and all(
                chase.in_contact(ally, lost) for lost in self.own.lost
            ):
                return ally
        return None

    def spot(self, dc: int) -> Check:
        own, against = Term("Spot", self.sheet.spot), Term("DC", dc, Role.JOIN_RULING)
        return Check(
            f"{self.name}’s Spot",
            (own,),
            (against,),
            rule=Role.JOIN_RULING,
            who=self.chase.steering(self.ship),
        )

    def arrival(self, band: int) -> str:
        return self.rules.shifted(self.maneuver.arrives_at, 1 - band)

    def odds(self) -> Odds:
        found, throws = 1.0, []
        if self.must_spot:
            if self.spot_dc is None:
                raise figures.Unknown(figures.Need(SPOT_DC, "spot"))
            spot = self.spot(self.spot_dc)
            found, throws = spot.chance, [Throw.of(spot)]
        failed, *bands = self.check.chances()
        arrivals = (
            Outcome(f"Joins at {self.rules.name(self.arrival(band))}", found * chance, "good")
            for band, chance in enumerate(bands, 1)
        )
        odds = odds_of(
            self.check,
            "to join",
            *arrivals,
            Outcome("Stays out", found * failed, "bad"),
            Outcome("Does not find her quarry", 1 - found, "bad"),
        )
        return odds._replace(
            chance=found * odds.chance,
            by_face=tuple(found * face for face in odds.by_face),
            throws=(*throws, *odds.throws),
        )

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        if self.guide is not None:
            dice.say(Line(f"{chase.name(self.guide)} directs {self.name}.", Role.JOIN_RULING))
        elif self.must_spot:
            dc = self.spot_dc
            if dc is None:
                dc = int(dice.ask(SPOT_DC._replace(label=f"The DC of {self.name}’s Spot")))
            if not dice.check(self.spot(dc)):
                dice.say(
                    Line(f"{self.name} does not find her quarry.", Role.JOIN_RULING, tone="bad")
                )
                return chase.with_ship(self.ship, spot_dc=dc)
            dice.wait()
        chase = chase.with_ship(self.ship, searching=False, spot_dc=None)
        if not (band := dice.check(self.check)):
            still = "is still out of the chase" if self.own.status == "out" else "fails to catch up"
            dice.say(Line(f"{self.name} {still}.", self.maneuver.id, tone="bad"))
            return chase
        at = self.arrival(band)
        text = f"{self.name} joins the chase at {self.rules.name(at)}."
        dice.say(Line(text, Role.JOIN_RULING, tone="good"))
        for other in chase.in_chase() if self.own.status == "out" else self.own.lost:
            chase = chase.with_pair(self.ship, other, range=at)
        return chase.with_ship(self.ship, status="in", missed=0, lost=())
