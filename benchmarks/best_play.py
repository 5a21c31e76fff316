"""Best play in a pursuit"""

import statistics
import time

from benchmarks.harness import Figure, seconds
from benchmarks.timing import DRAWN, opened, tap
from campaign_widgets.dice.slow import finish
from campaign_widgets.games.pursuit.rules.best_play import best_play, forget
from tests.support.playing import click, idle
from tests.support.pursuit.table import case, opening

PRIMARY = "[data-primary]"
ADVICE = DRAWN + ':has([id*="later-best-move"]:not([data-keep]))'

# From a choice of exhaustion until the advice is on screen.
SOLVING = """async ([level, advised]) => {
  const widget = document.querySelector("companion-widget");
  const until = (selector) => new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!widget.matches(selector)) return;
      observer.disconnect();
      resolve(performance.now());
    }).observe(widget, { attributes: true, childList: true, subtree: true });
  });
  const start = performance.now();
  const done = until(advised);
  widget.querySelector(`[name="best.exhaustion"][value="${level}"]`).click();
  return ((await done) - start) / 1000;
}"""


def run(bench):
    for name in ("pursuit-bandits", "pursuit-expedition"):
        for allowed in (0, 2):
            yield in_cpython(name, allowed)
    yield from in_calculator(bench, "pursuit-bandits", 0.5)
    yield from in_calculator(bench, "pursuit-expedition", 5)
    yield from in_tracker(bench)


def in_cpython(name, allowed):
    rules, state = opening(case(name))

    def solve():
        forget()
        return finish(best_play(rules, state, *state.groups, allowed))

    label = f"{name}, exhaustion {allowed}, to day {solve().last_day}, CPython processor time"
    return Figure(label, seconds(solve, repeat=3, clock=time.process_time))


def in_calculator(bench, name, target):
    page = opened(bench, "pursuit-odds", case(name))
    solved = DRAWN + ':has([id*="later-best-0"]:not([data-keep]))'
    times = [page.evaluate(SOLVING, [level, solved]) for level in (1, 2)]
    yield Figure(f"{name}, Chromium, slowest solution", max(times), at_most=target)
    if name == "pursuit-expedition":
        page.locator('[name="best.exhaustion"][value="3"]').evaluate("(box) => box.click()")
        idle(page)
        taps = [tap(page, '[id$="leads-toggle"]') for _ in range(7)]
        assert page.locator("companion-widget[data-working]").count(), "it was solved too soon"
        yield Figure(f"{name}, Chromium, a tap meanwhile", statistics.median(taps), at_most=0.05)
    page.context.close()


def in_tracker(bench):
    page = opened(bench, "pursuit-tracker", case("pursuit-bandits") | {"lead": 25})
    click(page, "Start the chase")
    times = []
    for _ in range(11):
        idle(page, slow=True)
        times.append(tap(page, PRIMARY, ADVICE))
    label = "pursuit-bandits, Chromium, from a tap to {} advice"
    yield Figure(label.format("the next hour's"), statistics.median(times), at_most=0.05)
    yield Figure(label.format("the next morning's"), times[8], at_most=0.05)
    page.context.close()
