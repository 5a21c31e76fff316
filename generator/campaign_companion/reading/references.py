"""The addresses in a tree, in HTML and in CSS."""

import re
from collections.abc import Iterator

from .markdown.html import TAG, read_tag
from .markdown.tree import CITE, EMBED, LEFT_OUT, LINK, RAW, UNCLOSED, Node

_REFERRING = {LINK, EMBED, CITE, UNCLOSED, RAW, LEFT_OUT}
_MAIN = ("href", "src", "data")
_ADDRESSED = {*_MAIN, "poster", "srcset", "style", "background", "xlink:href", "data-src"}
_CSS_URL = re.compile(
    r"""(?:url\(|@import(?!\s*url))\s*(?:"([^"]*)"|'([^']*)'|([^"'()\s]+))""", re.I
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|(?<![\w/])/\*.*?(?:\*/|\Z)", re.DOTALL)
_CANDIDATE = re.compile(r"(?:^|,)\s*(data:\S+|[^\s,]+)")


def refers(node: Node) -> bool:
    return node.tag in _REFERRING or not _ADDRESSED.isdisjoint(node.attrs)


def main_attribute(node: Node) -> str:
    """The one that says where a link or a picture leads, if it has one."""
    return next((name for name in _MAIN if name in node.attrs), "")


def other_urls(node: Node) -> Iterator[str]:
    """Those in its styles and its other attributes, such as a video's poster."""
    if node.tag == RAW:
        return urls_in_markup(node.text)
    main = main_attribute(node)
    return _urls({name: value for name, value in node.attrs.items() if name != main})


def urls_in_markup(text: str) -> Iterator[str]:
    """In HTML, SVG or CSS, outside its comments."""
    text = _COMMENT.sub("", text)
    for tag in TAG.finditer(text):
        yield from _urls(read_tag(tag).attrs)
    yield from _css_urls(text)


def _css_urls(text: str) -> Iterator[str]:
    return ("".join(ways).strip() for ways in _CSS_URL.findall(text))


def _urls(attrs: dict[str, str]) -> Iterator[str]:
    for name, value in attrs.items():
        if name == "style":
            yield from _css_urls(value)
        elif name == "srcset":
            yield from _CANDIDATE.findall(value)
        elif name in _ADDRESSED:
            yield value.strip()
