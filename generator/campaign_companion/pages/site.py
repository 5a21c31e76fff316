"""An edition of a campaign as `{path: content}`: its pages, its search index and their order."""

import json
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from typing import Any

from markdown import Markdown

from campaign_widgets.engine.model import Named, Ruling, Table

from ..reference.search import INDEX_PATH, search_index
from .blocks import Sheet
from .catalog import RULINGS_PAGE, TOOLS, Address, Catalog, Place, tool_title
from .edition import Edition
from .embeds import Widget
from .findables import findables
from .links import page_key
from .navigation import Nav, menu
from .page import Page
from .screen import odds_grids
from .text import Urls

HOME = "index.md"
PAGE_LIST = "companion/pages.json"
MOST_LISTED = 400
"""With more entries than this, contents list only the sections."""


class Site:
    def __init__(self, edition: Edition, name: str, directory_urls: bool = True) -> None:
        self.edition, self.name = edition, name
        self.catalog = Catalog(edition.rule_sets)
        self.urls = Urls(directory_urls)
        self.markdown = Markdown(extensions=["tables", "fenced_code", "admonition", "sane_lists"])
        self.rulings_page = Address(RULINGS_PAGE)
        self.lists_entries = sum(map(len, self.catalog.places.values())) <= MOST_LISTED
        self.home = next((path for path in edition.documents if page_key(path) == "."), HOME)
        self.sheets: dict[tuple[str, str], Sheet] = {}
        """Each table as some page drew it, for search to reuse."""
        self._links: dict[str, dict[str, str]] = {}
        self._rulings: dict[tuple[str, str], list[Place]] = defaultdict(list)
        for name, rule_set in edition.rule_sets.items():
            for ruling in rule_set.rulings:
                for about in dict.fromkeys(ruling.about):
                    self._rulings[name, about].append(self.catalog.places[name][ruling.id])

    def files(self) -> dict[str, str]:
        pages = dict(self._documents())
        for top in self.catalog.sets.values():
            pages.update(self._rule_set_pages(top))
        if self.catalog.with_rulings:
            pages[RULINGS_PAGE] = self._page(RULINGS_PAGE, "rulings", "Rulings")
        listed = [self.urls.of(Address(path)) for path in pages]
        return {**pages, INDEX_PATH: search_index(findables(self)), PAGE_LIST: json.dumps(listed)}

    def nav(self) -> Nav:
        """The generated pages, as in mkdocs.yml."""
        nav: Nav = []
        for top in self.catalog.sets.values():
            tools = [(TOOLS[tool], address) for tool, address in self.catalog.tools(top)]
            sections = [(p.item.name, p.address) for p in self.inside(top, top.rule_set.sections)]
            items = menu([("Overview", top.address), *tools]) + menu(sections)
            if checks := [
                (place.item.name, address) for place, address in self.catalog.checks(top)
            ]:
                items.append({"Check calculators": menu(checks)})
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

    def _documents(self) -> Iterator[tuple[str, str]]:
        if self.home not in self.edition.documents:
            yield HOME, Page(self, HOME).render("home.md.jinja")
        for path, document in self.edition.documents.items():
            page = Page(self, path)
            text = page.expand(document)
            if path == self.home and not page.has_contents:
                text += f"\n{page.block('contents')}"
            yield path, text

    def _rule_set_pages(self, top: Place) -> Iterator[tuple[str, str]]:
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

    def _page(self, path: str, template: str, title: str, **values: Any) -> str:
        # Material unescapes a title that it takes from the heading, but not one given here.
        front = f"title: {json.dumps(escape(' '.join(title.split())), ensure_ascii=False)}\n"
        front += "hide: [toc]\n" if template in ("widget", "screen", "overview") else ""
        body = Page(self, path).render(f"{template}.md.jinja", title=title, **values)
        return f"---\n{front}---\n\n{body}"
