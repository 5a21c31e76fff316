"""The option `relays`: the MQTT brokers that carry a tracker to the players' devices."""

import re
from collections.abc import Iterator

PUBLIC = (
    "wss://test.mosquitto.org:8081/mqtt",
    "wss://broker.emqx.io:8084/mqtt",
    "wss://broker.hivemq.com:8884/mqtt",
)

MOST = 5
"""Each relay is sent every message, and makes the QR code finer."""

# An address goes unescaped into the invitation's link, and the player page's security policy.
_ADDRESS = re.compile(
    r"(?P<scheme>wss?)://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)*)(:(?P<port>\d{1,5}))?(/[\w./~-]*)?",
    re.ASCII | re.IGNORECASE,
)
_THIS_COMPUTER = re.compile(r"localhost|127(\.\d+){3}", re.IGNORECASE)
_EXAMPLE = "wss://relay.example.org:8084/mqtt"


def addresses(given: object) -> list[str]:
    """A list or a single address, without repeats."""
    listed = given if isinstance(given, list) else [given]
    return list(dict.fromkeys(str(item).strip() for item in listed))


def mistakes(given: object) -> Iterator[str]:
    if not isinstance(given, list) and "://" not in str(given):
        yield f"write a list of addresses such as [{_EXAMPLE}], or [] to turn invitations off"
        return
    listed = addresses(given)
    if len(listed) > MOST:
        yield f"list at most {MOST} relays, not {len(listed)}"
    yield from filter(None, map(_mistake, listed))


def _mistake(address: str) -> str | None:
    if "@" in address:
        return "an address cannot hold a name or password, since the site would publish it"
    found = _ADDRESS.fullmatch(address)
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        return f"'{address}' is not a broker's WebSocket address, such as {_EXAMPLE}"
    if found["scheme"].lower() == "ws" and not _THIS_COMPUTER.fullmatch(found["host"]):
        return f"browsers refuse '{address}' from a secure page; use the broker's wss:// address"
    return None
