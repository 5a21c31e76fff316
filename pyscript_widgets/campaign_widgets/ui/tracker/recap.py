"""A chase's story, in Markdown."""

import re

from campaign_widgets.dice.asking import Line, Term
from campaign_widgets.reading.words import signed
from campaign_widgets.saves.journal import Journal

from .log import Told, entries

_MARKUP = re.compile(r"[\\`*_\[\]#|~{}$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def recap(journal: Journal, told: Told | None) -> str:
    """With `told`, the players' version."""
    chase = journal.header
    journal.storage.need(journal.log_span)
    # Dropped among a campaign's pages, the GM's version must stay out of the players' site.
    blocks = ["---\ngm_only: true\n---" if told is None else "", f"# {_plain(chase.name)}"]
    for _, whole in entries(journal, 0, chase.done):
        if entry := whole if told is None else told(whole):
            blocks.append(f"## {_plain(entry.title.text)}")
            blocks.append("\n".join(f"- {_line(line)}" for line in entry.lines))
    blocks.append(f"**Where it stands:** {_plain(chase.status)}")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _line(line: Line) -> str:
    sums = [_sum(line.terms), "against " * bool(line.dc) + _sum(line.dc)]
    arithmetic = "; ".join(filter(None, sums))
    return _plain(line.text + (f" ({arithmetic})" if arithmetic else ""))


def _sum(terms: tuple[Term, ...]) -> str:
    return ", ".join(f"{signed(term.value)} {term.label}" for term in terms).removeprefix("+")


def _plain(text: str) -> str:
    """Text that no Markdown reader takes for markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)
