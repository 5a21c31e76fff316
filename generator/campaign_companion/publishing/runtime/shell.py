"""The JavaScript shell and its styles, in as few files as possible: each costs a round trip."""

import json
from pathlib import Path
from typing import Any

from .bundle import WIDGETS
from .cache import cached, digest, digest_files, files_in
from .node import HERE, install, run_script

WEB = WIDGETS / "web"
PLAYER_PAGE = "table/player.html"

# The pages' own script comes first.
_ENTRIES = ("main.js", "player.js", "search-worker.js", "sharing.js", "worker.js")
_FONT = "@fontsource/alegreya/files/alegreya-latin-700-normal.woff2"


def shell(runtime: dict[str, Any]) -> dict[str, Path]:
    """Its files by name. The scripts read `runtime` as the constant `RUNTIME`."""
    node_modules, sources, settings = install(), _sources(), json.dumps(runtime)

    def fill(folder: Path) -> None:
        (folder / "joined").mkdir()
        (folder / "joined/site.css").write_bytes(_styles(sources))
        (folder / "runtime.json").write_text(settings, "utf-8")
        entries = [path for name in _ENTRIES for path in WEB.rglob(name)]
        entries.append(Path("joined/site.css"))
        run_script(
            "bundle the scripts", folder, "esbuild.mjs", node_modules, "runtime.json", *entries
        )

    tools = {name: HERE / name for name in ("shell.py", "esbuild.mjs", "package-lock.json")}
    made = cached("shell", digest(digest_files(sources | tools), settings), fill)
    copied = (path for name, path in sources.items() if name != PLAYER_PAGE)
    return {
        **{path.name: path for path in copied if path.suffix not in (".css", ".js")},
        **{name: made / name for name in (*_ENTRIES, "site.css")},
        "alegreya.woff2": node_modules / _FONT,
    }


def _sources() -> dict[str, Path]:
    """The files of `web/`, and each game's style sheet."""
    sheets = {f"{path.parent.name}.css": path for path in WIDGETS.glob("games/*/style.css")}
    # Players download nothing of the sealed edition.
    own = {name: path for name, path in files_in(WEB).items() if not name.startswith("sealed/")}
    return own | sheets


def _styles(sources: dict[str, Path]) -> bytes:
    # The other sheets build on the theme, and print overrides them all.
    order = {"theme": -1, "print": 1}
    sheets = {Path(name).stem: path for name, path in sources.items() if path.suffix == ".css"}
    names = sorted(sheets, key=lambda name: (order.get(name, 0), name))
    return b"\n".join(sheets[name].read_bytes() for name in names)
