"""Files under AES-256-GCM, named by HMAC-SHA-256. HKDF gives each of those its own key."""

import gzip
import hmac
import secrets

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

FORMAT = b"\x01"
"""With a fixed first byte, no file can pass for an archive or a page."""


class Cipher:
    def __init__(self, key: bytes) -> None:
        def derive(use: str) -> bytes:
            return HKDF(SHA256(), 32, None, f"campaign-companion {use}".encode()).derive(key)

        self._aes, self._naming = AESGCM(derive("files")), derive("names")
        self.lock = derive("lock").hex()
        """This is public. It lets a browser tell a wrong key from a damaged download."""

    def seal(self, path: str, data: bytes, compress: bool) -> tuple[str, bytes]:
        """A name and its bytes. An unchanged file keeps its name, so a phone fetches it once."""
        name = hmac.digest(self._naming, path.encode() + b"\0" + data, "sha256").hex()[:32]
        nonce = secrets.token_bytes(12)
        # A host cannot compress what is encrypted.
        packed = gzip.compress(data, 6 if compress else 0, mtime=0)
        return name, FORMAT + nonce + self._aes.encrypt(nonce, packed, name.encode())
