"""Search: from a keystroke to painted results"""

import json
import random
from collections import Counter

from benchmarks.harness import Figure, percentile
from campaign_companion.rendering.search import INDEX_PATH, Findable, search_index
from tests.support.searching import open_search, ranks, read_queries, search
from tests.support.tools import REPOSITORY

ENTRIES = 5_000
MADE_UP = 20_000
QUERIES = {
    "awkward": REPOSITORY / "tests/search-queries.tsv",
    "held-out": REPOSITORY / "tests/browser/reference/held-out-queries.tsv",
}
# The commonest words and letters are the most work.
HARD = ["the a of to and", "what can the ship do at long range", "s", "re con in"]

FIRST_ANSWER = """new MutationObserver(() => { window.answered ??= performance.now(); })
  .observe(document, { subtree: true, attributeFilter: ["data-query"] })"""

WATCH = """() => {
  window.waits = [];
  window.longest = 0;
  let pressed;
  addEventListener("keydown", (event) => { pressed = event.timeStamp; }, true);
  new MutationObserver(() => {
    const since = pressed;
    pressed = undefined;
    if (!since) return;
    requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - since)));
  }).observe(document.querySelector("#cc-hits"), { attributeFilter: ["data-query"] });
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}"""


def vocabulary(records):
    """Words from the commonest down: the campaign's own, then made-up ones."""
    dice = random.Random(1)
    real = Counter(word for record in records for word in record["text"].lower().split())
    syllables = [a + b + c for a in "bcdfghlmnprstvw" for b in "aeiou" for c in ("", "n", "r", "s")]
    made_up = ["".join(dice.choices(syllables, k=dice.randint(2, 4))) for _ in range(MADE_UP)]
    return [word for word, _ in real.most_common()] + made_up


def large_index(records):
    """The campaign, filled up with entries of 90 words."""
    dice, words = random.Random(1), vocabulary(records)
    made_up = words[-MADE_UP:]
    by_rank = [1 / rank for rank in range(1, len(words) + 1)]
    text = iter(dice.choices(words, by_rank, k=ENTRIES * 90))

    def some(count):
        return " ".join(next(text) for _ in range(count))

    filler = (
        Findable(
            f"rules/more/#entry-{number}",
            f"{dice.choice(made_up)} {some(1)}".title(),
            "entry",
            place="More",
            summary=some(12),
            text=some(77),
        )
        for number in range(ENTRIES - len(records))
    )
    return json.dumps(records + json.loads(search_index(filler)))


def ready(page, url):
    """Seconds from opening the page until search has given its first answer."""
    page.add_init_script(FIRST_ANSWER)
    open_search(page, url)
    return page.wait_for_function("window.answered", polling=200).json_value() / 1000


def keystrokes(page, queries):
    """Seconds from each key to its paint, and of the longest task."""
    page.evaluate(WATCH)
    keys = 0
    for query in queries:
        search(page, "")
        for key in query:
            page.keyboard.type(key)
            keys += 1
            page.wait_for_function("keys => waits.length >= keys", arg=keys)
    waits, longest = page.evaluate("[waits, longest]")
    return [wait / 1000 for wait in waits], longest / 1000


def typing(bench, index):
    with (page := bench.page()).context:
        page.context.route(f"**/{INDEX_PATH}", lambda route: route.fulfill(body=index))
        loaded = ready(page, bench.site.url)
        return loaded, *keystrokes(page, [*read_queries(QUERIES["awkward"]), *HARD])


def run(bench):
    own = (bench.site.folder / INDEX_PATH).read_text("utf-8")
    small_load, small, _ = typing(bench, own)
    load, large, longest = typing(bench, large_index(json.loads(own)))
    size, peer = f"{ENTRIES:,} entries", "this campaign"
    for label, percent in (("median", 50), ("95th percentile", 95), ("slowest", 100)):
        yield Figure(
            f"Keystroke to results, {size}, {label}",
            percentile(large, percent),
            peer=peer,
            peer_value=percentile(small, percent),
            at_most=0.05 if percent < 100 else None,
        )
    yield Figure("Longest main-thread task over 50 ms (0: none)", longest, at_most=0.05)
    yield Figure(f"Page opened to search ready, {size}", load, peer=peer, peer_value=small_load)

    page = bench.page()
    open_search(page, bench.site.url)
    for name, file in QUERIES.items():
        found = ranks(page, bench.site.url, file).values()
        for label, worst in (("first", 1), ("in the top three", 3)):
            right = sum(rank <= worst for rank in found)
            yield Figure(f"Right rule {label}, of {len(found)} {name} queries", right, unit="")
    page.context.close()
