"""What search can find in a site."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from campaign_widgets.engine.model import RuleSet, Ruling, Section, Table

from ..reference.search import Findable, Kind, page_findables
from .blocks import outcome_sheet, stat_lines
from .catalog import Address, Place, tool_title
from .page import Page
from .syntax import literal

if TYPE_CHECKING:
    from .site import Site

MANUAL = "manual/"
TOOL_SUMMARIES = {
    "calculator": "The exact odds: every chance, term by term.",
    "tracker": "Run a whole chase at the table.",
    "screen": "The tables on one page, to print.",
}


def findables(site: "Site") -> Iterator[Findable]:
    page = Page(site, site.home)
    for name, top in site.catalog.sets.items():
        for place in (top, *site.catalog.places[name].values()):
            yield _findable(place, page)
        for tool, place, address in site.catalog.pages(top):
            if tool:
                title, url = tool_title(tool, place.item), site.urls.of(address)
                yield Findable(url, title, "tool", top.item.name, summary=TOOL_SUMMARIES[tool])
    if site.catalog.with_rulings:
        yield Findable(site.urls.of(site.rulings_page), "Rulings", "tool")
    for path, document in site.edition.documents.items():
        kind: Kind = "manual" if path.startswith(MANUAL) else "page"
        url = site.urls.of(Address(path))
        yield from page_findables(url, page.searchable(document), kind, document.title)


def _findable(place: Place, page: Page) -> Findable:
    item = place.item
    kind: Kind = "section" if isinstance(item, RuleSet | Section) else "entry"
    where = [] if item is place.rule_set else [place.rule_set.name]
    if place.section and place.section is not item:
        where.append(place.section.name)
    lines = [
        f"<dt>{literal(title)}</dt><dd>{page.words(prose, place)}</dd>"
        for title, prose in stat_lines(place)
    ]
    texts = [item.text, item.gm_notes]
    sheet = outcome_sheet(place, page)
    if isinstance(item, Table):
        kind, sheet = "table", page.site.sheets[place.rule_set.id, item.id]
    elif isinstance(item, Ruling):
        kind = "ruling"
        where.append("Rulings")
        texts = [item.question, item.text, *item.options.values(), item.reason, item.gm_notes]
    elif isinstance(item, RuleSet):
        texts += item.credits
    if sheet:
        lines += (f"<th>{literal(title)}</th>" for title in sheet.titles)
        lines += (f"<td>{cell.html}</td>" for row in sheet.rows for cell in row.cells)
    lines += (f"<p>{page.words(text, place)}</p>" for text in texts if text)
    return Findable(
        page.urls.of(place.address),
        item.name,
        kind,
        " › ".join(where),
        item.aliases,
        page.words(item.summary, place),
        "".join(lines),
        derived=isinstance(item, Table) and bool(item.of),
    )
