"""Runs inside Pyodide, so that the bytecode is the browser's own: `source/` to `compiled/`.

With `roots` in job.json, only those modules and what they can import are kept. `modulefinder` reads
bytecode, so it also finds an import inside a function that has never run.
"""

import _imp
import ast
import json
import marshal
import os
from contextlib import suppress
from importlib.util import MAGIC_NUMBER
from types import CodeType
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


def trim(node: ast.AST) -> None:
    """Drop the annotations and docstrings of functions. Only those of classes are ever read."""
    if isinstance(node, ast.FunctionDef):
        node.returns = None
        for part in ast.iter_child_nodes(node.args):
            if isinstance(part, ast.arg):
                part.annotation = None
        if ast.get_docstring(node, clean=False):
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            trim(child)


def without_lines(code: CodeType) -> CodeType:
    """A traceback then gives the function's first line. The tables were a sixth of the download."""
    inner = (without_lines(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    # Each entry says that one to eight instructions are on the same line as the last.
    eights, rest = divmod(len(code.co_code) // 2 - 1, 8)
    table = b"\xef\0" * eights + bytes((0xE8 + rest, 0))
    return code.replace(co_consts=tuple(inner), co_linetable=table)


def compile_file(name: str, is_library: bool) -> None:
    with open(f"source/{name}", "rb") as source:
        tree = ast.parse(source.read(), name)
    trim(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2 if is_library else 0)
    if is_library:
        code = without_lines(code)
    os.makedirs(os.path.dirname(f"compiled/{name}"), exist_ok=True)
    with open(f"compiled/{name}c", "wb") as compiled:
        compiled.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


if __name__ == "__main__":
    with open("job.json", encoding="utf-8") as file:
        job = json.load(file)
    for path in job.get("files") or reachable(job["roots"], job["left_out"]):
        compile_file(path, "roots" in job)
