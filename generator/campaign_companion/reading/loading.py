"""Reads `rules_data` into a campaign, with every mistake traced to a line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from campaign_widgets.games.registry import engine_named, read_rule_set
from campaign_widgets.model.casting import Casting
from campaign_widgets.model.characters import MOST_CHARACTERS, name_key
from campaign_widgets.model.engine import BaseScenario
from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.reading.codec import decode, given
from campaign_widgets.reading.errors import Invalid, Problem, refuse
from campaign_widgets.reading.errors import Path as Steps
from campaign_widgets.reading.words import quoted, slug, unknown
from campaign_widgets.reading.yaml_text import (
    RULES_BYTES,
    SCENARIO_BYTES,
    BadYaml,
    read_yaml,
)

from .campaign import (
    RULES_FOLDER,
    SCENARIOS_FOLDER,
    Campaign,
    ScenarioFile,
    Source,
    WrittenCharacter,
)
from .characters import exposures, lists_characters, read_characters, rules_with_characters
from .drafts import draft_of
from .faults import CampaignError, Fault
from .lists import Lists

SUFFIXES = (".yaml", ".yml")

_NAMING = re.compile(r"(?:name|id): *(?=(.{1,200}))")
_CHARACTERS = re.compile(rb"""(?i)(?<![a-z] )characters["']? *:""")
_MOST_GUESSED = 30_000


def read_campaign(folder: Path) -> Campaign:
    """Everything in the folder's `rules_data` that can be read, and the faults of the rest."""
    loader = _Loader(folder)
    loader.check_file_names()
    loader.read_characters()
    loader.read_rules()
    loader.read_scenarios()
    loader.check_examples()
    campaign = loader.campaign
    if not campaign.faults:  # A file with a mistake may be the one that names a list.
        loader.lists.note_unused()
    campaign.rule_sets |= {name: draft.rule_set for name, draft in campaign.drafts.items()}
    return campaign


def load_scenario(folder: Path, file: Path) -> tuple[RuleSet, BaseScenario]:
    """One scenario file, from anywhere, with the campaign's rules for it."""
    loader = _Loader(folder)
    found = None
    if source := loader.open(file, str(file), SCENARIO_BYTES):
        # Rules are nearly always in the file of their name, so the others need not be read.
        name = slug(str(given(source.document.data, "rules")))
        loader.read_characters()
        loader.read_rules(only=name)
        if name not in loader.campaign.rule_sets and not loader.campaign.unread:
            loader.read_rules()
        found = loader.read_scenario(slug(file.stem), source)
    if loader.faults:
        raise CampaignError(loader.faults)
    assert found
    return loader.campaign.rule_sets[found.scenario.rules], found.scenario


def _yaml_files(folder: Path, pattern: str) -> list[Path]:
    """Editors' lock and backup files start with a dot or a tilde."""
    return sorted(
        path
        for path in folder.glob(pattern)
        if path.suffix.lower() in SUFFIXES and path.name[0] not in ".~" and not path.is_dir()
    )


def _hides(rule_set: RuleSet, path: Steps) -> bool:
    """Whether the entry that this path leads into is GM-only."""
    section = rule_set.sections[int(path[1])]
    return rule_set.gm_only or section.gm_only or section.entries[int(path[3])].gm_only


