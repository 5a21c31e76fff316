"""A page's links, led to where they go in one edition. A link to a secret is just its words."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from ..reading.addresses import Address, is_elsewhere, is_page, stem
from ..reading.labels import in_path
from ..reading.markdown.tree import EMBED, LINK, TEXT, Node, rebuilt
from ..reading.references import main_attribute, other_urls, refers
from .anchors import anchors_in, spelling, with_ids
from .secrets import Secrets

_ON_THE_GMS_MACHINE = re.compile(r"\s*(?:file:|obsidian:|[a-z]:[\\/])", re.I)


class Linker:
    """`trees` are the edition's pages, and `files` its files."""

    def __init__(
        self, secrets: Secrets, trees: Mapping[str, Node], files: set[str], gm: bool
    ) -> None:
        self.secrets, self.manuscript = secrets, secrets.manuscript
        self.trees, self.gm = trees, gm
        self.shown = {*trees, *files, *self.manuscript.catalog.paths()}
        self._anchors: dict[tuple[str, bool], dict[str, str]] = {}

    def linked(self, node: Node, page: str) -> Node:
        return rebuilt(node, lambda inner: self._led(inner, page) if refers(inner) else None)

    def _led(self, node: Node, page: str) -> list[Node] | None:
        if self.manuscript.means_a_rule(node):
            return None
        node = self.linked(node, page)
        target = self.manuscript.target(node, page)
        if node.tag in (LINK, EMBED):
            return self._by_name(node, target)
        finder = self.manuscript.finder
        if any(self._withheld(url, finder.by_url(url, page, True)) for url in other_urls(node)):
            return node.children
        if not (main := main_attribute(node)):
            return [node]
        url = node.attrs[main]
        if self._withheld(url, target):
            return node.children
        if not target:
            # It may lead to a page that another plugin makes, but not to a file that is not there.
            missing = not node.html and not is_elsewhere(url) and is_page(url.partition("#")[0])
            return node.children if missing else [node]
        fragment = self._anchor(target) or target.fragment
        return [replace(node, to=Address(target.page, fragment))]

    def _by_name(self, link: Node, target: Address | None) -> list[Node]:
        name, _, heading = link.text.partition("#")
        name = stem(name) if is_page(name) else posixpath.basename(name)
        if not target or self._withheld("", target):
            return link.children or [Node(TEXT, link.line, name)]
        words = " › ".join(filter(None, (name, *heading.split("#"))))
        shown = link.children or [Node(TEXT, link.line, words)]
        return [
            Node(
                "a",
                link.line,
                "",
                shown,
                {"href": ""},
                to=Address(target.page, self._anchor(target)),
            )
        ]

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
