"""Inputs kept in a URL's fragment, which no server sees."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any
from urllib.parse import parse_qsl

from campaign_widgets.reading.errors import CompanionError

from .trees import DEEPEST

FORMAT = 1
LONGEST_LINK = 100_000
LARGEST_INPUTS = 1_000_000
_DAMAGED = "This link is damaged or cut short, so its inputs could not be read."


def link_to(inputs: dict[str, Any]) -> str:
    packed = zlib.compress(json.dumps(inputs, separators=(",", ":")).encode())
    return f"v={FORMAT}&s={urlsafe_b64encode(packed).decode().rstrip('=')}"


def read_link(fragment: str) -> tuple[dict[str, Any] | None, dict[str, str]]:
    """The whole inputs, if the link has them, and any single fields that it names."""
    if len(fragment) > LONGEST_LINK:
        raise CompanionError(f"This link is over the limit of {LONGEST_LINK:,} characters.")
    fields = dict(parse_qsl(fragment))
    fields.pop("w", None)
    version, packed = fields.pop("v", str(FORMAT)), fields.pop("s", None)
    if version != str(FORMAT):
        raise CompanionError("This link is from a newer version of the site. Reload to update.")
    if packed is None:
        return None, fields
    try:
        stream = zlib.decompressobj()
        inputs = json.loads(stream.decompress(urlsafe_b64decode(packed + "=="), LARGEST_INPUTS))
    except (ValueError, zlib.error, RecursionError):
        raise CompanionError(_DAMAGED) from None
    if not (stream.eof and isinstance(inputs, dict) and _shallow(inputs, DEEPEST)):
        raise CompanionError(_DAMAGED)
    return inputs, fields


def _shallow(value: Any, depth: int) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return not isinstance(value, list) or (depth > 0 and all(_shallow(v, depth - 1) for v in value))
