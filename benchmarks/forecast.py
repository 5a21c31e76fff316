"""Pursuit forecasts and plans"""

import statistics
import time
from functools import partial

from benchmarks.forecast_peer import caught_and_escaped
from benchmarks.harness import Figure, seconds
from benchmarks.scenarios import a_month_overland, near_every_limit
from benchmarks.timing import ADVISED, ANSWERED, keystroke, opened
from campaign_widgets.games.pursuit.rules.engine import ENGINE
from campaign_widgets.games.pursuit.rules.walker import progress_chances
from tests.support.playing import idle
from tests.support.pursuit.table import case, odds, opening, rule_set
from tests.support.using import python_workers

# The speed-up over Icepool, and the seconds allowed in Chromium.
TARGETS = {"pursuit-bandits": (200, 0.05), "pursuit-expedition": (1000, 1)}

# From each request to the first slow result after it: the form, the forecast and the answer's HTML.
IN_WORKER = """() => {
  self.times = [];
  let asked;
  addEventListener("message", (event) => { asked = event.timeStamp; });
  const post = postMessage;
  self.postMessage = (message) => {
    if (message.patches && asked) times.push((performance.now() - asked) / 1000);
    if (message.patches) asked = undefined;
    post(message);
  };
}"""


def run(bench):
    for name in TARGETS:
        yield from against_icepool(name, name == "pursuit-bandits" or bench.slow)
    for name, data in (("Near every limit", near_every_limit), ("A month", a_month_overland)):
        taken = seconds(partial(cold, *opening(data())), repeat=1, clock=time.process_time)
        yield Figure(f"{name}, CPython", taken, at_most=3)
    for name in TARGETS:
        yield from calculator(bench, name)


def cold(rules, state):
    progress_chances.cache_clear()
    return odds(rules, state).last


def against_icepool(name, with_peer):
    forecast = partial(cold, *opening(case(name)))
    ours = seconds(forecast, repeat=9, clock=time.process_time)
    if not with_peer:
        yield Figure(f"{name}, CPython (Icepool needs --slow)", ours)
        return
    scenario = ENGINE.read_scenario(rule_set(), case(name))
    error = 0
    for peer, tuned in (("Icepool, tuned", True), ("Icepool, direct", False)):
        start = time.process_time()
        exact = caught_and_escaped(scenario, tuned)
        theirs = time.process_time() - start
        yield Figure(f"{name}, CPython", ours, "s", peer, theirs, speedup_at_least=TARGETS[name][0])
        error = max(error, *(abs(a - b) for a, b in zip(forecast()[2:4], exact, strict=True)))
    yield Figure(f"{name}, difference from Icepool", error, "", at_most=1e-6)


def calculator(bench, name):
    data = case(name)
    page = opened(bench, "pursuit-odds", data)

    [worker] = python_workers(page)
    worker.evaluate(IN_WORKER)

    def retype(done):
        leads = (int(data["lead"]) + change for change in (1, -1, 2, -2, 3, -3, 4, -4, 0))
        times = [keystroke(page, "in.lead", lead, done) for lead in leads]
        return statistics.median(times)

    drawn, target = retype(ANSWERED), TARGETS[name][1]
    worked = statistics.median(worker.evaluate("times"))
    yield Figure(f"{name}, Chromium, forecast in the worker", worked, at_most=target)
    yield Figure(f"{name}, Chromium, keystroke to odds on screen", drawn, at_most=target)
    if name == "pursuit-bandits":
        page.get_by_role("button", name="Ranked plans: Quarry").click()
        idle(page, slow=True)
        yield Figure("Ranked plans for both sides, Chromium", retype(ADVISED), at_most=1)
    page.context.close()
