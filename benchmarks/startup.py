"""Start-up in Chromium, beside a bare PyScript page on the same Pyodide.

A first visit has a new profile on disk. A next visit is a new tab in that profile, with its cache
and service worker. An early reload comes as soon as a first visit is ready, while the offline copy
is being stored. The pages take turns, so that a busy spell on the machine slows them all.
"""

from collections import defaultdict, deque
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.browser import DESKTOP, launch_options
from tests.support.challenges import EXAMPLE
from tests.support.sites import Site

from . import startup_peers
from .harness import Figure

KINDS = ("pursuit-odds", "nautical-odds", "pursuit-tracker", "nautical-tracker")
EXAMPLE_KINDS = ("check-odds", "challenge-tracker")
RELOADED = ("pursuit-odds", "nautical-tracker")
IDLE_SECONDS = 1.5
ROUNDS = 5
SLOW_LINE_ROUNDS = 3
SLOW_LINE = 10_000_000 / 8

WATCH = """
window.times = {};
new MutationObserver(() => {
  const ready = document.querySelector("[data-ready]");
  if (ready && ready !== window.earlier) times.ready ??= performance.now();
  // The browser reports when the text of a marked element reaches the screen.
  if (!times.answer) document.querySelector(".cc-headline b")?.setAttribute("elementtiming", "a");
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-ready"] });
new PerformanceObserver((painted) => {
  times.answer ??= painted.getEntries()[0].renderTime;
}).observe({ type: "element" });
"""

FOLLOW_LINK = """(url) => {
  window.earlier = document.querySelector("[data-ready]");
  window.times = { tapped: performance.now() };
  [...document.links].find((link) => link.href === url).click();
}"""


def run(bench):
    folder, server = bench.folder / "house-rules", bench.site.server
    example = Site(folder, EXAMPLE, path="/house-rules/", server=server)
    ours = {kind: bench.site.widget_url(kind) for kind in (*KINDS, "dice-odds")}
    ours |= {kind: example.widget_url(kind) for kind in EXAMPLE_KINDS}
    peers = {"PyScript": startup_peers.pyscript(bench)}
    if bench.slow:
        peers["py-compile"] = startup_peers.py_compiled(bench)

    samples = defaultdict(list)
    for measure, rounds in ((_on_loopback, ROUNDS), (_on_slow_line, SLOW_LINE_ROUNDS)):
        for turn in range(bench.rounds or rounds):
            # A page is slowed by the clearing up after the last, so the order keeps changing.
            pages = deque((peers | ours).items())
            pages.rotate(turn)
            for name, url in pages if turn % 2 else reversed(pages):
                for what, value in measure(bench, name, url, ours):
                    samples[name, what].append(value)
    found = {key: median(values) for key, values in samples.items()}

    def beside(peer, kind, what, label, theirs=None, **options):
        value, peer_value = found[kind, what], found[peer, theirs or what]
        return Figure(f"{kind}: {label}", value, peer=peer, peer_value=peer_value, **options)

    for kind in ours:
        if kind in KINDS and kind.endswith("-odds"):
            yield beside(
                "PyScript", kind, "answer", "answer on screen", "first", ratio_at_most=0.15
            )
        yield beside("PyScript", kind, "first", "ready, first visit", ratio_at_most=0.5)
        yield beside("PyScript", kind, "next", "ready, next visit", ratio_at_most=0.5)
        label = "ready, first visit at 10 Mbit/s"
        yield beside("PyScript", kind, "slow line", label, ratio_at_most=0.55)
        if kind in RELOADED:
            label = "ready after an early reload, against a next visit"
            yield beside("PyScript", kind, "reload", label, "next", ratio_at_most=0.6)
        if kind in KINDS:
            label = f"ready as the second widget page, after {IDLE_SECONDS} s idle on the first"
            yield Figure(f"{kind}: {label}", found[kind, "second"], at_most=0.1)
    kind = KINDS[0]
    yield beside("PyScript", kind, "runtime", "runtime download", unit="MB", ratio_at_most=0.9)
    yield beside("PyScript", kind, "page", "download, with page and theme", unit="MB")
    if bench.slow:
        label = "download, with page and theme"
        yield beside("py-compile", kind, "page", label, unit="MB", ratio_at_most=1)
        for kind in KINDS:
            label = "ready, first visit at 10 Mbit/s"
            yield beside("py-compile", kind, "slow line", label, ratio_at_most=1)


def _on_loopback(bench, name, url, ours):
    with _profile(bench) as context:
        page = context.new_page()
        yield "first", _visit(page, url)
        if name in KINDS and name.endswith("-odds"):
            yield "answer", page.evaluate("times.answer") / 1000
        if name in ours:
            page.wait_for_selector("html[data-offline=ready]", timeout=60_000)
        page = _reopen(page)
        yield "next", _visit(page, url)
        if name in KINDS:
            # From the widget that shares the least with this one: other rules, other frame.
            _visit(page, ours[KINDS[-1 - KINDS.index(name)]])
            page.wait_for_selector("companion-widget:not([data-working])")
            page.wait_for_timeout(IDLE_SECONDS * 1000)
            page.evaluate(FOLLOW_LINK, url)
            page.wait_for_function("times.ready", polling=100)
            yield "second", page.evaluate("times.ready - times.tapped") / 1000
    if name in RELOADED:
        with _profile(bench) as context:
            page = context.new_page()
            _visit(page, url)
            assert not page.locator("html[data-offline=ready]").count(), "it is stored already"
            page.reload(wait_until="commit")
            yield "reload", _ready(page)


def _on_slow_line(bench, name, url, ours):
    server = bench.site.server
    # The offline copy starts once the widget is ready, and is no part of the wait for it.
    with _profile(bench, service_workers="block") as context:
        server.log.clear()
        server.rate = SLOW_LINE
        yield "slow line", _visit(context.new_page(), url)
        server.rate = None
        # The other games' packs follow in a lull, and they count towards the download.
        context.pages[-1].wait_for_timeout(3000 if name == KINDS[0] else 0)
    sizes = [(path, size / 1e6) for path, _, size in server.log]
    yield "page", sum(size for _, size in sizes)
    parts = ("/companion/", "/pyodide/", "/pyscript/")
    yield "runtime", sum(size for path, size in sizes if any(part in path for part in parts))


@contextmanager
def _profile(bench, **options):
    with TemporaryDirectory() as folder:
        context = bench.browser.browser_type.launch_persistent_context(
            folder, **launch_options(), **DESKTOP, **options
        )
        context.add_init_script(WATCH)
        context.pages[0].wait_for_timeout(700)  # Until the browser itself has finished starting.
        yield context
        context.close()


def _reopen(page):
    page.wait_for_timeout(3000)  # A visit is long enough for Chromium to cache compiled wasm.
    page.close()
    page = page.context.new_page()
    page.wait_for_timeout(500)
    return page


def _visit(page, url):
    page.goto(url, wait_until="commit")
    return _ready(page)


def _ready(page):
    page.wait_for_function("window.times?.ready", polling=100, timeout=120_000)
    return page.evaluate("times.ready") / 1000
