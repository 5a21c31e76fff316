"""The GM's own pages and files, under docs/."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from campaign_widgets.engine.codec import decode
from campaign_widgets.engine.errors import Invalid
from campaign_widgets.engine.words import quoted, slug

from ..campaign import Fault
from .syntax import GM_MARK, Mark, is_local, marks, outside_code_blocks, spaced

SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
SECRET = "gm-only"
MOST_BYTES = 5_000_000

_FRONT_MATTER = re.compile(r"\s*-{3,}[ \t]*\n.*?^(?:-{3,}|\.{3})[ \t]*$", re.DOTALL | re.MULTILINE)
_FIRST_PARAGRAPH = re.compile(r"\s*(?:[^\n]+\n?)*")
_SETTING = re.compile(r"""(?:^|[{,])[ \t"']*+([\w -]{1,20}+)["']?[ \t]*+[:=]([^#\n},]*)""", re.M)
_STRAY = re.compile(r"^[ \t]*gm[ _-]?only[ \t]*:[ \t]*(?:true|yes)[ \t]*$", re.I | re.M)
_NOTE = re.compile(r"^[ \t]*gm[_-](?:notes?|fields?)[ \t]*:", re.I | re.M)
_OTHER_WORDS, _YES = ("gm", "dm", "secret", "private"), ("true", "yes")
_VERBATIM = re.compile(r"^<(pre|script|style)\b.*?(?:</\1>|\Z)|<code>[^<]*</code>", re.S | re.M)
_CITES = re.compile(r"[^.]+(\.\w[\w -]*)+")
_ATTRIBUTE = re.compile(r"""<[^<>]*?\b(?:href|src)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


class Document(NamedTuple):
    """A Markdown page. `file` names it in messages, and its text begins at `start`."""

    file: str
    source: str
    start: int
    secret: bool
    verbatim: tuple[range, ...]  # Its HTML code elements.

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


def named_secret(path: str) -> bool:
    """Whether the file, or a folder that it is in, is called gm-only."""
    names = posixpath.splitext(path)[0].split("/")
    return any(slug(name).replace("-", "") in ("gmonly", "dmonly") for name in names)


def read_library(docs: Path, paths: Iterable[str]) -> Library:
    library = Library({}, [], set(), [])
    for path in paths:
        file, is_page = f"{docs.name}/{path}", path.endswith(SUFFIXES)
        # MkDocs copies `plot.MD` and an editor's `plot.md.bak` as they are.
        name = posixpath.basename(path).lower()
        is_yaml = ".yaml" in name or ".yml" in name
        readable = is_page or is_yaml or ".md" in name
        faults = library.faults if is_page else []
        source = _read(docs / path, file, faults) if readable else ""
        secret = named_secret(path)
        secret |= _marked_secret(file, source, [] if secret else faults)
        # Only a page is checked, so a mark in any other file hides all of it.
        if secret or (not is_page and GM_MARK.search(source)):
            library.secret.add(path)
        if is_page:
            front = _FRONT_MATTER.match(source)
            verbatim = tuple(range(*found.span()) for found in _VERBATIM.finditer(source))
            start = front.end() if front else 0
            library.documents[path] = Document(file, source, start, secret, verbatim)
        else:
            library.others.append(path)
    return library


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


def _marked_secret(file: str, source: str, faults: list[Fault]) -> bool:
    """MkDocs ignores front matter with a slip in it, which would publish the page."""

    def report(at: re.Match[str], cause: str) -> None:
        faults.append(Fault(file, source.count("\n", 0, at.start()) + 1, cause))

    found = _FRONT_MATTER.match(source) or _FIRST_PARAGRAPH.match(source)
    head = found[0] if found else ""
    secret = False
    for setting in _SETTING.finditer(head):
        key = slug(setting[1]).replace("-", "")
        if key == "gmonly":
            try:
                secret |= decode(bool, setting[2].strip(" \t\"'“”"))
            except Invalid as error:
                report(setting, f"gm_only: {error}")
        elif _nearly("gmonly", key) or (key in _OTHER_WORDS and slug(setting[2]) in _YES):
            report(setting, f'unknown key {quoted(setting[1])}; did you mean "gm_only"?')
    for start, end in outside_code_blocks(source) if not secret else ():
        if stray := _STRAY.search(source, max(start, len(head)), end):
            report(stray, "gm_only hides a whole page; put it at the very top, between --- lines")
        if note := _NOTE.search(source, start, end):
            report(note, "a page has no GM-only parts; move this to a page with `gm_only: true`")
    return secret


def _nearly(word: str, typed: str) -> bool:
    from difflib import SequenceMatcher

    return typed != "only" and SequenceMatcher(None, word, typed).ratio() >= 0.8


def page_key(path: str) -> str:
    """The same for every way to name one page: `a.md`, `a/`, `a/index.html`."""
    path = posixpath.normpath(path).strip("/")
    stem, suffix = posixpath.splitext(path)
    if suffix not in (*SUFFIXES, ".html"):
        return path
    folder, name = posixpath.split(stem)
    return (folder or ".") if name in ("index", "README") else stem


def linked_files(text: str, page: str) -> Iterator[tuple[Mark, str]]:
    """The `page_key` of what each Markdown or HTML link on a page leads to, with any `#anchor`."""
    for mark in marks(text):
        url = (mark["url"] or "").strip("<>")
        if mark["tag"] and (attribute := _ATTRIBUTE.match(text, mark.start(), mark.start() + 999)):
            url = attribute[1] or attribute[2] or attribute[3] or ""
        if url and (is_local(url) or url.startswith("/")):
            path, _, anchor = url.partition("#")
            path = unquote(path.partition("?")[0])
            # MkDocs reads a file's name from the page's folder; a browser, from the page's URL.
            is_file = mark["url"] and posixpath.splitext(path)[1] not in ("", ".html")
            base = posixpath.dirname(page) if is_file else page_key(page)
            key = page_key(posixpath.join(base, path))
            yield mark, key
            if anchor:
                yield mark, f"{key}#{unquote(anchor)}"
