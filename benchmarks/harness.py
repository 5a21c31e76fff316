"""What benchmarks share: figures, timers, and one site and browser for the whole run."""

import math
import os
import statistics
import time
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from tests.support.browser import DESKTOP, chromium
from tests.support.server import Server
from tests.support.sites import Site
from tests.support.tools import REPOSITORY


class Figure(NamedTuple):
    """One measurement, with its peer from the same run and any targets."""

    what: str
    value: float
    unit: str = "s"
    peer: str = ""
    peer_value: float | None = None
    at_most: float | None = None
    ratio_at_most: float | None = None
    speedup_at_least: float | None = None

    def targets(self):
        """Each target in words, and whether it is met."""
        if self.at_most is not None:
            yield f"at most {self._amount(self.at_most)}", self.value <= self.at_most
        if self.ratio_at_most is not None:
            met = self.value <= self.ratio_at_most * self.peer_value
            yield f"at most {self.ratio_at_most:g}x", met
        if self.speedup_at_least is not None:
            met = self.peer_value >= self.speedup_at_least * self.value
            yield f"{self.speedup_at_least:,g}x faster", met

    def cells(self):
        peer = ratio = ""
        if self.peer_value:
            peer = f"{self.peer} {self._amount(self.peer_value)}"
            ratio = f"{self.value / self.peer_value:.2f}x"
            if self.speedup_at_least is not None:
                ratio = f"{self.peer_value / self.value:,.0f}x faster"
        targets = (f"{words}: {'met' if met else 'MISSED'}" for words, met in self.targets())
        return self.what, self._amount(self.value), peer, ratio, "; ".join(targets)

    def _amount(self, value):
        unit = self.unit
        if unit == "s" and abs(value) < 1:
            value, unit = value * 1000, "ms"
        return (f"{value:,.0f} {unit}" if abs(value) >= 100 else f"{value:.3g} {unit}").strip()


def seconds(work, repeat=5, clock=time.perf_counter):
    """The median time of a call."""
    times = []
    for _ in range(repeat):
        start = clock()
        work()
        times.append(clock() - start)
    return statistics.median(times)


def percentile(values, percent):
    """The smallest value that `percent` in a hundred of them do not exceed."""
    ordered = sorted(values)
    return ordered[max(0, math.ceil(len(ordered) * percent / 100) - 1)]


@contextmanager
def _on_one_core():
    """A process that is started meanwhile stays on one core, as do all that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


class Bench(ExitStack):
    """Starts each thing when a benchmark first asks for it. The options are the command's."""

    def __init__(self, slow=False, one_core=False, rounds=None):
        super().__init__()
        self.slow = slow
        self.one_core = one_core
        self.rounds = rounds
        self.folder = Path(self.enter_context(TemporaryDirectory()))

    @cached_property
    def site(self):
        return self.publish(REPOSITORY)

    @cached_property
    def browser(self):
        # Playwright's driver starts here, and it starts every later browser.
        with _on_one_core() if self.one_core else nullcontext():
            return self.enter_context(chromium())

    def publish(self, campaign):
        folder = Path(mkdtemp(dir=self.folder))
        return self.enter_context(Site(folder, campaign, server=Server(compress=True)))

    def page(self, **options):
        """A page in a new profile. Close `page.context` when done, to free the processor."""
        options = {**DESKTOP, "service_workers": "block", **options}
        return self.browser.new_context(**options).new_page()
