"""The licences of the third-party code that a site hosts."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, version
from pathlib import Path

from .bundle import LIBRARIES
from .cache import cached, digest

_DISTRIBUTIONS = (*LIBRARIES, "mkdocs-material")

# Pyodide's package carries no licence files, for itself or for what is compiled into it.
_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, which names the libraries compiled into it: https://github.com/pyodide/pyodide

It contains CPython, Copyright (c) 2001 Python Software Foundation; All Rights Reserved, under the
Python Software Foundation License: https://docs.python.org/3/license.html
This site's copy of the standard library is byte-compiled, with unused modules left out."""

# MQTT.js comes as one file. Its readable copy names the package that each part came from.
_MQTT_PART = re.compile(r"// (?:\S*/)?node_modules/((?:@[\w.-]+/)?[\w.-]+)/")
# These are inside its stand-ins for Node, or inside the text of its timer's worker.
_MQTT_UNNAMED = ("base64-js", "buffer", "ieee754", "worker-factory", "worker-timers-worker")
# Its makers' build adds these, so npm installs neither them nor their licence files.
_MQTT_UNINSTALLED = {
    "@jspm/core": """\
The jspm project's stand-ins for parts of Node.js are under the Apache License 2.0:
https://www.apache.org/licenses/LICENSE-2.0
Their source: https://github.com/jspm/jspm-core
They adapt the packages buffer, events, process, punycode, querystring and url, which are under the
MIT License: https://opensource.org/license/mit""",
    "esbuild-plugin-polyfill-node": """\
By Fatih Aygün, under the MIT License: https://opensource.org/license/mit
Its source, with its copyright notice: https://github.com/cyco130/esbuild-plugin-polyfill-node""",
}


def licences(node_modules: Path, packages: Iterable[str]) -> Path:
    """One text file with them all."""

    def fill(folder: Path) -> None:
        notices = (*_npm(node_modules, packages), *_inside_mqtt(node_modules), *_python())
        text = "This site hosts the following software.\n" + "".join(
            f"\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{notice.strip()}\n" for title, notice in notices
        )
        (folder / "licences.txt").write_bytes(text.encode())

    key = digest(str(node_modules), Path(__file__).read_bytes(), *map(version, _DISTRIBUTIONS))
    return cached("licences", key, fill) / "licences.txt"


def _npm(node_modules: Path, packages: Iterable[str]) -> Iterator[tuple[str, str]]:
    for name in packages:
        about = json.loads((node_modules / name / "package.json").read_bytes())
        texts = _texts((node_modules / name).iterdir())
        title = f"{name} {about['version']} ({about['license']})"
        yield title, _PYODIDE if name == "pyodide" else texts


def _inside_mqtt(node_modules: Path) -> Iterator[tuple[str, str]]:
    script = (node_modules / "mqtt/dist/mqtt.js").read_text("utf-8")
    for name in sorted({*_MQTT_PART.findall(script), *_MQTT_UNNAMED}):
        notice = _MQTT_UNINSTALLED.get(name) or _texts((node_modules / name).iterdir())
        yield f"{name} (inside mqtt)", notice


def _python() -> Iterator[tuple[str, str]]:
    for name in _DISTRIBUTIONS:
        found = distribution(name)
        about = (file for file in found.files or () if file.parts[0].endswith(".dist-info"))
        yield f"{name} {found.version}", _texts(Path(file.locate()) for file in about)


def _texts(paths: Iterable[Path]) -> str:
    named = (path for path in sorted(paths) if path.name.lower().startswith("licen"))
    return "\n".join(path.read_text("utf-8") for path in named)
