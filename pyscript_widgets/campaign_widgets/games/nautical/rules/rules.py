"""A nautical rule set, indexed for play. Entries are found by type, so any names will do."""

from collections.abc import Iterator
from typing import TypeVar

from campaign_widgets.model.rule_set import Entry, RuleSet
from campaign_widgets.reading.errors import Problem, RuleError
from campaign_widgets.reading.words import slug, unknown

from . import book_entries, entries, setting
from .entries import Maneuver
from .setting import Range
from .vehicle import SHIP, Vehicle

E = TypeVar("E", bound=Entry)

MOST_RANGES = 12

NOUNS: dict[type[Entry], str] = {
    Range: "range",
    setting.Terrain: "terrain",
    setting.Surface: "surface",
    setting.Speed: "speed category",
    setting.Crew: "crew quality",
    setting.Weapon: "weapon",
    setting.Cover: "cover",
    setting.Obstacle: "obstacle type",
    setting.Size: "size",
    Maneuver: "maneuver",
}

# The fields of an entry that name another, and its kind.
_NAMING: dict[str, type[Entry]] = {
    **dict.fromkeys(("ranges", "heavy_only", "arrives_at", "counts_as"), Range),
    **dict.fromkeys(("obstacles", "obstacle"), setting.Obstacle),
    "terrain": setting.Terrain,
    "surface": setting.Surface,
    "speed_category": setting.Speed,
    "size": setting.Size,
}

# The kind of entry that a maneuver cannot be played without.
_NEEDS: tuple[tuple[type[Maneuver], type[Entry], str], ...] = (
    (entries.Join, setting.Speed, "speed"),
    (entries.JumpClear, setting.Cover, "cover"),
    (entries.JumpClear, setting.Fall, "fall"),
    (entries.LeapAboard, setting.Fall, "fall"),
    (entries.RangedAttack, setting.Weapon, "weapon"),
)


