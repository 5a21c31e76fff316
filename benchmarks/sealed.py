"""The sealed GM edition: what it adds to a build, and how soon it opens."""

import statistics
import time
from functools import partial

from benchmarks.harness import Figure, seconds
from tests.support.browser import PHONE, ready
from tests.support.offline import visit
from tests.support.sealed import KEY, link, with_key
from tests.support.tools import REPOSITORY


def run(bench):
    with with_key(""):
        plain = seconds(bench.publish(REPOSITORY).rebuild, 3)
    with with_key(KEY):
        site = bench.publish(REPOSITORY)
        sealed = seconds(site.rebuild, 3)
    yield Figure("Build with a key", sealed, peer="without", peer_value=plain)

    trials = zip(*(_unlock(bench, site) for _ in range(5)), strict=True)
    shown, saved, tracker, public = map(statistics.median, trials)
    yield Figure("From the link to the home page", shown)
    yield Figure("From the link until all is saved", saved)
    yield Figure("A saved tracker is ready", tracker, peer="the players'", peer_value=public)


def _unlock(bench, site):
    page = bench.page(**PHONE, service_workers="allow")
    start = time.perf_counter()
    page.goto(link(site), wait_until="commit")
    page.wait_for_selector(".cc-lock")
    shown = time.perf_counter() - start
    page.wait_for_selector("html[data-offline=ready]")
    saved = time.perf_counter() - start
    visit(page, site.url)
    public = site.widget_url("pursuit-tracker")
    sealed = public.replace(site.url, f"{site.url}companion/gm/")
    trackers = [seconds(partial(_open, page, url), 3) for url in (sealed, public)]
    page.context.close()
    return shown, saved, *trackers


def _open(page, url):
    page.goto("about:blank")
    page.goto(url)
    ready(page)
