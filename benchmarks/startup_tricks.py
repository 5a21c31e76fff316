"""What each start-up trick saves: a first visit with all of them, beside one without it.

Each figure is a median over pairs of visits made in the same round. Processor time is the tab's,
in all its threads, and suffers less than the clock from whatever else the machine is doing.
"""

import gzip
import json
import re
import shutil
import zipfile
from collections import defaultdict
from io import BytesIO
from random import Random
from statistics import median
from unittest.mock import patch

from campaign_companion.publishing.runtime import bundle, publish
from campaign_companion.publishing.runtime.node import HERE
from tests.support.server import Server
from tests.support.sites import Site

from .harness import Figure
from .startup import SLOW_LINE, WATCH, _visit

KIND = "pursuit-odds"
ROUNDS = 15
SLOW_LINE_ROUNDS = 3
ALL = "every trick"
TURNS = "downloads take turns"
STAND_INS = "stand-in modules"
COLORIZE = "lazy _colorize"

# The edits to the worker's script, or to first_import.py, that take a trick out.
WITHOUT = {
    ALL: {},
    "nothing (the noise)": {},
    TURNS: {"const turn = this.#line": "const turn = Promise.resolve()"},
    STAND_INS: {},
    "paused collector": {"gc.disable()": ""},
    COLORIZE: {'sys.modules["_colorize"] = _Colorize("_colorize")': ""},
}

# What the real modules import, once nothing stands in for them.
NEEDED_BY_REAL_MODULES = """
    email importlib.metadata importlib.readers importlib.resources logging pickle shutil socket
    subprocess tempfile zipfile
"""


def run(bench):
    sites = {trick: _site_without(trick, bench) for trick in WITHOUT}
    yield from _compare(bench, sites, ROUNDS)
    # These two change what is downloaded, or when.
    sites = {trick: sites[trick] for trick in (ALL, TURNS, STAND_INS)}
    for site in sites.values():
        site.server.rate = SLOW_LINE
    yield from _compare(bench, sites, SLOW_LINE_ROUNDS, " at 10 Mbit/s")


def _compare(bench, sites, rounds, line=""):
    samples = defaultdict(list)
    for turn in range(rounds):
        for trick in Random(turn).sample(list(sites), len(sites)):
            for what, seconds in _first_visit(bench, sites[trick]).items():
                samples[trick, what].append(seconds)
    for (trick, what), times in sorted(samples.items()):
        if trick != ALL:
            pairs = zip(samples[ALL, what], times, strict=True)
            saved = median(100 * (1 - ours / without) for ours, without in pairs)
            yield Figure(f"{trick}: {what} saved{line}", saved, unit="%")


def _first_visit(bench, site):
    url = site.widget_url(KIND)
    browser = bench.browser.new_browser_cdp_session()

    def processor():
        processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
        return {each["id"]: each["cpuTime"] for each in processes if each["type"] == "renderer"}

    page = bench.page()
    page.add_init_script(WATCH)
    before = processor()
    clock = _visit(page, url)
    used = sum(seconds - before.get(process, 0) for process, seconds in processor().items())
    page.context.close()
    return {"clock time": clock, "processor time": used}


def _site_without(trick, bench):
    folder = shutil.copytree(bench.site.folder, bench.folder / trick)
    [worker] = folder.glob("companion/*/worker.js")
    [library] = folder.glob("companion/*/python-*.pack")
    replaced = _library_with_real_modules(bench) if trick == STAND_INS else {}
    for name, pack in replaced.items():
        shutil.copy(pack, *folder.glob(f"companion/*/{name}-*.pack"))

    script, first_import = _worker_script(replaced), (HERE / "first_import.py").read_text("utf-8")
    for old, new in WITHOUT[trick].items():
        assert old in script + first_import, f"{trick} is no longer written as {old}"
        script, first_import = script.replace(old, new), first_import.replace(old, new)
    worker.write_text(script, "utf-8")
    with zipfile.ZipFile(BytesIO(gzip.decompress(library.read_bytes()))) as pack:
        files = {name: pack.read(name) for name in pack.namelist() if name != "sitecustomize.pyc"}
    if trick == COLORIZE:  # Pyodide then imports dataclasses as it starts.
        [later] = folder.glob("companion/*/library-*.pack")
        with zipfile.ZipFile(BytesIO(gzip.decompress(later.read_bytes()))) as pack:
            files["dataclasses.pyc"] = pack.read("dataclasses.pyc")
    files["sitecustomize.py"] = first_import.encode()
    library.write_bytes(gzip.compress(bundle._zipped(files)))
    return bench.enter_context(Site(folder, server=Server(compress=True)))


def _worker_script(replaced):
    """The worker as one script that is not minified, so that it can be edited."""
    with patch.object(publish, "shell", wraps=publish.shell) as shell:
        publish.assets(offline=True)
    [settings] = shell.call_args.args
    for name, pack in replaced.items():
        settings["downloads"][name]["size"] = pack.stat().st_size
    folder = bundle.WIDGETS / "web/runtime"
    names = ("webkit", "downloads", "boot", "worker")
    parts = [(folder / f"{name}.js").read_text("utf-8") for name in names]
    script = re.sub(r"(?m)^import .*|^export ", "", "".join(parts))
    return f"const RUNTIME = {json.dumps(settings)};\n{script}"


def _library_with_real_modules(bench):
    def fresh(kind, key, fill):
        fill(bench.folder)
        return bench.folder

    sources = bundle.WIDGETS.rglob("*.py")
    imports = set().union(*(bundle.imported_by(path.read_bytes(), path.name) for path in sources))
    with patch.multiple(bundle, _STOOD_IN_FOR="", cached=fresh):
        return bundle._library([*imports, *NEEDED_BY_REAL_MODULES.split()])