class Rules:
    def __init__(self, rule_set: RuleSet) -> None:
        self.rule_set = rule_set
        self.ranges = tuple(each.spelled_out(rule_set) for each in rule_set.all(Range))
        self.steps = {entry.id: step for step, entry in enumerate(self.ranges)}
        self.maneuvers = rule_set.all(Maneuver)
        self.terrains = rule_set.all(setting.Terrain)
        self.surfaces = rule_set.all(setting.Surface)
        self.speeds = rule_set.all(setting.Speed)
        self.crews = rule_set.all(setting.Crew)
        self.weapons = rule_set.all(setting.Weapon)
        self.covers = rule_set.all(setting.Cover)
        self.obstacles = rule_set.all(setting.Obstacle)
        self.sizes = rule_set.all(setting.Size)
        self.vehicle = self.first(Vehicle) or SHIP
        self.crashes = rule_set.all(book_entries.Crash)
        self.collisions = rule_set.all(book_entries.Collision)
        self.cannon = rule_set.all(book_entries.Cannon)
        self.round = self.first(setting.Round)
        self.wind = self.first(setting.Wind)
        self.fall = self.first(setting.Fall)
        self.books = self.first(setting.Books) or setting.Books(name="Books")
        self.skill = (self.usual_maneuver().skill if self.maneuvers else "") or "Seamanship"

    def first(self, kind: type[E]) -> E | None:
        return next(iter(self.rule_set.all(kind)), None)

    def find(self, kind: type[E], name: str) -> E:
        """The entry with this id or name, or `RuleError`."""
        if isinstance(entry := self.rule_set.by_id.get(name), kind):
            return entry
        entries_of_kind = self.rule_set.all(kind)
        for entry in entries_of_kind:
            others = entry.also_called if isinstance(entry, Maneuver) else ()
            if name in map(slug, (entry.name, *others)):
                return entry
        if not name:
            raise RuleError(f"Choose the {NOUNS[kind]}.")
        raise RuleError(unknown(NOUNS[kind], name, (entry.id for entry in entries_of_kind)))

    def name(self, entry_id: str) -> str:
        entry = self.rule_set.by_id.get(entry_id)
        return entry.name if entry else entry_id

    def shifted(self, range_id: str, steps: int) -> str:
        """The range that many steps farther. Ranges stop at the nearest and the farthest."""
        return self.ranges[max(0, min(len(self.ranges) - 1, self.steps[range_id] + steps))].id

    def legal_ranges(self, maneuver: Maneuver) -> tuple[str, ...]:
        return tuple(r for r in self.steps if not maneuver.ranges or r in maneuver.ranges)

    def range_modifier(self, range_id: str) -> int:
        return self.ranges[self.steps[range_id]].range_modifier or 0

    def breakaway_dc(self, range_id: str) -> int:
        return self.ranges[self.steps[range_id]].breakaway_dc or 0

    def usual_maneuver(self) -> Maneuver:
        return self.first(entries.CloseLengthen) or self.maneuvers[0]

    def usual_terrain(self) -> str:
        return self.terrains[0].id if self.terrains else ""

    def usual_surface(self) -> str:
        return self.surfaces[0].id if self.surfaces else ""

    def usual_speed(self) -> str:
        return self.speeds[len(self.speeds) // 2].id if self.speeds else ""

    def usual_size(self) -> str:
        return self.sizes[len(self.sizes) // 2].id if self.sizes else ""

    def usual_crew(self) -> setting.Crew:
        """The crew of a ship whose sheet names none: the middle one."""
        usual = setting.Crew(name="Usual", shots=1)
        return self.crews[len(self.crews) // 2] if self.crews else usual

    def crew(self, quality: str) -> setting.Crew:
        return self.find(setting.Crew, quality) if quality else self.usual_crew()


_recent: dict[int, Rules] = {}


def rules_for(rule_set: RuleSet) -> Rules:
    # A rule set is not hashable. `Rules` keeps it alive, so its id stays its own.
    if id(rule_set) not in _recent:
        if len(_recent) >= 8:
            _recent.clear()
        _recent[id(rule_set)] = Rules(rule_set)
    return _recent[id(rule_set)]


def rule_problems(rule_set: RuleSet) -> Iterator[Problem]:
    """Why these rules cannot be played."""
    rules = Rules(rule_set)
    if not 2 <= len(rules.ranges) <= MOST_RANGES:
        message = f"this engine needs 2 to {MOST_RANGES} entries with `kind: range`"
        yield Problem(("engine",), message)
    if not rules.maneuvers:
        yield Problem(("engine",), "this engine needs a maneuver: an entry with an `effect`")
    for path, entry in rules.rule_set.walk():
        if isinstance(entry, Entry):
            yield from (problem.under(*path) for problem in _entry_problems(rules, entry))


def _entry_problems(rules: Rules, entry: Entry) -> Iterator[Problem]:
    for field, kind in _NAMING.items():
        named = getattr(entry, field, None) or ()
        for name in (named,) if isinstance(named, str) else named:
            if not isinstance(rules.rule_set.by_id.get(name), kind):
                valid = (other.id for other in rules.rule_set.all(kind))
                yield Problem((field,), unknown(NOUNS[kind], name, valid))
    if isinstance(entry, book_entries.BookEntry):
        yield from book_entries.repeats(entry, (*rules.crashes, *rules.collisions, *rules.cannon))
    if isinstance(entry, setting.Round) and rules.round and entry.id != rules.round.id:
        yield Problem(("kind",), "only one entry can have `kind: round`")
    if isinstance(entry, entries.Join) and not entry.arrives_at:
        yield Problem(("arrives_at",), "name a range")
    for maneuver, needed, tag in _NEEDS:
        if isinstance(entry, maneuver) and not rules.first(needed):
            yield Problem(("effect",), f"this maneuver needs an entry with `kind: {tag}`")
    if (
        isinstance(entry, Range)
        and rules.first(entries.Breakaway)
        and entry.spelled_out(rules.rule_set).breakaway_dc is None
    ):
        yield Problem(("kind",), "these rules have a breakaway, so give `breakaway_dc`")
