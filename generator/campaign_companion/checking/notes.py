"""Notes: what a site leaves out or shows as plain text. None of them stops a build."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from urllib.parse import unquote

from campaign_widgets.reading.words import plural

from ..editions.anchors import anchors_in, spelling, with_ids
from ..editions.secrets import Secrets
from ..reading.addresses import is_page, names_a_file, stem
from ..reading.faults import Fault, Note
from ..reading.labels import in_path
from ..reading.manuscript import Manuscript
from ..reading.markdown.tree import EMBED, LEFT_OUT, LINK, UNCLOSED, Node
from ..reading.note_tables import blocks_in, how_it_rolls
from ..reading.ranges import Rolling, said
from ..reading.references import main_attribute
from .links import should_exist

MOST_LISTED = 10
"""Of each kind."""

UNREAD = "Withheld, since it cannot be read"
SKIPPED = "Not published"
NO_NOTE = "Links to notes that are not written, shown as text"
NO_FILE = "Missing pictures and files"
NO_HEADING = "Links to a heading or block that is not there"
NEEDS_PLUGIN = "Left out, since it needs an Obsidian plugin"
OPEN_LINK = "Unclosed links, shown as typed"
NO_ROLL = "Tables of dice that do not roll, or lack a row"


def notes_on(secrets: Secrets) -> list[Note]:
    manuscript = secrets.manuscript
    library = manuscript.library
    notes = list(manuscript.campaign.notes)
    for path, why in library.skipped.items():
        notes.append(Note(SKIPPED, Fault(f"{library.docs.name}/{path}", 1, why)))
    for page in (*library.documents.values(), *library.folders.values()):
        if page.unread:
            notes.append(Note(UNREAD, page.unread))
    anchors = cache(lambda path: anchors_in(with_ids(library.documents[path].tree)))
    for path, page in library.documents.items():
        for line, cause in _table_faults(page.tree):
            notes.append(Note(NO_ROLL, Fault(page.file, line, cause)))
        for node in page.references:
            target = manuscript.target(node, path)
            if node.tag == LEFT_OUT:
                notes.append(Note(NEEDS_PLUGIN, Fault(page.file, node.line, node.text)))
            elif node.tag == UNCLOSED:
                notes.append(Note(OPEN_LINK, Fault(page.file, node.line, "this [[ has no ]]")))
            elif manuscript.means_a_rule(node):
                continue
            elif not target:
                notes += _missing(node, path, manuscript)
            elif target.fragment and target.page in library.documents:
                last, known = target.fragment.rpartition("#")[2], anchors(target.page)
                if last not in known and spelling(last) not in known:
                    notes.append(Note(NO_HEADING, Fault(page.file, node.line, _typed(node))))
    return notes


def _table_faults(root: Node) -> Iterator[tuple[int, str]]:
    for block, above in blocks_in(root):
        rolling = how_it_rolls(block, above) if block.tag == "table" else ""
        if isinstance(rolling, Rolling):
            yield from ((block.line, f"no row has a roll of {said(g)}") for _, g in rolling.gaps())
        elif rolling:
            yield block.line, rolling


def _typed(node: Node) -> str:
    return node.typed if node.tag in (LINK, EMBED) else unquote(node.attrs[main_attribute(node)])


def _missing(node: Node, path: str, manuscript: Manuscript) -> Iterator[Note]:
    if node.tag in (LINK, EMBED):
        name = node.text.partition("#")[0]
        if in_path(name):  # A secret folder may be kept out of the repository.
            return
        is_file = node.tag == EMBED and names_a_file(name) and not is_page(name)
    elif (main := main_attribute(node)) and names_a_file(url := node.attrs[main]):
        if not should_exist(url, path, manuscript):
            return
        name = unquote(url.partition("#")[0])
        is_file = not is_page(name)
    else:
        return
    fault = Fault(manuscript.library.documents[path].file, node.line, _typed(node))
    yield Note(NO_FILE if is_file else NO_NOTE, fault, name)


def _by_kind(notes: list[Note]) -> dict[str, list[Note]]:
    kinds = defaultdict(list)
    for note in notes:
        kinds[note.kind].append(note)
    return kinds


def summary(notes: list[Note]) -> Iterator[str]:
    """For a build's log. A page that could not be read is always named."""
    yield from (f"{UNREAD}: {note.fault}" for note in notes if note.kind == UNREAD)
    if notes:
        yield f"{plural(len(notes), 'note')} on links and what is left out. To see: companion check"


def listed(notes: list[Note], manuscript: Manuscript, every: bool = False) -> Iterator[str]:
    library = manuscript.library
    rules = (
        place.item.name
        for places in manuscript.catalog.places.values()
        for place in places.values()
    )
    names = {
        NO_NOTE: {name.casefold(): name for name in (*map(stem, library.documents), *rules)},
        NO_FILE: {posixpath.basename(path).casefold(): path for path in library.files},
    }
    for kind, found in _by_kind(notes).items():
        yield f"{kind} ({len(found):,}):"
        shown = found if every or kind == UNREAD else _first_of_each(found)[:MOST_LISTED]
        for note in shown:
            wanted = posixpath.basename(note.wanted).casefold().removesuffix(".md")[:100]
            close = get_close_matches(wanted, names[kind], n=1) if wanted else []
            yield f"  {note.fault}" + (
                f'; the nearest is "{names[kind][close[0]]}"' if close else ""
            )
        if len(shown) < len(found):
            yield f"  and {len(found) - len(shown):,} more, which `companion check --all` lists"


def _first_of_each(notes: list[Note]) -> list[Note]:
    return list({note.wanted or note.fault: note for note in reversed(notes)}.values())[::-1]
