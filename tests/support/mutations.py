"""Damaged rules files and scenarios must each give a result or a clear error.

The tests try a few. For a long run: python -m tests.support.mutations --count 10000
"""

import argparse
import re
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from campaign_companion.checking.campaign import checked_campaign
from campaign_companion.editions.edition import public_edition
from campaign_companion.reading.faults import CampaignError
from campaign_companion.rendering.drawing import draw, indexes
from campaign_companion.rendering.site import Site
from campaign_widgets.games.registry import engine_named
from campaign_widgets.reading.errors import CompanionError
from tests.support.tools import REPOSITORY

# Each is a rules file and one of its scenarios.
SAMPLES = [
    ("rules_data/pursuit.yaml", "tests/cases/pursuit-bandits.yaml"),
    ("rules_data/nautical.yaml", "rules_data/scenarios/running-for-the-reef.yaml"),
    *(
        (
            f"examples/airship/rules_data/{rules}",
            f"examples/airship/rules_data/scenarios/{scenario}",
        )
        for rules, scenario in [
            ("airships.yaml", "the-mail-run.yaml"),
            ("sky-roads.yaml", "the-stolen-yacht.yaml"),
        ]
    ),
]
ODD_VALUES = [
    *("", "0", "1", "-1", "20", "999", "-999", "999999999", "1.5", "No", "true", "~", "?!", "é"),
    *(
        "[]",
        "{}",
        "[[]]",
        "[a, b]",
        "{a: b}",
        "*a",
        "&a",
        "!!set",
        "|",
        ">",
        '"',
        "1d0",
        "100d1000",
    ),
    *('"[[x]]"', '"{name}"', '"{a.b.c}"', '"\\ud800"', "<script>", "{{ 7 }}", "x" * 300),
]
ODD_KEYS = ["gm_only: true", "gm_fields: [text]", "id: rulings", "kind: check", "<<: x", "? a"]


def mutated(text, random):
    lines = text.split("\n")
    for _ in range(random.choice([1, 1, 1, 2, 5])):
        at, other = random.randrange(len(lines)), random.choice(lines)
        line, spot = lines[at], random.randrange(len(lines[at]) + 1)
        indent = re.match("[ -]*", line)[0].replace("-", " ")
        key, value = line.partition(":")[0], other.partition(":")[2]
        lines[at] = random.choice(
            [
                "",
                f"{line}\n{line}",
                f"{line}\n{indent}{other.lstrip(' -')}",
                f"{line}\n{indent}{random.choice(ODD_KEYS)}",
                f"{key}:{value}",
                f"{key}: {random.choice(ODD_VALUES)}",
                re.sub(r"\d+", lambda _: random.choice(ODD_VALUES[:8]), line),
                line[:spot] + random.choice("\t :#,-[]{}'\"“”&*!|\\\0\u2028\ufeff") + line[spot:],
                line[:spot] + line[spot + 1 :],
            ]
        )
    data = "\n".join(lines).encode(random.choice(["utf-8"] * 9 + ["utf-16"]))
    return data[: random.randrange(len(data))] if random.random() < 0.05 else data


def use(checked):
    """Work out its odds, and write its pages with their widgets."""
    campaign = checked.manuscript.campaign
    for file in campaign.scenarios.values():
        rule_set = campaign.rule_sets[file.scenario.rules]
        # A scenario that is fit to play may still have no odds, and then says why.
        with suppress(CompanionError):
            engine_named(rule_set.engine).odds(rule_set, file.scenario)
    site = Site(public_edition(checked.secrets), "Mutant")
    assert "index.md" in (pages := draw(site))
    assert indexes(site, pages)


def attempt(seed, folder):
    """Whether one mutation is accepted or refused. Anything else raises."""
    random = Random(seed)
    sample = [REPOSITORY / name for name in random.choice(SAMPLES)]
    rules, scenario = (path.read_text("utf-8") for path in sample)
    texts = [re.sub(r"(?m)^example: .*", "example: chase", rules), scenario]
    victim = random.randrange(2)
    shutil.rmtree(folder / "rules_data", ignore_errors=True)
    (folder / "rules_data/scenarios").mkdir(parents=True)
    for index, name in enumerate([sample[0].name, "scenarios/chase.yaml"]):
        data = mutated(texts[index], random) if index == victim else texts[index].encode()
        (folder / "rules_data" / name).write_bytes(data)
    try:
        use(checked_campaign(folder))
    except CampaignError as error:
        for line in str(error).split("\n"):
            assert re.fullmatch(r"rules_data/[\w/-]+\.yaml:[1-9]\d*: \S.{5,999}", line), line
        return "refused"
    return "accepted"


def run(seeds):
    results = Counter()
    with TemporaryDirectory() as folder:
        for seed in seeds:
            try:
                results[attempt(seed, Path(folder))] += 1
            except Exception as error:
                error.add_note(f"Again: python -m tests.support.mutations --count 1 --first {seed}")
                raise
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    print(dict(run(range(options.first, options.first + options.count))))
