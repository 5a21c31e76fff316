"""The licences of the third-party code that a site hosts."""

import json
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


def licences(node_modules: Path, packages: Iterable[str]) -> Path:
    """One text file with them all."""

    def fill(folder: Path) -> None:
        text = "This site hosts the following software.\n" + "".join(
            f"\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{notice.strip()}\n"
            for title, notice in (*_npm(node_modules, packages), *_python())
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


def _python() -> Iterator[tuple[str, str]]:
    for name in _DISTRIBUTIONS:
        found = distribution(name)
        about = (file for file in found.files or () if file.parts[0].endswith(".dist-info"))
        yield f"{name} {found.version}", _texts(Path(file.locate()) for file in about)


def _texts(paths: Iterable[Path]) -> str:
    named = (path for path in sorted(paths) if path.name.lower().startswith("licen"))
    return "\n".join(path.read_text("utf-8") for path in named)
