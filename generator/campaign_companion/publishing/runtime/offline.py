"""The service worker and web manifest of a built site."""

import hashlib
import json
import os
import re
from base64 import b64encode
from collections.abc import Iterator
from fnmatch import translate
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from .node import install
from .shell import WEB

MANIFEST = "manifest.webmanifest"

BUDGET = 25_000_000
"""The most bytes that a visit stores unasked."""

_UNUSED = (
    *(
        "sw.js",
        "CNAME",
        "_headers",
        "_redirects",
        "*~",
        "*.map",
        "sitemap.xml.gz",
        "manual/images/*",
        "companion/mqtt-*",
    ),
    *("assets/javascripts/lunr/*", "assets/javascripts/workers/*"),
)
_IS_UNUSED = re.compile("|".join(map(translate, _UNUSED)))
_TOOL = re.compile(r"companion/|.*\.(css|m?js|woff2?|webmanifest)$")
_NAMED_BY_CONTENT = re.compile(r"companion/([0-9a-f]{12}|pyodide-[^/]+)/")
_PYTHON = re.compile(r"companion/(pyodide-[^/]+/|[0-9a-f]{12}/\w+\.pack$)")
_WORKBOX = ("core", "routing", "strategies", "precaching", "range-requests")


class _File(NamedTuple):
    path: str
    size: int
    checksum: bytes

    @property
    def kind(self) -> str:
        if _TOOL.match(self.path):
            return "tool"
        return "page" if self.path.endswith(".html") else "file"


def make_offline(
    site_dir: Path, *, name: str, description: str | None = None, with_python: bool = True
) -> None:
    """Make a finished site installable, and able to work without its server.

    Without `with_python`, a device stores Python only once a page has run it there.
    """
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

    files = sorted(_files(site_dir), key=_importance)
    entries = list(map(_entry, files))
    for file, entry in zip(files, entries, strict=True):
        if not with_python and _PYTHON.match(file.path):
            entry["whenUsed"] = True
    libraries = install()
    workbox = [
        (libraries / f"workbox-{n}/build/workbox-{n}.prod.js").read_bytes() for n in _WORKBOX
    ]
    script = (WEB / "offline/sw.js").read_bytes()
    # A device also keeps the worker, with its list, and a note of that list.
    room = BUDGET - sum(map(len, (*workbox, script))) - 2 * len(json.dumps(entries))
    for file, entry in zip(files, entries, strict=True):
        if file.size <= room and "whenUsed" not in entry:
            entry["first"] = True
            room -= file.size
    listed = f"const FILES = {json.dumps(entries)};".encode()
    (site_dir / "sw.js").write_bytes(b"\n".join((*workbox, listed, script)))


def offline_list(site_dir: Path) -> dict[str, dict[str, str | int | None]]:
    """How the service worker fetches, checks and names each file that it may store."""
    return {file.path: _entry(file) for file in _files(site_dir)}


def _files(folder: str | Path, above: str = "") -> Iterator[_File]:
    # Path objects would take longer than the hashing.
    with os.scandir(folder) as found:
        for item in found:
            path = above + item.name
            if item.name.startswith(".") or _IS_UNUSED.match(path):
                continue
            if item.is_dir():
                yield from _files(item.path, f"{path}/")
            else:
                with open(item.path, "rb", buffering=0) as stream:
                    data = stream.read()
                yield _File(path, len(data), hashlib.sha256(data).digest())


def _importance(file: _File) -> tuple[int, int, str]:
    """Small ones come first in each group, so that as many as possible fit."""
    groups = (
        file.path in ("index.html", "404.html"),
        # A huge search index must not push out the scripts, nor the rules.
        file.kind == "tool" and not file.path.endswith("/search.json"),
        file.kind == "page" and file.path.startswith("rules/"),
        file.kind == "tool",
        file.kind == "page",
        True,
    )
    return groups.index(True), file.size, file.path


def _entry(file: _File) -> dict[str, str | int | None]:
    # Workbox fetches a file with a revision past the browser's cache, and reuses one without.
    return {
        "url": quote(file.path),
        "revision": None if _NAMED_BY_CONTENT.match(file.path) else file.checksum.hex()[:16],
        "integrity": f"sha256-{b64encode(file.checksum).decode()}",
        "size": file.size,
        "kind": file.kind,
        "first": False,
    }
