"""The Python that the browser gets: a trimmed standard library, and the widgets, as bytecode."""

import ast
import gzip
import json
import zipfile
from collections.abc import Callable, Collection, Iterable
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from io import BytesIO
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from jinja2 import ModuleLoader

import campaign_widgets
from campaign_widgets.games.registry import GAMES, Game
from campaign_widgets.ui.render import environment

from .cache import cached, digest, digest_files, files_in
from .node import HERE, install, run_python

WIDGETS = Path(campaign_widgets.__file__).parent

LIBRARIES = {"Jinja2": "jinja2", "MarkupSafe": "markupsafe", "PyYAML": "yaml"}
"""The distributions that the widgets may import, and their packages."""

# No import statement names these: Pyodide's own start-up and the codec registry load them.
_UNNAMED = """
    sitecustomize _packs _pyodide.docstring _pyodide._future_helper _pyodide.jsbind asyncio
    pyodide.code pyodide.ffi pyodide._package_loader traceback warnings
    encodings.ascii encodings.cp437 encodings.latin_1 encodings.unicode_escape
    encodings.utf_8 encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
"""

# The standard library imports these only for shells, self-tests, networks, disks and other systems.
_LEFT_OUT = """
    _pyrepl argparse doctest getopt optparse pdb pydoc rlcompleter tracemalloc unittest
    email ftplib http multiprocessing socket ssl subprocess urllib.request webbrowser
    importlib.metadata importlib.readers importlib.resources py_compile shutil tempfile zipfile
    _pydatetime _pydecimal _py_abc _pyio _threading_local gettext logging pickle statistics
    importlib._bootstrap importlib._bootstrap_external jinja2.ext jinja2.sandbox
"""

# Widgets await nothing, install nothing, parse no host and compile no template.
# Standing in for these saves 11% of start-up.
_STOOD_IN_FOR = """
    asyncio/__init__.py pyodide/__init__.py pyodide/_package_loader.py
    ipaddress.py jinja2/bccache.py jinja2/compiler.py jinja2/lexer.py jinja2/parser.py
"""


# No widget imports these until it is asked something, so they are downloaded last.
_EXTRAS = ("yaml/", "difflib.", "pprint.", "_ast_unparse.", "encodings/", "jinja2/debug.")


class Bundle(NamedTuple):
    """Packs by name. A pack is an uncompressed zip, gzipped whole, which makes it smaller.

    The library has `python`, which is all that Pyodide imports as it starts, `library` and
    `extras`. The widgets have `widgets`, and a pack for each game.
    """

    library: dict[str, Path]
    widgets: dict[str, Path]


def bundle(games: Collection[Game] = GAMES) -> Bundle:
    """Only these games are included. Compiling is slow, so that is done once for all."""
    sources = files_in(WIDGETS, "*.py") | files_in(WIDGETS, "templates/**/*.html")
    # Read once, so that a file saved during the build cannot end up under the wrong key.
    texts = {f"campaign_widgets/{name}": path.read_bytes() for name, path in sources.items()}
    key = digest(_recipe(), *texts, *texts.values())
    widgets = cached("widgets", key, lambda folder: _pack_widgets(texts, folder))
    library = _library((widgets / "imports.txt").read_text("utf-8").split())
    names = ("widgets", *(game.name for game in GAMES if game in games))
    return Bundle(library, {name: widgets / f"{name}.pack" for name in names})


def imported_by(source: bytes, name: str) -> set[str]:
    """The outside modules that a file names, at any depth."""
    found = set()
    for node in ast.walk(ast.parse(source, name)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found.add(node.module)
            if (spec := find_spec(node.module.partition(".")[0])) and spec.parent:
                # A name from a package may be a module of its own.
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name for name in found if not name.startswith("campaign_widgets")}


def _recipe() -> str:
    names = ("bundle.py", "compiler.py", "first_import.py", "packs.py", "run.mjs", "stand_in.py")
    tools = {name: HERE / name for name in names}
    pyodide = json.loads((HERE / "package.json").read_bytes())["dependencies"]["pyodide"]
    return digest(digest_files(tools), pyodide, *map(version, LIBRARIES))


