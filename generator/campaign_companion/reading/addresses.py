"""Where a page or a file is, however a link names it."""

import posixpath
import re
from typing import NamedTuple

SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")

_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//")


class Address(NamedTuple):
    page: str  # A path under docs/: a Markdown file's, or any other file's.
    fragment: str = ""


HOME = "index.md"


def is_page(path: str) -> bool:
    return path.lower().endswith(SUFFIXES)


def is_elsewhere(url: str) -> bool:
    """Whether it names a host or a scheme, and so nothing of this site."""
    return bool(_ELSEWHERE.match(url))


def page_key(path: str) -> str:
    """The same for every way to name one page: `a.md`, `a/`, `a/index.html`."""
    path = posixpath.normpath(path).strip("/")
    stem, suffix = posixpath.splitext(path)
    if suffix.lower() not in (*SUFFIXES, ".html"):
        return path or "."
    folder, name = posixpath.split(stem)
    return (folder or ".") if name in ("index", "README") else stem


def stem(path: str) -> str:
    """A file's name, without its folders or its ending."""
    return posixpath.splitext(posixpath.basename(path))[0]
