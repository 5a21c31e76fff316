"""The JavaScript shell and its styles, in as few files as possible: each costs a round trip."""

import json
from pathlib import Path
from typing import Any

from .bundle import WIDGETS
from .cache import cached, digest, digest_files, files_in
from .node import HERE, install, run_script

STATIC = WIDGETS / "static"

# The pages' own script comes first.
_ENTRIES = ("main.js", "player.js", "search-worker.js", "worker.js")
_FONT = "@fontsource/alegreya/files/alegreya-latin-700-normal.woff2"


def shell(runtime: dict[str, Any]) -> dict[str, Path]:
    """Its files by name. The worker reads `runtime` as the constant `RUNTIME`."""
    node_modules, static, settings = install(), files_in(STATIC), json.dumps(runtime)

    def fill(folder: Path) -> None:
        (folder / "site.css").write_bytes(_styles())
        (folder / "runtime.json").write_text(settings, "utf-8")
        entries = (static[name] for name in _ENTRIES)
        run_script(
            "bundle the scripts", folder, "esbuild.mjs", node_modules, "runtime.json", *entries
        )

    tools = {name: HERE / name for name in ("shell.py", "esbuild.mjs", "package-lock.json")}
    made = cached("shell", digest(digest_files(static | tools), settings), fill)
    return {
        **{name: path for name, path in static.items() if path.suffix not in (".css", ".js")},
        **{name: made / name for name in (*_ENTRIES, "site.css")},
        "alegreya.woff2": node_modules / _FONT,
    }


def _styles() -> bytes:
    # The other sheets build on the theme, and print overrides them all.
    order = {"theme": -1, "print": 1}
    sheets = sorted(STATIC.glob("*.css"), key=lambda path: (order.get(path.stem, 0), path.stem))
    return b"\n".join(sheet.read_bytes() for sheet in sheets)
