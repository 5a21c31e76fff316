"""What search can find in a site."""

import json
from collections.abc import Iterator
from itertools import chain

from campaign_widgets.model.rule_set import RuleSet, Ruling, Section, Table
from campaign_widgets.reading.words import plural

from ..reading.addresses import Address, stem
from ..reading.catalog import Place, tool_title
from ..reading.declared import entry_engine
from ..reading.markdown.escaping import as_one_line
from ..reading.markdown.tree import EMBED, HEADINGS, Node
from . import dice_page
from .blocks import entry_sheets, stat_lines
from .page import Page
from .search import Findable, Kind, plain, tidy
from .site import Site

MANUAL = "manual/"
TOOL_SUMMARIES = {
    "calculator": "The exact odds: every chance, term by term.",
    "tracker": "Run a whole chase at the table.",
    "screen": "The tables on one page, to print.",
}


def findables(site: Site) -> Iterator[Findable]:
    page = Page(site, site.home, None)
    for name, top in site.catalog.sets.items():
        for place in (top, *site.catalog.places[name].values()):
            yield _findable(place, page)
        for tool, place, address in site.catalog.pages(top):
            if tool:
                title, url = tool_title(tool, place.item), site.urls.of(address)
                engine = entry_engine(place.item) if tool == "tracker" else None
                summary = f"{engine.hint}." if engine else TOOL_SUMMARIES[tool]
                yield Findable(url, title, "tool", top.item.name, summary=summary)
    if site.catalog.with_rulings:
        yield Findable(site.urls.of(site.rulings_page), "Rulings", "tool")
    url = site.urls.of(Address(site.dice_page))
    yield Findable(url, dice_page.TITLE, "tool", summary=dice_page.SUMMARY)
    for path, own in site.edition.pages.items():
        if own.front.searchable:
            yield from _page_findables(path, page)
    for tag in site.notes.tags.values():
        summary = f"{plural(len(tag.pages), 'page')} with this tag."
        yield Findable(site.urls.of(tag.address), f"#{tag.name}", "page", "Tags", summary=summary)


def _page_findables(path: str, page: Page) -> list[Findable]:
    """One of the GM's pages, cut at its headings."""
    site = page.site
    kind: Kind = "manual" if path.startswith(MANUAL) else "page"
    sections: list[tuple[Node | None, list[str]]] = [(None, [])]
    for node in _blocks(site.edition.pages[path].tree):
        if node.tag in HEADINGS:
            sections.append((node, []))
        else:
            sections[-1][1].append(page.words(node, None))
    listed = title = site.notes.titles[path]
    lead = sections.pop(0)[1]
    if sections and (first := sections[0][0]) and first.tag == "h1":
        title, lead = tidy(page.words(first, None)) or listed, lead + sections.pop(0)[1]
    url = site.urls.of(Address(path))
    # The menu shows the listed title, so a reader may search for either.
    names = (
        listed,
        *([stem(path)] if " " in stem(path) else []),
        *site.edition.pages[path].aliases,
    )
    aliases = [name for name in dict.fromkeys(names) if name != title]
    lead += (f" #{tag}" for tag in site.notes.tags_of[path])
    found = [Findable(url, title, kind, aliases=tuple(aliases), text="".join(lead))]
    for heading, words in sections:
        assert heading
        at = site.urls.of(Address(path, heading.attrs["id"]))
        found.append(
            Findable(at, tidy(page.words(heading, None)), kind, title, text="".join(words))
        )
    return found


def _blocks(node: Node) -> Iterator[Node]:
    """Its children, with those that have headings in them opened up."""
    for child in node.children:
        if child.tag != EMBED and any(inner.tag in HEADINGS for inner in child.children):
            yield from _blocks(child)
        else:
            yield child


def _findable(place: Place, page: Page) -> Findable:
    item = place.item
    kind: Kind = "section" if isinstance(item, RuleSet | Section) else "entry"
    where = [] if item is place.rule_set else [place.rule_set.name]
    if place.section and place.section is not item:
        where.append(place.section.name)
    lines = [
        f"{title} {page.prose_words(as_one_line(prose), place)} · "
        for title, prose in stat_lines(place)
    ]
    texts = [item.text, item.gm_notes]
    sheets = entry_sheets(place, page)
    if isinstance(item, Table):
        kind, sheets = "table", [page.site.sheets[place.rule_set.id, item.id]]
    elif isinstance(item, Ruling):
        kind = "ruling"
        where.append("Rulings")
        texts = [item.question, item.text, *item.options.values(), item.reason, item.gm_notes]
    elif isinstance(item, RuleSet):
        texts += item.credits
    for sheet in sheets:
        lines += (f"{title} · " for title in sheet.titles)
        lines += (f"{plain(cell.html)} · " for row in sheet.rows for cell in row.cells)
        # A range of "Any" is also Long, as it is to the table's filter.
        meant = (json.loads(c.matches) for row in sheet.rows for c in row.cells if c.matches)
        lines += (f"{value} · " for value in dict.fromkeys(chain(*meant)))
    lines += (f"{page.prose_words(text, place)} " for text in texts if text)
    return Findable(
        page.urls.of(place.address),
        item.name,
        kind,
        " › ".join(where),
        item.aliases,
        tidy(page.prose_words(as_one_line(item.summary), place)),
        "".join(lines),
        derived=isinstance(item, Table) and bool(item.of),
    )
