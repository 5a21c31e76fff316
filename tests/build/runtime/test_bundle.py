"""All of the widgets' code works on the trimmed library, in the real Pyodide."""

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from campaign_companion.publishing import runtime
from campaign_companion.publishing.runtime.bundle import (
    WIDGETS,
    bundle,
    imported_by,
    template_name,
    unpack,
)
from campaign_companion.publishing.runtime.cache import files_in
from campaign_companion.publishing.runtime.node import HERE, install, run_python


@pytest.fixture
def faults(tmp_path):
    packs = bundle()
    unpack(packs.widgets, tmp_path)

    def run(modules=(), templates=(), statements=()):
        job = {"modules": modules, "templates": templates, "statements": statements}
        (tmp_path / "job.json").write_text(json.dumps(job))
        script = Path(__file__).with_name("in_pyodide.py")
        return json.loads(run_python(script, tmp_path, unpack(packs.library, tmp_path)))

    return run


def modules_in(pack, folder):
    names = zipfile.ZipFile(unpack(pack, folder)).namelist()
    return [name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".") for name in names]


def test_every_module_template_and_import_statement_loads(faults):
    sources = files_in(WIDGETS, "*.py")
    modules = [f"campaign_widgets.{name[:-3].replace('/', '.')}" for name in sources]
    statements = {
        ast.unparse(node)
        for path in sources.values()
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level)
    }
    templates = list(map(template_name, files_in(WIDGETS, "templates/**/*.html")))
    assert "import yaml" in statements and "calculator.html" in templates
    assert faults(modules, templates, sorted(statements)) == []


def test_nothing_in_the_library_needs_a_module_that_was_left_out(faults, tmp_path):
    assert faults(modules_in(bundle().library, tmp_path)) == [
        """yaml.cyaml: ModuleNotFoundError("No module named 'yaml._yaml'")"""
    ]


def test_what_libraries_import_only_when_called_is_there(faults):
    statements = [
        "import collections; assert collections.Counter('aab').most_common(1) == [('a', 2)]",
        "import random; random.Random('a text seed').choices([1, 2], [1, 2])",
        "import traceback\ntry: int.rael\nexcept Exception as e: traceback.format_exception(e)",
        "import yaml; assert yaml.safe_load('a: [1, 2020-01-02]')['a'][1].day == 2",
        "import markupsafe; assert markupsafe.Markup('<b>&eacute;</b>').striptags() == 'é'",
        "assert int(str(7**5000)) == 7**5000",
        *(f"assert 'é'.encode('{c}').decode('{c}') == 'é'" for c in ("utf-8-sig", "utf-16")),
    ]
    assert faults(statements=statements) == []


def test_the_rest_of_the_library_is_left_out(faults):
    assert len(faults(["email", "sqlite3", "unittest", "xml"])) == 4


def test_two_first_builds_at_once_make_the_same_bytes_as_any_other(tmp_path):
    """A workflow may build on a new machine each time, and visitors must not download it again."""
    npm = install().parent
    shutil.copytree(npm, tmp_path / "a cache/npm" / npm.name)
    script = (
        "from campaign_companion.publishing import runtime; "
        "print(*runtime.assets(offline=True).files)"
    )
    env = {**os.environ, "COMPANION_CACHE": str(tmp_path / "a cache"), "PYTHONHASHSEED": "random"}
    command = [sys.executable, "-c", script]
    builds = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) for _ in "ab"]
    names = list(runtime.assets(offline=True).files)
    assert [build.communicate()[0].split() for build in builds] == [names, names]


def test_imports_are_found_at_any_depth():
    source = b"""
import json, urllib.parse
from . import sibling
from campaign_widgets.dice import asking as dice

class Save:
    def read(self):
        if self:
            from importlib import util
            from difflib import get_close_matches
"""
    expected = {"json", "urllib.parse", "importlib", "importlib.util", "difflib"}
    assert imported_by(source, "save.py") == expected


def test_everything_hosted_has_its_licence_published():
    text = runtime.assets(offline=True).files["companion/licences.txt"].read_text("utf-8")
    parts = text.split(f"\n{'=' * 79}\n")[1:]
    notices = {title.split()[0]: notice for title, notice in zip(*[iter(parts)] * 2, strict=True)}
    hosted = json.loads((HERE / "package.json").read_bytes())["dependencies"]
    assert set(notices) == {*hosted, "Jinja2", "MarkupSafe", "PyYAML", "mkdocs-material"}
    assert [name for name, notice in notices.items() if len(notice) < 300] == []
