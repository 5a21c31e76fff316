"""`python -m benchmarks [NAME...]` prints each figure beside its peer, as Markdown tables."""

import os
import platform
from importlib import import_module
from pathlib import Path

import click

from .harness import Bench

HEADINGS = ("What", "Measured", "Peer", "Ratio", "Target")
NAMES = [
    path.stem
    for path in sorted(Path(__file__).parent.glob("*.py"))
    if "\ndef run(" in path.read_text("utf-8")
]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--slow", is_flag=True, help="Also run the slow, opt-in peers and sizes.")
@click.option("--one-core", is_flag=True, help="Hold the whole browser to one core (Linux only).")
@click.option("--rounds", type=click.IntRange(1), help="Visit each start-up page this many times.")
def main(names, slow, one_core, rounds):
    """Run the named benchmarks, or all of them."""
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    if one_core:
        print("The whole browser is held to one core.")
    missed = 0
    with Bench(slow, one_core, rounds) as bench:
        for name in names or NAMES:
            module = import_module(f"{__package__}.{name}")
            print(f"\n## {module.__doc__.splitlines()[0].rstrip('.')}\n")
            _row(HEADINGS)
            _row(["---"] * len(HEADINGS))
            for figure in module.run(bench):
                _row(figure.cells())
                missed += sum(not met for _, met in figure.targets())
    print(f"\nTargets missed: {missed}")


def _row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
