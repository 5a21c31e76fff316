"""How an edition's own pages hang together: their titles, folders, tags and backlinks."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from campaign_widgets.reading.words import slug

from ..editions.edition import OwnPage
from ..reading.addresses import Address, page_key
from ..reading.markdown.tree import EMBED, TAG, Node, rebuilt
from .navigation import LISTING, folder_name
from .own_pages import name_of
from .settings import MOST_PAGES_IN_FULL_MENU

FEW_PAGES = 12


@dataclass
class Tag:
    """A few pages are listed among all the tags, and more on a page of the tag's own."""

    name: str
    key: str
    all_tags: str
    pages: list[str] = field(default_factory=list)

    @property
    def address(self) -> Address:
        if len(self.pages) <= FEW_PAGES:
            return Address(self.all_tags, f"tag-{self.key}")
        return Address(self.all_tags.replace("/", f"/{self.key}/"))


@dataclass
class Folder:
    """`path` is that of its own page, which we write if the GM has not."""

    name: str
    path: str
    pages: list[str] = field(default_factory=list)
    folders: list["Folder"] = field(default_factory=list)
    count: int = 0


def in_order(name: str) -> list[str | int]:
    """Session 2 comes before session 10."""
    return [
        int(part) if n % 2 else part
        for n, part in enumerate(re.split(r"(\d{1,9})", name.casefold()))
    ]


class Notes:
    """`unlisted` pages are in no menu or folder's list. `taken` are the rules' pages."""

    def __init__(
        self,
        pages: Mapping[str, OwnPage],
        words: Callable[[Node], str],
        unlisted: Collection[str],
        taken: Collection[str],
    ) -> None:
        self.titles = {path: _title(path, page, words) for path, page in pages.items()}
        self._by_key = {page_key(path): path for path in (*pages, *taken)}
        self._own_folders = {path.partition("/")[0] for path in self._by_key}
        self.tags_page = f"{'tags' if 'tags' not in self._own_folders else 'tags--all'}/index.md"
        self.tags: dict[str, Tag] = {}
        self.tags_of: dict[str, list[str]] = {}
        self._in_text: dict[str, set[str]] = defaultdict(set)
        self.backlinks: dict[str, list[str]] = defaultdict(list)
        self.top = Folder("", "")
        self._folders = {"": self.top}
        for path in sorted(pages, key=in_order):
            self._read(path, pages[path])
            if path not in unlisted and page_key(path) != ".":
                self._add_to_folder(path)
        self.in_menu = {path: self.titles.get(path, LISTING) for path in self._menu_order(self.top)}

    def _read(self, path: str, page: OwnPage) -> None:
        listed = (name for item in page.front.words("tags", "tag") for name in item.split())
        tags, targets, waiting = [name.lstrip("#") for name in listed], set(), [page.tree]
        while waiting:
            node = waiting.pop()
            if node.tag == TAG:
                tags.append(node.text)
                self._in_text[path].add(node.text)
            elif node.to:
                targets.add(node.to.page)
            if node.tag != EMBED:  # What an embedded note links to is that note's business.
                waiting += node.children
        for target in targets - {path}:
            self.backlinks[target].append(path)
        keyed = {_key(name): name for name in reversed(tags) if _key(name).strip("-/")}
        self.tags_of[path] = list(reversed(keyed.values()))
        for key, name in keyed.items():
            self.tags.setdefault(key, Tag(name, key, self.tags_page)).pages.append(path)

    def _add_to_folder(self, path: str) -> None:
        name = posixpath.dirname(path)
        folder = self._folder(name)
        if path != folder.path:
            folder.pages.append(path)
        while name:
            self._folders[name].count += 1
            name = posixpath.dirname(name)

    def _folder(self, name: str) -> Folder:
        if name not in self._folders:
            path = self._by_key.get(name, f"{name}/index.md")
            folder = self._folders[name] = Folder(folder_name(posixpath.basename(name)), path)
            self._folder(posixpath.dirname(name)).folders.append(folder)
        return self._folders[name]

    def _menu_order(self, folder: Folder) -> Iterator[str]:
        yield from folder.pages
        for inner in folder.folders:
            if inner.path in self.titles:
                yield inner.path
            elif (
                len(self.tags_of) > MOST_PAGES_IN_FULL_MENU
                and page_key(inner.path) not in self._by_key
            ):
                # A long menu opens one folder at a time, by going to its first page.
                yield inner.path
            yield from self._menu_order(inner)

    def listings(self) -> Iterator[tuple[str, str, str, object]]:
        """The pages that we write: each one's path, title, template and subject."""
        for name, folder in self._folders.items():
            if name and name not in self._by_key:
                yield folder.path, folder.name, "folder", folder
        for tag in self.tags.values():
            if not tag.address.fragment:
                yield tag.address.page, f"#{tag.name}", "tag", tag
        if self.tags:
            yield (
                self.tags_page,
                "Tags",
                "tags",
                sorted(self.tags.values(), key=lambda t: in_order(t.name)),
            )

    @property
    def contents(self) -> Folder:
        """What the home page lists. A lone folder is opened."""
        folder = self.top
        while len(folder.folders) == 1 and not folder.pages and folder.folders[0].folders:
            folder = folder.folders[0]
        return folder

    def tags_on(self, path: str) -> list[Tag]:
        """Those of its front matter. The rest are in its text already."""
        in_text = self._in_text.get(path, ())
        return [self.tags[_key(name)] for name in self.tags_of[path] if name not in in_text]

    def with_tag_links(self, path: str, tree: Node) -> Node:
        def linked(node: Node) -> list[Node] | None:
            tag = self.tags.get(_key(node.text)) if node.tag == TAG else None
            return [replace(node, to=tag.address)] if tag else None

        return rebuilt(tree, linked) if path in self._in_text else tree


@lru_cache(maxsize=10_000)
def _key(tag: str) -> str:
    """Also its address. Case makes no difference, as in Obsidian."""
    return "/".join(slug(part)[:60] or "-" for part in tag.split("/")[:8])


def _title(path: str, page: OwnPage, words: Callable[[Node], str]) -> str:
    first = next(iter(page.tree.children), None)
    heading = words(first) if first and first.tag == "h1" else ""
    return page.front.title or " ".join(heading.split()) or name_of(path)
