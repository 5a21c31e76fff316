"""Players' phones: a tap reaching four of them, a roll reaching the GM, and joining"""

import statistics

from benchmarks.harness import Figure, percentile
from benchmarks.timing import ROUTINE, UNDO
from tests.support.browser import PHONE
from tests.support.players import PARTY, ask, invite, inviting_campaign, join
from tests.support.playing import idle, start, use_dice
from tests.support.relay import Relay

TIMES = 20

# Every page reads the one machine's clock.
CLICK = "(control) => { const now = Date.now(); control.click(); return now; }"
WATCH = """(selector) => {
  const read = () => document.querySelector(selector)?.textContent;
  const before = read();
  window.changed = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (read() === before) return;
    observer.disconnect();
    document.body.getBoundingClientRect();
    resolve(Date.now());
  }).observe(document, { childList: true, characterData: true, subtree: true }));
}"""
JOINED = """window.joined = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector("[data-state=live] [data-seat]")) resolve(performance.now() / 1000);
}).observe(document, { attributes: true, childList: true, subtree: true }));"""


def run(bench):
    relays = [bench.enter_context(Relay()) for _ in range(2)]
    site = bench.publish(inviting_campaign(bench.folder / "inviting", relays))
    gm = start(bench.page(), site.widget_url("pursuit-tracker"))
    link = invite(gm)
    idle(gm, slow=True)

    joins = [_join(bench, link) for _ in range(10)]
    yield Figure("Join with an empty cache: median", statistics.median(joins), at_most=1)
    yield Figure("Join with an empty cache: slowest of 10", max(joins), at_most=1)

    players = [join(bench.page(**PHONE), link, name) for name in PARTY]
    use_dice(gm, page_rolls_others=True)
    rolls = [_roll(gm, players[2]) for _ in range(TIMES)]
    yield Figure("Roll, until the phone shows what the GM has: median", statistics.median(rolls))
    use_dice(gm, "Page rolls")

    for engine in ("pursuit", "nautical"):
        if engine == "nautical":
            start(gm, site.widget_url("nautical-tracker"))
        times = [_tap(gm, players, UNDO if turn % 2 else ROUTINE) for turn in range(TIMES)]
        what = f"{engine}: a tap reaches the last of 4 players"
        yield Figure(f"{what}, median", statistics.median(times), at_most=0.2)
        yield Figure(f"{what}, 95th percentile", percentile(times, 95), at_most=0.2)
    for page in (gm, *players):
        page.context.close()


def _join(bench, link):
    """From following the link until the page is live and offers the characters."""
    player = bench.page(**PHONE)
    player.add_init_script(JOINED)
    player.goto(link)
    time = player.evaluate("joined")
    player.context.close()
    return time


def _tap(gm, players, selector):
    gm.wait_for_timeout(300)
    for player in players:
        player.evaluate(WATCH, "main")
    tapped = gm.locator(selector).evaluate(CLICK)
    return (max(player.evaluate("changed") for player in players) - tapped) / 1000


def _roll(gm, cass):
    ask(cass).locator("input").wait_for()
    gm.wait_for_timeout(300)
    cass.evaluate(WATCH, "[data-ask][data-filled]")
    tapped = ask(cass).get_by_role("button", name="Roll").evaluate(CLICK)
    time = (cass.evaluate("changed") - tapped) / 1000
    gm.locator(".cc-die input").nth(2).fill("")
    return time