def _library(imports: list[str]) -> dict[str, Path]:
    def fill(folder: Path) -> None:
        with zipfile.ZipFile(install() / "pyodide/python_stdlib.zip") as whole:
            sources = {name: whole.read(name) for name in whole.namelist() if name.endswith(".py")}
        for package in LIBRARIES.values():
            home = Path(str(import_module(package).__file__)).parent
            for name, path in files_in(home, "*.py").items():
                sources[f"{package}/{name}"] = path.read_bytes()
        sources |= dict.fromkeys(_STOOD_IN_FOR.split(), (HERE / "stand_in.py").read_bytes())
        sources["sitecustomize.py"] = (HERE / "first_import.py").read_bytes()
        sources["_packs.py"] = (HERE / "packs.py").read_bytes()
        left_out = [name for name in _LEFT_OUT.split() if name not in imports]
        roots = [*_UNNAMED.split(), *imports]
        job = {"roots": roots, "left_out": left_out}
        compiled = _compile(sources, job)
        first = _imported_at_start(compiled)

        def pack_of(name: str) -> str:
            return (
                "python" if name in first else "extras" if name.startswith(_EXTRAS) else "library"
            )

        _write_packs(compiled, pack_of, folder)

    made = cached("library", digest(_recipe(), *imports), fill)
    return {name: made / f"{name}.pack" for name in ("python", "library", "extras")}


def _imported_at_start(library: dict[str, bytes]) -> set[str]:
    with TemporaryDirectory() as temporary:
        script, whole = Path(temporary, "script.py"), Path(temporary, "library.zip")
        script.write_text("import sys; print(*sys.modules)", "utf-8")
        whole.write_bytes(_zipped(library))
        modules = run_python(script, Path(temporary), whole).replace(".", "/").split()
    return {module + end for module in modules for end in (".pyc", "/__init__.pyc")}


def _pack_widgets(texts: dict[str, bytes], folder: Path) -> None:
    code = {name: text for name, text in texts.items() if name.endswith(".py")}
    imports = sorted(set().union(*(imported_by(text, name) for name, text in code.items())))
    (folder / "imports.txt").write_text("\n".join(imports), "utf-8")
    code |= dict(_template_module(name, text) for name, text in texts.items() if name not in code)
    compiled = _compile(code, {"files": list(code)}, _library(imports).values())
    games = {f"campaign_widgets/games/{game.name}": game.name for game in GAMES}
    packs = {
        f"{_module_path(path)}c": games.get("/".join(path.split("/")[:3]), "widgets")
        for path in texts
    }
    _write_packs(compiled, packs.__getitem__, folder)


def template_name(path: str) -> str:
    """What a template in the package is rendered as. A game's start with the game's name."""
    folder, _, name = path.partition("/templates/")
    parent, _, game = folder.rpartition("/")
    return f"{game}/{name}" if parent.endswith("games") else name


def _module_path(path: str) -> str:
    """A template becomes the module that Jinja2's `ModuleLoader` looks for."""
    if path.endswith(".py"):
        return path
    return f"campaign_widgets/ui/templates/{ModuleLoader.get_module_filename(template_name(path))}"


def _template_module(path: str, text: bytes) -> tuple[str, bytes]:
    name = template_name(path)
    code = environment().compile(text.decode(), name, path, raw=True, defer_init=True)
    return _module_path(path), code.encode()


def _compile(
    sources: dict[str, bytes], job: dict[str, Any], library: Collection[Path] = ()
) -> dict[str, bytes]:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, text in sources.items():
            path = folder / "source" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        # Pyodide starts in a third of the time on a library that is compiled already.
        quick = unpack(library, folder / "library.zip") if library else None
        run_python(HERE / "compiler.py", folder, quick)
        return {name: path.read_bytes() for name, path in files_in(folder / "compiled").items()}


def _write_packs(files: dict[str, bytes], pack_of: Callable[[str], str], folder: Path) -> None:
    for pack, names in groupby(sorted(files, key=pack_of), pack_of):
        data = _zipped({name: files[name] for name in names})
        (folder / f"{pack}.pack").write_bytes(gzip.compress(data, mtime=0))


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def unpack(packs: Iterable[Path], target: Path) -> Path:
    """Write all the files of these packs into one zip."""
    files: dict[str, bytes] = {}
    for pack in packs:
        with zipfile.ZipFile(BytesIO(gzip.decompress(pack.read_bytes()))) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    target.write_bytes(_zipped(files))
    return target
