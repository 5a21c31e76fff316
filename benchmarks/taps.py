"""Every tracker and calculator, usual and crowded: taps, keystrokes and the main thread"""

from benchmarks.harness import Figure, percentile
from benchmarks.scenarios import fleet, twelve_days
from benchmarks.timing import ROUTINE, UNDO, keystroke, opened, tap
from tests.support.browser import PHONE
from tests.support.challenges import EXAMPLE
from tests.support.players import PARTY, invite, inviting_campaign, join
from tests.support.playing import click, idle, start
from tests.support.pursuit.table import case
from tests.support.relay import Relay

TIMES = 60
FIELDS = {"pursuit": "in.lead", "nautical": "in.ship.seamanship", "check": "in.bonus"}
PANELS = ("actions", "odds", "log", "dice", "tools", "menu")

# The browser reports a task only if it takes over 50 ms.
WATCH = """() => {
  window.longest = 0;
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration / 1000));
  }).observe({ type: "longtask" });
}"""


def run(bench):
    yield from _by_size(bench)
    yield _check(bench)
    yield from _followed(bench)


def _slow_end(what, times, **beside):
    return Figure(f"{what}: 95th percentile", percentile(list(times), 95), at_most=0.05, **beside)


def _by_size(bench):
    sizes = {
        "pursuit": {
            "usual": case("pursuit-bandits"),
            "12 days": twelve_days(),
            "12 days, 60 members": twelve_days(crowded=True),
        },
        "nautical": {"usual": fleet(2), "12 ships": fleet(12)},
    }
    for engine, scenarios in sizes.items():
        for kind in (f"{engine}-odds", f"{engine}-tracker"):
            tracker, beside, tasks = kind.endswith("-tracker"), {}, []
            for size, data in scenarios.items():
                page = opened(bench, kind, data)
                page.evaluate(WATCH)
                times = _from_the_start(page) if tracker else _typing(page, FIELDS[engine])
                yield (figure := _slow_end(f"{kind}, {size}", times, **beside))
                if tracker:
                    yield _slow_end(f"{kind}, {size}, panels", _browsing(page))
                tasks.append(page.evaluate("longest"))
                page.context.close()
                beside = beside or {"peer": "usual", "peer_value": figure.value, "ratio_at_most": 2}
            yield Figure(f"{kind}: longest task over 50 ms (0: none)", max(tasks), at_most=0.05)


def _check(bench):
    page = bench.page()
    page.goto(f"{bench.publish(EXAMPLE).url}rules/checks/calculator/hold-your-nerve/")
    idle(page, slow=True)
    figure = _slow_end("check-odds", _typing(page, FIELDS["check"]))
    page.context.close()
    return figure


def _followed(bench):
    """The GM's own tap, which now draws the players' view too. Their phones share the machine."""
    relays = [bench.enter_context(Relay()) for _ in range(2)]
    site = bench.publish(inviting_campaign(bench.folder / "followed", relays))
    gm = start(bench.page(), site.widget_url("pursuit-tracker"))
    link = invite(gm)
    players = [join(bench.page(**PHONE), link, name) for name in PARTY]
    yield _slow_end("pursuit-tracker, 4 players following", _playing(gm, TIMES))
    start(gm, site.widget_url("nautical-tracker"))
    yield _slow_end("nautical-tracker, 4 players following", _playing(gm, TIMES))
    for page in (gm, *players):
        page.context.close()


def _typing(page, field):
    for number in range(TIMES):
        yield keystroke(page, field, 5 + number % 20)
        page.wait_for_timeout(100)  # A quick typist.


def _from_the_start(page):
    yield tap(page, ".cc-dock .cc-primary")
    yield from _playing(page, TIMES - 1)


def _playing(page, times):
    """Most taps come while advice is still being worked out."""
    for _ in range(times):
        page.wait_for_timeout(100)
        _answer(page)
        yield tap(page, ROUTINE if page.locator(ROUTINE).count() else UNDO)
    _answer(page)
    idle(page)


def _answer(page):
    while page.locator('[name="answer"]').count():
        page.locator('[name="answer"]').fill("1d8")
        click(page, "Continue")


def _browsing(page):
    for name in PANELS * 4:
        page.wait_for_timeout(50)
        if page.locator(tab := f'.cc-tabs [data-panel="{name}"]').is_enabled():
            yield tap(page, tab)
