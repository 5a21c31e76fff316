"""Node fetches the pinned browser libraries, and runs Pyodide and esbuild at build time."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

from campaign_widgets.reading.errors import CompanionError

from .cache import cached, digest

HERE = Path(__file__).parent
_MANIFESTS = ("package.json", "package-lock.json")


class SetupError(CompanionError):
    """The runtime cannot be made on this machine."""


def install(project: Path = HERE) -> Path:
    """The `node_modules` folder for a project's lock file."""

    def fill(folder: Path) -> None:
        for name in _MANIFESTS:
            shutil.copyfile(project / name, folder / name)
        options = ("--ignore-scripts", "--include=dev", "--no-audit", "--no-fund")
        _run("download the browser libraries", folder, "npm", "ci", *options)

    # npm installs this platform's own esbuild.
    key = digest((project / "package-lock.json").read_bytes(), sysconfig.get_platform())
    return cached("npm", key, fill) / "node_modules"


def run_python(script: Path, folder: Path, library: Path | None = None) -> str:
    """What a script prints under Pyodide, with `folder` as its current one.

    `library` is a zip that stands in for the standard library.
    """
    pyodide = install() / "pyodide"
    library = library or pyodide / "python_stdlib.zip"
    return run_script("prepare Python for the browser", folder, "run.mjs", pyodide, script, library)


def run_script(job: str, folder: Path, name: str, *arguments: Path | str) -> str:
    """What one of our Node scripts prints. If it fails, the error says it could not do `job`."""
    return _run(job, folder, "node", *map(str, (HERE / name, *arguments)))


def _run(job: str, folder: Path, name: str, *arguments: str) -> str:
    program = shutil.which(name)  # On Windows this finds npm.cmd.
    if program is None:
        raise SetupError(
            f"{name} was not found: install Node.js 20 or later, with npm, from https://nodejs.org"
        )
    done = subprocess.run(
        [program, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise SetupError(f"{name} could not {job}:\n{done.stderr.strip()[-2000:]}")
    return done.stdout
