"""A chase's journal. Each entry holds its result, so nothing is ever replayed."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from os import urandom
from typing import Any

from campaign_widgets.dice.asking import Line
from campaign_widgets.dice.rolling import Roll
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError, Invalid
from campaign_widgets.reading.records import record, spec

from .storage import Span, Storage, under

FORMAT = 1
LONGEST_NAME = 200
MOST_ENTRIES = 1_000_000  # No table gets near it; it stops a damaged count from being believed.


class Damaged(CompanionError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"This save is damaged ({cause}).")


@record
class Header:
    """What a list of chases shows, and where the journal stands."""

    format: int
    name: str = spec(max_length=LONGEST_NAME)
    rule_set: str
    status: str = ""
    length: int = spec(default=0, ge=0, le=MOST_ENTRIES)
    done: int = spec(default=0, ge=0)  # Entries past this many are undone, and can be redone.
    revision: int = 0  # Rises with every change to the journal, so a stale tab can tell.
    rule_copies: int = spec(default=0, ge=0, le=MOST_ENTRIES)
    played: str = ""
    exported: str = ""
    exported_revision: int = 0
    typed_dice: bool = False
    totals: bool = False  # Typed dice come with their modifiers added.
    page_rolls_others: bool = False  # Only the players' dice are typed.
    revealed: tuple[str, ...] = ()
    declined_rules: str = ""
    rules_arrived: str = ""  # When the page that gave it its newest rules was loaded, in ISO UTC.


@record
class LogEntry:
    title: Line
    state: Any
    rules: int = spec(default=0, ge=0)  # Which of the chase's copies of the rules is in force.
    command: Any = None
    rolls: dict[str, Roll] = spec(default_factory=dict)
    lines: tuple[Line, ...] = ()
    # How many entries on either side came of the same tap, and are undone with it.
    with_earlier: int = spec(default=0, ge=0)
    with_later: int = spec(default=0, ge=0)


@record
class SavedParty:
    """A saved party or ship: one piece of a scenario."""

    format: int
    name: str = spec(min_length=1, max_length=LONGEST_NAME)
    data: dict[str, Any]


def to_text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def from_text(text: str | bytes | None) -> Any:
    if text is None:
        raise Damaged("a part is missing")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Damaged("it is cut short or is not JSON") from None


def read_saved(shape: Any, data: Any) -> Any:
    refuse_newer(data)
    try:
        return decode(shape, data)
    except Invalid as error:
        raise Damaged(error) from None


def refuse_newer(data: Any) -> None:
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise CompanionError(
            f"This save is from a newer version (format {version}; this site reads {FORMAT}). "
            "Reload or update the site to open it."
        )


@lru_cache(maxsize=256)
def read_header(text: str) -> Header:
    header: Header = read_saved(Header, from_text(text))
    if not 1 <= header.done <= header.length:
        raise Damaged("its place in the log is out of range")
    return header


@lru_cache(maxsize=32)
def read_entry(text: str | None) -> LogEntry:
    entry: LogEntry = read_saved(LogEntry, from_text(text))
    return entry


class Journal:
    """One chase in storage. Only the entries in use are read, however long the log is."""

    def __init__(self, storage: Storage, folder: str, chase_id: str) -> None:
        self.storage, self.id = storage, chase_id
        self.key = f"{folder}/chase/{chase_id}"
        self._log = f"{folder}/log/{chase_id}/"
        self._rules = f"{folder}/rules/{chase_id}/"
        self.log_span, self.rules_span = under(self._log), under(self._rules)

    @property
    def header(self) -> Header:
        if (text := self.storage.get(self.key)) is None:
            raise CompanionError(
                "That is not saved in this browser. To move it here, export and import it."
            )
        return read_header(text)

    def entry_key(self, index: int) -> str:
        return f"{self._log}{max(0, index):09}"

    def rules_key(self, index: int) -> str:
        return f"{self._rules}{index:09}"

    def entries_span(self, first: int, last: int) -> Span:
        return self.entry_key(first), self.entry_key(last)

    def entry(self, index: int) -> LogEntry:
        return read_entry(self.storage.get(self.entry_key(index)))

    @property
    def latest(self) -> LogEntry:
        return self.entry(self.header.done - 1)

    def rules(self, index: int) -> str:
        if (text := self.storage.get(self.rules_key(index))) is None:
            raise Damaged("its copy of the rules is missing")
        return text

    @classmethod
    def new(cls, storage: Storage, folder: str) -> "Journal":
        """An empty journal, under an id that no chase has."""
        journal = cls(storage, folder, urandom(8).hex())
        storage.claim((journal.key, journal.key), journal.log_span, journal.rules_span)
        return journal

    def create(self, header: Header) -> None:
        self.storage.put(self.key, to_text(encode(header)))

    def begin(self, header: Header, rules: str, entry: LogEntry) -> None:
        self.create(replace(header, length=1, done=1, rule_copies=1))
        self.storage.put(self.rules_key(0), rules)
        self.storage.put(self.entry_key(0), _entry_text(entry))

    def update(self, **changes: Any) -> None:
        if (header := replace(self.header, **changes)) != self.header:
            self.storage.put(self.key, to_text(encode(header)))

    def add(self, *entries: LogEntry) -> None:
        """Write the next entries, as one step. Whatever had been undone is dropped."""
        header = self.header
        for index, entry in enumerate(entries):
            joined = replace(entry, with_earlier=index, with_later=len(entries) - index - 1)
            self.storage.put(self.entry_key(header.done + index), _entry_text(joined))
        done = header.done + len(entries)
        for index in range(done, header.length):
            self.storage.remove(self.entry_key(index))
        self.update(done=done, length=done, revision=header.revision + 1)

    def add_rules(self, rules: str) -> int:
        index = self.header.rule_copies
        self.storage.put(self.rules_key(index), rules)
        self.update(rule_copies=index + 1)
        return index

    def step(self, by: int) -> None:
        """Undo or redo. The opening entry always stays."""
        header = self.header
        if not 1 <= header.done + by <= header.length:
            return
        with suppress(Damaged):  # A damaged entry is stepped over by itself.
            by += self.entry(header.done).with_later if by > 0 else -self.latest.with_earlier
        done = max(1, min(header.length, header.done + by))
        self.update(done=done, revision=header.revision + 1)

    def delete(self) -> None:
        self.storage.need(self.log_span, self.rules_span)
        for span in (self.log_span, self.rules_span):
            for key in self.storage.between(span):
                self.storage.remove(key)
        self.storage.remove(self.key)


def _entry_text(entry: LogEntry) -> str:
    # The state is plain data already, and by far the largest part.
    return to_text({**encode(replace(entry, state=None)), "state": entry.state})
