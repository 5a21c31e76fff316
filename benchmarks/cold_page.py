"""A rule page on a slow phone: a first visit at 1.6 Mbit/s, with a quarter of the processor.

The server limits the line, and the whole browser is paused for three quarters of the time.
Chromium's own throttling would spare the workers, which do the searching and the offline copy.
"""

import os
import signal
import threading
import time
from contextlib import contextmanager
from statistics import median

from benchmarks.harness import Figure
from tests.support.browser import PHONE

PAGES = ("rules/pursuit/procedure/", "rules/nautical/chase-maneuvers/")
VISITS = 9
LINE = 1_600_000 / 8
ROUND_TRIP = 0.15
TRIPS_TO_CONNECT = 3  # DNS, TCP and TLS, once, as with HTTP/2.
SLOWER = 4
SLICE = 0.003

# The reader taps Search as soon as the button is there, and has typed at once.
WATCH = """
const [QUERY, ANSWER] = ["hustle", "Hustle"];
window.times = {};
new PerformanceObserver((painted) => {
  times.readable ??= painted.getEntries()[0].renderTime;
  look();
}).observe({ type: "element" });
function look() {
  if (!times.readable) document.querySelector("article p")?.setAttribute("elementtiming", "text");
  if (document.querySelector("#cc-hits strong")?.textContent === ANSWER) {
    requestAnimationFrame(() => setTimeout(() => { times.answered ??= performance.now(); }));
  }
  const button = document.querySelector("header .cc-search-open");
  if (!button || !times.readable || times.asked) return;
  times.asked = performance.now();
  button.click();
  const box = document.querySelector(".cc-search input");
  box.value = QUERY;
  box.dispatchEvent(new Event("input"));
}
new MutationObserver(look).observe(document, { subtree: true, childList: true });
"""


def run(bench):
    for path in PAGES:
        visits = [_visit(bench, bench.site.url + path) for _ in range(VISITS)]
        readable, answered = map(median, zip(*visits, strict=True))
        yield Figure(f"{path}: text painted", readable, at_most=1.5)
        yield Figure(f"{path}: a search answered", answered, at_most=3)


def _visit(bench, url):
    page = bench.page(**PHONE, service_workers="allow")
    page.add_init_script(WATCH)
    page.wait_for_timeout(500)  # Until the new tab itself has finished starting.
    with _slow_line(bench.site.server), _slow_processor(bench.browser):
        page.goto(url, wait_until="commit")
        page.wait_for_function("window.times?.answered", polling=250, timeout=60_000)
    times = page.evaluate("times")
    page.context.close()
    return times["readable"] / 1000, times["answered"] / 1000


@contextmanager
def _slow_line(server):
    usual, extra_trips = server.fault, iter([TRIPS_TO_CONNECT])
    server.fault = lambda path: time.sleep(ROUND_TRIP * (1 + next(extra_trips, 0)))
    server.rate = LINE
    try:
        yield
    finally:
        server.fault, server.rate = usual, None


@contextmanager
def _slow_processor(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    # Playwright starts a browser as the leader of a process group of its own.
    group = next(process["id"] for process in processes if process["type"] == "browser")
    done = threading.Event()

    def stutter():
        while not done.is_set():
            started = time.perf_counter()
            time.sleep(SLICE)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((SLOWER - 1) * (time.perf_counter() - started))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
