"""What the worker imports before its first reply, and that each start-up trick still works."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from campaign_widgets.games.registry import WIDGETS
from tests.support.browser import ready
from tests.support.sites import Site
from tests.support.using import KINDS, follow, python_workers, use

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
    packs = [pack.name for pack in watched.folder.glob("companion/pyodide-*/*.pack")]
    scripts = ["pyodide.js", "real.js", "pyodide.asm.js"]
    assert sorted(names) == sorted([*scripts, "pyodide.asm.wasm", *packs])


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


def test_a_site_without_declared_checks_publishes_no_code_for_them(site):
    packs = {pack.stem for pack in site.folder.glob("companion/*/*.pack") if "-" not in pack.stem}
    assert packs == {"widgets", "dice", "pursuit", "nautical"}


def test_modules_come_from_packs_without_zipimport(start):
    loader = "import json, yaml; {type(each.__loader__).__module__ for each in (json, yaml)}.pop()"
    assert start().evaluate("(code) => pyodide.runPython(code)", loader) == "_packs"


def packs_sent(site):
    names = (path.rpartition("/")[2] for path, *_ in site.server.log if path.endswith(".pack"))
    return [re.split("[-.]", name)[0] for name in names]


def test_packs_take_turns_and_other_games_come_last(start, watched):
    start()
    python, *shared, own, extras = packs_sent(watched)[:5]
    assert (python, own, extras) == ("python", "pursuit", "extras")
    assert sorted(shared) == ["library", "widgets"]


def test_another_game_that_cannot_be_fetched_stops_only_itself(site, serve, page, allow_errors):
    allow_errors("Failed to load")
    own = serve(site.folder)
    own.server.fault = lambda path: 503 if path.endswith("/nautical.pack") else None
    with page.context.expect_event("response", lambda got: got.status == 503, timeout=60_000):
        page.goto(own.widget_url("pursuit-odds"))
    use(page, "pursuit-odds")
    follow(page, own.widget_url("nautical-odds"))
    expect(page.locator(".cc-fault")).to_contain_text("the server answered 503")
    own.server.fault = lambda path: None
    page.get_by_role("button", name="Try again").click()
    use(page, "nautical-odds")


def test_rules_that_need_a_second_game_wait_for_it(site, serve, page):
    own = serve(site.folder)
    rules = re.compile('data-rules="[^"]*"')
    dice, pursuit = (
        (site.folder / own.widget_url(kind).removeprefix(own.url) / "index.html").read_text("utf-8")
        for kind in ("dice-odds", "pursuit-odds")
    )
    mixed = rules.sub(lambda _: rules.search(pursuit)[0], dice).encode()
    own.server.fault = lambda path: mixed if path.endswith("/dice/") else None
    page.goto(own.widget_url("dice-odds"))
    expect(ready(page).locator(".cc-fault")).to_be_hidden()
    assert packs_sent(own)[3:6] == ["dice", "extras", "pursuit"]


def test_the_offline_copy_waits_while_a_widget_starts(site, serve, new_context):
    own, released = serve(site.folder), threading.Event()
    own.server.fault = lambda path: released.wait(60) and None if path.endswith(".wasm") else None
    context = new_context(service_workers="allow")
    widget, home = context.new_page(), context.new_page()
    with context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        widget.goto(own.widget_url("pursuit-odds"))
    home.goto(own.url)
    waiting = "navigator.locks.query().then(({ pending }) => pending.length)"
    home.wait_for_selector("html[data-offline=saving]")
    while not home.evaluate(waiting):
        assert not [path for path, *_ in own.server.log if path.endswith("/404.html")]
    released.set()
    ready(widget)
    home.wait_for_selector("html[data-offline=ready]", timeout=60_000)
