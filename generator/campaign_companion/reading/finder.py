"""Which page or file a link means."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from .addresses import Address, folder_pages, is_elsewhere, is_page, page_key


def _folded(path: str) -> str:
    """macOS saves the é of a file's name as two characters."""
    return unicodedata.normalize("NFC", path).casefold()


def _named(path: str) -> str:
    return _folded(posixpath.splitext(path)[0] if is_page(path) else path)


class Finder:
    def __init__(
        self, paths: Iterable[str], generated: Iterable[str], directory_urls: bool
    ) -> None:
        self.directory_urls = directory_urls
        self.paths = list(paths)
        every = [*generated, *self.paths]
        self._exact = {unicodedata.normalize("NFC", path): path for path in every}
        self._any_case = {_folded(path): path for path in every}
        self._pages = {page_key(key): path for key, path in self._exact.items() if is_page(path)}
        for key, path in folder_pages(filter(is_page, self.paths)).items():
            self._pages.setdefault(key, path)
        self._namesakes: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._aliases: dict[str, str] = {}
        for path in sorted(self.paths, key=lambda path: (len(path), path)):
            named = _named(path)
            self._namesakes[posixpath.basename(named)].append((named, path))

    def add_aliases(self, path: str, aliases: Iterable[str]) -> None:
        for alias in aliases:
            self._aliases.setdefault(_folded(alias), path)

    def by_url(self, url: str, page: str, html: bool = False) -> Address | None:
        """What a Markdown link on `page` leads to or, with `html`, an HTML one."""
        if is_elsewhere(url):
            return None
        path, _, fragment = url.partition("#")
        path = unicodedata.normalize("NFC", unquote(path.partition("?")[0]))
        if not path:
            return Address(page, unquote(fragment))
        # An editor reads a path from the page's folder, and a browser from the page's address.
        starts = [posixpath.dirname(page)]
        if self.directory_urls and is_page(page):
            by_address = html or not posixpath.splitext(path)[1]
            starts.insert(0 if by_address else 1, page_key(page))
        for start in starts:
            whole = posixpath.normpath(posixpath.join(start, path)).lstrip("/")
            whole = unicodedata.normalize("NFC", whole)
            found = self._exact.get(whole) or self._any_case.get(_folded(whole))
            if found := found or self._pages.get(page_key(whole)):
                return Address(found, unquote(fragment))
        return None

    def by_name(self, name: str, page: str) -> str | None:
        """What `[[name]]` leads to, in Obsidian's order.

        That is a path from the page if it starts with a dot, then a path from the top, then a
        path's end: first in the page's own folder or below it, and then the shortest.
        An alias comes last.
        """
        folder = _folded(posixpath.dirname(page))
        wanted = _named(name.strip())
        if wanted.startswith(("./", "../")):
            wanted = "/" + posixpath.normpath(posixpath.join(folder, wanted))
        namesakes = self._namesakes.get(posixpath.basename(wanted), ())
        found = [
            (named, path) for named, path in namesakes if f"/{named}" == wanted or named == wanted
        ]
        if not found and not wanted.startswith("/"):
            found = [(named, path) for named, path in namesakes if named.endswith(f"/{wanted}")]
            found.sort(key=lambda item: not item[0].startswith(f"{folder}/"))
        return found[0][1] if found else self._aliases.get(_folded(name.strip()))
