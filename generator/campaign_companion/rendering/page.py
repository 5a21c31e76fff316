"""One page being written. Templates know it as `page`."""

from collections.abc import Collection
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from markupsafe import Markup

from campaign_widgets.embed import widget_html
from campaign_widgets.games.registry import DICE
from campaign_widgets.model.rule_set import RuleSet, Ruling, Table
from campaign_widgets.reading.words import plural
from campaign_widgets.ui.render import environment as widget_templates

from ..editions.edition import OwnPage
from ..reading.addresses import Address, url_of
from ..reading.catalog import Place, is_declared, tool_address
from ..reading.chase_tables import with_tables
from ..reading.declared import entry_engine, widget_rules
from ..reading.embeds import Widget, read_embed
from ..reading.markdown.escaping import literal
from ..reading.markdown.tree import EMBED, Node
from .blocks import Sheet, entry_sheets, grid_sheet, stat_lines, table_sheet
from .chances import rule_key, skill_checks
from .site import Site
from .text import Text
from .writer import Mode, Writer


@cache
def _templates() -> Environment:
    # Compiling the widgets' templates would be a fifth of a small site's build.
    widget_templates().bytecode_cache = FileSystemBytecodeCache(
        pattern="campaign-companion-widgets-%s.cache"
    )
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        # HTML escaping is not enough: an extension may read these as Markdown.
        finalize=lambda value: value if isinstance(value, Markup) else Markup(literal(str(value))),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=FileSystemBytecodeCache(pattern="campaign-companion-%s.cache"),
    )
    environment.globals.update(
        tool_address=tool_address,
        grid_sheet=grid_sheet,
        entry_sheets=entry_sheets,
        entry_engine=entry_engine,
        plural=plural,
    )
    return environment


class Page(Text):
    def __init__(self, site: Site, path: str, extensions: Collection[str] | None) -> None:
        super().__init__(site.catalog, site.finder, site.urls, path, extensions)
        self.site = site
        self.has_contents = False

    def is_asked_for(self, block_id: str) -> bool:
        return Address(self.page, block_id) in self.site.rolls.asked_for

    def rolls_at(self, address: Address) -> bool:
        return self.site.rolls.at(address)

    def render(self, template: str, **values: Any) -> str:
        return _templates().get_template(template).render(page=self, site=self.site, **values)

    def block(self, macro: str, *values: Any) -> str:
        """One macro of blocks.jinja, with the blank lines that Markdown needs round it."""
        blocks = _templates().get_template("blocks.jinja").module
        return f"\n\n{getattr(blocks, macro)(self, *values)}\n\n"

    def contents(self) -> Markup:
        self.has_contents = True
        rules = self.block("contents")
        # The notes come before the long lists of rules, and after their tools.
        tools, marker, sets = rules.partition('<section class="cc-set"')
        return Markup(tools + self.render("notes-contents.md.jinja") + marker + sets)

    @property
    def holds_text(self) -> Markup:
        """The attribute of an element that has headings or a rule's text in it."""
        return Markup("" if self.mode == "final" else ' markdown="block"')

    def url(self, address: Address) -> Markup:
        return Markup.escape(self.href(address))

    def url_of(self, path: str) -> Markup:
        return Markup(self.root + url_of(path, self.urls.directory_urls) or "./")

    def title(self, level: int, words: str, name: str = "") -> Markup:
        html = str(words) if isinstance(words, Markup) else literal(words)
        return Markup(self.heading(level, html, {"id": name} if name else {}, self.mode))

    def stats(self, place: Place) -> list[tuple[str, Markup]]:
        return [(title, self.inline(prose, place)) for title, prose in stat_lines(place)]

    def chances(self, place: Place) -> Markup:
        """Where the shell writes a character's own chances, if this rule has a check."""
        if not skill_checks(place, self.catalog):
            return Markup()
        party = " data-party" if self.site.edition.characters else ""
        return Markup('<div><cc-chances data-rule="{}"{}></cc-chances></div>\n').format(
            rule_key(place), party
        )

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
        if is_declared(place.item):
            rule_set, scenarios = widget_rules(place, self.catalog), {}
            links = {place.item.id: links[place.item.id]}
        else:
            offered = (site.edition.scenarios[name].scenario for name in scenarios)
            rule_set = with_tables(rule_set, offered, self.catalog)
        html = widget_html(
            widget.kind,
            rule_set,
            element_id=f"cc{self.number('widget')}",
            links=links,
            root=self.root or "./",
            scenarios=scenarios,
            scenario=widget.scenario,
            characters=site.edition.characters,
            pages={
                Widget(tool, place).kind: self.urls.of(address)
                for tool in ("calculator", "tracker")
                if (address := tool_address(tool, place))
            },
        )
        return Markup(f'<div class="cc-embed">\n{html.strip()}\n</div>')

    def dice_widget(self) -> Markup:
        html = widget_html(
            DICE.calculator,
            RuleSet(name="Dice"),
            element_id=f"cc{self.number('widget')}",
            links={},
            root=self.root or "./",
            scenarios={},
        )
        return Markup(f'<div class="cc-embed">\n{html.strip()}\n</div>')

    def own(self, page: OwnPage) -> str:
        """One of the GM's pages, with its links, placeholders and embeds filled in."""
        self.ids.update(node.attrs["id"] for node in page.tree.walk() if "id" in node.attrs)
        html = self.write(page.tree, None, self.mode)
        if not page.secret:
            return html
        title, end, rest = html.partition("</h1>")
        notice = self.block("gm_page")
        return f"{title}{end}\n{notice}{rest}" if end else notice + html

    def ours(self, within: Place | None, node: Node, writer: Writer, mode: Mode) -> str:
        if node.tag != EMBED:
            return super().ours(within, node, writer, mode)
        if node.to:
            return writer.box("div", {"class": "cc-embedded"}, node.children, mode)
        outer, self.mode = self.mode, "block" if mode == "block" else "final"
        html = self._embed(node)
        self.mode = outer
        return html

    def _embed(self, node: Node) -> str:
        embed = read_embed(node, self.catalog, self.site.edition.scenarios)
        if embed is None:
            return self.contents()
        if isinstance(embed, Widget):
            return f"\n\n{self.widget(embed)}\n\n"
        if isinstance(embed.item, Ruling):
            return self.block("ruling", embed, True)
        return self.block("table" if isinstance(embed.item, Table) else "entry", embed, True)
