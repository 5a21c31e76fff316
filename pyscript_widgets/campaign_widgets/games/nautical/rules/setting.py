"""The entries of a nautical rules file that set the scene: ranges, conditions, crews and so on."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from campaign_widgets.dice.distribution import average
from campaign_widgets.dice.expression import times_over
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.model.rule_set import Entry, RuleSet
from campaign_widgets.reading.errors import Problem, RuleError
from campaign_widgets.reading.records import Bonus, Id, record, spec

from .vehicle import Vehicle

MOST = 999
"""The largest modifier or DC."""


def dice_problems(field: str, text: str, repeats: bool = False) -> Iterator[Problem]:
    """A field of damage may be blank, a number or dice."""
    try:
        damage = read_dice(text.strip() or "0")
        average(times_over(damage, 2) if repeats else damage)
    except RuleError as error:
        yield Problem((field,), str(error))


def damage_field(description: str) -> Any:
    return spec(description, default="", title="Damage", max_length=20)


def _speed_modifier(description: str, title: str) -> Any:
    return spec(description, default=None, title=title, ge=-MOST, le=MOST)


@record
class Range(Entry):
    """How far apart two ships are. List the ranges nearest first."""

    in_order = True

    kind: Literal["range"] = "range"
    range_modifier: Bonus | None = spec(
        "On cannon attacks, and on Spot against a ship that hides.",
        default=None,
        title="Cannon and Spot",
        ge=-MOST,
        le=MOST,
    )
    breakaway_dc: int | None = spec(
        "The DC to follow a ship that breaks away.", default=None, title="DC to follow", le=MOST
    )
    counts_as: Id = spec(
        "The range whose figures fill in for those left out here.", default="", title="Figures of"
    )

    def spelled_out(self, rule_set: RuleSet) -> "Range":
        """With the figures that it borrows."""
        lender = rule_set.by_id.get(self.counts_as)
        if not isinstance(lender, Range):
            return self
        blank = (n for n in ("range_modifier", "breakaway_dc") if getattr(self, n) is None)
        return replace(self, **{name: getattr(lender, name) for name in blank})


@record
class Terrain(Entry):
    """How crowded the water is."""

    kind: Literal["terrain"] = "terrain"
    hiding_modifier: Bonus = spec(
        "On a ship's check to lose its pursuers.", default=0, title="Hiding", ge=-MOST, le=MOST
    )


@record
class Surface(Entry):
    """The state of the water."""

    kind: Literal["surface"] = "surface"
    on_land: str = spec("The surface that it stands for in the book.", default="", title="On land")


@record
class Speed(Entry):
    """A speed category. List them slowest first."""

    kind: Literal["speed"] = "speed"
    join_dc: int = spec("The DC to join a chase at this speed.", title="DC to join", le=MOST)
    ac_modifier: Bonus | None = _speed_modifier("On every AC, from the book.", "AC")
    roll_modifier: Bonus | None = _speed_modifier("On passengers' rolls, from the book.", "Rolls")


@record
class Crew(Entry):
    """A crew's quality, which sets its rate of fire."""

    kind: Literal["crew"] = "crew"
    shots: int = spec("Shots that one gun fires in `rounds` rounds.", title="Shots", ge=1, le=10)
    rounds: int = spec("Rounds that those shots take.", default=1, title="Rounds", ge=1, le=10)

    def shots_in(self, step: int) -> int:
        """The shots in one round of the cycle, counted from 0. Spare ones come early."""
        return -step * self.shots // self.rounds - -(step + 1) * self.shots // self.rounds


@record
class Weapon(Entry):
    """A hand weapon for shooting at another crew."""

    kind: Literal["weapon"] = "weapon"
    modifier: Bonus | None = spec(
        "On attacks. Without one, the weapon works only between locked ships.",
        default=None,
        title="While apart",
        ge=-MOST,
        le=MOST,
    )
    locked_modifier: Bonus = spec(
        "On attacks between locked ships.", default=0, title="While locked", ge=-MOST, le=MOST
    )
    damage: str = damage_field("Of one hit, such as 1d12. Without it, the tracker asks.")

    def problems(self) -> Iterator[Problem]:
        return dice_problems("damage", self.damage)


@record
class Cover(Entry):
    """What stands between a character and the open water."""

    kind: Literal["cover"] = "cover"
    jump_dc: int = spec("The DC to jump clear from here.", title="DC to jump", le=MOST)
    place: str = spec("Where on a ship this is.", default="", title="Where")


@record
class Obstacle(Entry):
    """A type of thing in a ship's way."""

    kind: Literal["obstacle"] = "obstacle"


@record
class Size(Entry):
    """An obstacle's size."""

    kind: Literal["size"] = "size"
    modifier: Bonus = spec("On the DC to swerve.", title="Size modifier", ge=-MOST, le=MOST)


@record
class Wind(Entry):
    """The advantage that a ship may take instead of changing range. Leave it out for none."""

    kind: Literal["wind"] = "wind"
    bonus: Bonus = spec("Gained by each success.", title="Each success", ge=1, le=MOST)


@record
class Fall(Entry):
    """The damage from falling overboard."""

    kind: Literal["fall"] = "fall"
    damage: str = spec("Dice for each full step of height.", title="Damage", min_length=1)
    feet: int = spec("The height of one step.", title="For each (feet)", ge=1, le=MOST)

    def problems(self) -> Iterator[Problem]:
        return dice_problems("damage", self.damage, repeats=True)


@record
class Round(Entry):
    """What happens as each round ends."""

    kind: Literal["round"] = "round"
    table: str = spec("The table that the tracker rolls on.", default="", max_length=200)

    def spelled_out(self, rule_set: RuleSet) -> "Round":
        link = {"Each round, roll on": f"[[{self.table}]]"} if self.table else {}
        return replace(self, stats={**link, **self.stats})


@record
class Books(Entry):
    """Where the GM looks up the figures that these rules do not give."""

    kind: Literal["books"] = "books"
    handling: str = spec("The book and page.", default="", title="Maneuver modifier, Speed Factor")
    speed: str = spec("The book and page.", default="", title="Speed-category modifiers")
    crash: str = spec("The book and page.", default="", title="Crash DC, collision damage")
    crew_penalty: str = spec("The book and page.", default="", title="Short-handed penalty")
    ram_damage: str = spec("The book and page.", default="", title="Ram damage")
    cannon_damage: str = spec("The book and page.", default="", title="Cannon damage")


SETTING_TYPES: tuple[type[Entry], ...] = (
    *(Range, Terrain, Surface, Speed, Crew, Weapon, Cover, Obstacle, Size, Wind, Fall, Books),
    Round,
    Vehicle,
)
