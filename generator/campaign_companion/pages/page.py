"""One page being written. Templates know it as `page`."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from markupsafe import Markup

from campaign_widgets.engine.model import Ruling, Table
from campaign_widgets.views.embed import widget_html

from .blocks import Sheet, grid_sheet, outcome_sheet, stat_lines, table_sheet
from .catalog import Place, is_check, tool_address
from .declared_checks import widget_rules
from .documents import Document
from .embeds import Widget, read_embed
from .syntax import Mark, in_markdown, literal, rewrite
from .text import Text

if TYPE_CHECKING:
    from .site import Site


_TITLE = re.compile(r"^# .*", re.MULTILINE)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        # HTML escaping is not enough: these templates write Markdown.
        finalize=lambda value: value if isinstance(value, Markup) else Markup(literal(str(value))),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=FileSystemBytecodeCache(pattern="campaign-companion-%s.cache"),
    )
    environment.globals.update(
        tool_address=tool_address, grid_sheet=grid_sheet, outcome_sheet=outcome_sheet
    )
    return environment


class Page(Text):
    def __init__(self, site: "Site", path: str) -> None:
        super().__init__(site.catalog, site.urls, site.markdown, path)
        self.site = site
        self.has_contents = False
        self._widgets = 0

    def render(self, template: str, **values: Any) -> str:
        return _templates().get_template(template).render(page=self, site=self.site, **values)

    def block(self, macro: str, *values: Any) -> str:
        """One macro of blocks.jinja, with the blank lines that Markdown needs round it."""
        blocks = _templates().get_template("blocks.jinja").module
        return f"\n{getattr(blocks, macro)(self, *values)}\n"

    def stats(self, place: Place) -> list[tuple[str, Markup]]:
        return [(title, self.inline(prose, place)) for title, prose in stat_lines(place)]

    def sheet(self, place: Place) -> Sheet:
        sheet = self.site.sheets[place.rule_set.id, place.item.id] = table_sheet(place, self)
        return sheet

    def widget(self, widget: Widget) -> Markup:
        place, site = widget.place, self.site
        rule_set, links = place.rule_set, site.links(place.rule_set.id)
        scenarios = {
            name: file.data
            for name, file in site.edition.scenarios.items()
            if file.scenario.rules == rule_set.id
        }
        if is_check(place.item):
            rule_set, scenarios = widget_rules(place, self.catalog), {}
            links = {place.item.id: links[place.item.id]}
        self._widgets += 1
        html = widget_html(
            widget.kind,
            rule_set,
            element_id=f"cc{self._widgets}",
            links=links,
            root=self.root or "./",
            scenarios=scenarios,
            scenario=widget.scenario,
            pages={
                Widget(tool, place).kind: self.urls.of(address)
                for tool in ("calculator", "tracker")
                if (address := tool_address(tool, place))
            },
        )
        return Markup(f'<div class="cc-embed">\n{html.strip()}\n</div>')

    def expand(self, document: Document) -> str:
        """One of the GM's pages, with its links, placeholders and embeds filled in."""
        document = document.spaced()

        def replace(mark: Mark) -> str:
            if mark["url"] and document.shows(mark):
                return mark["lead"] + in_markdown(mark["url"])
            if not document.has(mark):
                return mark[0]
            return self._embed(mark) if mark["bang"] else self.resolve(mark, None, as_html=False)

        text = rewrite(document.source, replace)
        if document.secret:
            return _TITLE.sub(lambda title: f"{title[0]}\n{self.block('gm_page')}", text, count=1)
        return text

    def searchable(self, document: Document) -> str:
        """Its own words: what it embeds is found where it is defined."""

        def replace(mark: Mark) -> str:
            if not document.has(mark):
                return mark[0]
            return "" if mark["bang"] else self.resolve(mark, None)

        return rewrite(document.source, replace)[document.start :]

    def _embed(self, mark: Mark) -> str:
        embed = read_embed(mark, self.catalog, self.site.edition.scenarios)
        if embed is None:
            self.has_contents = True
            return self.block("contents")
        if isinstance(embed, Widget):
            return f"\n{self.widget(embed)}\n"
        if isinstance(embed.item, Ruling):
            return self.block("ruling", embed, True)
        return self.block("table" if isinstance(embed.item, Table) else "entry", embed, True)
