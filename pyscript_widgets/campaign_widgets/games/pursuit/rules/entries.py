"""The entries of a rules file that the pursuit engine plays."""

from dataclasses import replace
from typing import Literal

from campaign_widgets.model.rule_set import Entry, RuleSet
from campaign_widgets.reading.records import Bonus, Id, record, spec

MOST_PROGRESS = 200
MOST_ADVANTAGES = 12

Color = Literal[
    "green", "olive", "yellow", "orange", "brown", "red", "purple", "blue", "teal", "gray", "white"
]


def _table_lines(**tables: str) -> dict[str, str]:
    return {f"Each {when}, roll on": f"[[{table}]]" for when, table in tables.items() if table}


@record
class Procedure(Entry):
    """How long a day is, and how speed becomes progress."""

    kind: Literal["procedure"] = "procedure"
    phases: int = spec("Phases in a day of travel.", title="Phases a day", ge=1, le=24)
    feet_per_progress: int = spec(
        "The speed that makes 1 progress a phase.", title="Feet of speed per progress", ge=5, le=100
    )
    night_table: str = spec("A table that the tracker rolls on each night.", default="")

    def spelled_out(self, rule_set: RuleSet) -> Entry:
        return replace(self, stats={**_table_lines(night=self.night_table), **self.stats})


@record
class Tracking(Entry):
    """The check that pursuers make to follow the trail."""

    kind: Literal["tracking"] = "tracking"
    skill: str = spec("The skill that is rolled.", title="Skill", default="Survival")
    per_day_behind: Bonus = spec(
        "Added to the DC for each day behind.", title="DC per day behind", ge=-20, le=20
    )
    band_size: int = spec(
        "How many of the quarry make a band.", title="Members in a band", ge=1, le=100
    )
    per_band: Bonus = spec(
        "Added to the DC for each full band.", title="DC per full band", ge=-20, le=20
    )
    divisor: int = spec(
        "Divides the progress of a tracker or helper.",
        title="Tracker’s progress divided by",
        ge=1,
        le=10,
    )


@record
class Ground(Entry):
    """A kind of ground, and how hard it is to read."""

    kind: Literal["ground"] = "ground"
    dc: int = spec("The base DC to follow a trail over it.", title="Base DC", ge=0, le=99)


@record
class Terrain(Entry):
    """A kind of country. What it leaves blank, the GM enters for each segment."""

    kind: Literal["terrain"] = "terrain"
    progress: int | None = spec(
        "Progress to cross one segment.", title="Progress", default=None, ge=1, le=MOST_PROGRESS
    )
    grounds: tuple[Id, ...] = spec(
        "The grounds that it may have, the usual one first.", title="Ground", default=()
    )
    advantages: int | None = spec(
        "Attempts that each side may make in a phase.",
        title="Advantages",
        default=None,
        ge=0,
        le=MOST_ADVANTAGES,
    )
    table: str = spec("A table to roll on for each phase that the players spend here.", default="")
    night_table: str = spec("A table for a night here, in place of the procedure's.", default="")
    color: Color | None = spec("On the route. By default, one that suits its name.", default=None)

    def spelled_out(self, rule_set: RuleSet) -> Entry:
        """With a line for the DC of each of its grounds, and links to its tables."""
        stats = {**_table_lines(phase=self.table, night=self.night_table), **self.stats}
        grounds = [g for name in self.grounds if isinstance(g := rule_set.by_id.get(name), Ground)]
        tracking = next((e for e in rule_set.by_id.values() if isinstance(e, Tracking)), None)
        if not (grounds and tracking):
            return replace(self, stats=stats)
        dcs = (f"{g.dc} on [[{g.id}]]" if len(grounds) > 1 else str(g.dc) for g in grounds)
        return replace(self, stats={f"{tracking.skill} DC": ", ".join(dcs), **stats})


@record
class AdvantageCheck(Entry):
    """The check that gains or loses ground."""

    kind: Literal["advantage-check"] = "advantage-check"
    dc: int = spec("The DC, unless the GM enters another.", title="Usual DC", ge=0, le=99)
    success: Bonus = spec("Progress for a success.", title="Progress for a success", ge=0, le=3)
    miss_by: int = spec("A miss by this much is a bad miss.", title="Bad miss by", ge=1, le=20)
    bad_miss: Bonus = spec("Progress for a bad miss.", title="Progress for a bad miss", ge=-3, le=0)


