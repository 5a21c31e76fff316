"""Deleted chases and parties wait in a bin, until they are restored or deleted for good."""

from os import urandom
from typing import NamedTuple

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.saves.journal import read_chase

from ..context import Tree
from ..controls import button
from .visit import Visit


class Deleted(NamedTuple):
    """A record in the bin, keyed `ENGINE/deleted/TOKEN/KIND/ID`. A chase's log stays put."""

    key: str
    kind: str
    id: str
    text: str

    @property
    def name(self) -> str:
        try:
            return read_chase(self.text).name if self.kind == "chase" else self.id
        except CompanionError:
            return "Unreadable save"


def in_bin(visit: Visit) -> dict[str, Deleted]:
    found = {}
    for key, text in visit.shelf.between(visit.bin_span).items():
        kind, item_id = key.split("/", 4)[3:]
        found[key] = Deleted(key, kind, item_id, text)
    return found


def delete(visit: Visit, action: Tree) -> None:
    kind = "chase" if "chase" in action else "party"
    key = f"{visit.engine}/{kind}/{action[kind]}"
    if (text := visit.shelf.get(key)) is None:
        return
    # The token keeps apart two deleted parties of one name.
    bin_key = f"{visit.bin_span[0]}{urandom(4).hex()}/{kind}/{action[kind]}"
    visit.shelf.put(bin_key, text)
    visit.shelf.remove(key)
    visit.memory = {"open": visit.memory.get("open", {})}
    name = Deleted(bin_key, kind, action[kind], text).name
    visit.tell(f"Deleted {name}. " + button("Undo", {"do": "restore", "key": bin_key}), "warn")


def restore(visit: Visit, action: Tree) -> None:
    if item := in_bin(visit).get(action["key"]):
        key = f"{visit.engine}/{item.kind}/{item.id}"
        if visit.shelf.get(key) is not None:
            raise CompanionError(f"Another {item.name} has been saved since. Delete that first.")
        visit.shelf.put(key, item.text)
        visit.shelf.remove(item.key)


def delete_for_good(visit: Visit, action: Tree) -> None:
    if item := in_bin(visit).get(action["key"]):
        if item.kind == "chase":
            visit.journal(item.id).delete()
        visit.shelf.remove(item.key)
