"""Runs inside Pyodide, so that the bytecode is the browser's own: `source/` to `compiled/`.

With `roots` in job.json, only those modules and what they can import are kept. `modulefinder` reads
bytecode, so it also finds an import inside a function that has never run.
"""

import _imp
import json
import marshal
import os
from contextlib import suppress
from importlib.util import MAGIC_NUMBER
from typing import Any


def reachable(roots: list[str], left_out: list[str]) -> list[str]:
    from modulefinder import ModuleFinder

    finder = ModuleFinder(["source"], excludes=left_out)
    for name in roots:
        with suppress(ImportError):  # In `from a import b`, b may be only a name.
            finder.import_hook(name)
    modules: dict[str, Any] = finder.modules
    return [
        os.path.relpath(module.__file__, "source")
        for name, module in modules.items()
        if module.__file__ and not _imp.is_frozen(name)
    ]


def compile_file(name: str, optimize: int) -> None:
    with open(f"source/{name}", "rb") as source:
        code = compile(source.read(), name, "exec", dont_inherit=True, optimize=optimize)
    os.makedirs(os.path.dirname(f"compiled/{name}"), exist_ok=True)
    with open(f"compiled/{name}c", "wb") as compiled:
        compiled.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


if __name__ == "__main__":
    with open("job.json", encoding="utf-8") as file:
        job = json.load(file)
    for path in job.get("files") or reachable(job["roots"], job["left_out"]):
        compile_file(path, job["optimize"])
