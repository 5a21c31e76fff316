"""Long logs, many saves and long evenings"""

import json
import statistics
import subprocess

from benchmarks.harness import Figure, percentile
from benchmarks.timing import ROUTINE, UNDO, tap
from tests.support.playing import click, idle
from tests.support.table import ENGINES, advance, exported, started

READY_AT = """new MutationObserver(() => { window.readyAt ??= performance.now() / 1000; })
  .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""


def run(bench):
    for engine in ENGINES:
        name = engine.capitalize()
        small, opening = _play(bench, engine, entries=3, chases=1)
        for label, entries, chases in (("2,000 entries", 2000, 1), ("50 chases", 3, 50)):
            taps, large = _play(bench, engine, entries, chases)
            yield Figure(f"{name} tap, {label}", taps, "s", "small", small, 0.05, ratio_at_most=2)
            yield Figure(f"{name} opening, {label}: time added", large - opening, at_most=0.5)
    for engine in ENGINES:
        actions = 5000 if bench.slow else 2000
        early, late = _memory(bench, engine, actions)
        label = f"{engine.capitalize()} tab’s memory after {actions:,} actions"
        yield Figure(label, late, "MB", "after 1,000", early, ratio_at_most=1.1)


def _save(engine, entries):
    """An entry stands alone, so a log is made long by repeating one."""
    save = json.loads(exported(advance(started(engine), 2)))
    save["log"][1:2] *= entries - 2
    save["chase"] |= {"length": entries, "done": entries}
    return {
        "name": "save.json",
        "mimeType": "application/json",
        "buffer": json.dumps(save).encode(),
    }


def _play(bench, engine, entries, chases):
    """The 95th percentile of taps, and the median time to open the page on the save."""
    page, file = bench.page(), _save(engine, entries)
    page.add_init_script(READY_AT)
    page.goto(bench.site.widget_url(f"{engine}-tracker"))
    for count in range(chases):
        if count:
            click(page, "All chases")
        page.set_input_files('[name="import"]', file)
        page.locator(".cc-play").wait_for(timeout=120_000)
    openings = []
    for _ in range(5):
        page.reload()
        idle(page, slow=True)
        openings.append(page.evaluate("readyAt"))
    taps = [tap(page, button) for _ in range(30) for button in (ROUTINE, UNDO)]
    page.context.close()
    return percentile(taps, 95), statistics.median(openings)


def _memory(bench, engine, actions):
    """The resident size of the tab's process, which holds the worker too."""
    page = bench.page()
    page.goto(bench.site.widget_url(f"{engine}-tracker"))
    click(page, "Start the example")
    sizes, undoing = [], 0
    for count in range(1, actions + 1):
        if not undoing and not page.locator(ROUTINE).count():
            undoing = 5  # The chase has ended.
        tap(page, UNDO if undoing and page.locator(UNDO).is_enabled() else ROUTINE)
        undoing = max(0, undoing - 1)
        if count in (1000, actions):
            _collect_garbage(page)
            sizes.append(_largest_tab(bench.browser))
    page.context.close()
    return sizes


def _collect_garbage(page):
    """In the worker too. Left alone, its garbage swings the size by a fifth."""
    page.request_gc()
    session = page.context.new_cdp_session(page)
    message = json.dumps({"id": 1, "method": "HeapProfiler.collectGarbage"})
    for target in session.send("Target.getTargets")["targetInfos"]:
        if target["type"] == "worker":
            joined = session.send("Target.attachToTarget", {"targetId": target["targetId"]})
            session.send("Target.sendMessageToTarget", {**joined, "message": message})
    page.wait_for_timeout(2000)
    session.detach()


def _largest_tab(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    tabs = ",".join(str(process["id"]) for process in processes if process["type"] == "renderer")
    sizes = subprocess.run(["ps", "-o", "rss=", "-p", tabs], capture_output=True, text=True).stdout
    return max(map(int, sizes.split())) / 1024
