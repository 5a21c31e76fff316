"""The service worker and web manifest of a built site."""

import hashlib
import json
import re
from base64 import b64encode
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import quote

from .cache import files_in
from .node import HERE, install

MANIFEST = "manifest.webmanifest"

LARGEST_ATTACHMENT = 5_000_000
"""A larger map or handout needs a connection: every visitor would have to download it."""

_UNUSED = (
    *("sw.js", "CNAME", "_headers", "_redirects", "*.map", "sitemap.xml.gz", "manual/images/*"),
    *("assets/javascripts/lunr/*", "assets/javascripts/workers/*"),
)
_NAMED_BY_CONTENT = re.compile(r"companion/([0-9a-f]{12}|pyodide-[^/]+)/")
_WORKBOX = ("core", "routing", "strategies", "precaching")


def make_offline(site_dir: Path, *, name: str, description: str | None = None) -> None:
    """Make a finished site installable, and able to work without its server."""
    icons = [
        {"src": icon.relative_to(site_dir).as_posix(), "sizes": f"{size}x{size}", "purpose": use}
        for size in (192, 512)
        for icon in site_dir.glob(f"companion/*/icon-{size}.png")
        for use in ("any", "maskable")
    ]
    manifest = {
        "name": name,
        "description": description or "",
        "start_url": "./",
        "display": "standalone",
        "theme_color": "#1d2b36",
        "background_color": "#f8f3e7",
        "icons": icons,
    }
    (site_dir / MANIFEST).write_text(json.dumps(manifest), "utf-8")

    entries = [_entry(url, path) for url, path in files_in(site_dir).items() if _kept(url, path)]
    libraries = install()
    parts = [
        *((libraries / f"workbox-{n}/build/workbox-{n}.prod.js").read_bytes() for n in _WORKBOX),
        f"const FILES = {json.dumps(entries)};".encode(),
        (HERE / "sw.js").read_bytes(),
    ]
    (site_dir / "sw.js").write_bytes(b"\n".join(parts))


def _kept(url: str, path: Path) -> bool:
    if "/." in f"/{url}" or any(fnmatchcase(url, pattern) for pattern in _UNUSED):
        return False
    ours = url.startswith("companion/") or url.endswith(".html")
    return ours or path.stat().st_size <= LARGEST_ATTACHMENT


def _entry(url: str, path: Path) -> dict[str, str | None]:
    checksum = hashlib.sha256(path.read_bytes())
    # Workbox fetches a file with a revision past the browser's cache, and reuses one without.
    return {
        "url": quote(url),
        "revision": None if _NAMED_BY_CONTENT.match(url) else checksum.hexdigest()[:16],
        "integrity": f"sha256-{b64encode(checksum.digest()).decode()}",
    }
