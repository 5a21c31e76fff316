"""Dice: twenty expressions against Icepool, and the dice page in Chromium"""

import gc
import sys
import time
from statistics import geometric_mean, median

import icepool
from icepool import Die, d

from benchmarks.harness import Figure, percentile
from benchmarks.timing import ANSWERED, keystroke, tap
from campaign_widgets.dice.distribution import chances
from campaign_widgets.dice.notation import read_dice
from tests.support.playing import idle

# Nothing was tuned to these. Explosions stop at the depth where ours do.
TWENTY = {
    "d20+7": lambda: d(20) + 7,
    "2d8+4": lambda: 2 @ d(8) + 4,
    "2d20kl1+3": lambda: d(20).lowest(2) + 3,
    "4dF+2": lambda: 4 @ Die([-1, 0, 1]) + 2,
    "5d6kh3": lambda: d(6).highest(5, 3),
    "d12+2d6-1": lambda: d(12) + 2 @ d(6) - 1,
    "d8!": lambda: d(8).explode(depth=14),
    "4d8ro<3": lambda: 4 @ d(8).reroll([1, 2], depth=1),
    "7d10>=7": lambda: 7 @ (d(10) >= 7),
    "10d6/2": lambda: (10 @ d(6)) // 2,
    "12d8min3": lambda: 12 @ d(8).clip(3),
    "3d10*2d4": lambda: (3 @ d(10)) * (2 @ d(4)),
    "5d10!": lambda: 5 @ d(10).explode(depth=12),
    "9d12dh2dl2": lambda: d(12).middle(9, 5),
    "24d12+60": lambda: 24 @ d(12) + 60,
    "30d8rr1": lambda: 30 @ d(8).reroll([1], depth="inf"),
    "15d10+15d6": lambda: 15 @ d(10) + 15 @ d(6),
    "30d12kh8": lambda: d(12).highest(30, 8),
    "200d6>=5": lambda: 200 @ (d(6) >= 5),
    "50d100": lambda: 50 @ d(100),
}
USUAL = ("3d6", "d20+5", "2d20kh1+d4", "4d6dl1", "8d6", "d100", "3d6!", "6d10>=8", "2d6ro<3+4")
LARGE = ("1000d100", "60d100kh12", "150d20ro1", "100d10!")


def run(bench):
    yield from against_icepool(TWENTY)
    yield from _in_chromium(bench)


def against_icepool(cases):
    forget, speedups, error = _forgetter(), [], 0.0
    for text, model in cases.items():
        works = (lambda text=text: chances(read_dice(text)), lambda model=model: _chances(model()))
        found, expected = (work() for work in works)
        error = max(error, *(abs(found.get(n, 0) - chance) for n, chance in expected.items()))
        ours, theirs = (_uncached(work, forget) for work in works)
        speedups.append(theirs / ours)
        yield Figure(f"`{text}`", ours, peer="Icepool", peer_value=theirs, speedup_at_least=1)
    mean = geometric_mean(speedups)
    yield Figure(
        "Geometric mean, as Icepool's time over ours", 1, "", "Icepool", mean, None, None, 10
    )
    yield Figure("Largest difference from Icepool", error, "", at_most=1e-9)


def _chances(die):
    # Its own `probabilities` makes fractions, which is slower.
    every = die.denominator()
    return {total: ways / every for total, ways in die.items()}


def _forgetter():
    """Empties every cache of both libraries."""
    cached = type(read_dice)
    ours = ("icepool", "campaign_widgets")
    things = gc.get_objects()
    functions = [f for f in things if type(f) is cached and f.__module__.startswith(ours)]
    evaluators = [e for e in things if icepool.MultisetEvaluator in type(e).__mro__]

    def forget():
        for function in functions:
            function.cache_clear()
        for evaluator in evaluators:
            vars(evaluator).pop("_cache", None)
        sys.modules["icepool.math"].comb_row_cache.clear()

    return forget


def _uncached(work, forget):
    """The median processor time of up to 101 calls, or of 3 if they are slow."""
    times = []
    while len(times) < 3 or (len(times) < 101 and sum(times) < 0.5):
        forget()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times)


def _in_chromium(bench):
    page, field = bench.page(), "in.rolls.0.dice"
    page.goto(bench.site.widget_url("dice-odds"))
    idle(page, slow=True)

    def paced(action, *arguments):
        page.wait_for_timeout(100)  # A quick typist.
        return action(page, *arguments)

    usual = [paced(keystroke, field, text, ANSWERED) for text in USUAL * 5]
    yield Figure("Usual dice: odds on screen, median", median(usual), at_most=0.05)
    yield Figure("The same, 95th percentile", percentile(usual, 95), at_most=0.05)
    rolls = [paced(tap, ".cc-dice-row .cc-primary") for _ in range(20)]
    yield Figure("Roll, 95th percentile", percentile(rolls, 95), at_most=0.05)
    for text in LARGE:
        yield Figure(f"`{text}`: odds on screen", paced(keystroke, field, text, ANSWERED))
    waits = []
    for text in LARGE * 5:
        paced(keystroke, field, text)
        waits.append(paced(keystroke, field, "2d6"))
    yield Figure(
        "A keystroke during large dice, 95th percentile", percentile(waits, 95), at_most=0.05
    )
    page.context.close()
