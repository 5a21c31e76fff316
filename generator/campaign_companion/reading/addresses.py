"""Where a page or a file is, however a link names it."""

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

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


@lru_cache(maxsize=100_000)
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


def names_a_file(url: str) -> bool:
    """A path from the root, or with no ending, may lead to something that we do not build."""
    ending = posixpath.splitext(url.partition("#")[0].partition("?")[0])[1]
    return len(ending) > 1 and not is_elsewhere(url) and not url.startswith("/")


@lru_cache(maxsize=100_000)
def url_of(path: str, directory_urls: bool) -> str:
    """Where MkDocs puts a page or a file, from the site's root."""
    if not is_page(path):
        return quote(path)
    if directory_urls:
        return quote(f"{page_key(path)}/".removeprefix("./"))
    return quote(re.sub(r"(^|/)README$", r"\1index", path.rpartition(".")[0]) + ".html")


def folder_pages(pages: Iterable[str]) -> dict[str, str]:
    """Where the list of each folder with these pages in it goes, if it has no page of its own."""
    folders: dict[str, str] = {}
    for folder in pages:
        while (folder := posixpath.dirname(folder)) and folder not in folders:
            folders[folder] = f"{folder}/index.md"
    return folders
