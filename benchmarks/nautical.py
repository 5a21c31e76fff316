"""Nautical chases in Chromium: a turn with twelve ships, and best play over twenty rounds."""

import statistics
from random import Random

from benchmarks.harness import Figure, percentile
from benchmarks.timing import ADVISED, ANSWERED, ROUTINE, keystroke, opened, tap
from tests.frame.playing import click, idle
from tests.nautical.fleet import RULES, SCENARIOS
from tests.nautical.random_play import random_scenario


def fleet(ships):
    """A random chase, with every figure filled in so that no tap stops to ask for one."""
    data = random_scenario(RULES, Random(ships), ships) | {"crash_dc": 15}
    for sheet in (data["ship"], *data["opponents"]):
        sheet.update(
            ac=16,
            crew_ac=13,
            height=10,
            ram_damage="4d6",
            guns=[{"weight": 18, "count": 4, "damage": "3d6"}],
        )
    return data


def turns(bench, ships, count=60):
    """Tap the main button again and again, as soon as each advice has been worked out."""
    page = opened(bench, "nautical-tracker", fleet(ships))
    click(page, "Start the chase")
    times = []
    while len(times) < count:
        idle(page, slow=True)
        if page.locator('[name="answer"]').count():
            page.locator('[name="answer"]').fill("1d8")
            click(page, "Continue")
        elif page.locator(ROUTINE).count():
            times.append(tap(page, ROUTINE))
        else:
            click(page, "Undo")  # A ship escaped.
    page.context.close()
    return times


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
    small, large = (percentile(turns(bench, ships), 95) for ships in (2, 12))
    yield Figure("Tracker tap, 2 ships (95th percentile)", small, at_most=0.05)
    yield Figure(
        "Tracker tap, 12 ships (95th percentile)",
        large,
        peer="2 ships",
        peer_value=small,
        at_most=0.05,
        ratio_at_most=2,
    )
    for ships in (2, 12):
        typed = percentile(typing(bench, fleet(ships), ANSWERED, 20), 95)
        yield Figure(f"Calculator keystroke, {ships} ships (95th percentile)", typed, at_most=0.05)
    for rounds, target in ((20, 0.5), (50, None)):
        data = SCENARIOS["running-for-the-reef"] | {"rounds": rounds}
        solved = statistics.median(typing(bench, data, ADVISED, 5))
        yield Figure(f"Keystroke to best play over {rounds} rounds", solved, at_most=target)
