"""A campaign with secrets, and its sealed edition read without the product's code."""

import gzip
import hashlib
import hmac
import json
import os
import re
from unittest.mock import patch

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from .campaigns import write
from .tools import REPOSITORY


def key_of(byte):
    key = bytes([byte]) * 32
    return f"gm_{key.hex()}{hashlib.sha256(key).hexdigest()[:8]}"


KEY, OTHER_KEY = key_of(0xA7), key_of(0x5C)
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="77" height="20"><text>{}</text></svg>'
PLOT = "gm-only/xyzzy-plot/"


def with_key(key):
    return patch.dict(os.environ, COMPANION_GM_KEY=key)


def link(site, key=KEY):
    return f"{site.url}companion/unlock/#{key}"


def secret_campaign(folder, relays=()):
    rules = REPOSITORY / "rules_data"
    example = (rules / "scenarios/bandits.yaml").read_text("utf-8")
    unnamed = "\n".join(line for line in example.splitlines() if not line.startswith("name:"))
    files = {
        "mkdocs.yml": f"site_name: Test\nplugins: [companion: {{relays: {json.dumps(relays)}}}]",
        "rules_data/pursuit.yaml": re.sub(
            r"( +)- name: Forest\n",
            r"\g<0>\1  gm_notes: A xyzzy dryad watches.\n",
            (rules / "pursuit.yaml").read_text("utf-8"),
        ),
        "rules_data/scenarios/bandits.yaml": example,
        "rules_data/scenarios/xyzzy-raid.yaml": f"{unnamed}\nname: Xyzzy Raid\ngm_only: true\n",
        "docs/index.md": "# Town\n\nAsk [[xyzzy-plot|the mayor]].\n\n![Town](town.svg)\n",
        "docs/town.svg": PICTURE.format("town"),
        "docs/gm-only/xyzzy-plot.md": "# Xyzzy Plot\n\nThe mayor is a xyzzy vampire.\n\n"
        "![Lair](<xyzzy lair é.svg>)\n\nHe fears [[xyzzy-hunter]].\n",
        "docs/gm-only/xyzzy lair é.svg": PICTURE.format("xyzzy"),
        "docs/gm-only/xyzzy-hunter.md": "# Xyzzy Hunter\n\nShe carries a xyzzy stake.\n",
        "docs/gm-only/xyzzy-chase.md": "# Xyzzy Chase\n\n![[tracker: xyzzy-raid]]\n",
    }
    return write(folder, files)


def unsealed(site, key=KEY):
    """Each sealed file by its path. HKDF is written out from RFC 5869."""
    extracted = hmac.digest(bytes(32), bytes.fromhex(key[3:67]), "sha256")
    aes = AESGCM(hmac.digest(extracted, b"campaign-companion files\x01", "sha256"))
    folder = site / "companion/sealed"

    def opened(name):
        data = (folder / name).read_bytes()
        return gzip.decompress(aes.decrypt(data[1:13], data[13:], name.encode()))

    index = json.loads(opened(json.loads((folder / "latest.json").read_bytes())["index"]))
    return {path: opened(file["name"]) for path, file in index.items() if "name" in file}
