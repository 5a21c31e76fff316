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
    header = journal.header
    journal.storage.need(journal.log_span)
    # Dropped among a campaign's pages, the GM's version must stay out of the players' site.
    blocks = ["---\ngm_only: true\n---" if told is None else "", f"# {_plain(header.name)}"]
    for _, whole in entries(journal, 0, header.done):
        entry = told(whole) if told else whole
        if entry:
            blocks.append(f"## {_plain(entry.title.text)}")
            blocks.append("\n".join(f"- {_line(line)}" for line in entry.lines))
    blocks.append(f"**Where it stands:** {_plain(header.status)}")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _line(line: Line) -> str:
    sums = []
    if line.terms:
        sums.append(_sum(line.terms))
    if line.dc:
        sums.append(f"against {_sum(line.dc)}")
    return _plain(f"{line.text} ({'; '.join(sums)})" if sums else line.text)


def _sum(terms: tuple[Term, ...]) -> str:
    return ", ".join(f"{signed(term.value)} {term.label}" for term in terms).removeprefix("+")


def _plain(text: str) -> str:
    """Text that no Markdown reader takes for markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)
