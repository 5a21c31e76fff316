"""What a game's rules offer to the generator and the widgets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from campaign_widgets.reading.errors import Path, Problem
from campaign_widgets.reading.records import Id, record, spec

from .casting import Casting
from .characters import SkillCheck
from .roll_table import RollTable
from .rule_set import DeclaredEntry, Entry, RuleSet

MOST_CHOICES = 200
"""How many options a menu of a declared entry may have."""


@record
class BaseScenario:
    """The fields that every scenario file has."""

    rules: Id = spec("The id of the rule set that it is played by.")
    format: int = spec("The version of this file format.", default=1, ge=1, le=1)
    name: str = spec("Its title in lists. By default, the file's name.", default="", max_length=200)
    gm_only: bool = spec("Leave it out of everything that is published.", default=False)


class Grid(NamedTuple):
    """A table of plain text, for a terminal or a page."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


class Report(NamedTuple):
    """A scenario's odds, as JSON and as tables."""

    figures: dict[str, Any]
    grids: tuple[Grid, ...]


class Engine(ABC):
    """Plays a whole rule set, from scenarios."""

    entry_types: tuple[type[Entry], ...]
    scenario_type: type[BaseScenario]
    roles: type[StrEnum]
    """What its explanations cite. A rules file gives each to an entry or ruling, by `explains`."""

    @abstractmethod
    def check_rules(self, rule_set: RuleSet) -> None:
        """Raise `Invalid`, with paths into the file, if this engine cannot play these rules."""

    @abstractmethod
    def read_scenario(self, rule_set: RuleSet, data: Any) -> BaseScenario:
        """Read plain data and check it against the rules, or raise `Invalid`."""

    @abstractmethod
    def sample(self, rule_set: RuleSet) -> dict[str, Any]:
        """A small valid scenario, as plain data, for a rule set that names no example."""

    @abstractmethod
    def odds(self, rule_set: RuleSet, scenario: Any) -> Report:
        """The answer to `companion odds`."""

    def best_play(self, rule_set: RuleSet, scenario: Any, exhaustion: int) -> Report | None:
        """The same with `--best-play`, if the game has that."""
        return None

    @abstractmethod
    def screen(self, rule_set: RuleSet) -> tuple[Grid, ...]:
        """Odds tables for the GM screen."""

    def with_characters(self, rule_set: RuleSet, data: Any, casting: Casting) -> Any:
        """A scenario file's plain data, with the figures of the characters that it names."""
        return data

    def people_in(self, rule_set: RuleSet, party: Any) -> Iterator[dict[str, Any]]:
        """Those in a saved party or ship, each as a character's plain data."""
        yield from ()

    def skill_checks(self, rule_set: RuleSet, entry: Entry) -> Iterator[SkillCheck]:
        """The rolls against a DC that this entry fixes."""
        yield from ()

    def calculator_link(self, entry: Entry) -> dict[str, str] | None:
        """The fields that open the calculator on this entry, if it has any."""
        return None

    def tables_used(self, item: Entry | BaseScenario) -> Iterator["TableUse"]:
        """The tables that it names. A tracker finds each by that name in `built_tables`."""
        yield from ()


class TableUse(NamedTuple):
    """A column of numbers that an entry reads or, with no `column`, a table that it rolls on.

    `path` leads to the field that names the table.
    """

    path: Path
    table: str
    column: str = ""


class Surroundings(Protocol):
    """The rest of the site, as one entry sees it."""

    def plain(self, prose: str) -> str:
        """Prose as plain text, with its links and placeholders read."""

    def numbers(self, table: str, column: str) -> dict[str, int]:
        """One column of a table, by the name of each row."""

    def roll_tables(self, table: str) -> tuple[RollTable, ...]:
        """A table to roll on, with `table` as its id, then all those that it links to."""


D = TypeVar("D", bound=DeclaredEntry)
AsProse = Callable[[str], str]
"""Escapes a GM's plain text, such as a name, so that it can stand in prose."""


class EntryEngine(ABC, Generic[D]):
    """Plays each entry of one kind by itself."""

    entry_type: type[D]
    menu_title: str
    """The heading over these entries' tools in the site's menu."""
    hint: str
    """A few words under each one's name, where tools are listed."""

    @abstractmethod
    def tables_used(self, entry: D) -> Iterator[TableUse]:
        """So that `companion check` can verify them."""

    def table_problems(
        self, entry: D, around: Surroundings, public: Surroundings | None
    ) -> Iterator[Problem]:
        """Mistakes in those tables, once all can be read. Players' pages are made with `public`."""
        yield from ()

    def with_characters(self, data: Any, casting: Casting, path: Path) -> Any:
        """The plain data of the entry at `path`, with the figures of the characters it names."""
        return data

    def skill_checks(self, entry: D) -> Iterator[SkillCheck]:
        """A standalone entry's rolls against a DC."""
        yield from ()

    def odds(self, entry: D) -> Report | None:
        """The answer to `companion odds`, for a standalone entry that needs no inputs."""
        return None

    @abstractmethod
    def standalone(self, entry: D, around: Surroundings) -> D:
        """The entry as its widgets get it, with all that it refers to written in."""

    @abstractmethod
    def stat_lines(self, entry: D, literal: AsProse) -> list[tuple[str, str]]:
        """Labels and prose for its stat block, after the titled fields."""

    @abstractmethod
    def grids(self, entry: D, literal: AsProse) -> tuple[Grid, ...]:
        """Tables to show under its stat block. Their cells are prose."""

    @abstractmethod
    def screen(self, entries: Sequence[D]) -> tuple[Grid, ...]:
        """Odds tables for the GM screen, from a rule set's standalone entries."""
