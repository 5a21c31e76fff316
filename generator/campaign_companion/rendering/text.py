"""Text with its links and placeholders resolved, as one page shows it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from campaign_widgets.model.rule_set import Table

from ..editions.anchors import heading_id
from ..reading.addresses import HOME, Address, is_elsewhere, url_of
from ..reading.catalog import Catalog, Place
from ..reading.finder import Finder
from ..reading.markdown import tree
from ..reading.markdown.escaping import as_one_line, literal
from ..reading.markdown.reader import read_prose
from ..reading.markdown.tree import Node, rebuilt
from ..reading.references import main_attribute
from ..reading.roll_tables import rolls
from .dice import with_dice
from .search import plain
from .writer import ROLLS_TABLE, Mode, Writer, attributes

PERMALINK = {"permalink": "#", "permalink_title": "Link to this heading"}

UNPLACED_ROOT = "/companion-root/"

_PLAIN = re.compile(r"(?:[^\W_]|[ ,.+−()-])*")
_DICE_BUTTON = re.compile(r"</?button[^<>]*>")


class Urls(NamedTuple):
    """`placed` is false while another plugin may yet move the pages."""

    directory_urls: bool
    placed: bool = True

    def root_from(self, page: str) -> str:
        return "../" * self.of(Address(page)).count("/") if self.placed else UNPLACED_ROOT

    def of(self, address: Address) -> str:
        """From the site's root."""
        fragment = quote(address.fragment, safe="%/?=&:+!$'()*,;@")
        return url_of(address.page, self.directory_urls) + (f"#{fragment}" if fragment else "")


class Text:
    """`extensions` are those that will read the page after us. With None, our HTML is final."""

    def __init__(
        self,
        catalog: Catalog,
        finder: Finder,
        urls: Urls,
        page: str,
        extensions: Collection[str] | None,
    ) -> None:
        self.catalog, self.finder, self.page = catalog, finder, page
        self.urls, self.root = urls, urls.root_from(page)
        self.extensions = extensions or ()
        self.mode: Mode = "final" if extensions is None else "block"
        self.headings: list[tuple[int, str, str]] = []
        """The level, id and HTML of each, when no extension is left to list them."""
        self.ids: set[str] = {""}
        self._counts: Counter[str] = Counter()
        self._rolls: dict[Address, bool] = {}

    def is_asked_for(self, block_id: str) -> bool:
        """Whether a `dice:` link names this block. Only a whole site's page can tell."""
        return False

    def rolls_at(self, address: Address) -> bool:
        return False

    def number(self, counter: str) -> int:
        self._counts[counter] += 1
        return self._counts[counter]

    def href(self, address: Address) -> str:
        return self.root + self.urls.of(address) or "./"

    def link(self, place: Place) -> Markup:
        return Markup(self._anchor("cc-rule", place.address, literal(place.item.name)))

    def _anchor(self, style: str, address: Address, words: str, more: str = "") -> str:
        return f'<a class="{style}" href="{escape(self.href(address))}"{more}>{words}</a>'

    def heading(self, level: int, html: str, attrs: dict[str, str], mode: Mode) -> str:
        if mode != "final":
            return f'\n\n<h{level}{attributes(attrs)} markdown="span">{html}</h{level}>\n\n'
        name = attrs.get("id")
        if not name:
            name = base = heading_id(plain(html))
            while name in self.ids:
                name = f"{base}_{self.number(f'#{base}')}"
            self.ids.add(name)
        self.headings.append((level, name, html))
        link = {"class": "headerlink", "href": f"#{name}", "title": PERMALINK["permalink_title"]}
        html += f"<a{attributes(link)}>{PERMALINK['permalink']}</a>"
        return f"<h{level}{attributes({**attrs, 'id': name})}>{html}</h{level}>\n"

    def write(self, root: Node, within: Place | None, mode: Mode) -> str:
        writer = Writer(self, partial(self.ours, within), root)
        writer.in_results = within is not None and isinstance(within.item, Table)
        return writer.write(mode)

    def markdown(self, prose: str, place: Place) -> Markup:
        """A rule's own text, to which the site's Markdown extensions apply."""
        return Markup(self.write(self._tree(prose), place, self.mode))

    def html(self, prose: str, place: Place) -> Markup:
        """One or more paragraphs."""
        return Markup(self.write(self._tree(prose), place, "final").strip())

    def inline(self, prose: str, place: Place) -> Markup:
        """Without a paragraph round it."""
        if _PLAIN.fullmatch(prose):
            return Markup(with_dice(prose, str))
        html = str(self.html(as_one_line(prose), place))
        if html.startswith("<p>") and html.endswith("</p>"):
            html = html[3:-4].replace("</p>\n<p>", "<br>")
        return Markup(html)

    def _tree(self, prose: str) -> Node:
        root = read_prose(prose)
        return rebuilt(root, self._from_docs) if "](" in prose or "]:" in prose else root

    def _from_docs(self, node: Node) -> list[Node] | None:
        """A rule can be shown on any page, so the paths in it start at docs/."""
        main = main_attribute(node)
        url = node.attrs.get(main, "#")
        if url.startswith(("#", "?")) or is_elsewhere(url):
            return None
        node = rebuilt(node, self._from_docs)
        if to := self.finder.by_url(url, HOME):
            return [replace(node, to=to)]
        return [
            replace(node, attrs={**node.attrs, main: url if url[:1] == "/" else self.root + url})
        ]

    def ours(self, within: Place | None, node: Node, writer: Writer, mode: Mode) -> str:
        """A link to a rule, or a placeholder."""
        if node.tag == tree.CITE:
            owner, prose = self.catalog.cited(node, within)
            html = str(self.inline(prose, owner))
            html = html if writer.rolls_dice else _DICE_BUTTON.sub("", html)
            return html if mode == "final" else _shielded(html)
        link = self.catalog.link(node.text, within)
        words = writer.all(node.children, mode) or literal(link.words)
        if link.tool:
            return self._anchor("cc-tool-link", link.address, words)
        if writer.in_results and link.address not in self._rolls:
            self._rolls[link.address] = rolls(link.place)
        more = ROLLS_TABLE if writer.in_results and self._rolls[link.address] else ""
        return self._anchor("cc-rule", link.address, words, more)

    def words(self, node: Node, within: Place | None) -> str:
        """For search. What a page embeds is found where it is defined."""
        if node.tag == tree.CITE:
            owner, prose = self.catalog.cited(node, within)
            return self.prose_words(as_one_line(prose), owner).strip()
        if node.tag == tree.LINK and not node.children:
            return self.catalog.link(node.text, within).words
        if node.tag in (tree.COMMENT, tree.EMBED):
            return f" {node.text} " if node.tag == tree.COMMENT else " "
        if not node.children:
            return node.words()
        inner = "".join([self.words(child, within) for child in node.children])
        if node.tag in ("td", "th", "li", "dd"):
            return f"{inner} · "
        return f"{inner} " if node.tag in tree.BLOCKS else inner

    def prose_words(self, prose: str, place: Place) -> str:
        return prose if _PLAIN.fullmatch(prose) else self.words(read_prose(prose), place)


def _shielded(html: str) -> str:
    """Finished HTML, in words that Python-Markdown has yet to read."""
    return re.sub(r"(<[^<>]*>)|[*_`\\\[\]{}]", lambda found: found[1] or literal(found[0]), html)
