"""The file that the browser searches: each thing that a reader can find, as plain text."""

import html
import json
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from markdown import markdown

INDEX_PATH = "companion/search.json"

Kind = Literal["entry", "table", "section", "ruling", "tool", "page", "manual"]


class Findable(NamedTuple):
    """One possible hit. `summary` and `text` are HTML; `url` is from the site's root."""

    url: str
    name: str
    kind: Kind
    place: str = ""
    aliases: tuple[str, ...] = ()
    summary: str = ""
    text: str = ""
    derived: bool = False  # A table that only repeats its entries.


_UNREAD = re.compile(r"<(script|style|svg)\b.*?</\1>|<!--.*?-->", re.DOTALL)
_FIELD_END = re.compile(r"</(?:dd|td|th|li)>")
_BLOCK_END = re.compile(r"</(?:p|dt|div|h[1-6]|pre|summary)>|<br\s*/?>")
_TAG = re.compile(r"<[^<>]*>")
_DOTS = re.compile(r"(?: ·)+")
_HEADING = re.compile(r'<h([1-6])\b[^>]*\bid="([^"]*)"[^>]*>(.*?)</h\1>', re.DOTALL)


def plain(markup: str) -> str:
    """What a reader sees of some HTML, with a dot between cells and between stats."""
    spaced = _BLOCK_END.sub(" ", _FIELD_END.sub(" · ", _UNREAD.sub("", markup)))
    return _DOTS.sub(" ·", " ".join(html.unescape(_TAG.sub("", spaced)).split())).strip(" ·")


def page_findables(url: str, source: str, kind: Kind = "page", given: str = "") -> list[Findable]:
    """A Markdown page, cut at its headings. `given` is the title in its front matter."""
    body = markdown(source, extensions=["toc", "extra", "admonition"])
    lead, *parts = _HEADING.split(body)
    headings = [parts[start : start + 4] for start in range(0, len(parts), 4)]
    stem = url.removesuffix(".html").strip("/").rpartition("/")[2]
    title = given = plain(given)
    if headings and headings[0][0] == "1":
        _, _, name, text = headings.pop(0)
        title, lead = plain(name) or given, lead + text
    title = title or stem.replace("-", " ").capitalize() or "Home"
    return [
        # The menu shows the given title, so a reader may search for either.
        Findable(url, title, kind, aliases=(given,) if given not in ("", title) else (), text=lead),
        *(
            Findable(f"{url}#{anchor}", plain(name), kind, place=title, text=text)
            for _, anchor, name, text in headings
        ),
    ]


def search_index(findables: Iterable[Findable]) -> str:
    records = [
        found._asdict() | {"summary": plain(found.summary), "text": plain(found.text)}
        for found in findables
    ]
    return json.dumps(records, ensure_ascii=False, separators=(",", ":"))
