"""The file that the browser searches: each thing that a reader can find, as plain text."""

import html
import json
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

INDEX_PATH = "companion/search.json"

Kind = Literal["entry", "table", "section", "ruling", "tool", "page", "manual"]


class Findable(NamedTuple):
    """One possible hit. Everything in it is plain text, and `url` is from the site's root."""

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


def plain(markup: str) -> str:
    """What a reader sees of some HTML, with a dot between cells and between stats."""
    spaced = _BLOCK_END.sub(" ", _FIELD_END.sub(" · ", _UNREAD.sub("", markup)))
    return tidy(html.unescape(_TAG.sub("", spaced)))


def tidy(words: str) -> str:
    return _DOTS.sub(" ·", " ".join(words.split())).strip(" ·")


def search_index(findables: Iterable[Findable]) -> str:
    records = [found._asdict() | {"text": tidy(found.text)} for found in findables]
    return json.dumps(records, ensure_ascii=False, separators=(",", ":"))