class _Loader:
    def __init__(self, folder: Path) -> None:
        self.campaign = Campaign(folder)
        self.rules_folder = folder / RULES_FOLDER
        self.faults = self.campaign.faults
        self.lists = Lists(self.rules_folder, self.faults, self.campaign.notes)
        self.characters_files: set[Path] = set()
        self.characters_unread = False

    def name(self, path: Path) -> str:
        return path.relative_to(self.campaign.folder).as_posix()

    def open(self, path: Path, file: str, limit: int) -> Source | None:
        try:
            with path.open("rb") as stream:
                return Source(file, read_yaml(stream.read(limit + 1), limit))
        except OSError as error:
            self.faults.append(Fault(file, 1, f"cannot read this file: {error.strerror}"))
            return None
        except BadYaml as error:
            self.faults += (Fault(file, *mistake) for mistake in error.mistakes)
            return Source(file, error.document) if error.document else None

    def claim(self, taken: dict[str, str], name: str, file: str) -> bool:
        if not name:
            self.faults.append(Fault(file, 1, "put a letter or a digit in this file's name"))
        elif taken.setdefault(name, file) != file:
            cause = f"{taken[name]} already has the id {quoted(name)}; rename one of them"
            self.faults.append(Fault(file, 1, cause))
        return taken.get(name) == file

    def check_file_names(self) -> None:
        """Notepad adds .txt to a name, and Windows then hides it."""
        for path in self.rules_folder.glob("**/*.txt"):
            if Path(path.stem).suffix.lower() in SUFFIXES:
                cause = f"this is not read, since its name ends in .txt; rename it to {path.stem}"
                self.faults.append(Fault(self.name(path), 1, cause))

    def read_characters(self) -> None:
        """Any file outside `scenarios` may list them. They come first, since rules name them."""
        for path in _yaml_files(self.rules_folder, "**/*"):
            if self.is_scenario(path) or not self.mentions_characters(path):
                continue
            known = len(self.faults)
            source = self.open(path, self.name(path), RULES_BYTES)
            if source and lists_characters(source.document.data):
                self.characters_files.add(path)
                self.add_characters(source)
            else:
                self.characters_unread |= source is None
                del self.faults[known:]  # Reading it as rules reports them.

    def mentions_characters(self, path: Path) -> bool:
        """A quick look, so that no long rules file is parsed twice."""
        with suppress(OSError), path.open("rb") as stream:
            return bool(_CHARACTERS.search(stream.read(RULES_BYTES).replace(b"\0", b"")))
        return False

    def add_characters(self, source: Source) -> None:
        known = self.campaign.characters
        try:
            characters = read_characters(source.document.data)
        except Invalid as error:
            self.faults += map(source.fault, error.problems)
            self.characters_unread = True
            return
        for index, character in enumerate(characters):
            path = ("characters", index, "name")
            if first := known.get(key := name_key(character.name)):
                where = "{}:{}".format(*first.origin)
                cause = f"{quoted(character.name)} is already written at {where}; keep one"
                self.faults.append(source.fault(Problem(path, cause)))
            elif len(known) == MOST_CHARACTERS:
                cause = f"the limit is {MOST_CHARACTERS} characters"
                self.faults.append(source.fault(Problem(path, cause)))
            else:
                known[key] = WrittenCharacter(character, source, path[:-1])

    def all_named_are_known(self, casting: Casting, source: Source) -> bool:
        """A name may be unknown only because its own file has a mistake."""
        if not self.characters_unread:
            self.faults += map(source.fault, casting.problems)
        return not casting.problems

    def read_rules(self, only: str | None = None) -> None:
        taken: dict[str, str] = {}
        for path in _yaml_files(self.rules_folder, "**/*"):
            is_rules = not self.is_scenario(path) and path not in self.characters_files
            if is_rules and only in (None, slug(path.stem)):
                self.read_rule_set(path, taken)

    def is_scenario(self, path: Path) -> bool:
        return path.relative_to(self.rules_folder).parts[0].lower() == SCENARIOS_FOLDER

    def read_rule_set(self, path: Path, taken: dict[str, str]) -> None:
        file = self.name(path)
        source = self.open(path, file, RULES_BYTES)
        data = source.document.data if source else None
        stated = given(data, "id")
        name = slug(stated if stated and isinstance(stated, str) else path.stem)
        if source and given(data, "rules") and not given(data, "sections"):
            cause = f"this is a scenario; move it to {RULES_FOLDER}/{SCENARIOS_FOLDER}"
            self.faults.append(Fault(file, source.document.line(("rules",)), cause))
        elif source and self.claim(taken, name, file):
            listed, problems = self.lists.fill(data, path.parent)
            source = self.campaign.sources[name] = source._replace(listed=listed)
            if self.lists.failed:
                self.faults += map(source.fault, problems)
                self.campaign.unread |= {name, *self.ids_in(path)}
                return
            named = {**data, "id": name} if isinstance(data, dict) and not stated else data
            casting = Casting(self.campaign.everyone)
            named = rules_with_characters(named, casting)
            try:
                if self.all_named_are_known(casting, source):
                    rule_set = self.campaign.rule_sets[name] = read_rule_set(named)
                    self.faults += map(source.fault, exposures(casting, partial(_hides, rule_set)))
                    return
            except Invalid as error:
                self.faults += map(source.fault, error.problems)
                if draft := draft_of(named, error.problems):
                    self.campaign.drafts[name] = draft
        self.campaign.unread |= {name, *self.ids_in(path)}

    def ids_in(self, path: Path) -> Iterator[str]:
        """A generous guess at the ids in a file that may not even be YAML."""
        with suppress(OSError), path.open(encoding="utf-8", errors="ignore") as stream:
            text = stream.read(RULES_BYTES).replace("\0", "").lower()
            for found in islice(_NAMING.finditer(text), _MOST_GUESSED):
                yield from map(slug, {found[1], re.split("[,}#]", found[1])[0]})

    def read_scenarios(self) -> None:
        taken: dict[str, str] = {}
        for path in filter(self.is_scenario, _yaml_files(self.rules_folder, "*/**/*")):
            file, name = self.name(path), slug(path.stem)
            source = self.open(path, file, SCENARIO_BYTES)
            found = self.read_scenario(name, source) if source else None
            if self.claim(taken, name, file) and found:
                self.campaign.scenarios[name] = found
            else:
                self.campaign.unread.add(name)

    def read_scenario(self, name: str, source: Source) -> ScenarioFile | None:
        data = source.document.data
        try:
            if (rule_set := self.rules_of(data)) and rule_set.engine:
                engine, casting = engine_named(rule_set.engine), Casting(self.campaign.everyone)
                data = engine.with_characters(rule_set, data, casting)
                if not self.all_named_are_known(casting, source):
                    return None
                scenario = engine.read_scenario(rule_set, data)
                secret = scenario.gm_only or rule_set.gm_only
                refuse(exposures(casting, lambda _: secret))
                return ScenarioFile(name, data, scenario, source)
        except Invalid as error:
            self.faults += map(source.fault, error.problems)
        return None

    def rules_of(self, data: Any) -> RuleSet | None:
        """The rule set that a scenario names, or None if that has mistakes of its own."""
        head = {"rules": rules} if (rules := given(data, "rules")) else {}
        name = decode(BaseScenario, head if isinstance(data, dict) else data).rules
        rule_set = self.campaign.rule_sets.get(name)
        if rule_set is None and name not in self.campaign.unread:
            playable = (key for key, other in self.campaign.rule_sets.items() if other.engine)
            raise Invalid([Problem(("rules",), unknown("rule set", name, playable))])
        if rule_set and not rule_set.engine:
            cause = f"{quoted(name)} has no `engine`, so it cannot play a scenario"
            raise Invalid([Problem(("rules",), cause)])
        return rule_set

    def check_examples(self) -> None:
        campaign = self.campaign
        for name, rule_set in campaign.rule_sets.items():
            own = [key for key, file in campaign.scenarios.items() if file.scenario.rules == name]
            if rule_set.example and rule_set.example not in (*own, *campaign.unread):
                problem = Problem(("example",), unknown("scenario", rule_set.example, own))
                self.faults.append(campaign.sources[name].fault(problem))
