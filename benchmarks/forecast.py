"""Pursuit forecasts and plans"""

import statistics
import time

from benchmarks.forecast_peer import caught_and_escaped
from benchmarks.harness import Figure, seconds
from benchmarks.timing import ADVISED, ANSWERED, keystroke, opened
from campaign_widgets.engine.pursuit.engine import ENGINE
from campaign_widgets.engine.pursuit.moves import progress_chances
from tests.frame.playing import idle
from tests.pursuit.table import case, odds, opening, rule_set

# The speed-up over Icepool, and the seconds allowed in Chromium.
TARGETS = {"pursuit-bandits": (200, 0.05), "pursuit-expedition": (1000, 1)}


def run(bench):
    for name in TARGETS:
        yield from against_icepool(name, name == "pursuit-bandits" or bench.slow)
    for name in TARGETS:
        yield from calculator(bench, name)


def against_icepool(name, with_peer):
    rules, state = opening(case(name))

    def cold():
        progress_chances.cache_clear()
        return odds(rules, state).last

    ours = seconds(cold, repeat=9, clock=time.process_time)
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
        error = max(error, *(abs(a - b) for a, b in zip(cold()[2:4], exact, strict=True)))
    yield Figure(f"{name}, difference from Icepool", error, "", at_most=1e-6)


def calculator(bench, name):
    data = case(name)
    page = opened(bench, "pursuit-odds", data)

    def retype(done):
        leads = (int(data["lead"]) + change for change in (1, -1, 2, -2, 0))
        times = [keystroke(page, "in.lead", lead, done) for lead in leads]
        return statistics.median(times)

    yield Figure(f"{name}, Chromium, keystroke to odds", retype(ANSWERED), at_most=TARGETS[name][1])
    if name == "pursuit-bandits":
        page.get_by_role("button", name="Best plans: Quarry").click()
        idle(page, slow=True)
        yield Figure("Ranked plans for both sides, Chromium", retype(ADVISED), at_most=1)
    page.context.close()
