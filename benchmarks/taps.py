"""Every widget, usual and crowded: taps, keystrokes and the main thread"""

from benchmarks.harness import Figure, percentile
from benchmarks.scenarios import fleet, twelve_days
from benchmarks.timing import ROUTINE, UNDO, keystroke, opened, tap
from tests.support.playing import click, idle
from tests.support.pursuit.table import case

TIMES = 60

# The browser reports a task only if it takes over 50 ms.
WATCH = """() => {
  window.longest = 0;
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration / 1000));
  }).observe({ type: "longtask" });
}"""


def run(bench):
    sizes = {
        "pursuit": {
            "usual": case("pursuit-bandits"),
            "12 days": twelve_days(),
            "12 days, 60 members": twelve_days(crowded=True),
        },
        "nautical": {"usual": fleet(2), "12 ships": fleet(12)},
    }
    for engine, scenarios in sizes.items():
        for kind, use in ((f"{engine}-odds", _typing), (f"{engine}-tracker", _playing)):
            usual, tasks = None, []
            for size, data in scenarios.items():
                page = opened(bench, kind, data)
                page.evaluate(WATCH)
                time = percentile(list(use(page, engine)), 95)
                tasks.append(page.evaluate("longest"))
                page.context.close()
                beside = {"peer": "usual", "peer_value": usual, "ratio_at_most": 2} if usual else {}
                yield Figure(f"{kind}, {size}: 95th percentile", time, at_most=0.05, **beside)
                usual = usual or time
            yield Figure(f"{kind}: longest task over 50 ms (0: none)", max(tasks), at_most=0.05)


def _typing(page, engine):
    field = {"pursuit": "in.lead", "nautical": "in.ship.seamanship"}[engine]
    for number in range(TIMES):
        yield keystroke(page, field, 5 + number % 20)
        page.wait_for_timeout(100)  # A quick typist.


def _playing(page, engine):
    """From starting the chase on. Most taps come while advice is still being worked out."""
    yield tap(page, ".cc-dock .cc-primary")
    for _ in range(TIMES - 1):
        page.wait_for_timeout(100)
        while page.locator('[name="answer"]').count():
            page.locator('[name="answer"]').fill("1d8")
            click(page, "Continue")
        yield tap(page, ROUTINE if page.locator(ROUTINE).count() else UNDO)
    idle(page)
