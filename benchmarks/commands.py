"""The command line, as whole processes."""

import subprocess
import sys
from functools import partial

from benchmarks.harness import Figure, seconds
from tests.support.tools import REPOSITORY

ENTRY = """\
      - name: Rule {n}
        aliases: [law {n}]
        summary: What rule {n} says, in a line.
        stats: {{DC: {dc}, Range: 30 ft}}
        text: |
          Roll against DC {{dc}}. If that fails, turn to [[rule-{other}]] and *try again*.
"""


def _time(folder, *arguments, repeat=5):
    command = [sys.executable, *arguments]
    run = partial(subprocess.run, command, cwd=folder, capture_output=True, check=True)
    return seconds(run, repeat)


def _campaign(folder, entries):
    lines = ["name: Large\nsections:\n"]
    for n in range(entries):
        if n % 50 == 0:
            lines.append(f"  - name: Part {n}\n    entries:\n")
        lines.append(ENTRY.format(n=n, dc=n % 30, other=n * 7 % entries))
    (folder / "rules_data").mkdir(parents=True)
    (folder / "rules_data/large.yaml").write_text("".join(lines))
    return folder


def run(bench):
    companion = ("-m", "campaign_companion")
    bare = _time(REPOSITORY, "-c", "import click, yaml")
    for arguments in (
        "check",
        "odds tests/cases/pursuit-bandits.yaml",
        "odds tests/cases/nautical-lose-em.yaml",
    ):
        taken = _time(REPOSITORY, *companion, *arguments.split())
        what = f"companion {arguments.replace('tests/cases/', '')}"
        yield Figure(what, taken, peer="importing click and PyYAML", peer_value=bare, at_most=0.5)

    small, large = (
        _time(_campaign(bench.folder / f"commands-{size}", size), *companion, "check", repeat=3)
        for size in (1_000, 10_000)
    )
    yield Figure(
        "companion check, 10,000 entries",
        large,
        peer="1,000 entries",
        peer_value=small,
        ratio_at_most=10,
    )
