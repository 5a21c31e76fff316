"""The example's challenges in Chromium: from a tap until its odds are drawn"""

from benchmarks.harness import Figure, percentile
from benchmarks.timing import ADVISED, ROUTINE, UNDO, tap
from tests.support.challenges import EXAMPLE
from tests.support.playing import idle

NAMES = ("death-saves", "win-over-the-council", "foot-chase", "mountain-weather")
TIMES = 40


def run(bench):
    site = bench.publish(EXAMPLE)
    for name in NAMES:
        page = bench.page()
        page.goto(f"{site.url}rules/challenges/tracker/{name}/")
        idle(page, slow=True)
        page.wait_for_timeout(500)
        first = tap(page, ".cc-home .cc-primary", ADVISED)
        times = []
        for _ in range(TIMES):
            page.wait_for_timeout(100)
            times.append(tap(page, ROUTINE if page.locator(ROUTINE).count() else UNDO, ADVISED))
        page.context.close()
        yield Figure(f"{name}: Start, which solves it", first, at_most=0.05)
        yield Figure(f"{name}: later taps, 95th percentile", percentile(times, 95), at_most=0.05)
