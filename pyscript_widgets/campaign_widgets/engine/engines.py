"""What every engine offers to the generator and the widgets."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NamedTuple

from .codec import decode, given
from .errors import Problem, refuse
from .model import Entry, RuleSet
from .records import Id, record, spec
from .words import quoted

ENGINES = ("pursuit", "nautical")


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
    entry_types: tuple[type[Entry], ...]
    scenario_type: type[BaseScenario]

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

    @abstractmethod
    def screen(self, rule_set: RuleSet) -> tuple[Grid, ...]:
        """Odds tables for the GM screen."""

    def calculator_link(self, entry: Entry) -> dict[str, str] | None:
        """The fields that open the calculator on this entry, if it has any."""
        return None


def engine_named(name: str) -> Engine:
    # Imported on demand: a page pays only for the engine that it uses.
    engine: Engine = import_module(f"{__package__}.{name}.engine").ENGINE
    return engine


def decode_rule_set(data: Any, with_checks: bool = False) -> RuleSet:
    """Read the fields of a rules file's plain data, or raise `Invalid`."""
    name = decode(RuleSet, {"name": "-", "engine": given(data, "engine")}).engine
    types = engine_named(name).entry_types if name else ()
    if with_checks or not name:
        # An engine's widgets are given no declared checks, so they are spared this import.
        from .checks import DeclaredCheck

        types = (*types, DeclaredCheck)
    rule_set: RuleSet = decode(RuleSet, data, ((Entry, types),))
    return rule_set


def read_rule_set(data: Any, with_checks: bool = False) -> RuleSet:
    """The same, once its engine has found that it can play by them."""
    rule_set = decode_rule_set(data, with_checks)
    if rule_set.engine:
        refuse(repeated_ids(rule_set))
        engine_named(rule_set.engine).check_rules(rule_set)
    return rule_set


def repeated_ids(rule_set: RuleSet) -> Iterator[Problem]:
    """Of two things with one id, an engine or a link would find only one."""
    names: dict[str, str] = {}
    for path, item in rule_set.walk():
        if item.id in names:
            taken = f"the id {quoted(item.id)} already belongs to {quoted(names[item.id])}"
            yield Problem((*path, "name"), f"{taken}; give one of them another `id`")
        elif item.id:
            names[item.id] = item.name
