"""HTML in a page: which angle brackets are tags, and what a tag says."""

import re
from html import unescape
from typing import NamedTuple

from .tree import BLOCKS, VOID

TAG = re.compile(r"""<(/?)([a-zA-Z][\w-]*+)((?:\s(?:"[^"]*+"|'[^']*+'|[^<>"'])*+)?/?)>""")
RAW_ELEMENT = re.compile(r"<(script|style|pre|textarea)(?=[\s>]).*?(?:</\1\s*>|\Z)", re.S | re.I)

_ATTRIBUTE = re.compile(
    r"""([^\s=/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+?)(?=\s|/?$)))?"""
)
_CLOSER = re.compile(r"</([a-zA-Z][\w-]*)\s*>")
_NEEDS_NO_CLOSER = {"br", "wbr", "hr", "p", "li", "tr", "td", "th", "dt", "dd", "div", "details"}
_HAS_SETTINGS = {*VOID, *BLOCKS, "a", "span", "font", "option", "audio", "video", "iframe"}


class Tag(NamedTuple):
    name: str
    attrs: dict[str, str]
    closes: bool
    empty: bool


def closed_tags(source: str) -> set[str]:
    return {name.lower() for name in _CLOSER.findall(source)}


def is_tag(found: re.Match[str], closed: set[str]) -> bool:
    """`<name>` and `<a creature>` are typed words, unless the page also closes them."""
    name, rest = found[2].lower(), found[3]
    if name in _NEEDS_NO_CLOSER or rest.endswith("/"):
        return True
    return name in closed or (name in _HAS_SETTINGS and "=" in rest)


def read_tag(found: re.Match[str]) -> Tag:
    attrs = {name.lower(): unescape("".join(ways)) for name, *ways in _ATTRIBUTE.findall(found[3])}
    name = found[2].lower()
    # As in a browser, <div/> stays open.
    empty = name in VOID or (found[3].endswith("/") and name not in BLOCKS)
    return Tag(name, attrs, bool(found[1]), empty)
