"""Either tracker, with this repository's rules, played as a GM would tap it."""

import json
from functools import cache

from campaign_companion.checking.rules import load_campaign
from tests.support.driver import Widget
from tests.support.tools import REPOSITORY

ENGINES = ("pursuit", "nautical")


@cache
def campaign(folder=REPOSITORY):
    return load_campaign(folder)


def widget(kind, folder=REPOSITORY, **options):
    engine, loaded = kind.partition("-")[0], campaign(folder)
    files = loaded.scenarios.items()
    scenarios = {name: file.data for name, file in files if file.scenario.rules == engine}
    return Widget(kind, loaded.rule_sets[engine], scenarios, **options)


def started(engine, **options):
    return widget(f"{engine}-tracker", **options).tap("Start the example")


def play_buttons(tracker):
    return [b for b in tracker.view.buttons if '"do":"play"' in b.get("data-do", "")]


def answer_prompts(tracker):
    """Leave the dice to the page, and give any question an answer that it accepts."""
    for _ in range(40):
        if not (draft := tracker.reply["memory"].get("draft")):
            return tracker
        question = draft.get("question", {})
        answer = (question.get("choices") or [str(max(1, question.get("low", 1)))])[0]
        tracker.send({"do": "continue", "answer": answer})
    raise AssertionError(f"the prompts never end: {tracker.text}")


def advance(tracker, times=1):
    """Take the routine action."""
    for _ in range(times):
        before = tracker.reply["entries"]
        primary = next(b for b in play_buttons(tracker) if "data-primary" in b)
        answer_prompts(tracker.press(primary))
        assert tracker.reply["entries"] == before + 1, tracker.text
    return tracker


def stored(tracker, part):
    """The open chase's stored records of one sort: `chase`, `log` or `rules`."""
    mark = f"/{part}/{tracker.reply['chase']}"
    return [json.loads(text) for key, text in sorted(tracker.store.items()) if mark in key]


def state(tracker):
    return stored(tracker, "log")[tracker.reply["entries"] - 1]["state"]


def exported(tracker):
    tracker.send({"do": "export", "chase": tracker.reply["chase"]})
    return tracker.reply["download"]["text"]
