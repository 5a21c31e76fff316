"""Where Markdown and HTML links lead."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote

from .syntax import Mark, is_local, marks

SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")

_TAG = re.compile(r"""<[a-zA-Z](?:"[^"]*+"|'[^']*+'|[^<>])*+""")
_LONGEST_TAG = 2000
_ATTRIBUTE = re.compile(
    r"""[\s-](href|src|srcset|poster|data|style)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I
)
_CSS_URL = re.compile(r"""url\(\s*["']?([^"'()]+)""", re.I)
_CANDIDATE = re.compile(r"(?:^|,)\s*(data:\S+|[^\s,]+)")
_END_OF_DEFINITION = re.compile(r"""[ \t]*(?:["'(]|$)""", re.M)


class FileLink(NamedTuple):
    """`url` is as typed, up to any `#` or `?`. `key` is the `page_key` of what it leads to."""

    mark: Mark
    url: str
    key: str
    anchor: str

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, f"{self.key}#{self.anchor}") if self.anchor else (self.key,)


def page_key(path: str) -> str:
    """The same for every way to name one page: `a.md`, `a/`, `a/index.html`."""
    path = posixpath.normpath(path).strip("/")
    stem, suffix = posixpath.splitext(path)
    if suffix not in (*SUFFIXES, ".html"):
        return path or "."
    folder, name = posixpath.split(stem)
    return (folder or ".") if name in ("index", "README") else stem


def linked_files(text: str, page: str, directory_urls: bool = True) -> Iterator[FileLink]:
    """Each link on a page that leads to a page or a file of the site."""
    folder = posixpath.dirname(page)
    for mark in marks(text):
        for url in _urls(mark):
            if url and (is_local(url) or (url.startswith("/") and not url.startswith("//"))):
                path, _, anchor = url.partition("#")
                path = path.partition("?")[0]
                # MkDocs reads a file's name from the page's folder; a browser, from the page's URL.
                is_file = mark["url"] and posixpath.splitext(path)[1] not in ("", ".html")
                base = folder if is_file or not directory_urls else page_key(page)
                key = page_key(posixpath.join(base, unquote(path)))
                yield FileLink(mark, path, key, unquote(anchor))


def _urls(mark: Mark) -> Iterator[str]:
    text = mark.string
    if mark["url"]:
        # `[Aside]: Dr. Vane lies` is a sentence, not the definition of a link.
        if mark["lead"].startswith("](") or _END_OF_DEFINITION.match(text, mark.end()):
            yield mark["url"].strip("<>")
    elif mark["tag"] and (tag := _TAG.match(text, mark.start(), mark.start() + _LONGEST_TAG)):
        for name, *ways in _ATTRIBUTE.findall(tag[0]):
            value = unescape("".join(ways)).strip()
            several = {"style": _CSS_URL, "srcset": _CANDIDATE}.get(name.lower())
            yield from several.findall(value) if several else (value,)
