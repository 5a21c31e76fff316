"""Deleted chases and parties wait in a bin, until they are restored or deleted for good."""

from os import urandom
from typing import NamedTuple

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.saves.journal import read_header

from ..controls import button
from ..protocol import Delete, PickDeleted
from .exchange import Exchange


class Deleted(NamedTuple):
    """A record in the bin, keyed `FOLDER/deleted/TOKEN/KIND/ID`. A chase's log stays put."""

    key: str
    kind: str
    id: str
    text: str

    @property
    def name(self) -> str:
        try:
            return read_header(self.text).name if self.kind == "chase" else self.id
        except CompanionError:
            return "Unreadable save"


def in_bin(exchange: Exchange) -> dict[str, Deleted]:
    found = {}
    for key, text in exchange.storage.between(exchange.bin_span).items():
        kind, item_id = key.split("/", 4)[3:]
        found[key] = Deleted(key, kind, item_id, text)
    return found


def delete(exchange: Exchange, action: Delete) -> None:
    kind, item_id = ("chase", action["chase"]) if "chase" in action else ("party", action["party"])
    key = f"{exchange.folder}/{kind}/{item_id}"
    if (text := exchange.storage.get(key)) is None:
        return
    # The token keeps apart two deleted parties of one name.
    bin_key = f"{exchange.bin_span[0]}{urandom(4).hex()}/{kind}/{item_id}"
    exchange.storage.put(bin_key, text)
    exchange.storage.remove(key)
    exchange.memory = {"screen": "home", "open": exchange.memory.get("open", {})}
    name = Deleted(bin_key, kind, item_id, text).name
    exchange.tell(f"Deleted {name}. " + button("Undo", {"do": "restore", "key": bin_key}), "warn")


def restore(exchange: Exchange, action: PickDeleted) -> None:
    if item := in_bin(exchange).get(action["key"]):
        key = f"{exchange.folder}/{item.kind}/{item.id}"
        if exchange.storage.get(key) is not None:
            raise CompanionError(f"Another {item.name} has been saved since. Delete that first.")
        exchange.storage.put(key, item.text)
        exchange.storage.remove(item.key)


def delete_for_good(exchange: Exchange, action: PickDeleted) -> None:
    if item := in_bin(exchange).get(action["key"]):
        if item.kind == "chase":
            exchange.journal(item.id).delete()
        exchange.storage.remove(item.key)
