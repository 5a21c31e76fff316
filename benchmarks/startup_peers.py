"""The pages that start-up is compared with. They load the same Pyodide from the same server."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from campaign_companion.publishing.runtime.cache import cached, digest
from campaign_companion.publishing.runtime.node import install
from tests.support.tools import REPOSITORY, node_modules

# Each page marks itself with data-ready, as a widget does.
PYSCRIPT = """<!doctype html>
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "%s"}'>
from pyscript import document
document.body.setAttribute("data-ready", "")
</script>
<body>
"""

PYODIDE = """<!doctype html>
<body>
<script>
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = () => document.body.setAttribute("data-ready", "");
</script>
"""

WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));
"""


def pyscript(bench):
    """The address of a PyScript page that does nothing but say that it is ready."""
    folder, url = _serve(bench, "pyscript")
    shutil.copytree(node_modules() / "@pyscript/core/dist", folder / "pyscript")
    (folder / "index.html").write_text(PYSCRIPT % f"{url}pyodide/pyodide.mjs", "utf-8")
    return url


def py_compiled(bench):
    """The address of a bare Pyodide page with the whole standard library byte-compiled."""
    folder, url = _serve(bench, "py-compile")
    (folder / "index.html").write_text(PYODIDE, "utf-8")
    (folder / "worker.js").write_text(WORKER, "utf-8")
    library = folder / "pyodide/python_stdlib.zip"
    command = [_pyodide_build(), "-m", "pyodide_cli", "py-compile", "--silent", library]
    subprocess.run(command, check=True)
    return url


def _serve(bench, name):
    folder = bench.folder / name
    shutil.copytree(install() / "pyodide", folder / "pyodide")
    bench.site.server.folders[f"/{name}/"] = folder
    return folder, f"{bench.site.server.origin}/{name}/"


def _pyodide_build():
    """A Python 3.14 that has pyodide-build, which emits its host's bytecode."""
    groups = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    host = shutil.which(os.environ.get("PYTHON314", "python3.14"))
    if not host:
        sys.exit("The py-compile peer needs python3.14 on PATH, or its path in $PYTHON314.")
    python = Path("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def fill(folder):
        subprocess.run([host, "-m", "venv", folder], check=True)
        pip = [folder / python, "-m", "pip", "install", "--quiet"]
        subprocess.run([*pip, *groups["py-compile"]], check=True)

    return cached("py-compile", digest(host, *groups["py-compile"]), fill) / python
