"""What the opposed maneuvers share: one roll, met by each opponent's."""

from abc import abstractmethod
from math import prod
from typing import ClassVar

from campaign_widgets.dice.asking import Contest, Dice, Line, Roller, Ties, beats
from campaign_widgets.reading.words import percent

from . import terms
from .moves import CERTAIN, M, Move, Odds, Outcome, Throw, Versus, possible
from .roles import Role
from .state import ShipChase

NEVER = (0.0,) * 20


class Opposed(Move[M]):
    ties: ClassVar[Ties] = "modifier"
    goal = "to win the roll"

    def opponents(self) -> tuple[int, ...]:
        return self.order.targets

    def own_terms(self) -> terms.Terms:
        return terms.sailing(self.rules, self.sheet, self.maneuver)

    def reaction(self, other: int) -> Roller:
        sailing = terms.sailing(self.rules, self.chase.sheets[other], self.maneuver)
        wind = terms.wind(self.rules, self.chase, other, self.ship)
        return Roller(
            f"{self.chase.name(other)}’s {self.rules.skill}",
            sailing + wind,
            self.chase.steering(other),
        )

    def unrolled(self, other: int) -> tuple[bool, str] | None:
        """If this ship makes no roll: whether she is beaten, and why."""
        if self.chase.sheets[other].side == self.sheet.side:
            return True, "is on the same side, and does not resist"
        return (True, why) if (why := self.cannot_react(other)) else None

    @abstractmethod
    def won(self, other: int) -> str:
        """What beating that ship does."""

    def lost(self, other: int) -> str:
        return "Nothing changes"

    @abstractmethod
    def held_off(self, others: tuple[int, ...]) -> str:
        """For the log: what it means that these ships were not beaten."""

    @abstractmethod
    def apply(self, chase: ShipChase, beaten: tuple[int, ...], dice: Dice) -> ShipChase:
        """The result, given the opponents that lost."""

    def prepare(self) -> None:
        self.against = self.opponents()
        self.settled = {n: result for n in self.against if (result := self.unrolled(n))}
        self.rolling = tuple(n for n in self.against if n not in self.settled)
        own = Roller(
            f"{self.name}’s {self.rules.skill}", self.own_terms(), self.chase.steering(self.ship)
        )
        reactions = tuple(map(self.reaction, self.rolling))
        self.contest = Contest(own, reactions, self.ties, self.maneuver.id)

    def resolve(self, chase: ShipChase, dice: Dice) -> ShipChase:
        wins = {}
        for other, (beaten, why) in self.settled.items():
            wins[other] = beaten
            rule = Role.NO_REACTION if beaten else Role.LOCKED
            dice.say(Line(f"{chase.name(other)} {why}.", rule))
        if self.rolling:
            wins.update(zip(self.rolling, dice.contest(self.contest), strict=True))
        chase = self.apply(chase, tuple(n for n in self.against if wins[n]), dice)
        if dice.explains and (unbeaten := tuple(n for n in self.against if not wins[n])):
            dice.say(Line(f"{self.held_off(unbeaten)}.", self.maneuver.id, tone="bad"))
        return chase

    def odds(self) -> Odds:
        rows = dict(zip(self.rolling, self.contest.by_face(), strict=True))
        rows |= {n: CERTAIN if beaten else NEVER for n, (beaten, _) in self.settled.items()}
        faces = list(zip(*rows.values(), strict=True)) or [()] * 20
        by_face = tuple(map(prod, faces))
        every = sum(by_face) / 20
        none = sum(prod(1 - win for win in wins) for wins in faces) / 20 if rows else 0.0
        versus = tuple(self._versus(n, sum(rows[n]) / 20) for n in self.against)
        own = self.contest.actor
        throws = (Throw(own.label, own.terms),) if self.rolling else ()
        return self.worded(Odds(every, self.goal, by_face, (), throws, versus), none)

    def worded(self, odds: Odds, none: float) -> Odds:
        """The odds with their outcomes. `none` is the chance of beating nobody."""
        every = odds.chance
        if len(self.against) == 1:
            won, lost = self.won(self.against[0]), self.lost(self.against[0])
            outcomes = Outcome(won, every, "good"), Outcome(lost, none, "bad")
            return odds._replace(outcomes=possible(*outcomes))
        results = "; ".join(map(self.won, self.against)) if len(self.against) < 4 else ""
        return odds._replace(
            goal="to beat them all",
            outcomes=possible(
                Outcome(results or "Beats them all", every, "good"),
                Outcome("Beats some, and it works on those", 1 - every - none, "warn"),
                Outcome("Beats none, and nothing changes", none, "bad"),
            ),
            extras=(("to beat at least one", percent(1 - none)),),
        )

    def _versus(self, other: int, chance: float) -> Versus:
        if other in self.settled:
            note = f"{self.chase.name(other)} {self.settled[other][1]}."
            return Versus(other, chance, self.won(other), note=note)
        place = self.rolling.index(other)
        roller, lead = self.contest.opponents[place], self.contest.leads()[place]
        needs = _needs(self.name, lead, self.ties)
        return Versus(other, chance, self.won(other), Throw(roller.label, roller.terms, (), needs))


def _needs(name: str, lead: int, ties: Ties) -> str:
    """How the two dice must compare for the acting ship to win."""
    tie = beats(0, lead, lead, ties)
    least = -lead + (0 if tie else 1)
    if tie is None:
        return f"{name} needs the higher die; equal dice roll again"
    if least <= -19:
        return f"{name} wins on any roll"
    if least > 19:
        return f"{name} cannot win"
    if least > 0:
        return f"{name} needs a die at least {least} higher"
    return f"{name} wins with a die up to {-least} lower" if least else f"{name} wins on equal dice"
