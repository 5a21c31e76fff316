"""Everything that a GM can do in a pursuit."""

from typing import Literal, NamedTuple

from campaign_widgets.reading.records import Bonus, record, spec

from .plans import Plan
from .rules import Switches
from .scenario import (
    LONGEST_NAME,
    LONGEST_ROUTE,
    MOST_ALIKE,
    MOST_DAYS,
    MOST_MEMBERS,
    TOP_SPEED,
    Segment,
    SideName,
)

MOST_GROUPS = 8
MOST_TRAPS = 20
MOST_MARKS = 200 * MOST_GROUPS
LONGEST_WAIT = 99
LAST_DAY = 9999
HINDMOST = -1
FURTHEST = 2 * LONGEST_ROUTE


@record
class MemberOrders:
    """What is None carries over."""

    task: str | None = spec(
        "travel, helper, recovery, own, or try- and an advantage's id.", default=None
    )
    own: str | None = spec(default=None, max_length=LONGEST_NAME)
    bonus: Bonus | None = spec(default=None, ge=-20, le=50)
    favored: bool | None = None
    fast_track: bool | None = None
    obscures: bool | None = None
    special: bool | None = None
    special_speed: int | None = spec(default=None, ge=0, le=TOP_SPEED)


@record
class Orders:
    """One group's choices. What is None carries over."""

    tracker: int | None = None
    follows: int | None = spec("A group of the quarry, or HINDMOST.", default=None)
    hustle: bool | None = None
    hustles_per_day: int | None = spec(default=None, ge=0, le=25)
    forced_march: bool | None = None
    obscured: bool | None = None
    hardships: bool | None = None
    members: tuple[MemberOrders | None, ...] = spec(default=(), max_length=MOST_MEMBERS)


AllOrders = tuple[Orders | None, ...]
"""By the groups' places in the list."""


@record
class Ordered:
    """Every command first gives the orders that the GM has entered, so that none is lost."""

    orders: AllOrders = spec(default=(), max_length=2 * MOST_GROUPS)


@record
class PlayPhase(Ordered):
    """Play the next phase, or the night if none is left."""

    kind: Literal["phase"] = "phase"
    groups: AllOrders = spec("The choices on show.", default=(), max_length=2 * MOST_GROUPS)
    at: tuple[int, int] | None = spec("The day and phase that they were shown for.", default=None)


@record
class Adopt(Ordered):
    kind: Literal["plan"] = "plan"
    plan: Plan


@record
class Gather(Ordered):
    kind: Literal["gather"] = "gather"
    group: int
    member: int = 0
    bonus: Bonus | None = spec(default=None, ge=-20, le=50)  # By default, from their skills.


@record
class LayTrap(Ordered):
    kind: Literal["trap"] = "trap"
    group: int
    phases: int = spec(ge=0, le=LONGEST_WAIT)
    delay: int = spec(ge=0, le=LONGEST_WAIT)


class Leaving(NamedTuple):
    number: int | None = None


@record
class Split(Ordered):
    kind: Literal["split"] = "split"
    group: int
    name: str = spec(default="", max_length=LONGEST_NAME)
    rows: tuple[int, ...] = spec("The members who leave.", default=(), max_length=MOST_MEMBERS)
    counts: tuple[Leaving | None, ...] = spec(
        "By row, how many of them. By default, all.", default=(), max_length=MOST_MEMBERS
    )
    takes_pass: bool = spec("The leavers take the pass from Gather Information.", default=False)


@record
class Merge(Ordered):
    kind: Literal["merge"] = "merge"
    group: int
    other: int


@record
class SetGroup(Ordered):
    """A blank `dc` or `days_behind` goes back to the rules. Other blanks change nothing."""

    kind: Literal["group"] = "group"
    group: int
    position: int | None = spec(default=None, ge=0, le=FURTHEST)
    dc: int | None = spec(default=None, ge=-99, le=99)
    days_behind: int | None = spec(default=None, ge=0, le=99)
    hustles: int | None = spec(default=None, ge=0, le=99)
    waiting: int | None = spec(default=None, ge=0, le=LONGEST_WAIT)
    exhaustion: int | None = spec("For every member.", default=None, ge=0, le=20)
    lost: bool | None = None
    tipped: bool | None = None


@record
class SetMember(Ordered):
    """The row past the last adds a member, and a count of 0 removes one."""

    kind: Literal["member"] = "member"
    group: int
    row: int
    name: str = spec(min_length=1, max_length=LONGEST_NAME)
    count: int = spec(ge=0, le=MOST_ALIKE)
    speed: int = spec(ge=0, le=TOP_SPEED)
    survival: Bonus = spec(default=0, ge=-20, le=50)
    exhaustion: int = spec(default=0, ge=0, le=20)


@record
class SetSegment(Ordered):
    """The index past the last adds a segment."""

    kind: Literal["segment"] = "segment"
    index: int
    segment: Segment


@record
class SetMark(Ordered):
    """Lay or clear a mark on a stretch, or a trap at `start`."""

    kind: Literal["mark"] = "mark"
    tactic: Literal["obscured", "hardships", "trap"]
    start: int = spec(ge=0, le=FURTHEST)
    end: int = spec(default=0, ge=0, le=FURTHEST)
    delay: int = spec(default=1, ge=0, le=LONGEST_WAIT)
    clear: bool = False
    trail: int | None = spec("A group of the quarry. By default, all of them.", default=None)


@record
class SetSettings(Ordered):
    kind: Literal["settings"] = "settings"
    day: int = spec(ge=1, le=LAST_DAY)
    phase: int = spec(ge=1, le=26)
    days: int = spec(ge=1, le=MOST_DAYS)
    advantage_dc: int | None = spec(default=None, ge=0, le=99)
    rulings: Switches = spec(default=Switches())
    players: SideName | None = None


@record
class End(Ordered):
    kind: Literal["finish"] = "finish"
    how: Literal["off", "caught", "escaped", "resume"]


Command = (
    PlayPhase
    | Adopt
    | Gather
    | LayTrap
    | Split
    | Merge
    | SetGroup
    | SetMember
    | SetSegment
    | SetMark
    | SetSettings
    | End
)
