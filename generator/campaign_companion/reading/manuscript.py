"""Everything that the GM wrote, secrets and all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from campaign_widgets.engine.errors import Path
from campaign_widgets.engine.words import slug

from .addresses import Address
from .campaign import Campaign
from .catalog import Catalog, Place, set_and_places, split_tool
from .config import Config
from .embeds import CONTENTS
from .fields import mentions
from .finder import Finder
from .library import Library
from .markdown.reader import read_prose
from .markdown.tree import EMBED, LINK, Node
from .references import main_attribute, other_urls


@dataclass
class Manuscript:
    config: Config
    campaign: Campaign
    library: Library

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.campaign.rule_sets)

    @cached_property
    def finder(self) -> Finder:
        paths = (*self.library.documents, *self.library.left_out, *self.library.files)
        return Finder(paths, self.catalog.paths(), self.config.directory_urls)

    def means_a_rule(self, node: Node) -> bool:
        """Whether a `[[link]]` or an embed is for the rules, which come before a page's name."""
        if node.tag not in (LINK, EMBED):
            return False
        for_contents = node.tag == EMBED and slug(node.text) == CONTENTS
        return for_contents or bool(split_tool(node.text)[0] or self.catalog.matches(node.text))

    def target(self, node: Node, page: str) -> Address | None:
        """The page or file that a link, a picture or an embed on `page` leads to."""
        if node.tag in (LINK, EMBED):
            name, _, fragment = node.text.partition("#")
            found = self.finder.by_name(name, page) if name.strip() else page
            return Address(found, fragment.strip()) if found else None
        main = main_attribute(node)
        return self.finder.by_url(node.attrs[main].strip(), page, node.html) if main else None

    def uses(self, node: Node, page: str) -> Iterator[str]:
        """Every page and file that it names."""
        found = [self.finder.by_url(url, page, html=True) for url in other_urls(node)]
        if not self.means_a_rule(node):
            found.append(self.target(node, page))
        return (address.page for address in found if address)

    @cached_property
    def links_in_rules(self) -> list[tuple[Place, Path, Node]]:
        """Each Markdown link and picture in the rules' prose. Their paths start at docs/."""
        return [
            (place, path, node)
            for rule_set in self.campaign.rule_sets.values()
            for place in set_and_places(rule_set)
            for path, kind, text in mentions(place.item)
            if kind == "prose" and ("](" in text or "]:" in text)
            for node in read_prose(text).walk()
            if main_attribute(node)
        ]
