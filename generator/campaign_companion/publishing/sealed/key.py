"""The GM's key: 256 random bits, and a checksum that tells it from a password or a bad copy."""

import hashlib
import os
import re
import secrets

from campaign_widgets.reading.errors import CompanionError

VARIABLE = "COMPANION_GM_KEY"
_KEY = re.compile(r"gm_([0-9a-f]{64})[0-9a-f]{8}")


def new_key() -> bytes:
    return secrets.token_bytes(32)


def key_text(key: bytes) -> str:
    return f"gm_{key.hex()}{hashlib.sha256(key).hexdigest()[:8]}"


def read_key(text: str, source: str) -> bytes:
    """The message never repeats the text, since a workflow's log may be public."""
    found = _KEY.fullmatch(text.strip())
    if not found or key_text(key := bytes.fromhex(found[1])) != found[0]:
        raise CompanionError(
            f"{source} is not a generated key, or was not copied whole. A password of your own "
            "could be guessed, so it will not do. Make a key with: companion gm --new-key"
        )
    return key


def given_key() -> bytes | None:
    """GitHub passes a secret that is not set as an empty variable."""
    text = os.environ.get(VARIABLE, "")
    return read_key(text, VARIABLE) if text.strip() else None
