"""An invitation's packets, made and read without the site's own code."""

import json
import os
import zlib
from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def new_signer():
    return ec.generate_private_key(ec.SECP256R1())


class Packets:
    """`keys` is what the GM's browser stores."""

    def __init__(self, keys):
        def derive(use, length):
            return HKDF(SHA256(), length, None, use).derive(keys["key"].encode())

        self._room, self._cipher = derive(b"topic", 16).hex(), AESGCM(derive(b"cipher", 32))
        secret = int.from_bytes(urlsafe_b64decode(keys["privateKey"]["d"] + "="))
        self.gm = ec.derive_private_key(secret, ec.SECP256R1())

    def topic(self, side):
        return f"cc1/{self._room}/{side}"

    def encrypted(self, side, body):
        nonce = os.urandom(12)
        return nonce + self._cipher.encrypt(nonce, body, self.topic(side).encode())

    def from_player(self, message):
        return self.encrypted("players", json.dumps(message).encode())

    def from_gm(self, message, signer=None, author=None):
        """Signed by `signer`, under the public key of `author`. Both are the GM by default."""
        packed = zlib.compress(json.dumps(message).encode())
        halves = decode_dss_signature((signer or self.gm).sign(packed, ec.ECDSA(SHA256())))
        public = (author or self.gm).public_key()
        point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return self.encrypted("gm", point + b"".join(n.to_bytes(32) for n in halves) + packed)

    def read(self, side, packet):
        body = self._cipher.decrypt(packet[:12], packet[12:], self.topic(side).encode())
        return json.loads(zlib.decompress(body[129:]) if side == "gm" else body)