@record
class Advantage(Entry):
    """One way to try for an advantage."""

    kind: Literal["advantage"] = "advantage"
    skill: str = spec("What is rolled.", title="Check")
    terrains: tuple[Id, ...] = spec(
        "Where it works. By default, anywhere.", title="Only in", default=()
    )
    favored: Literal["automatic success", "advantage"] | None = spec(
        "What a member gets in their favored terrain.", title="In favored terrain", default=None
    )


@record
class Exhaustion(Entry):
    """What each level of exhaustion does, under both options of the `exhaustion` switch."""

    kind: Literal["exhaustion"] = "exhaustion"
    disadvantage_at: int = spec("2014: the level that gives disadvantage on checks.", ge=1, le=20)
    half_speed_at: int = spec("2014: the level that halves speed.", ge=1, le=20)
    no_speed_at: int = spec("2014: the level that makes speed 0.", ge=1, le=20)
    check_per_level: Bonus = spec("2024: added to checks for each level.", ge=-20, le=0)
    speed_per_level: Bonus = spec("2024: feet of speed for each level.", ge=-100, le=0)
    rest: int = spec("Levels that a night removes.", title="Levels a night removes", ge=0, le=20)
    death_at: int = spec("The level that kills.", title="Death at level", ge=1, le=20)


@record
class FastTrack(Entry):
    """Track at full speed, with a penalty."""

    effect: Literal["fast-track"] = "fast-track"
    penalty: Bonus = spec("Added to the tracking check.", title="Tracking check", ge=-20, le=0)


@record
class ObscureTrail(Entry):
    """Slow down to make the trail harder to follow."""

    effect: Literal["obscure-trail"] = "obscure-trail"
    dc: Bonus = spec("Added to the tracking DC.", title="Tracking DC", ge=0, le=20)
    divisor: int = spec("Divides the member's progress.", title="Progress divided by", ge=1, le=10)


@record
class Recovery(Entry):
    """Keep moving, but neither track nor try for an advantage."""

    effect: Literal["recovery"] = "recovery"


@record
class SpecialMovement(Entry):
    """Travel at a speed that the GM enters."""

    effect: Literal["special-movement"] = "special-movement"


@record
class ForcedMarch(Entry):
    """One more phase in the day."""

    effect: Literal["forced-march"] = "forced-march"
    exhaustion: int = spec("Levels that it costs.", title="Levels of exhaustion", ge=0, le=20)


@record
class GatherInformation(Entry):
    """Stop and ask, to pass the next tracking check."""

    effect: Literal["gather-information"] = "gather-information"
    phases: int = spec("Phases without progress.", title="Phases", ge=1, le=24)
    skill: str = spec("The skill that is rolled.", title="Check", default="Persuasion")
    dc: int = spec("The DC of that check.", title="DC", ge=0, le=99)


@record
class Hustle(Entry):
    """More progress for one phase."""

    effect: Literal["hustle"] = "hustle"
    multiplier: int = spec("Multiplies progress.", title="Progress multiplied by", ge=1, le=4)
    free: int = spec("Uses a day that cost nothing.", title="Free uses a day", ge=0, le=24)
    exhaustion: int = spec(
        "Levels that each further use costs.", title="Exhaustion per further use", ge=0, le=20
    )


@record
class Hardships(Entry):
    """A bad path that slows both sides."""

    effect: Literal["intentional-hardships"] = "intentional-hardships"
    progress: Bonus = spec("Added to progress on that path.", title="Progress", ge=-20, le=0)


@record
class SetTrap(Entry):
    """Leave an encounter behind for the pursuers."""

    effect: Literal["set-trap"] = "set-trap"
    phases: int = spec(
        "Phases to set it, unless the GM enters another.", title="Usual phases to set", ge=0, le=24
    )


@record
class SplitUp(Entry):
    """Travel as separate groups."""

    effect: Literal["split-up"] = "split-up"


TACTICS = (
    FastTrack,
    ObscureTrail,
    Recovery,
    SpecialMovement,
    ForcedMarch,
    GatherInformation,
    Hustle,
    Hardships,
    SetTrap,
    SplitUp,
)
SINGLE = (Procedure, Tracking, AdvantageCheck, Exhaustion, *TACTICS)
"""A rule set has at most one of each of these."""

ENTRY_TYPES: tuple[type[Entry], ...] = (Ground, Terrain, Advantage, *SINGLE)
