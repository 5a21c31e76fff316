"""A list of what players do not get, for the GM to read and for the last scan to look for."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from campaign_widgets.reading.words import plural, quoted
from campaign_widgets.reading.yaml_text import BadYaml

from ..reading.campaign import Campaign
from ..reading.catalog import set_and_places
from ..reading.config import texts_in
from ..reading.fields import mentions
from ..reading.labels import in_name
from ..reading.library import Document, read_text
from ..reading.markdown.tree import COMMENT, RAW, Node
from .edition import Edition, without
from .rules import is_public
from .secrets import TEXT_ENDINGS, Secrets, parts_of

_KINDS = {
    "page": ("page", "pages"),
    "part": ("part of a page", "parts of pages"),
    "rule": ("part of the rules", "parts of the rules"),
    "scenario": ("scenario", "scenarios"),
    "character": ("character", "characters"),
    "file": ("file", "files"),
}


class Withheld(NamedTuple):
    kind: str
    file: str
    line: int
    why: str
    text: str = ""
    """Its secret words, a passage to a line."""
    marked: bool = True
    """False of a file that stays home only because nothing asks for it."""

    def __str__(self) -> str:
        what = {"page": "the whole page: ", "file": "the file: "}.get(self.kind, "")
        return f"{self.file}:{self.line}: {what}{self.why}"


def withheld(secrets: Secrets, public: Edition) -> list[Withheld]:
    found = (*_of_pages(secrets), *_of_rules(secrets.manuscript.campaign), *_files(secrets, public))
    return sorted(found, key=lambda item: (item.file, item.line))


def of_snippet(snippet: Document) -> tuple[list[Withheld], str]:
    """What is labelled in a file that a page includes as it is, and the rest of its words."""
    parts = parts_of(snippet, public=False)
    items = [Withheld("part", snippet.file, n.line, why, _text(n)) for n, why in parts.items()]
    return items, without(snippet.tree, parts).words()


def count(items: list[Withheld]) -> str:
    counts = Counter(item.kind for item in items)
    listed = ", ".join(
        plural(counts[kind], *names) for kind, names in _KINDS.items() if counts[kind]
    )
    return f"Withheld from players: {listed or 'nothing'}."


def _text(node: Node) -> str:
    return "\n".join((node.words(), *(n.text for n in node.walk() if n.tag in (COMMENT, RAW))))


def _of_pages(secrets: Secrets) -> Iterator[Withheld]:
    library = secrets.manuscript.library
    for path, page in (library.documents | library.left_out).items():
        if path in secrets.marked:
            text = page.source if page.unread else f"{page.front.title}\n{_text(page.tree)}"
            yield Withheld("page", page.file, *secrets.marked[path], text)
        else:
            yield from _of_parts(secrets, path, page)


def _of_parts(secrets: Secrets, path: str, page: Document) -> Iterator[Withheld]:
    for key, value in page.front.settings.items():
        if in_name(key) and value not in ("", "false"):
            why = f"the setting {quoted(key)}"
            yield Withheld(
                "part", page.file, page.front.lines[key], why, "\n".join(texts_in(value))
            )
    # A part with no reason of its own goes with the one before it, as a section with its heading.
    groups: list[tuple[int, str, list[str]]] = []
    for node, why in secrets.parts.get(path, {}).items():
        if why or not groups:
            groups.append((node.line, why, []))
        groups[-1][2].append(_text(node))
    for line, why, texts in groups:
        yield Withheld("part", page.file, line, why, "\n".join(texts))


def _of_rules(campaign: Campaign) -> Iterator[Withheld]:
    for name, rule_set in campaign.rule_sets.items():
        source = campaign.sources[name]
        for place in set_and_places(rule_set):
            item = place.item
            hidden = [
                *item.gm_fields,
                *(k for k in ("gm_notes", "gm_rows") if getattr(item, k, "")),
            ]
            if place.secret or hidden:
                what = "`gm_only: true`" if item.gm_only else f"its {', '.join(hidden)}"
                if place.secret and not item.gm_only:
                    what = "inside something that is GM-only"
                texts = (t for path, _, t in mentions(item) if not is_public(place, path))
                file_name, line = source.origin(place.path)
                why = f"{quoted(item.name)}: {what}"
                yield Withheld("rule", file_name, line, why, "\n".join(texts))
    for written in campaign.characters.values():
        if written.character.gm_only:
            why = f"the character {quoted(written.character.name)}: `gm_only: true`"
            yield Withheld("character", *written.origin, why)
    for file in campaign.scenarios.values():
        if file.scenario.gm_only or campaign.rule_sets[file.scenario.rules].gm_only:
            why = "`gm_only: true`" if file.scenario.gm_only else "its rules are GM-only"
            text = "\n".join(texts_in(file.data))
            yield Withheld("scenario", file.source.file, 1, f"the scenario: {why}", text)


def _files(secrets: Secrets, public: Edition) -> Iterator[Withheld]:
    docs = secrets.manuscript.library.docs
    for path in secrets.manuscript.library.files:
        if path in public.files:
            continue
        file, text = f"{docs.name}/{path}", ""
        if not secrets.is_marked(path):
            yield Withheld("file", file, 1, "nothing public links to it", marked=False)
            continue
        if PurePosixPath(path.lower()).suffix in (*TEXT_ENDINGS, ".html", ".csv"):
            with suppress(BadYaml):
                text = read_text(docs / path)
        yield Withheld("file", file, *secrets.marked[path], text)
