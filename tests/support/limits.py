"""Each limit on what a GM writes: an input at it is taken, and one past it is refused.

The tests try all that are quick. To try them all, with a cap on memory and time:
(ulimit -v 2000000; timeout 600 python -m tests.support.limits)
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from campaign_companion.reading.faults import CampaignError
from campaign_widgets.dice.notation import BadDice, read_dice
from tests.support.campaigns import write
from tests.support.mutations_content import published

SENTENCE = "The road runs on over the hills, and nobody knows where it ends or who built it. "


class Limit(NamedTuple):
    """`make` gives the files, or the dice, of any size. The refusal has the words `said`."""

    what: str
    most: int
    make: Callable
    said: str
    slow: bool = False


def _of_length(length, start=""):
    return (start + (SENTENCE * 10 + "\n\n") * (length // 800))[:length].encode()


def _note(text):
    return {"docs/a.md": text}


def _list(name, content):
    table = {"name": "T", "rows_from": {"file": name, "columns": {"Name": "c0"}}}
    rules = {"name": "H", "sections": [{"name": "S", "tables": [table]}]}
    return {"rules_data/h.yaml": json.dumps(rules), f"rules_data/{name}": content}


def _sheet(rows, columns):
    headings = ",".join(f"c{at}" for at in range(columns))
    return _list("a.csv", headings + ("\n" + ",".join("x" * columns)) * rows)


def _party(*characters):
    return {"rules_data/party.yaml": json.dumps({"characters": characters})}


def _named(count, **more):
    return [{"name": f"N{at}", **more} for at in range(count)]


def _challenge(**fields):
    entry = {"name": "C", "kind": "challenge", "actions": _named(1)}
    entry["endings"] = _named(1, after_rounds=2, result="win")
    rules = {"name": "H", "sections": [{"name": "S", "entries": [entry | fields]}]}
    return {"rules_data/h.yaml": json.dumps(rules)}


def _outcomes(count):
    bands = [{"name": f"O{at}", "total": at + 1} for at in range(1, count)]
    return _challenge(actions=[{"name": "A", "outcomes": [{"name": "Low"}, *bands]}])


def _nested(levels):
    return "[" * levels + "]" * levels


LIMITS = [
    Limit("note bytes", 5_000_000, lambda n: _note(_of_length(n)), "5,000,000", slow=True),
    # The page and the paragraph are two of its 100 levels.
    Limit("note nesting", 98, lambda n: _note("> " * n + "a"), "100 levels"),
    Limit(
        "front matter bytes", 200_000, lambda n: _note(f"---\na: {'x' * (n - 5)}\n---"), "200,000"
    ),
    Limit("front matter nesting", 31, lambda n: _note(f"---\na: {_nested(n)}\n---"), "32 levels"),
    Limit(
        ".meta.yml bytes", 200_000, lambda n: {"docs/.meta.yml": "a: " + "x" * (n - 3)}, "200,000"
    ),
    Limit(
        "list bytes",
        10_000_000,
        lambda n: _list("a.csv", "c0,b\nx," + "y" * (n - 7)),
        "10,000,000",
        slow=True,
    ),
    Limit("CSV rows", 20_000, lambda n: _sheet(n, 2), "20,000 rows", slow=True),
    Limit("CSV columns", 200, lambda n: _sheet(2, n), "200 columns"),
    Limit(
        "JSON rows",
        20_000,
        lambda n: _list("a.json", json.dumps([{"c0": "x"}] * n)),
        "20,000 rows",
        slow=True,
    ),
    Limit(
        "JSON columns",
        200,
        lambda n: _list("a.json", json.dumps([{f"c{at}": 1} for at in range(n)])),
        "200 columns",
    ),
    Limit(
        "JSON nesting",
        32,
        lambda n: _list("a.json", f'[{{"c0": {_nested(n - 1)}}}, {{"c0": 1}}]'),
        "32 levels",
    ),
    Limit("dice characters", 200, lambda n: "d6".ljust(n), "200 characters"),
    Limit("dice brackets", 99, lambda n: "(" * n + "d6" + ")" * n, "200 characters"),
    Limit("dice count", 1000, lambda n: f"{n}d6", "1,000 dice"),
    Limit("dice sides", 1000, lambda n: f"d{n}", "1,000 sides"),
    Limit("dice number", 999_999, lambda n: f"d6+{n}", "999,999"),
    Limit("characters", 200, lambda n: _party(*_named(n)), "200"),
    Limit(
        "skills",
        100,
        lambda n: _party({"name": "A", "skills": {f"S{at}": 1 for at in range(n)}}),
        "100",
    ),
    Limit("character name", 60, lambda n: _party({"name": "a" * n}), "60"),
    Limit("skill bonus", 50, lambda n: _party({"name": "A", "skills": {"Wits": n}}), "50"),
    Limit("counters", 12, lambda n: _challenge(counters=_named(n, max=1)), "12"),
    Limit("counter value", 9999, lambda n: _challenge(counters=_named(1, max=n)), "9,999"),
    Limit("actions", 20, lambda n: _challenge(actions=_named(n)), "20"),
    Limit("outcomes", 20, _outcomes, "20"),
    Limit("actors", 12, lambda n: _challenge(actors=_named(n)), "12"),
    Limit("endings", 12, lambda n: _challenge(endings=_named(n, after_rounds=2)), "12"),
    Limit("rounds", 9999, lambda n: _challenge(endings=_named(1, after_rounds=n)), "9,999"),
]


def refusal(limit, size):
    """Why an input of this size is refused or withheld, or "" if it is taken."""
    made = limit.make(size)
    try:
        if isinstance(made, str):
            read_dice(made)
            return ""
        with TemporaryDirectory() as folder:
            library = published(write(Path(folder), made))[0].manuscript.library
    except (BadDice, CampaignError) as error:
        return str(error)
    pages = (*library.documents.values(), *library.folders.values())
    return "".join(str(page.unread) for page in pages if page.unread)


if __name__ == "__main__":
    wrong = 0
    for limit in LIMITS:
        for size in (limit.most, limit.most + 1, limit.most * 10):
            began = time.process_time()
            said = refusal(limit, size)
            right = limit.said in said if size > limit.most else not said
            wrong += not right
            took = f"{time.process_time() - began:.2f} s"
            print("ok   " if right else "WRONG", limit.what, size, took, said[-110:], flush=True)
    sys.exit(wrong)
