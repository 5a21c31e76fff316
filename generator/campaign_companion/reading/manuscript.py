"""Everything that the GM wrote, secrets and all."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import unquote

from campaign_widgets.model.rule_set import RuleSet, Section
from campaign_widgets.reading.errors import Path
from campaign_widgets.reading.words import slug

from .addresses import HOME, Address, is_elsewhere
from .campaign import Campaign
from .catalog import Catalog, Place, set_and_places, split_tool
from .config import Config
from .embeds import CONTENTS
from .fields import mentions
from .finder import Finder
from .library import Library
from .markdown.reader import read_prose
from .markdown.tree import CITE, EMBED, LINK, Node
from .references import main_attribute, other_urls


@dataclass
class Manuscript:
    config: Config
    campaign: Campaign
    library: Library
    _targets: dict[tuple[Node, str], Address | None] = field(default_factory=dict)

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.campaign.rule_sets)

    @cached_property
    def finder(self) -> Finder:
        paths = (*self.library.documents, *self.library.left_out, *self.library.files)
        finder = Finder(paths, self.catalog.paths(), self.config.directory_urls)
        for path, page in self.library.documents.items():
            finder.add_aliases(path, page.front.words("aliases", "alias"))
        return finder

    def means_a_rule(self, node: Node) -> bool:
        """Whether a `[[link]]`, an embed or a placeholder is for the rules.

        A rule comes before a note of its name, unless the link could not have meant it.
        """
        if node.tag == CITE:
            return bool(self.catalog.matches(node.text.partition(".")[0]))
        if node.tag not in (LINK, EMBED) or node.text.startswith("#"):
            return False
        if split_tool(node.text)[0] or (node.tag == EMBED and slug(node.text) == CONTENTS):
            return True
        found = self.catalog.matches(node.text) if self.campaign.rule_sets else []
        whole_page = found and node.tag == EMBED and isinstance(found[0].item, Section | RuleSet)
        rule_set, slash, _ = node.text.partition("/")
        names_a_set = slash and slug(rule_set) in {*self.campaign.rule_sets, *self.campaign.unread}
        if len(found) > 1 or whole_page or (names_a_set and not found):
            return not self.finder.by_name(node.text.partition("#")[0], HOME)
        return bool(found)

    def target(self, node: Node, page: str) -> Address | None:
        """The page or file that a link, a picture or an embed on `page` leads to."""
        if (node, page) not in self._targets:
            self._targets[node, page] = self._target(node, page)
        return self._targets[node, page]

    def _target(self, node: Node, page: str) -> Address | None:
        if node.tag in (LINK, EMBED):
            return self._named(node.text, page)
        if not (main := main_attribute(node)):
            return None
        url = node.attrs[main].strip()
        found = self.finder.by_url(url, page, node.html)
        if found or node.html or is_elsewhere(url):
            return found
        # Obsidian writes a Markdown link with as little of the path as it needs.
        return self._named(unquote(url), page)

    def _named(self, link: str, page: str) -> Address | None:
        name, _, fragment = link.partition("#")
        found = self.finder.by_name(name, page) if name.strip() else page
        return Address(found, fragment.strip()) if found else None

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
