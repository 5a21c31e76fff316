"""One request to a tracker: what it remembers, what it has read and what it has to tell."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from campaign_widgets.model.rule_set import DeclaredEntry
from campaign_widgets.reading.errors import CompanionError, Invalid, Path
from campaign_widgets.saves.journal import Damaged, Journal, LogEntry, read_entry, read_saved
from campaign_widgets.saves.storage import Span, Storage, under

from ..context import Context
from ..forms import errors_by_field
from ..protocol import Download, Memory, Request, Screen
from .tracker import Tracker

LOG_PAGE = 8


class Position(NamedTuple):
    """The open chase as it stands, under its own rules."""

    ctx: Context
    entry: LogEntry
    state: Any


class Exchange:
    def __init__(self, tracker: Tracker[Any, Any], ctx: Context, request: Request) -> None:
        self.tracker, self.ctx, self.request = tracker, ctx, request
        self.folder = _folder(ctx)
        self.storage = Storage(request.get("spans", ()), request.get("records", {}))
        self.memory = Memory(screen="home") | (request.get("memory") or Memory())
        self.now = request.get("now", "")
        self.arrived = request.get("arrived", "")
        self.random = Random(request.get("seed"))
        self.errors: dict[Path, str] = {}
        self.notices: list[str] = []
        self.confirmation = ""  # Shown beside the buttons, so that the page stays where it is.
        self.download: Download | None = None
        self.chases_span = under(f"{self.folder}/chase/")
        self.parties_span = under(f"{self.folder}/party/")
        self.bin_span = under(f"{self.folder}/deleted/")
        self.last_key = f"{self.folder}/last/{ctx.rule_set.id}"

    @property
    def screen(self) -> Screen:
        return self.memory["screen"]

    def tell(self, text: str, tone: str = "bad", rule: str = "") -> None:
        self.notices.append(self.ctx.notice(text, tone, rule))

    def setup_errors(self) -> dict[Path, str]:
        """What keeps the set-up form from starting, by field."""
        try:
            self.tracker.start(self.ctx, self.memory["in"])
        except Invalid as error:
            return errors_by_field(error.problems, "in")
        except CompanionError as error:
            return {("in",): str(error)}
        return {}

    def journal(self, chase_id: str = "") -> Journal:
        return Journal(self.storage, self.folder, chase_id or self.memory["playing"])

    def new_journal(self) -> Journal:
        return Journal.new(self.storage, self.folder)

    def go_to(self, journal: Journal) -> None:
        self.memory = {"screen": "play", "playing": journal.id}
        if journal.header.rule_set == self.ctx.rule_set.id:
            self.storage.put(self.last_key, journal.id)

    def spans_for(self, journal: Journal, slack: int = 0) -> list[Span]:
        """What the play screen reads. Slack covers the next undo or redo as well."""
        done, back = journal.header.done, self.memory.get("log_back", 0)
        spans = [
            (journal.key, journal.key),
            journal.rules_span,
            journal.entries_span(done - LOG_PAGE - slack, done - 1 + slack),
        ]
        if back:
            spans.append(journal.entries_span(done - back - LOG_PAGE, done - back - 1))
        return spans

    def position(self, journal: Journal) -> Position:
        self.storage.need(*self.spans_for(journal))
        entry = journal.latest
        try:
            ctx = replace(self.ctx, rule_set=self.ctx.read_rules(journal.rules(entry.rules)))
            if ctx.rule_set.engine != self.ctx.rule_set.engine:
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


def _folder(ctx: Context) -> str:
    """The first part of every stored key. An entry that is played by itself has its own saves."""
    if ctx.scenario_engine:
        return ctx.game
    (entry,) = ctx.rule_set.all(DeclaredEntry)
    return f"{ctx.game}:{ctx.rule_set.id}:{entry.id}"


@lru_cache(maxsize=8)
def _state(shape: Any, entry_text: str | None) -> Any:
    return read_saved(shape, read_entry(entry_text).state)
