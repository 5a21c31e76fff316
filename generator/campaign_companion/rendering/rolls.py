"""Which links among an edition's notes lead to something that rolls. Each is found on demand."""

from collections.abc import Mapping
from functools import cached_property

from ..editions.edition import OwnPage
from ..reading.addresses import Address
from ..reading.markdown.tree import ROLLER
from ..reading.note_tables import rolling_anchors, rollings


class NoteRolls:
    def __init__(self, pages: Mapping[str, OwnPage]) -> None:
        self.pages = pages
        self._anchors: dict[str, set[str]] = {}

    @cached_property
    def asked_for(self) -> set[Address]:
        """Where the `dice:` links lead."""
        nodes = (node for page in self.pages.values() for node in page.tree.walk())
        return {link.to for n in nodes if n.tag == ROLLER for link in n.children if link.to}

    def at(self, address: Address) -> bool:
        path = address.page
        if path in self.pages and path not in self._anchors:
            root = self.pages[path].tree
            rolled = rollings(root, lambda name: Address(path, name) in self.asked_for)
            self._anchors[path] = rolling_anchors(root, rolled)
        return address.fragment in self._anchors.get(path, ())
