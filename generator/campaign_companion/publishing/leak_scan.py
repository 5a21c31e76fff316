"""The last line of defence: a search of the built site for what was withheld.

We render nothing secret, but a snippet or another plugin can read any file. So each secret passage
is looked for in all that we did not write ourselves, by its runs of six words.
"""

import filecmp
import gzip
import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from html import unescape
from pathlib import Path

from ..editions.withheld import Withheld
from ..reading.faults import Fault

RUN = 6
FEW = 2
"""A passage of so few words is a hit only when it stands alone, as a name or a heading would."""

_LIBRARIES = (".min.js", ".css", ".map")
_WORD = re.compile(r"[^\W_]+")
_CODE_WORD = re.compile(r"\b(?:[A-Z]{6,}|(?=[A-Za-z]*\d)(?=\d*[A-Za-z]{4})[A-Za-z\d]{8,})\b")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|code|mark|sub|sup|abbr|del)\b[^<>]*>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|\\n|\",\s*\"|\":\s*\"")
_TELLING_ATTRIBUTE = re.compile(r'\b(?:content|title|alt|value|aria-label|data-[\w-]+)="([^"]*)"')

Run = tuple[str, ...]


def leaks(
    site: Path,
    suspects: Iterable[Path],
    items: list[Withheld],
    root: Path,
    ours: Iterable[str],
    also_public: Callable[[], Iterable[str]],
) -> list[Fault]:
    """`ours` is the text that we generated. `root` is where the withheld files' names start."""
    suspects = list(suspects)
    found = list(_copied_files(suspects, items, root))
    passages = [(item, line) for item in items for line in item.text.splitlines()]
    if passages:
        known = {line for text in ours for line in text.splitlines()}
        lines = _unknown_lines(suspects, known)
        if hits := _hits(passages, lines):
            public = [words for text in (*known, *also_public()) for words in _phrases(text)]
            for run in _among(hits, public, whole=False):
                del hits[run]
            found += hits.values()
    cause = "this is withheld, but a snippet or a plugin put it in {}; nothing was published"
    firsts = {(item.file, item.line): path for item, path in reversed(found)}
    return [
        Fault(*at, cause.format(path.relative_to(site).as_posix())) for at, path in firsts.items()
    ]


def _copied_files(
    suspects: list[Path], items: list[Withheld], root: Path
) -> Iterator[tuple[Withheld, Path]]:
    by_size: dict[int, list[Withheld]] = {}
    for item in items:
        if item.kind in ("file", "page") and item.marked and (root / item.file).is_file():
            by_size.setdefault((root / item.file).stat().st_size, []).append(item)
    by_size.pop(0, None)
    for path in suspects if by_size else ():
        for item in by_size.get(path.stat().st_size, ()):
            if filecmp.cmp(path, root / item.file, shallow=False):
                yield item, path


def _unknown_lines(suspects: list[Path], known: set[str]) -> dict[str, Path]:
    """The theme repeats itself, so most lines need no reading."""
    lines: dict[str, Path] = {}
    for path in (path for path in suspects if not path.name.endswith(_LIBRARIES)):
        with suppress(UnicodeDecodeError, gzip.BadGzipFile):
            data = path.read_bytes()
            text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
            lines |= dict.fromkeys(set(text.splitlines()).difference(lines, known), path)
    return lines


def _phrases(markup: str) -> Iterator[Run]:
    """The words of each block, and of each attribute that a reader can see."""
    text = _TAG.sub("\n", _INLINE_TAG.sub("", markup))
    for phrase in (*text.splitlines(), *_TELLING_ATTRIBUTE.findall(markup)):
        if words := _words(unescape(phrase)):
            yield words


def _words(text: str) -> Run:
    return tuple(_WORD.findall(text.casefold()))


def _hits(
    passages: list[tuple[Withheld, str]], lines: dict[str, Path]
) -> dict[Run, tuple[Withheld, Path]]:
    wanted: dict[Run, Withheld] = {}
    code_words: dict[Run, Withheld] = {}
    for item, passage in passages:
        words = _words(passage)
        if sum(map(len, words)) > 4 and not "".join(words).isdigit():
            runs = zip(*(words[start:] for start in range(min(RUN, len(words)))), strict=False)
            wanted |= dict.fromkeys(runs, item)
        code_words |= dict.fromkeys(map(_words, _CODE_WORD.findall(passage)), item)
    hits: dict[Run, tuple[Withheld, Path]] = {}
    for line, path in lines.items():
        for run in _among(wanted, _phrases(line), whole=True):
            hits[run] = wanted[run], path
        for run in code_words.keys() & map(_words, _CODE_WORD.findall(line) if code_words else ()):
            hits[run] = code_words[run], path
    return hits


def _among(wanted: Container[Run], phrases: Iterable[Run], whole: bool) -> set[Run]:
    """The wanted runs that are in these phrases. With `whole`, a few words must be all of one."""
    found: set[Run] = set()
    for words in phrases:
        if words in wanted:
            found.add(words)
        for size in range(FEW + 1 if whole else 1, min(RUN, len(words)) + 1):
            runs = zip(*(words[start:] for start in range(size)), strict=False)
            found.update(filter(wanted.__contains__, runs))
    return found
