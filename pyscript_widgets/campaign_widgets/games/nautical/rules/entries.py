"""The maneuvers of a nautical rules file. Every number that play uses is a field of an entry."""

from dataclasses import replace
from typing import Literal

from campaign_widgets.model.rule_set import Entry, RuleSet
from campaign_widgets.reading.records import Bonus, Id, record, spec

from .book_entries import BOOK_TYPES
from .setting import MOST, SETTING_TYPES, Obstacle, Range


@record
class Maneuver(Entry):
    """What every maneuver has. Its `effect` says which rule plays it."""

    skill: str = spec("What is rolled.", default="", title="Skill", max_length=200)
    maneuver_modifier: bool = spec(
        "Whether ships add their maneuver modifier.", default=False, title="Maneuver modifier"
    )
    speed_factor: bool = spec(
        "Whether ships add their Speed Factor.", default=False, title="Speed Factor"
    )
    reaction: bool = spec(
        "Whether other ships may roll against it.", default=True, title="Reaction"
    )
    ranges: tuple[Id, ...] = spec(
        "The ranges at which it is legal. By default, all.", default=(), title="Range"
    )
    also_called: tuple[str, ...] = spec(
        "Other names that a scenario may use for it.", default=(), title="Also called"
    )

    def spelled_out(self, rule_set: RuleSet) -> Entry:
        return replace(self, ranges=self.ranges or tuple(at.id for at in rule_set.all(Range)))


@record
class Breakaway(Maneuver):
    """Lead the chase into new conditions. Ships that cannot follow drop out."""

    effect: Literal["breakaway"] = "breakaway"
    dc: int = spec("The acting ship's DC.", title="DC", le=MOST)


@record
class CloseLengthen(Maneuver):
    """Change the range by one step, or take the wind."""

    effect: Literal["close-lengthen"] = "close-lengthen"


@record
class Grapple(Maneuver):
    """Lock two ships together, or part them."""

    effect: Literal["grapple"] = "grapple"


@record
class Escape(Maneuver):
    """Leave the chase for good, if no lookout beats the check."""

    effect: Literal["escape"] = "escape"


@record
class Evasion(Maneuver):
    """Trade a penalty on a Crash check for a bonus to AC."""

    effect: Literal["evasion"] = "evasion"
    dc: int = spec("The acting ship's DC.", title="DC", le=MOST)
    balance_skill: str = spec(
        "The skill that keeps a passenger standing.", default="Balance", max_length=200
    )
    balance_dc: int = spec("Passengers' DC, before the dodge bonus.", title="Balance DC", le=MOST)


@record
class SeaAnchor(Maneuver):
    """Slow down, so that the nearest ships overshoot and the rest close."""

    effect: Literal["sea-anchor"] = "sea-anchor"


@record
class Join(Maneuver):
    """Enter the chase, against the speed category's DC."""

    effect: Literal["join"] = "join"
    per_round: Bonus = spec(
        "On the check, for each full round missed.", title="Each round missed", ge=-MOST, le=0
    )
    arrives_at: Id = spec("The range on a bare success.", title="Arrives at")
    nearer_per: int = spec(
        "Points over the DC for each step nearer.", title="One step nearer per", ge=1, le=MOST
    )

    def spelled_out(self, rule_set: RuleSet) -> Entry:
        return self  # A ship that is out of the chase has no range.


@record
class LoseEm(Maneuver):
    """Hide. Ships whose lookouts do not beat the check drop out."""

    effect: Literal["lose-em"] = "lose-em"
    synergy: Bonus = spec("Bonus from a related skill.", default=0, title="Synergy", ge=0, le=MOST)
    synergy_ranks: int = spec(
        "Ranks for each synergy bonus.", default=5, title="For each (ranks)", ge=1, le=MOST
    )


@record
class Pace(Maneuver):
    """Match another ship, which cancels the speed modifiers between the two."""

    effect: Literal["pace"] = "pace"


@record
class Ram(Maneuver):
    """Strike another ship, which damages and locks both."""

    effect: Literal["ram"] = "ram"
    ac_modifier: Bonus = spec(
        "On the rammer's AC until its next turn.", title="Rammer’s AC", ge=-MOST, le=MOST
    )
    damage_divisor: int = spec(
        "The rammer takes the damage divided by this.",
        title="Divisor for the rammer",
        ge=1,
        le=MOST,
    )


@record
class Broadside(Maneuver):
    """Bring the side guns to bear. On a failure, the range then moves the enemy's way."""

    effect: Literal["broadside"] = "broadside"


@record
class CannonAttack(Maneuver):
    """Fire guns at a ship."""

    effect: Literal["cannon-attack"] = "cannon-attack"
    light_weight: int = spec(
        "Guns of this weight or less are light.", default=0, title="Light guns (lb)", ge=0, le=MOST
    )
    heavy_only: tuple[Id, ...] = spec(
        "Ranges that light guns cannot reach.", default=(), title="Heavy guns only"
    )


@record
class JumpClear(Maneuver):
    """Jump overboard, against the cover's DC."""

    effect: Literal["jump-clear"] = "jump-clear"
    aboard_by: int = spec(
        "A miss by this much or more stays aboard.", title="Still aboard, missed by", ge=1, le=MOST
    )


@record
class HalfAction(Maneuver):
    """Start or finish something that takes two rounds."""

    effect: Literal["half-action"] = "half-action"


@record
class RangedAttack(Maneuver):
    """Shoot a hand weapon at another crew."""

    effect: Literal["ranged-attack"] = "ranged-attack"


@record
class LeapAboard(Maneuver):
    """Jump to another ship."""

    effect: Literal["leap-aboard"] = "leap-aboard"
    dc: int = spec("The DC, before the target's Speed Factor.", title="Base DC", le=MOST)
    locked_bonus: Bonus = spec(
        "On the check between locked ships.", title="While locked", ge=-MOST, le=MOST
    )
    falls_by: int = spec(
        "A miss by this much or more is a fall.", title="Falls, missed by", ge=1, le=MOST
    )


@record
class ObstacleManeuver(Maneuver):
    """What every answer to an obstacle has."""

    obstacles: tuple[Id, ...] = spec(
        "The obstacle types that it answers. By default, all.", default=(), title="Obstacle type"
    )

    def spelled_out(self, rule_set: RuleSet) -> Entry:
        every = tuple(obstacle.id for obstacle in rule_set.all(Obstacle))
        return replace(self, obstacles=self.obstacles or every)


@record
class HardBrake(ObstacleManeuver):
    """Hit the obstacle one speed category slower."""

    effect: Literal["hard-brake"] = "hard-brake"
    dc: int = spec("The acting ship's DC.", title="DC", le=MOST)


@record
class Swerve(ObstacleManeuver):
    """Miss the obstacle."""

    effect: Literal["swerve"] = "swerve"
    dc: int = spec("The DC, before the obstacle's size.", title="Base DC", le=MOST)


@record
class WhiteKnuckle(ObstacleManeuver):
    """Hit the obstacle, braced."""

    effect: Literal["white-knuckle"] = "white-knuckle"
    crash_bonus: Bonus = spec("On the Crash check.", title="Crash check", ge=-MOST, le=MOST)


ENTRY_TYPES: tuple[type[Entry], ...] = (
    *SETTING_TYPES,
    *BOOK_TYPES,
    *(Breakaway, CloseLengthen, Grapple, Escape, Evasion, SeaAnchor, Join, LoseEm, Pace, Ram),
    *(Broadside, CannonAttack, JumpClear, HalfAction, RangedAttack, LeapAboard),
    *(HardBrake, Swerve, WhiteKnuckle),
)
