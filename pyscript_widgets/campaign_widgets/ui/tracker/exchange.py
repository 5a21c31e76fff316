"""One request to a tracker: what it remembers, what it has read and what it will reply."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from campaign_widgets.reading.errors import CompanionError, Path
from campaign_widgets.saves.journal import Damaged, Journal, LogEntry, read_entry, read_saved
from campaign_widgets.saves.storage import Span, Storage, under

from ..context import Context, Tree
from .tracker import Tracker

LOG_PAGE = 8


class Position(NamedTuple):
    """The open chase as it stands, under its own rules."""

    ctx: Context
    entry: LogEntry
    state: Any


class Exchange:
    def __init__(self, tracker: Tracker[Any, Any], ctx: Context, request: Tree) -> None:
        self.tracker, self.ctx, self.request = tracker, ctx, request
        self.engine = ctx.rule_set.engine or ""
        self.storage = Storage(request.get("spans", ()), request.get("records", {}))
        self.memory: Tree = dict(request.get("memory") or {})
        self.now: str = request.get("now", "")
        self.arrived: str = request.get("arrived", "")  # When this page was loaded, in ISO UTC.
        self.random = Random(request.get("seed"))
        self.errors: dict[Path, str] = {}
        self.notices: list[str] = []
        self.confirmation = ""  # Shown in the dock, so that the page stays where it is.
        self.reply: Tree = {}
        self.chases_span = under(f"{self.engine}/chase/")
        self.parties_span = under(f"{self.engine}/party/")
        self.bin_span = under(f"{self.engine}/deleted/")
        self.last_key = f"{self.engine}/last/{ctx.rule_set.id}"

    def tell(self, text: str, tone: str = "bad", rule: str = "") -> None:
        self.notices.append(self.ctx.notice(text, tone, rule))

    def journal(self, chase_id: str = "") -> Journal:
        return Journal(self.storage, self.engine, chase_id or self.memory["playing"])

    def new_journal(self) -> Journal:
        return Journal.new(self.storage, self.engine)

    def go_to(self, journal: Journal) -> None:
        self.memory = {"playing": journal.id}
        if journal.header.rule_set == self.ctx.rule_set.id:
            self.storage.put(self.last_key, journal.id)

    def spans_for(self, journal: Journal, slack: int = 0) -> list[Span]:
        """What the play screen reads. Slack covers the next undo or redo as well."""
        done, back = journal.header.done, self.memory.get("log_back", 0)
        return [
            (journal.key, journal.key),
            journal.rules_span,
            journal.entries_span(done - LOG_PAGE - slack, done - 1 + slack),
            *[journal.entries_span(done - back - LOG_PAGE, done - back - 1)] * bool(back),
        ]

    def position(self, journal: Journal) -> Position:
        self.storage.need(*self.spans_for(journal))
        entry = journal.latest
        try:
            ctx = replace(self.ctx, rule_set=self.ctx.read_rules(journal.rules(entry.rules)))
            if ctx.rule_set.engine != self.engine:
                raise Damaged("its rules are for another tracker")
            if ctx.rule_set.id != self.ctx.rule_set.id:
                ctx = replace(ctx, links={})  # This page's links lead to other rules.
            text = self.storage.get(journal.entry_key(journal.header.done - 1))
            state = _state(self.tracker.state_type, text)
            self.tracker.check(ctx, state)
        except Damaged:
            raise
        except (CompanionError, ValueError) as error:
            raise Damaged(error) from None
        return Position(ctx, entry, state)

    def download(self, name: str, kind: str, text: str) -> None:
        self.reply["download"] = {"name": name, "type": kind, "text": text}


@lru_cache(maxsize=8)
def _state(shape: Any, entry_text: str | None) -> Any:
    return read_saved(shape, read_entry(entry_text).state)
