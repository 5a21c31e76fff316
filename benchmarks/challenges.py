"""The example's challenges in Chromium: from a tap until its odds are drawn"""

from benchmarks.harness import Figure, percentile
from benchmarks.timing import ADVISED, DRAWN, ROUTINE, UNDO, tap
from tests.support.challenges import EXAMPLE
from tests.support.playing import idle, panel, start

NAMES = ("death-saves", "win-over-the-council", "foot-chase", "mountain-weather")
TIMES = 40


def run(bench):
    page = bench.page()
    start(page, bench.site.widget_url("pursuit-tracker"))
    peer = {"peer": "a pursuit's tap", "peer_value": percentile(list(_taps(page, DRAWN)), 95)}
    page.context.close()
    site = bench.publish(EXAMPLE)
    for name in NAMES:
        page = bench.page()
        page.goto(f"{site.url}rules/challenges/tracker/{name}/")
        idle(page, slow=True)
        page.wait_for_timeout(500)
        first = tap(page, ".cc-home .cc-primary", ADVISED)
        later = percentile(list(_taps(page, ADVISED)), 95)
        # Another actor makes another challenge, which nothing has solved yet.
        panel(page, "menu").get_by_role("button", name="All challenges").press("Enter")
        page.get_by_role("button", name="Set up your own").press("Enter")
        page.locator('[name="in.actors.0.name"]').fill("Another")
        idle(page, slow=True)
        afresh = tap(page, ".cc-dock .cc-primary", ADVISED)
        page.context.close()
        yield Figure(f"{name}: Start", first, at_most=0.05)
        yield Figure(f"{name}: later taps, 95th percentile", later, at_most=0.05, **peer)
        yield Figure(f"{name}: a new set-up, solved afresh", afresh, at_most=0.05)


def _taps(page, done):
    for _ in range(TIMES):
        page.wait_for_timeout(100)
        yield tap(page, ROUTINE if page.locator(ROUTINE).count() else UNDO, done)
