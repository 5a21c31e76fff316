"""Which of the GM's pages, parts of pages and files are marked secret, and why."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from unicodedata import normalize

from campaign_widgets.reading.words import quoted

from ..reading.addresses import Address, page_key
from ..reading.catalog import TOOLS, page_in, set_and_places
from ..reading.labels import Label, in_name, only_a_label
from ..reading.library import Document, read_document
from ..reading.manuscript import Manuscript
from ..reading.markdown.tree import COMMENT, HEADINGS, PASSAGES, Node
from .marks import asks_to_publish, hiding_mark, is_mark, made_public
from .parts import Parts, said, secret_parts

TEXT_ENDINGS = {".md", ".txt", ".bak", ".yaml", ".yml", ".markdown", ".orig"}
"""A file with one of these may be a copy of a page, marks and all."""

_SETTING = re.compile(
    r"""(?:^|[{,\[(])[ \t"'*]*+([\w -]{1,20}+)["'*]*+ *+[:=]:? *"?(\w+)"?\W*(?:#.*)?$""", re.M
)
_ONLY_TAGS = re.compile(r"(?:\s*#[\w/-]+,?)+\s*")
_NOT_LISTED = "its folder is not in `public_notes`, and it does not say `publish: true`"


class Reason(NamedTuple):
    line: int
    why: str


class Secrets:
    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        library = manuscript.library
        self.marked: dict[str, Reason] = {}
        """Whole pages and files."""
        self.parts: dict[str, Parts] = {}
        """Of the pages that are not wholly secret."""
        self._in_menu = dict(_labelled_in_menu(manuscript.config.settings.get("nav"), ""))
        self._listed = manuscript.config.public_notes
        self._hidden: dict[str, set[Node]] = {}
        self._folders: dict[str, str] = {"": self._folder_mark("")}
        for path, page in (library.documents | library.left_out).items():
            self._read_page(path, page)
        for path in library.files:
            if why := self._by_name(path):
                self.marked[path] = Reason(1, why)

    def hides(self, path: str, node: Node) -> bool:
        """Whether something on a page is secret."""
        if path not in self._hidden:
            self._hidden[path] = {n for part in self.parts.get(path, ()) for n in part.walk()}
        return path in self.marked or node in self._hidden[path]

    def is_marked(self, path: str) -> bool:
        """Whether a page or a file is secret. Only a file that is asked about is opened."""
        library = self.manuscript.library
        is_text = path in self._files and TEXT_ENDINGS & {*PurePosixPath(path.lower()).suffixes}
        if is_text and path not in self.marked:
            self._files.remove(path)
            copy = read_document(library.docs, path)
            # Such a file goes out whole or not at all.
            if reason := _whole_page_mark(copy) or _first(parts_of(copy, made_public(copy.front))):
                self.marked[path] = reason
        return path in self.marked

    @cached_property
    def _files(self) -> set[str]:
        return set(self.manuscript.library.files)

    @cached_property
    def keys(self) -> frozenset[str]:
        """The `page_key` of each secret page and file, and `key#anchor` for each secret entry."""
        keys = set(map(page_key, self.marked))
        for rule_set in self.manuscript.campaign.rule_sets.values():
            if rule_set.gm_only:
                keys.update(page_key(page_in(rule_set, tool)) for tool in TOOLS)
            for place in set_and_places(rule_set):
                if place.secret:
                    keys.add(f"{page_key(place.address.page)}#{place.anchor}".removesuffix("#"))
                    keys.add(page_key(page_in(rule_set, "calculator", place.item.id)))
        return frozenset(keys)

    def is_secret(self, address: Address) -> bool:
        key = page_key(address.page)
        in_rules = key in self.keys or f"{key}#{address.fragment}" in self.keys
        return self.is_marked(address.page) or (in_rules and address.page in self._generated)

    @cached_property
    def _generated(self) -> set[str]:
        return set(self.manuscript.catalog.paths())

    def _read_page(self, path: str, page: Document) -> None:
        public = made_public(page.front)
        reason = _whole_page_mark(page)
        if not (reason or public) and (why := self._by_name(path)):
            reason = Reason(1, why)
        if not (reason or self._is_offered(path, page)):
            reason = Reason(1, _NOT_LISTED)
        parts = {} if reason else parts_of(page, public)
        if parts and all(node in parts or node.is_blank for node in page.tree.children):
            reason = _first(parts)
        if reason:
            self.marked[path] = reason
        elif parts:
            self.parts[path] = parts

    def _is_offered(self, path: str, page: Document) -> bool:
        """With `public_notes`, a note is private until the GM picks it or a folder above it."""
        if self._listed is None or asks_to_publish(page.front):
            return True
        for folder in map(str, PurePosixPath(path).parents):
            settings = self.manuscript.library.folders.get("" if folder == "." else folder)
            asks = settings and asks_to_publish(settings.front)
            if asks or normalize("NFC", folder) in self._listed:
                return True
        return False

    def _by_name(self, path: str) -> str:
        folder, name = posixpath.split(path)
        if title := self._in_menu.get(path) or self._in_menu.get(folder):
            return f"under {quoted(title)} in the menu"
        if in_name(posixpath.splitext(name)[0]):
            return "its name"
        return self._folder(folder)

    def _folder(self, folder: str) -> str:
        """Why everything in it is secret. The nearest .meta.yml that says so decides."""
        if folder not in self._folders:
            settings = self.manuscript.library.folders.get(folder)
            above, name = posixpath.split(folder)
            if settings and made_public(settings.front):
                self._folders[folder] = ""
            else:
                named = f"in the folder {quoted(name)}" if in_name(name) else ""
                self._folders[folder] = self._folder_mark(folder) or named or self._folder(above)
        return self._folders[folder]

    def _folder_mark(self, folder: str) -> str:
        settings = self.manuscript.library.folders.get(folder)
        reason = settings and _whole_page_mark(settings)
        return f"{settings.file}:{reason.line}: {reason.why}" if settings and reason else ""


def _labelled_in_menu(nav: Any, label: str) -> Iterator[tuple[str, str]]:
    """Each page or folder that `nav` lists under a labelled title."""
    if isinstance(nav, dict):
        for title, item in nav.items():
            yield from _labelled_in_menu(item, label or (title if in_name(title) else ""))
    elif isinstance(nav, list):
        for item in nav:
            yield from _labelled_in_menu(item, label)
    elif label and isinstance(nav, str):
        yield posixpath.normpath(nav), label


def _whole_page_mark(page: Document) -> Reason | None:
    if page.unread:
        return Reason(page.unread.line, page.unread.cause)
    if made_public(page.front):
        return None
    if mark := hiding_mark(page.front):
        return Reason(mark[0], f"`{mark[1]}`")
    return next(_marks_in_text(page), None)


def _marks_in_text(page: Document) -> Iterator[Reason]:
    """A mark that missed the front matter, or a line of tags, is meant for the whole page."""
    for node in page.tree.walk():
        if node.tag == COMMENT or node.tag in PASSAGES:
            text = node.text if node.tag == COMMENT else said(node)
            for key, value in _SETTING.findall(text):
                if is_mark(key, value):
                    yield Reason(node.line, f"`{key}: {value}`")
            if _ONLY_TAGS.fullmatch(text):
                tags = filter(only_a_label, re.split(r"[\s,/]", text))
                yield from (Reason(node.line, f"tagged {quoted(tag)}") for tag in tags)


def parts_of(page: Document, public: bool) -> Parts:
    if not public:
        return secret_parts(page.tree)
    first = next(iter(page.tree.children), None)
    return secret_parts(page.tree, Label.SURE, first if first and first.tag in HEADINGS else None)


def _first(parts: Parts) -> Reason | None:
    return next((Reason(node.line, why) for node, why in parts.items()), None)
