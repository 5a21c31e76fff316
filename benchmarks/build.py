"""Building a site, beside plain Material on the same exported pages."""

import json
import random
import statistics
import subprocess
import sys

import yaml

from benchmarks.harness import Figure
from campaign_companion.publishing.export import export
from campaign_companion.reading.labels import in_name
from tests.support.sites import copy_campaign

SIZES = (100, 1_000, 10_000)
ENTRIES_A_PAGE = 25

# A child starts with its parent's peak memory, so the build's parent is this small script.
_BUILD = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print([time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)])
"""


def write_campaign(folder, size):
    """Entries with stats, links, placeholders and Markdown; a table a page; some rulings."""
    rng = random.Random(size)
    words = ["".join(rng.choices("aeioubcdlmnrst", k=rng.randint(2, 9))) for _ in range(3000)]
    words = [word for word in words if not in_name(word)]  # Such as "dm", which marks a secret.

    def sentence(length):
        return " ".join(rng.choices(words, k=length)).capitalize() + "."

    def entry(number):
        return {
            "name": f"Rule {number}",
            "summary": f"{sentence(8)} DC {{dc}}.",
            "stats": {"DC": rng.randint(5, 30), "Range": rng.choice(words), "Cost": "2 actions"},
            "text": f"{sentence(30)} See [[rule-{rng.randrange(size)}]].\n\n"
            f"**{sentence(2)}** {sentence(25)}\n\n- {sentence(6)}\n- {sentence(6)}\n",
        }

    def section(start):
        return {
            "name": f"Chapter {start}",
            "tables": [{"name": f"Table {start}", "of": [f"chapter-{start}"], "screen": False}],
            "entries": [entry(number) for number in range(start, start + ENTRIES_A_PAGE)],
        }

    (folder / "rules_data").mkdir(parents=True)
    (folder / "docs").mkdir()
    (folder / "mkdocs.yml").write_text("site_name: Benchmark\nplugins: [companion]\n")
    rules = {
        "name": "Book",
        "sections": [section(start) for start in range(0, size, ENTRIES_A_PAGE)],
        "rulings": [
            {"name": f"Ruling {n}", "about": [f"rule-{n}"], "text": sentence(20)}
            for n in range(0, size, 20)
        ],
    }
    (folder / "rules_data/book.yaml").write_text(yaml.dump(rules, sort_keys=False))
    return folder


def build(folder):
    """The seconds and megabytes of one `mkdocs build`."""
    return json.loads(subprocess.check_output([sys.executable, "-c", _BUILD], cwd=folder))


def beside_material(campaign, repeat):
    """Medians of our seconds and megabytes, and then of plain Material's on the export."""
    plain = campaign.with_name(f"{campaign.name}-plain")
    export(campaign, plain)  # This also fills the runtime's cache.
    runs = [(*build(campaign), *build(plain)) for _ in range(repeat)]
    return map(statistics.median, zip(*runs, strict=True))


def run(bench):
    time_taken, _, plain_time, _ = beside_material(copy_campaign(bench.folder / "this-site"), 5)
    yield Figure("Build, this site", time_taken, "s", "Material", plain_time, ratio_at_most=1.5)

    ours = {}
    for size in SIZES:
        campaign = write_campaign(bench.folder / f"build-{size}", size)
        repeat = 5 if size < 10_000 else 1
        time_taken, memory, plain_time, plain_memory = beside_material(campaign, repeat)
        ours[size] = time_taken, memory
        what = f"{size:,} entries"
        yield Figure(f"Build, {what}", time_taken, "s", "Material", plain_time, ratio_at_most=1.5)
        yield Figure(f"Peak memory, {what}", memory, "MB", "Material", plain_memory)
    small, middle, large = SIZES
    for index, what in enumerate(("time", "memory")):
        early = (ours[middle][index] - ours[small][index]) / (middle - small)
        late = (ours[large][index] - ours[middle][index]) / (large - middle)
        # Linear growth gives 1, and quadratic growth 10.
        label = f"Extra {what} an entry, past {middle:,} against below"
        yield Figure(label, late / early, "x", at_most=1.5)
