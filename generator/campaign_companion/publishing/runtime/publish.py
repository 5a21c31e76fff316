"""Which files a site publishes for the browser, and how its pages load them."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from campaign_widgets.games.registry import GAMES, WIDGETS, Game

from .bundle import bundle
from .cache import digest, digest_files
from .licences import licences
from .node import HERE, install
from .offline import MANIFEST
from .player_page import player_page
from .shell import shell

# Stock nginx has no type for .mjs, and browsers refuse a module that comes without one.
_PYODIDE = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_HEAD = re.compile(r"<head>(\s*<meta charset[^>]*>)?")
_WIDGET = re.compile(r'<companion-widget [^>]*?data-kind="([a-z-]+)"')

# main.js would wait for the style sheets and the theme's script. python.js adopts this worker.
_EARLY_START = """<script>if (location.protocol != "file:") {
window.earlyWorker = new Worker("%s", {
  type: "module", name: (navigator.serviceWorker || {}).controller ? "served" : "" });
earlyWorker.onerror = () => delete window.earlyWorker;
earlyWorker.postMessage({ kind: "%s" });
}</script>"""
# Where no Python has to start, search does. search.js adopts this worker.
_EARLY_SEARCH = """<script>if (location.protocol != "file:") {
window.earlySearch = new Worker("%s", { type: "module" });
earlySearch.onerror = () => delete window.earlySearch;
}</script>"""


@dataclass(frozen=True)
class Assets:
    """Paths are from the site's root. Folders are named by content, so versions cannot mix."""

    files: dict[str, Path]
    folder: str
    styles: list[str]
    scripts: list[str]
    offline: bool

    def with_head(self, html: str, root: str) -> str:
        """A page with what it needs in its head. `root` leads from the page to the site's root."""
        root = (root or ".").removesuffix("/") + "/"
        folder = root + self.folder
        tags = f'<link rel="apple-touch-icon" href="{escape(folder)}/icon-180.png">'
        if self.offline:
            tags += f'<link rel="manifest" href="{escape(root)}{MANIFEST}">'
        if widget := _WIDGET.search(html):
            tags += _EARLY_START % (f"{folder}/worker.js", widget[1])
        else:
            tags += _EARLY_SEARCH % f"{folder}/search-worker.js"
        return _HEAD.sub(lambda found: found[0] + tags, html, count=1)


def assets(games: Collection[Game] = GAMES, *, offline: bool, relays: Sequence[str] = ()) -> Assets:
    """Everything that the pages need. Only the first call on a machine is slow."""
    node_modules = install()
    project = json.loads((HERE / "package.json").read_bytes())
    packs = bundle(games)

    pyodide = f"pyodide-{project['dependencies']['pyodide']}"
    python = {
        f"{pyodide}/{name}": node_modules / "pyodide" / source for name, source in _PYODIDE.items()
    }
    downloads = {
        "wasm": (f"../{pyodide}/pyodide.asm.wasm", node_modules / "pyodide/pyodide.asm.wasm"),
        **{name: (f"./{pack.name}", pack) for name, pack in packs.widgets.items()},
    }
    for name, pack in packs.library.items():
        published = f"{pyodide}/{name}-{digest(pack.read_bytes())}.pack"
        python[published] = pack
        downloads[name] = (f"../{published}", pack)
    mqtt = f"companion/mqtt-{project['dependencies']['mqtt']}.js"
    settings = {
        "relays": relays,
        "mqtt": mqtt,
        "pyodide": f"../{pyodide}/",
        "kinds": {kind: game.name for kind, (game, _) in WIDGETS.items() if game in games},
        "lock": json.loads((node_modules / "pyodide/pyodide-lock.json").read_bytes())["info"],
        "downloads": {
            name: {"url": url, "size": path.stat().st_size}
            for name, (url, path) in downloads.items()
        },
    }
    own = shell(settings) | {pack.name: pack for pack in packs.widgets.values()}
    version = digest_files(own)
    folder = f"companion/{version}"

    files = {f"{folder}/{name}": path for name, path in own.items()}
    files |= {f"companion/{name}": path for name, path in python.items()}
    files["companion/player.html"] = player_page(version, relays)
    if relays:
        files[mqtt] = node_modules / "mqtt/dist/mqtt.esm.js"
    files["companion/licences.txt"] = licences(node_modules, project["dependencies"])
    return Assets(
        files=files,
        folder=folder,
        styles=[f"{folder}/site.css"],
        scripts=[f"{folder}/main.js"],
        offline=offline,
    )
