"""A campaign's rules, scenarios and characters, and where each is written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from campaign_widgets.model.characters import Character
from campaign_widgets.model.engine import BaseScenario
from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.reading.errors import Path as Steps
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.words import quoted, slug
from campaign_widgets.reading.yaml_text import (
    Document,
)

from .drafts import Draft
from .faults import Fault, Note
from .lists import Origin

RULES_FOLDER = "rules_data"
SCENARIOS_FOLDER = "scenarios"

_CITED = re.compile(r"(?:\[\[|\{)(?:[^\]}|/]*/)?([^\]}|]*)[^\]}]*[\]}]+: ")
_MARK = re.compile(r"!?\[\[.*?\]\]|\{.*?\}")


class Source(NamedTuple):
    """A file that was read, under the name that messages give it."""

    file: str
    document: Document
    listed: Mapping[Steps, Origin] = MappingProxyType({})
    """Where each entry or row from a CSV or JSON file is."""

    def origin(self, path: Steps, words: str = "") -> Origin:
        in_list = self.listed.get(path[:4]) or self.listed.get(path[:6])
        return in_list or Origin(self.file, self.document.line(path, words))

    def fault(self, problem: Problem, words: str = "") -> Fault:
        """In a long text, the line is that of `words`, or of the link in the message."""
        key = next((step for step in reversed(problem.path) if isinstance(step, str)), "")
        named = not key or quoted(key) in problem.message
        cause = problem.message if named else f"{key[:60]}: {problem.message}"
        mark = _MARK.match(problem.message)
        file, line = self.origin(problem.path, mark[0] if mark else words)
        return Fault(file, line, " ".join(cause.splitlines()))


class ScenarioFile(NamedTuple):
    id: str
    data: dict[str, Any]
    scenario: BaseScenario
    source: Source


class WrittenCharacter(NamedTuple):
    """A character, and where they are written."""

    character: Character
    source: Source
    path: Steps

    @property
    def origin(self) -> Origin:
        return self.source.origin((*self.path, "name"))


@dataclass
class Campaign:
    folder: Path
    rule_sets: dict[str, RuleSet] = field(default_factory=dict)
    scenarios: dict[str, ScenarioFile] = field(default_factory=dict)
    characters: dict[str, WrittenCharacter] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    """Each rule set's file."""
    unread: set[str] = field(default_factory=set)
    """The ids of scenarios and rule sets that have mistakes, and of everything in those."""
    drafts: dict[str, Draft] = field(default_factory=dict)
    """What is sound in those rule sets. It stands in for them, so that links can be checked."""
    faults: list[Fault] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @property
    def everyone(self) -> tuple[Character, ...]:
        return tuple(written.character for written in self.characters.values())

    def excuses(self, message: str) -> bool:
        """Whether a link or placeholder is reported only because its target is unread."""
        cited = _CITED.search(message)
        return bool(cited and self.unread.intersection(map(slug, re.split("[.:]", cited[1]))))
