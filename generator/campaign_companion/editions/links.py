"""A page's links, led to where they go in one edition. A link to a secret is just its words."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from ..reading.addresses import Address, folder_pages, is_elsewhere, is_page, names_a_file, stem
from ..reading.labels import in_path
from ..reading.markdown.tree import CITE, EMBED, ESCAPED, LINK, TEXT, UNCLOSED, Node, rebuilt
from ..reading.references import main_attribute, other_urls, refers
from .anchors import anchors_in, spelling, with_ids
from .embeds import as_media, excerpt
from .secrets import Secrets

DEEPEST_EMBED, MOST_EMBEDS = 8, 500
"""For one page, so that a few notes that embed each other twice cannot make a huge one."""

Trail = tuple[Address, ...]
"""The page being linked, then each part of a note that it embeds on the way to this node."""

_ON_THE_GMS_MACHINE = re.compile(r"\s*(?:file:|obsidian:|[a-z]:[\\/])", re.I)


class Linker:
    """`trees` are the edition's pages, and `files` its files."""

    def __init__(
        self, secrets: Secrets, trees: Mapping[str, Node], files: set[str], gm: bool
    ) -> None:
        self.secrets, self.manuscript = secrets, secrets.manuscript
        self.trees, self.gm = trees, gm
        lists = folder_pages(trees).values()
        self.shown = {*trees, *lists, *files, *self.manuscript.catalog.paths()}
        self._embeds = 0
        self._anchors: dict[tuple[str, bool], dict[str, str]] = {}

    def page(self, path: str) -> Node:
        self._embeds = 0
        return self._linked(self.trees[path], (Address(path),))

    def _linked(self, node: Node, trail: Trail) -> Node:
        return rebuilt(node, lambda inner: self._led(inner, trail) if refers(inner) else None)

    def _led(self, node: Node, trail: Trail) -> list[Node] | None:
        page = trail[-1].page
        if self.manuscript.means_a_rule(node):
            return None
        if node.tag in (CITE, UNCLOSED):
            return [Node(ESCAPED, node.line, node.attrs.get("sign", "") + node.typed)]
        target = self.manuscript.target(node, page)
        node = self._linked(node, trail)
        if node.tag in (LINK, EMBED):
            return self._by_name(node, target, trail)
        finder = self.manuscript.finder
        if any(self._withheld(url, finder.by_url(url, page, True)) for url in other_urls(node)):
            return node.children
        if not (main := main_attribute(node)):
            return [node]
        url = node.attrs[main]
        if self._withheld(url, target):
            return node.children
        if node.tag == "img" and not node.html and (target or is_elsewhere(url)):
            return self._shown(node, target, node.attrs["alt"], trail)
        if not target:
            # It may lead to a page that another plugin makes, but not to a file that is not there.
            return [node] if node.html or not names_a_file(url) else node.children
        return [_leading(node, Address(target.page, self._anchor(target) or target.fragment))]

    def _by_name(self, link: Node, target: Address | None, trail: Trail) -> list[Node]:
        name, _, heading = link.text.partition("#")
        name = stem(name) if is_page(name) else posixpath.basename(name)
        if not target or self._withheld("", target):
            if link.tag == EMBED:
                return []
            return link.children or [Node(TEXT, link.line, name)]
        words = " › ".join(
            part for part in (name, *heading.split("#")) if part[:1] not in ("", "^")
        )
        plain = Node("a", link.line, "", [Node(TEXT, link.line, words or "above")], {"href": ""})
        if link.tag == EMBED:
            return self._shown(plain, target, link.words(), trail)
        plain.children = link.children or plain.children
        return [_leading(plain, Address(target.page, self._anchor(target)))]

    def _shown(self, node: Node, target: Address | None, words: str, trail: Trail) -> list[Node]:
        """A picture, a sound or a note in place. What cannot be shown is a link."""
        if media := as_media(node, target, words):
            return [media]
        assert target
        to = Address(target.page, self._anchor(target))
        label = node.children or [Node(TEXT, node.line, words or stem(target.page))]
        link = _leading(Node("a", node.line, "", label, {"href": ""}), to)
        missed = target.page not in self.trees or (target.fragment and not to.fragment)
        self._embeds += 1
        if missed or to in trail or len(trail) > DEEPEST_EMBED or self._embeds > MOST_EMBEDS:
            return [link]
        shown = self._linked(excerpt(self.trees[to.page], to.fragment), (*trail, to))
        source = Node("p", children=[link], attrs={"class": "cc-embedded-from"})
        return [Node(EMBED, node.line, children=[source, *shown.children], to=to)]

    def _withheld(self, url: str, target: Address | None) -> bool:
        if not target:
            # A secret folder may be kept out of the repository, and then only its name tells.
            named = not is_elsewhere(url) and in_path(unquote(url.partition("#")[0]))
            return bool(named or _ON_THE_GMS_MACHINE.match(url))
        if target.page not in self.shown:
            return True
        if self.gm:
            return False
        partly = target.page in self.secrets.parts and not self._anchor(target)
        return self.secrets.is_secret(target) or bool(partly and self._anchor(target, whole=True))

    def _anchor(self, target: Address, whole: bool = False) -> str:
        """The id that a link means, in this edition's page or in the `whole` of it."""
        if not target.fragment or target.page not in self.trees:
            return ""
        if (target.page, whole) not in self._anchors:
            documents = self.manuscript.library.documents
            tree = with_ids(documents[target.page].tree) if whole else self.trees[target.page]
            self._anchors[target.page, whole] = anchors_in(tree)
        anchors, last = self._anchors[target.page, whole], target.fragment.rpartition("#")[2]
        return anchors.get(last) or anchors.get(spelling(last), "")


def _leading(node: Node, to: Address) -> Node:
    """A link to a page gets a preview."""
    previewed = node.tag == "a" and is_page(to.page) and not node.html and "class" not in node.attrs
    return replace(
        node, to=to, attrs={**node.attrs, "class": "cc-page"} if previewed else node.attrs
    )
