"""Every widget with a crowd: keystrokes, and the main thread"""

from benchmarks.forecast import sixty_members
from benchmarks.harness import Figure, percentile
from benchmarks.nautical import fleet
from benchmarks.timing import ROUTINE, UNDO, keystroke, opened, tap
from tests.frame.playing import idle
from tests.pursuit.table import case

# The browser reports a task only if it takes over 50 ms.
WATCH = """() => {
  window.longest = 0;
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration / 1000));
  }).observe({ type: "longtask" });
}"""


def run(bench):
    crowds = {
        "pursuit": ("60 members", sixty_members(), case("pursuit-bandits"), "in.lead"),
        "nautical": ("12 ships", fleet(12), fleet(2), "in.ship.seamanship"),
    }
    for engine, (crowd, large, small, field) in crowds.items():
        usual, _ = _typing(bench, engine, small, field)
        typed, longest = _typing(bench, engine, large, field)
        label = f"{engine}-odds: keystroke to view (95th percentile)"
        yield Figure(label, usual, at_most=0.05)
        yield Figure(f"{label}, {crowd}", typed, "s", "usual", usual, 0.05, ratio_at_most=2)
        for kind, task in (("odds", longest), ("tracker", _playing(bench, engine, large))):
            label = f"{engine}-{kind}, {crowd}: longest main-thread task over 50 ms (0: none)"
            yield Figure(label, task, at_most=0.05)


def _typing(bench, engine, data, field):
    page = opened(bench, f"{engine}-odds", data)
    page.evaluate(WATCH)
    times = []
    for number in range(60):
        times.append(keystroke(page, field, 5 + number % 20))
        page.wait_for_timeout(100)  # A quick typist.
    longest = page.evaluate("longest")
    page.context.close()
    return percentile(times, 95), longest


def _playing(bench, engine, data):
    page = opened(bench, f"{engine}-tracker", data)
    page.evaluate(WATCH)
    tap(page, ".cc-dock .cc-primary")
    for _ in range(30):
        tap(page, ROUTINE if page.locator(ROUTINE).count() else UNDO)
        page.wait_for_timeout(100)
    idle(page)
    longest = page.evaluate("longest")
    page.context.close()
    return longest
