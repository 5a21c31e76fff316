"""The log as the GM and the players read it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from campaign_widgets.dice.asking import SUMS, Line
from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import capitalised
from campaign_widgets.saves.journal import Journal, LogEntry

from .moves import Passage

PLAYERS_ENTRIES = 4

Told = Callable[[LogEntry], LogEntry | None]
"""What the players read of an entry, if anything."""


def entries(journal: Journal, first: int, end: int) -> Iterator[tuple[int, LogEntry]]:
    """Numbered entries. A damaged one says so, and leaves the rest readable."""
    for index in range(max(0, first), end):
        try:
            yield index + 1, journal.entry(index)
        except CompanionError as error:
            yield index + 1, LogEntry(title=Line(str(error), tone="bad"), state=None)


def for_players(entry: LogEntry, hidden: frozenset[str]) -> LogEntry | None:
    """An entry without its secrets. A DC's terms can give them away, so those go too."""
    if entry.title.secret in hidden:
        return None
    lines = tuple(
        line._replace(
            text=line.veiled if line.secret in hidden else line.text,
            terms=() if SUMS in hidden else line.terms,
            dc=(),
            story="" if line.secret in hidden else line.story,
        )
        for line in entry.lines
        if line.veiled or line.secret not in hidden
    )
    if entry.lines and not lines:
        return None
    return replace(entry, lines=lines, state=None, command=None, rolls={})


def latest_for_players(journal: Journal, told: Told, page: int) -> list[LogEntry]:
    """Newest first. Secret entries are not counted, so making one changes nothing on show."""
    seen: list[LogEntry] = []
    for end in range(journal.header.done, 0, -page):
        journal.storage.need(journal.entries_span(end - page, end - 1))
        public = [told(entry) for _, entry in entries(journal, end - page, end)]
        seen += filter(None, reversed(public))
        if len(seen) >= PLAYERS_ENTRIES:
            break
    return seen[:PLAYERS_ENTRIES]


def gist(entry: LogEntry) -> str:
    """What came of an action, in as few lines as will tell it."""
    results = [line for line in entry.lines if not line.roll]
    telling = _good_or_bad(results) or _good_or_bad(entry.lines) or results
    news = [line for line in entry.lines if line.news]
    lines = news + [line for line in telling if not line.news]
    return " ".join(line.text for line in lines) or f"{entry.title.text}."


def passage(entry: LogEntry) -> Passage:
    """What came of an entry, without its dice. "Day 2, hour 3" is in the chapter "Day 2"."""
    chapter, _, rest = entry.title.text.partition(", ")
    if not rest:
        chapter, rest = "", chapter
    results = [line for line in entry.lines if not line.roll] or entry.lines
    told = (line.story or line.text for line in results)
    return Passage(chapter, " ".join([f"{capitalised(rest)}.", *told]))


def _good_or_bad(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.tone]
