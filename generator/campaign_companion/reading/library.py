"""The GM's own pages and files, under docs/."""

import json
import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from campaign_widgets.engine.yaml_text import BadYaml, Mistake

from .addresses import is_page
from .config import Config
from .faults import Fault
from .front_matter import NO_FRONT_MATTER, FrontMatter, read_settings, split_page
from .markdown.reader import TooDeep, read_page
from .markdown.tree import ROOT, Node
from .references import refers

MOST_BYTES = 5_000_000
FOLDER_SETTINGS = ".meta.yml"


@dataclass(frozen=True, eq=False)
class Document:
    """A Markdown page, or a folder's settings. `file` names it in messages."""

    file: str
    source: str
    front: FrontMatter = NO_FRONT_MATTER
    tree: Node = field(default_factory=lambda: Node(ROOT))
    unread: Fault | None = None
    """Why it could not be read, if it could not."""

    @cached_property
    def references(self) -> list[Node]:
        """Its links, pictures, embeds and placeholders."""
        return [node for node in self.tree.walk() if refers(node)]


@dataclass
class Library:
    """Everything under docs/, by path."""

    docs: Path
    documents: dict[str, Document]
    files: list[str]
    folders: dict[str, Document]
    """Each .meta.yml, by its folder."""
    left_out: dict[str, Document]
    """Pages that mkdocs.yml excludes. What a secret one names stays secret."""


def find_library(folder: Path, config: Config) -> Library:
    """The files that MkDocs would find, without the time that it takes to import."""
    settings = config.settings
    docs = folder / str(settings.get("docs_dir") or "docs")
    found = sorted(p.relative_to(docs).as_posix() for p in docs.rglob("*") if p.is_file())
    paths = [p for p in found if "/." not in f"/{p}" and not p.startswith("templates/")]
    if patterns := f"{settings.get('exclude_docs', '')}\n{settings.get('draft_docs', '')}".strip():
        from pathspec import GitIgnoreSpec

        left_out = GitIgnoreSpec.from_lines(patterns.splitlines())
        paths = [path for path in paths if not left_out.match_file(path)]
    return read_library(docs, paths, sorted({*found} - {*paths}))


def read_library(docs: Path, paths: Iterable[str], left_out: Iterable[str] = ()) -> Library:
    library = Library(docs, {}, [], {}, {})
    for path in paths:
        if is_page(path):
            library.documents[path] = read_document(docs, path)
        else:
            library.files.append(path)
    for path in left_out:
        folder, name = posixpath.split(path)
        if name == FOLDER_SETTINGS:
            library.folders[folder] = read_document(docs, path)
        elif is_page(path) and "/." not in f"/{path}":
            library.left_out[path] = read_document(docs, path)
    return library


def read_document(docs: Path, path: str) -> Document:
    file, source = f"{docs.name}/{path}", ""
    try:
        source = read_text(docs / path)
        if path.endswith(FOLDER_SETTINGS):
            return Document(file, source, read_settings(source))
        front, start = split_page(source)
        tree = read_page(source[start:], source.count("\n", 0, start) + 1)
        return Document(file, source, front, tree)
    except BadYaml as error:
        return Document(file, source, unread=Fault(file, *error.mistakes[0]))
    except TooDeep as error:
        return Document(file, source, unread=Fault(file, error.line, str(error)))


def read_text(path: Path) -> str:
    """Raises `BadYaml` with the cause."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
        if len(data) <= MOST_BYTES:
            return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
        mistake = Mistake(1, f"a page's limit is {MOST_BYTES:,} bytes; split this one")
    except OSError as error:
        mistake = Mistake(1, f"cannot read this file: {error.strerror}")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        mistake = Mistake(line, "this is not UTF-8 text; save it with the encoding UTF-8")
    raise BadYaml([mistake])
