"""The GM's own pages and files, under docs/."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from ..campaign import Fault
from .links import SUFFIXES, FileLink, linked_files
from .secret_marks import GM_MARK, named_secret, page_marks
from .syntax import VERBATIM, Mark, spaced

MOST_BYTES = 5_000_000

_FRONT_MATTER = re.compile(r"\s*-{3,}[ \t]*\n.*?^(?:-{3,}|\.{3})[ \t]*$", re.DOTALL | re.MULTILINE)
_CITES = re.compile(r"[^.]+(\.\w[\w -]*)+")


class Document(NamedTuple):
    """A Markdown page. `file` names it in messages, and its text begins at `start`."""

    file: str
    source: str
    start: int
    secret: bool
    verbatim: tuple[range, ...]  # Its HTML code elements.

    @property
    def title(self) -> str:
        """The one in its front matter, if any."""
        with suppress(yaml.YAMLError, RecursionError):
            front = next(yaml.load_all(self.source[: self.start], yaml.BaseLoader), None)
            if isinstance(front, dict) and isinstance(title := front.get("title"), str):
                return title
        return ""

    def spaced(self) -> "Document":
        """With blank lines above its lists, unless they would shift its HTML code elements."""
        head, body = self.source[: self.start], self.source[self.start :]
        return self if self.verbatim else self._replace(source=head + spaced(body))

    def has(self, mark: Mark) -> bool:
        """Whether a mark is ours to resolve. Braces are common, so a placeholder needs its dot."""
        cites = bool(mark["field"] and _CITES.fullmatch(mark["field"]))
        ours = cites or mark["target"] is not None or mark["unclosed"] or mark["times"]
        return bool(ours) and self.shows(mark)

    def shows(self, mark: Mark) -> bool:
        """Whether a mark is in its Markdown, not its front matter or an HTML code element."""
        return mark.start() >= self.start and not any(mark.start() in s for s in self.verbatim)


class Library(NamedTuple):
    """Everything under docs/, by path. `secret` is what the GM has marked."""

    documents: dict[str, Document]
    others: list[str]
    secret: set[str]
    faults: list[Fault]
    left_out: dict[str, Document]  # Secret pages that mkdocs.yml excludes.
    directory_urls: bool

    @property
    def every_page(self) -> dict[str, Document]:
        """What a secret page uses stays secret, even if the page itself is never built."""
        return self.documents | self.left_out

    def links(self) -> Iterator[tuple[str, Document, FileLink]]:
        for path, page in self.every_page.items():
            for link in linked_files(page.source, path, self.directory_urls):
                yield path, page, link


def read_library(
    docs: Path, paths: Iterable[str], left_out: Iterable[str] = (), directory_urls: bool = True
) -> Library:
    library = Library({}, [], set(), [], {}, directory_urls)
    for path in paths:
        if path.endswith(SUFFIXES):
            page = library.documents[path] = _read_page(docs, path, library.faults)
            secret = page.secret
        else:
            library.others.append(path)
            secret = _is_secret_file(docs, path)
        if secret:
            library.secret.add(path)
    for path in left_out:
        is_page = path.endswith(SUFFIXES) and "/." not in f"/{path}"
        if is_page and (page := _read_page(docs, path, [])).secret:
            library.left_out[path] = page
            library.secret.add(path)
    return library


def _read_page(docs: Path, path: str, faults: list[Fault]) -> Document:
    file = f"{docs.name}/{path}"
    source = _read(docs / path, file, faults)
    front = _FRONT_MATTER.match(source)
    start = front.end() if front else 0
    secret, causes = (True, {}) if named_secret(path) else page_marks(source, start)
    faults += (Fault(file, *cause) for cause in causes.items())
    verbatim = tuple(range(*found.span()) for found in VERBATIM.finditer(source))
    return Document(file, source, start, secret, verbatim)


def _is_secret_file(docs: Path, path: str) -> bool:
    # MkDocs copies `plot.MD` and an editor's `plot.md.bak` as they are.
    name = posixpath.basename(path).lower()
    if not any(suffix in name for suffix in (".md", ".yaml", ".yml")):
        return named_secret(path)
    # Only a page is checked, so a mark in any other file hides all of it.
    page = _read_page(docs, path, [])
    return page.secret or bool(GM_MARK.search(page.source))


def _read(path: Path, file: str, faults: list[Fault]) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
        if len(data) <= MOST_BYTES:
            return re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data)))
        faults.append(Fault(file, 1, f"a page's limit is {MOST_BYTES:,} bytes; split this one"))
    except OSError as error:
        faults.append(Fault(file, 1, f"cannot read this file: {error.strerror}"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        faults.append(Fault(file, line, "this is not UTF-8 text; save it with the encoding UTF-8"))
    return ""
