"""Search in a vault of 2,000 notes.

The notes are made up, unless $VAULT names a folder of real ones. Their lengths follow those of
the Starfinder SRD vault: half are under 210 words, the mean is 450, and a heading has about 100.
"""

import json
import math
import os
import random
import subprocess
import sys
from itertools import accumulate
from statistics import median

from benchmarks.harness import Figure, percentile
from benchmarks.search import HARD, keystrokes, ready, vocabulary
from benchmarks.vault import OURS, campaign
from campaign_companion.rendering.search import INDEX_PATH
from tests.support.server import Server
from tests.support.sites import Site

NOTES = 2_000
QUERIES = 20


def write_notes(docs, words):
    dice = random.Random(1)
    by_rank = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def some(count):
        return " ".join(dice.choices(words, cum_weights=by_rank, k=count))

    for number in range(NOTES):
        length = round(dice.lognormvariate(math.log(210), 1.23))
        parts = (f"## {some(2)}\n\n{some(min(100, left))}.\n\n" for left in range(length, 0, -100))
        path = docs / f"Part {number % 40}/{dice.choice(words).title()} {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(parts), "utf-8")


def queries(records):
    """Names, and the first words of passages, as a reader who half remembers them would type."""
    chosen = random.Random(1).sample([record for record in records if record["text"]], QUERIES)
    names = (record["name"][:30] for record in chosen[::2])
    passages = (" ".join(record["text"].split()[:4]) for record in chosen[1::2])
    # Only what a keyboard has makes a key press.
    return [query.encode("ascii", "ignore").decode() for query in (*names, *passages, *HARD)]


def run(bench):
    folder = bench.folder / "searched-vault"
    if os.environ.get("VAULT"):
        campaign(folder, OURS)
    else:
        own = json.loads((bench.site.folder / INDEX_PATH).read_bytes())
        write_notes(folder / "docs", [word for word in vocabulary(own) if word.isalpha()])
        (folder / "mkdocs.yml").write_text(OURS)
    # A real vault has broken links, which a strict build would refuse.
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=folder, check=True)
    site = bench.enter_context(Site(folder / "site", server=Server(compress=True)))
    records = json.loads((site.folder / INDEX_PATH).read_bytes())
    yield Figure("Notes", len(list(folder.glob("docs/**/*.md"))), unit="")
    yield Figure("Words", sum(len(record["text"].split()) for record in records), unit="")

    loads = []
    for _ in range(5):
        with (page := bench.page()).context:
            loads.append(ready(page, site.url))
    yield Figure("Page opened to search ready, median of 5", median(loads), at_most=1)
    with (page := bench.page()).context:
        ready(page, site.url)
        waits, _ = keystrokes(page, queries(records))
    for label, percent in (("median", 50), ("95th percentile", 95), ("slowest", 100)):
        what = f"Keystroke to results, {label} of {len(waits)}"
        yield Figure(what, percentile(waits, percent), at_most=0.05 if percent < 100 else None)
