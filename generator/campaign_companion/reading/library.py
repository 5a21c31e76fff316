"""The GM's own pages and files, under docs/."""

import json
import os
import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from campaign_widgets.reading.scalars import YES_NO
from campaign_widgets.reading.yaml_text import BadYaml, Mistake

from .addresses import is_page, stem
from .config import Config
from .faults import Fault
from .front_matter import NO_FRONT_MATTER, FrontMatter, read_settings, split_page
from .markdown.reader import TooDeep, read_page
from .markdown.tree import ROOT, Node
from .references import refers
from .vault import Vault, read_vault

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
    skipped: dict[str, str]
    """What is not built though mkdocs.yml does not exclude it, and why. Folders end in a slash."""
    renamed: dict[str, str]
    """The path in `documents` of each page that cannot be published under its own."""


def read_library(folder: Path, config: Config, drafts: bool = False) -> Library:
    """The files that MkDocs would find, without the time that it takes to import."""
    docs = folder / str(config.settings.get("docs_dir") or "docs")
    vault = read_vault(docs, config.public_notes is not None)
    library = Library(docs, {}, [], {}, {}, {}, {})
    keys = ("exclude_docs",) if drafts else ("exclude_docs", "draft_docs")
    patterns = [line for key in keys for line in str(config.settings.get(key, "")).splitlines()]
    excluded = _matcher(patterns)
    for at, folders, names in os.walk(docs, followlinks=True):
        here = f"{Path(at).relative_to(docs).as_posix()}/".removeprefix("./")
        if FOLDER_SETTINGS in names:
            library.folders[here.rstrip("/")] = read_document(docs, here + FOLDER_SETTINGS)
        if here and _holds_templates(here.rstrip("/"), vault, library):
            library.skipped[here] = (
                "templates; to publish them, put `publish: true` in a .meta.yml there"
            )
            folders.clear()
            continue
        # A dot folder such as .git is large, and only a pattern can bring one back.
        wanted = (name for name in folders if name[0] != "." or any(name in p for p in patterns))
        folders[:] = sorted(wanted)
        for name in sorted(names, key=lambda name: (stem(name) not in ("index", "README"), name)):
            path = here + name
            if not is_page(path):
                if not excluded(path):
                    library.files.append(path)
            elif name.lower().endswith(".excalidraw.md"):
                library.skipped[path] = "a drawing that needs a plugin; export it as a picture"
            elif not excluded(path):
                if (listed := _listed_as(path, names, library)) != path:
                    library.renamed[path] = listed
                library.documents[listed] = read_document(docs, path, vault.line_breaks)
            elif "/." not in f"/{path}":
                library.left_out[path] = read_document(docs, path)
    return library


def _matcher(patterns: list[str]) -> Callable[[str], bool]:
    if not patterns:
        return lambda path: "/." in f"/{path}" or path.startswith("templates/")
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines([".*", "/templates/", *patterns]).match_file


def _holds_templates(folder: str, vault: Vault, library: Library) -> bool:
    settings = library.folders.get(folder)
    wanted = settings and YES_NO.get("".join(settings.front.words("publish")).lower())
    return vault.holds_templates(folder) and not wanted


def _listed_as(path: str, beside: list[str], library: Library) -> str:
    """MkDocs would copy `Notes.MD` as it is, and give a README the address of its folder."""
    start, ending = posixpath.splitext(path)
    folder, name = posixpath.split(start)
    if name == "README":
        has_index = any(stem(other) == "index" and is_page(other) for other in beside)
        if has_index or f"{folder}.md" in library.documents:
            return posixpath.join(folder, "Readme.md")
    return start + ending.lower()


def read_document(docs: Path, path: str, line_breaks: bool = False) -> Document:
    file = f"{docs.name}/{path}"
    try:
        return _document(file, read_text(docs / path), line_breaks)
    except BadYaml as error:
        return Document(file, "", unread=Fault(file, *error.mistakes[0]))


# Under `mkdocs serve`, an edit then costs the reading of one page.
@lru_cache(maxsize=50_000)
def _document(file: str, source: str, line_breaks: bool) -> Document:
    try:
        if file.endswith(FOLDER_SETTINGS):
            return Document(file, source, read_settings(source))
        if "\0" in source:
            raise BadYaml([Mistake(1, "this file is damaged: it has bytes that are not text")])
        front, start = split_page(source)
        tree = read_page(source[start:], source.count("\n", 0, start) + 1, line_breaks)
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
            # Joining files leaves their byte-order marks in the middle.
            text = data.decode(json.detect_encoding(data)).replace("\ufeff", "")
            return text.replace("\r\n", "\n").replace("\r", "\n")
        mistake = Mistake(1, f"a page's limit is {MOST_BYTES:,} bytes; split this one")
    except OSError as error:
        mistake = Mistake(1, f"cannot read this file: {error.strerror}")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        mistake = Mistake(line, "this is not UTF-8 text; save it with the encoding UTF-8")
    raise BadYaml([mistake])
