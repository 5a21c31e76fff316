"""An edition of a campaign, indexed for the pages that will be drawn from it."""

from collections import defaultdict
from collections.abc import Collection
from html import escape

from campaign_widgets.model.rule_set import Named, Ruling

from ..editions.edition import Edition
from ..reading.addresses import HOME, Address, page_key
from ..reading.catalog import RULINGS_PAGE, TOOLS, Catalog, Place
from ..reading.declared import entry_engine
from ..reading.finder import Finder
from .blocks import Sheet
from .dice_page import dice_page
from .navigation import Nav, menu
from .notes import Notes
from .rolls import NoteRolls
from .text import Text, Urls

MOST_LISTED = 400
"""With more entries than this, contents list only the sections."""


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
        self.dice_page = dice_page((*edition.pages, *edition.files))
        self.lists_entries = sum(map(len, self.catalog.places.values())) <= MOST_LISTED
        self.home = next((path for path in edition.pages if page_key(path) == "."), HOME)
        reader = Text(self.catalog, self.finder, self.urls, self.home, None)
        self.notes = Notes(
            edition.pages, lambda node: reader.words(node, None), unlisted, self.catalog.paths()
        )
        self.rolls = NoteRolls(edition.pages)
        self.sheets: dict[tuple[str, str], Sheet] = {}
        """Each table as some page drew it, for search to reuse."""
        self._links: dict[str, dict[str, str]] = {}
        self._rulings: dict[tuple[str, str], list[Place]] = defaultdict(list)
        for name, rule_set in edition.rule_sets.items():
            for ruling in rule_set.rulings:
                for about in dict.fromkeys(ruling.about):
                    self._rulings[name, about].append(self.catalog.places[name][ruling.id])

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
