"""An edition of a campaign as its pages, its search index and their order."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from html import escape
from typing import Any, NamedTuple

from campaign_widgets.model.rule_set import Named, Ruling, Table

from ..editions.edition import Edition, OwnPage
from ..reading.addresses import HOME, Address, page_key
from ..reading.catalog import RULINGS_PAGE, TOOLS, Catalog, Place, tool_title
from ..reading.declared import entry_engine
from ..reading.embeds import Widget
from ..reading.finder import Finder
from ..reading.markdown.escaping import literal
from .blocks import Sheet
from .findables import findables
from .navigation import Nav, menu
from .notes import Notes
from .page import Page
from .screen import odds_grids
from .search import INDEX_PATH, search_index
from .text import Urls

PAGE_LIST = "companion/pages.json"
MOST_LISTED = 400
"""With more entries than this, contents list only the sections."""


class Drawn(NamedTuple):
    """A page. Its `body` is final HTML if it has `headings`, and otherwise Markdown."""

    title: str
    body: str
    headings: list[tuple[int, str, str]] | None
    hide: tuple[str, ...] = ()


class Site:
    """`extensions` are those that will read the pages after us. With None, our HTML is final."""

    def __init__(
        self,
        edition: Edition,
        name: str,
        directory_urls: bool = True,
        extensions: Collection[str] | None = None,
        unlisted: Collection[str] = (),
        placed: bool = True,
    ) -> None:
        self.edition, self.name, self.extensions = edition, name, extensions
        self.catalog = Catalog(edition.rule_sets)
        self.urls = Urls(directory_urls, placed)
        self.finder = Finder((*edition.pages, *edition.files), self.catalog.paths(), directory_urls)
        self.rulings_page = Address(RULINGS_PAGE)
        self.lists_entries = sum(map(len, self.catalog.places.values())) <= MOST_LISTED
        self.home = next((path for path in edition.pages if page_key(path) == "."), HOME)
        reader = Page(self, self.home, None)
        self.notes = Notes(
            edition.pages, lambda node: reader.words(node, None), unlisted, self.catalog.paths()
        )
        self.sheets: dict[tuple[str, str], Sheet] = {}
        """Each table as some page drew it, for search to reuse."""
        self._links: dict[str, dict[str, str]] = {}
        self._rulings: dict[tuple[str, str], list[Place]] = defaultdict(list)
        for name, rule_set in edition.rule_sets.items():
            for ruling in rule_set.rulings:
                for about in dict.fromkeys(ruling.about):
                    self._rulings[name, about].append(self.catalog.places[name][ruling.id])

    def pages(self) -> dict[str, Drawn]:
        pages = {path: self._own_page(path, page) for path, page in self.edition.pages.items()}
        if self.home not in pages:
            pages[HOME] = self._page(HOME, "home", "")
        for path, title, template, subject in self.notes.listings():
            pages[path] = self._page(path, template, title, subject=subject)
        for top in self.catalog.sets.values():
            pages.update(self._rule_set_pages(top))
        if self.catalog.with_rulings:
            pages[RULINGS_PAGE] = self._page(RULINGS_PAGE, "rulings", "Rulings")
        return pages

    def indexes(self, pages: Collection[str]) -> dict[str, str]:
        """The files that search and instant navigation read. They come after the pages."""
        start = self.urls.root_from(HOME)
        listed = [start + self.urls.of(Address(path)) for path in pages]
        found = (each._replace(url=start + each.url) for each in findables(self))
        return {INDEX_PATH: search_index(found), PAGE_LIST: json.dumps(listed)}

    def nav(self) -> Nav:
        """The generated pages, as in mkdocs.yml."""
        nav: Nav = []
        for top in self.catalog.sets.values():
            tools = [(TOOLS[tool], address) for tool, address in self.catalog.tools(top)]
            sections = [(p.item.name, p.address) for p in self.inside(top, top.rule_set.sections)]
            items = menu([("Overview", top.address), *tools]) + menu(sections)
            groups: dict[str, list[tuple[str, Address]]] = {}
            for _, place, address in self.catalog.entry_tools(top):
                if engine := entry_engine(place.item):
                    groups.setdefault(engine.menu_title, []).append((place.item.name, address))
            items += [{title: menu(group)} for title, group in groups.items()]
            nav.append({escape(top.item.name): items})
        return [*nav, {"Rulings": RULINGS_PAGE}] if self.catalog.with_rulings else nav

    def inside(self, place: Place, items: tuple[Named, ...]) -> list[Place]:
        return [self.catalog.places[place.rule_set.id][item.id] for item in items]

    def rulings_on(self, place: Place) -> list[Place]:
        if place.item is place.rule_set:
            return []
        return self._rulings.get((place.rule_set.id, place.item.id), [])

    def subjects(self, place: Place) -> list[Place]:
        assert isinstance(place.item, Ruling)
        return [self.catalog.places[place.rule_set.id][name] for name in place.item.about]

    def links(self, set_id: str) -> dict[str, str]:
        if set_id not in self._links:
            places = self.catalog.places[set_id]
            self._links[set_id] = {name: self.urls.of(p.address) for name, p in places.items()}
        return self._links[set_id]

    def _own_page(self, path: str, own: OwnPage) -> Drawn:
        # Python-Markdown's own marker for a table of contents.
        lists_headings = any(
            n.tag == "p" and n.children and n.children[0].text == "[TOC]" for n in own.tree.children
        )
        page = Page(self, path, (self.extensions or ()) if lists_headings else self.extensions)
        body = page.own(own._replace(tree=self.notes.with_tag_links(path, own.tree)))
        if not _opens_with_a_title(own):
            title = own.front.title or (self.name if path == self.home else self.notes.titles[path])
            body = f"<h1>{literal(title)}</h1>\n\n" + body
        if path == self.home and not page.has_contents:
            body += str(page.contents())
        if self.notes.tags_on(path) or path in self.notes.backlinks:
            body += page.render("note-foot.md.jinja", path=path)
        return Drawn(self.notes.titles[path], body, page.headings if page.mode == "final" else None)

    def _rule_set_pages(self, top: Place) -> Iterator[tuple[str, Drawn]]:
        for tool, place, (path, _) in self.catalog.pages(top):
            title = tool_title(tool, place.item) if tool else place.item.name
            if not tool:
                template = "overview" if place is top else "section"
                yield path, self._page(path, template, title, place=place)
            elif tool == "screen":
                tables = self.inside(top, tuple(t for t in top.rule_set.all(Table) if t.screen))
                grids = odds_grids(top, self.catalog)
                yield path, self._page(path, tool, title, place=top, tables=tables, grids=grids)
            else:
                widget = Widget(tool, place, "" if place is top else place.item.id)
                yield path, self._page(path, "widget", title, place=place, widget=widget)

    def _page(self, path: str, template: str, title: str, **values: Any) -> Drawn:
        page = Page(self, path, self.extensions)
        if place := values.get("place"):
            page.ids.update(place.rule_set.by_id)
        body = page.render(f"{template}.md.jinja", title=title, **values)
        hide = ("toc",) if template in ("widget", "screen", "overview") else ()
        headings = page.headings if page.mode == "final" else None
        return Drawn(" ".join(title.split()), body, headings, hide)


def _opens_with_a_title(page: OwnPage) -> bool:
    """In Obsidian a note's title is its name, and its first-level headings are its chapters."""
    first = next((block for block in page.tree.children if block.words().strip()), None)
    return first is not None and any(node.tag == "h1" for node in first.walk())
