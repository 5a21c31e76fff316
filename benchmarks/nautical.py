"""Nautical odds in Chromium: twelve ships, and best play over twenty rounds."""

import statistics

from benchmarks.harness import Figure, percentile
from benchmarks.scenarios import fleet
from benchmarks.timing import ADVISED, ANSWERED, keystroke, opened
from tests.support.nautical.fleet import SCENARIOS
from tests.support.playing import idle


def typing(bench, data, done, count):
    """Each new Seamanship is a new match-up, so nothing is remembered from the last."""
    page = opened(bench, "nautical-odds", data)
    times = []
    for number in range(count):
        times.append(keystroke(page, "in.ship.seamanship", 7 + number, done))
        idle(page, slow=True)
    page.context.close()
    return times


def run(bench):
    for ships in (2, 12):
        typed = percentile(typing(bench, fleet(ships), ANSWERED, 20), 95)
        yield Figure(f"Keystroke to odds, {ships} ships (95th percentile)", typed, at_most=0.05)
    for rounds, target in ((20, 0.5), (50, None)):
        data = SCENARIOS["running-for-the-reef"] | {"rounds": rounds}
        solved = statistics.median(typing(bench, data, ADVISED, 5))
        yield Figure(f"Keystroke to best play over {rounds} rounds", solved, at_most=target)
