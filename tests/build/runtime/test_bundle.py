"""All of the widgets' code works on the trimmed library, in the real Pyodide."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import version
from pathlib import Path

import jinja2
import pytest
from jinja2 import ModuleLoader

from campaign_companion.publishing import runtime
from campaign_companion.publishing.runtime.bundle import (
    _STOOD_IN_FOR,
    WIDGETS,
    bundle,
    imported_by,
    template_name,
    unpack,
)
from campaign_companion.publishing.runtime.cache import files_in
from campaign_companion.publishing.runtime.node import HERE, install, run_python
from campaign_widgets.games.registry import GAMES
from campaign_widgets.games.registry import WIDGETS as KINDS
from tests.support.tools import REPOSITORY


@pytest.fixture
def faults(tmp_path):
    packs = bundle()

    def run(modules=(), templates=(), statements=(), without=""):
        chosen = [pack for name, pack in (packs.library | packs.widgets).items() if name != without]
        job = {"modules": modules, "templates": templates, "statements": statements}
        (tmp_path / "job.json").write_text(json.dumps(job))
        script = Path(__file__).with_name("in_pyodide.py")
        return json.loads(run_python(script, tmp_path, unpack(chosen, tmp_path / "all.zip")))

    return run


def files_of(packs, folder):
    return zipfile.ZipFile(unpack(packs, folder / "listed.zip")).namelist()


def modules_in(packs, folder):
    names = files_of(packs.values(), folder)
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


def test_every_widget_is_imported_before_the_extras_arrive(faults):
    statements = [f"from campaign_widgets import app; app.warm('{kind}')" for kind in KINDS]
    assert faults(["yaml"], statements=statements, without="extras") == [
        """yaml: ModuleNotFoundError("No module named 'yaml'")"""
    ]


def test_functions_lose_their_annotations_and_docstrings_but_classes_keep_theirs(faults):
    statements = [
        "from campaign_widgets.app import warm as f; assert not (f.__annotations__ or f.__doc__)",
        "from campaign_widgets.model.rule_set import RuleSet as R; assert R.__annotations__",
    ]
    assert faults(statements=statements) == []


def test_a_traceback_gives_our_own_line_and_the_first_line_of_a_library_function(faults):
    lines = (WIDGETS / "app.py").read_text("utf-8").splitlines()
    [ours] = [at for at, line in enumerate(lines, 1) if "= WIDGETS[kind]" in line]
    check = """
import json, traceback
from campaign_widgets import app
try: {}
except Exception as error: last = traceback.extract_tb(error.__traceback__)[-1]
assert last.lineno == {}, last
"""
    statements = [
        check.format("app.warm('no such kind')", ours),
        check.format("json.loads(1)", "json.loads.__code__.co_firstlineno"),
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
    # From the comments in MQTT.js's own bundle, and the licences at its end.
    in_mqtt = {"mqtt-packet", "readable-stream", "@babel/runtime", "@jspm/core", "ieee754", "bl"}
    assert set(notices) >= {*hosted, *in_mqtt, "Jinja2", "MarkupSafe", "PyYAML", "mkdocs-material"}
    assert not {"esbuild", "socks", "@types/node"} & set(notices)  # Installed, and never hosted.
    short = [name for name, notice in notices.items() if len(notice) < 300]
    assert short == ["esbuild-plugin-polyfill-node"]  # Its notice is two links.


@pytest.mark.parametrize(
    "used",
    [(), *((game,) for game in GAMES)],
    ids=lambda games: "-".join(game.name for game in games),
)
def test_the_widgets_packs_hold_only_the_games_in_use(used, tmp_path):
    def packed(games):
        return set(files_of(bundle(games).widgets.values(), tmp_path))

    left_out = set()
    for game in set(GAMES) - set(used):
        home = WIDGETS / "games" / game.name
        left_out |= {f"campaign_widgets/games/{game.name}/{n}c" for n in files_in(home, "*.py")}
        for name in files_in(home / "templates", "*.html"):
            module = ModuleLoader.get_module_filename(f"{game.name}/{name}")
            left_out.add(f"campaign_widgets/ui/templates/{module}c")
    assert left_out < packed(GAMES)
    assert packed(used) == packed(GAMES) - left_out


def test_each_stand_in_takes_the_place_of_a_real_module():
    standard = zipfile.ZipFile(install() / "pyodide/python_stdlib.zip").namelist()
    jinja = [f"jinja2/{name}" for name in files_in(Path(jinja2.__file__).parent, "*.py")]
    assert set(_STOOD_IN_FOR.split()) <= {*standard, *jinja}


def test_the_browser_gets_the_one_jinja2_that_the_stand_ins_were_tested_with():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]
    assert f"jinja2=={version('Jinja2')}" in project["dependencies"]
