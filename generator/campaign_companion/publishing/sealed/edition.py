"""Adds the sealed edition to a finished site, and changes none of that site's files."""

import json
import logging
import mimetypes
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig

from campaign_widgets.reading.errors import CompanionError

from ..runtime.cache import cached, digest_files, files_in
from ..runtime.node import HERE, install, run_script
from ..runtime.offline import offline_list
from ..runtime.shell import WEB
from .addresses import EDITION, SEALED, UNLOCK
from .plain import SCRIPT, STYLE, build_plain

log = logging.getLogger("mkdocs.plugins.companion")

# Python's own table lacks these, or the machine's may overrule it.
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def seal(config: MkDocsConfig, key: bytes) -> None:
    from .cipher import Cipher  # A build with no key does not wait for `cryptography` to load.

    site, cipher, scripts = Path(config.site_dir), Cipher(key), _scripts()
    _refuse_a_published_key(site, key)
    listed = offline_list(site)
    (site / SEALED).mkdir(parents=True)

    def write(path: str, data: bytes, compress: bool) -> str:
        name, sealed = cipher.seal(path, data, compress)
        (site / SEALED / name).write_bytes(sealed)
        return name

    index: dict[str, dict[str, object]] = {}
    with TemporaryDirectory() as plain:
        build_plain(config, Path(plain))
        own = {SCRIPT: scripts / "unlocked.js", STYLE: WEB / "sealed/unlocked.css"}
        for path, file in (files_in(Path(plain)) | own).items():
            data, kind, twin = file.read_bytes(), _type_of(file), site / path
            # What players have too, such as Python, is neither published nor stored twice.
            if twin.is_file() and twin.read_bytes() == data:
                index[path] = {"type": kind, "shared": listed.get(path)}
            else:
                text = kind.startswith("text/") or kind.endswith(("json", "xml"))
                index[path] = {"type": kind, "name": write(path, data, text)}
    latest = {"lock": cipher.lock, "index": write("", json.dumps(index).encode(), True)}
    (site / SEALED / "latest.json").write_text(json.dumps(latest), "utf-8")

    page = (WEB / "sealed/unlock.html").read_bytes()
    script = (scripts / "unlock.js").read_bytes()
    for folder in (UNLOCK, EDITION):
        (site / folder).mkdir()
        (site / folder / "index.html").write_bytes(page.replace(b"/* unlock.js */", script))
    shutil.copyfile(scripts / "serve.js", site / EDITION / "sw.js")
    log.info("Sealed the GM edition. For the link that unlocks it, run: companion gm --link SITE")


def _refuse_a_published_key(site: Path, key: bytes) -> None:
    """A GM may well paste the unlocking link into a note."""
    for path, file in files_in(site).items():
        if key.hex().encode() in file.read_bytes():
            raise CompanionError(
                f"The GM key is in {path}, so nothing was published. Take it out of your "
                "campaign's files, and make another with: companion gm --new-key"
            )


def _type_of(file: Path) -> str:
    known = _TYPES.get(file.suffix.lower()) or mimetypes.guess_type(file.name)[0]
    return known or "application/octet-stream"


def _scripts() -> Path:
    def fill(folder: Path) -> None:
        (folder / "none.json").write_text(json.dumps({"relays": []}), "utf-8")
        entries = (WEB / "sealed" / name for name in ("unlocked.js", "unlock.js", "serve.js"))
        run_script("bundle the scripts", folder, "esbuild.mjs", install(), "none.json", *entries)

    tools = {name: HERE / name for name in ("esbuild.mjs", "package-lock.json")}
    return cached("sealed", digest_files(files_in(WEB, "*.js") | tools), fill)
