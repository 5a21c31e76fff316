"""What the worker imports before its first reply, and that each start-up trick still works."""

import shutil
import zipfile

import pytest

from campaign_companion.publishing.runtime.bundle import unpack
from campaign_widgets.games.registry import WIDGETS
from tests.support.browser import ready
from tests.support.sites import Site
from tests.support.using import KINDS, python_workers

# Takes the place of Pyodide's loader, to keep the interpreter and to look at it on the first reply.
SPY = """
import { loadPyodide as load } from "./real.js";

const post = self.postMessage;
self.postMessage = (message) => {
  if (message.reply) self.imported ??= pyodide.runPython("import sys; ' '.join(sys.modules)");
  if (message.reply) self.collecting ??= pyodide.runPython("import gc; gc.isenabled()");
  post(message);
};
export const loadPyodide = async (options) => (self.pyodide = await load(options));
"""


@pytest.fixture(scope="module")
def watched(site, tmp_path_factory):
    folder = shutil.copytree(site.folder, tmp_path_factory.mktemp("watched") / "site")
    [loader] = folder.glob("companion/*/pyodide.js")
    loader.rename(loader.with_name("real.js"))
    loader.write_text(SPY)
    with Site(folder) as served:
        yield served


@pytest.fixture
def start(watched, page):
    """Opens a widget's page, and gives its worker."""

    def open_widget(kind="pursuit-odds"):
        watched.server.log.clear()
        page.goto(watched.widget_url(kind))
        ready(page, kind)
        [worker] = python_workers(page)
        return worker

    return open_widget


@pytest.mark.parametrize("kind", KINDS)
def test_a_page_imports_only_its_own_game_before_it_is_ready(start, kind):
    modules = [name.split(".") for name in start(kind).evaluate("imported").split()]
    games = {name[2] for name in modules if name[:2] == ["campaign_widgets", "games"] and name[2:]}
    assert games == {"registry", WIDGETS[kind][0].name}


def test_pyodide_takes_the_downloads_that_it_is_handed(start, watched):
    start()
    names = [path.rpartition("/")[2] for path, *_ in watched.server.log if "/pyodide-" in path]
    [library] = watched.folder.glob("companion/*/library-*.pack")
    scripts = ["pyodide.js", "real.js", "pyodide.asm.js"]
    assert sorted(names) == sorted([*scripts, "pyodide.asm.wasm", library.name])


def test_the_browsers_own_functions_are_put_back_after_loading(start):
    worker = start()
    for name in ("fetch", "WebAssembly.instantiateStreaming"):
        assert "[native code]" in worker.evaluate(f"String({name})")


def test_the_stand_ins_keep_costly_modules_out_of_start_up(start):
    worker = start()
    imported = set(worker.evaluate("imported").split())
    assert imported >= {"asyncio", "pyodide._package_loader", "jinja2.compiler", "jinja2.lexer"}
    assert not imported & {"asyncio.events", "pyodide.webloop", "jinja2.optimizer", "zipfile"}


def test_the_collector_is_paused_during_start_up_and_runs_afterwards(start):
    worker = start()
    assert worker.evaluate("collecting") is False
    assert worker.evaluate("pyodide.runPython('import gc; gc.isenabled()')") is True


def test_tracebacks_load_their_colours_only_when_there_is_an_error(start):
    worker = start()

    def python(code):
        return worker.evaluate("(code) => pyodide.runPython(code)", code)

    is_loaded = "import sys; 'can_colorize' in vars(sys.modules['_colorize'])"
    assert python("import sys; '_colorize' in vars(sys.modules['traceback'])")
    assert not python(is_loaded)
    text = python("import traceback; ''.join(traceback.format_exception(ValueError('no dice')))")
    assert text == "ValueError: no dice\n"
    assert python(is_loaded)


def test_a_site_without_declared_checks_publishes_no_code_for_them(site, tmp_path):
    [pack] = site.folder.glob("companion/*/widgets.pack")
    with zipfile.ZipFile(unpack(pack, tmp_path)) as files:
        games = {game.name for game in zipfile.Path(files, "campaign_widgets/games/").iterdir()}
    assert games == {"__init__.pyc", "registry.pyc", "dice", "pursuit", "nautical"}
