"""Every page of a site, drawn, and the indexes that list them."""

import json
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from campaign_widgets.model.rule_set import Table

from ..editions.edition import OwnPage
from ..reading.addresses import HOME, Address
from ..reading.catalog import RULINGS_PAGE, Place, tool_title
from ..reading.embeds import Widget
from ..reading.markdown.escaping import literal
from . import dice_page
from .chances import CHANCES_PATH, chances_file
from .findables import findables
from .page import Page
from .screen import odds_grids
from .search import INDEX_PATH, search_index
from .site import Site

PAGE_LIST = "companion/pages.json"


class Drawn(NamedTuple):
    """A page. Its `body` is final HTML if it has `headings`, and otherwise Markdown."""

    title: str
    body: str
    headings: list[tuple[int, str, str]] | None
    hide: tuple[str, ...] = ()


def draw(site: Site) -> dict[str, Drawn]:
    pages = {path: _own_page(site, path, page) for path, page in site.edition.pages.items()}
    if site.home not in pages:
        pages[HOME] = _page(site, HOME, "home", "")
    for path, title, template, subject in site.notes.listings():
        pages[path] = _page(site, path, template, title, subject=subject)
    for top in site.catalog.sets.values():
        pages.update(_rule_set_pages(site, top))
    if site.catalog.with_rulings:
        pages[RULINGS_PAGE] = _page(site, RULINGS_PAGE, "rulings", "Rulings")
    pages[site.dice_page] = _page(site, site.dice_page, "dice", dice_page.TITLE)
    return pages


def indexes(site: Site, pages: Collection[str]) -> dict[str, str]:
    """The files that the shell reads, as for search. They come after the pages."""
    start = site.urls.root_from(HOME)
    listed = [start + site.urls.of(Address(path)) for path in pages]
    found = (each._replace(url=start + each.url) for each in findables(site))
    return {
        INDEX_PATH: search_index(found),
        PAGE_LIST: json.dumps(listed),
        CHANCES_PATH: chances_file(site),
    }


def _own_page(site: Site, path: str, own: OwnPage) -> Drawn:
    # Python-Markdown's own marker for a table of contents.
    lists_headings = any(
        n.tag == "p" and n.children and n.children[0].text == "[TOC]" for n in own.tree.children
    )
    page = Page(site, path, (site.extensions or ()) if lists_headings else site.extensions)
    body = page.own(own._replace(tree=site.notes.with_tag_links(path, own.tree)))
    if not _opens_with_a_title(own):
        title = own.front.title or (site.name if path == site.home else site.notes.titles[path])
        body = f"<h1>{literal(title)}</h1>\n\n" + body
    if path == site.home and not page.has_contents:
        body += str(page.contents())
    if site.notes.tags_on(path) or path in site.notes.backlinks:
        body += page.render("note-foot.md.jinja", path=path)
    return Drawn(site.notes.titles[path], body, page.headings if page.mode == "final" else None)


def _rule_set_pages(site: Site, top: Place) -> Iterator[tuple[str, Drawn]]:
    for tool, place, (path, _) in site.catalog.pages(top):
        title = tool_title(tool, place.item) if tool else place.item.name
        if not tool:
            template = "overview" if place is top else "section"
            yield path, _page(site, path, template, title, place=place)
        elif tool == "screen":
            tables = site.inside(top, tuple(t for t in top.rule_set.all(Table) if t.screen))
            grids = odds_grids(top, site.catalog)
            yield path, _page(site, path, tool, title, place=top, tables=tables, grids=grids)
        else:
            widget = Widget(tool, place, "" if place is top else place.item.id)
            yield path, _page(site, path, "widget", title, place=place, widget=widget)


def _page(site: Site, path: str, template: str, title: str, **values: Any) -> Drawn:
    page = Page(site, path, site.extensions)
    if place := values.get("place"):
        page.ids.update(place.rule_set.by_id)
    body = page.render(f"{template}.md.jinja", title=title, **values)
    hide = ("toc",) if template in ("widget", "dice", "screen", "overview") else ()
    headings = page.headings if page.mode == "final" else None
    return Drawn(" ".join(title.split()), body, headings, hide)


def _opens_with_a_title(page: OwnPage) -> bool:
    """In Obsidian a note's title is its name, and its first-level headings are its chapters."""
    first = next((block for block in page.tree.children if block.words().strip()), None)
    return first is not None and any(node.tag == "h1" for node in first.walk())
