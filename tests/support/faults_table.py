"""Random play with totals, Play on and offers from phones, in pursuits, at sea and in challenges.

The tests try a few. For a long run: python -m tests.support.faults_table
"""

import json
from collections import Counter
from random import Random
from unittest.mock import patch

from campaign_widgets.model.rule_set import RuleSet, Section
from campaign_widgets.reading.errors import Invalid
from tests.support import faults
from tests.support.challenges import declared, random_challenge, rules_of
from tests.support.driver import Widget
from tests.support.table import ENGINES, exported, state, stored, widget

GAME_LENGTH = 50
EXAMPLES = ("death-saves", "win-over-the-council", "foot-chase", "mountain-weather")


def _challenge_rules(random):
    while random.random() < 0.6:
        try:
            entry = declared(id="test", **random_challenge(random))
        except Invalid:
            continue
        return RuleSet(name="Test", id="test", sections=(Section(name="-", entries=(entry,)),))
    return rules_of(random.choice(EXAMPLES))


def _opened(random):
    """A tracker in play, and a way to open an empty one of its kind."""
    if engine := random.choice([*ENGINES, "", ""]):
        return faults.random_tracker(engine, random), lambda: widget(f"{engine}-tracker")
    rules, seed = _challenge_rules(random), random.randrange(10**9)
    tracker = Widget("challenge-tracker", rules, seed=seed).tap("Start")
    return tracker, lambda: Widget("challenge-tracker", rules)


def _offer(tracker, random):
    """An offer plays nothing and stores nothing, and only a possible roll fills a box."""
    asks = tracker.reply["player"]["asks"]
    ask = random.choice(asks)
    faces = [random.randint(ask["low"], ask["high"]) for _ in range(ask["boxes"])]
    offer = {"ask": ask["id"], "faces": random.choice([faces, faces, None]), "seat": ask["who"]}
    sound = random.random() < 0.6
    if not sound:
        key = random.choice(list(offer))
        offer[key] = faults.mutated(offer[key], random)
    before = dict(tracker.store)
    tracker.send({"do": "offer", **offer})
    assert tracker.store == before
    for was, now in zip(asks, tracker.reply["player"]["asks"], strict=True):
        if was != now:
            assert (was["id"], was["filled"]) == (offer["ask"], "")
            shown = [int(face) for face in now["filled"].split(" and ")]
            assert all(ask["low"] <= face <= ask["high"] for face in shown)
            assert offer["faces"] in (None, shown)
        elif sound and was == ask:
            assert now["filled"]
    return "offers"


def _type_a_roll(tracker, random, boxes):
    typed = random.choice([random.randint(-3, 30)] * 3 + [random.choice(faults.TYPED)])
    tracker.type(random.choice(boxes), typed)
    return "typed"


def _play(tracker, random, buttons):
    """However many steps a tap plays, one Undo takes them back."""
    button, entries, before = random.choice(buttons), tracker.reply["entries"], state(tracker)
    tracker.press(button)
    if tracker.reply["entries"] == entries:
        assert state(tracker) == before
        return "asked"
    if "draft" not in tracker.reply["memory"] and random.random() < 0.3:
        after = state(tracker)
        assert state(tracker.send({"do": "step", "by": -1})) == before
        assert state(tracker.send({"do": "step", "by": 1})) == after
    return "played on" if "onward" in button["data-do"] else "played"


def _act(tracker, random):
    if "chase" in tracker.reply:
        usable = (b for b in tracker.view.buttons if "data-do" in b and "disabled" not in b)
        buttons = [b for b in usable if json.loads(b["data-do"])["do"] in ("play", "continue")]
        boxes = [name for name in tracker.view.fields if name.startswith("rolls.")]
        move = random.choice("oootttppppprdff")
        if move == "o" and tracker.reply["player"]["asks"]:
            return _offer(tracker, random)
        if move == "t" and boxes:
            return _type_a_roll(tracker, random, boxes)
        if move in "otp" and buttons:
            return _play(tracker, random, buttons)
        if move == "r":
            before = state(tracker)
            assert state(tracker.reload()) == before
            return "reloads"
        if move == "d":
            _choose_dice(tracker, random)
            return "other"
    faults.fiddle(tracker, random)
    return "other"


def _choose_dice(tracker, random):
    dice, others = random.choice(["typed", "totals"]), random.choice(["yes", "no"])
    tracker.send({"do": "edit"}, {"chase.dice": dice, "chase.others": others})


def table_game(seed):
    random, results = Random(seed), Counter(actions=GAME_LENGTH)
    tracker, empty = _opened(random)
    _choose_dice(tracker, random)
    for _ in range(GAME_LENGTH):
        results[_act(tracker, random)] += 1
        assert "is damaged" not in tracker.html, tracker.text
        if random.random() < 0.05:
            faults.work_a_little(10)
    if "chase" in tracker.reply:
        copy = empty().upload("import", "a.json", exported(tracker).encode())
        assert (state(copy), stored(copy, "log")) == (state(tracker), stored(tracker, "log"))
    return results


def damaged_challenge_save(seed):
    random = Random(seed)
    rules = _challenge_rules(random)
    tracker = Widget("challenge-tracker", rules, seed=seed).tap("Start")
    with patch("jinja2.Template.render", lambda *_, **__: ""):
        for _ in range(4):
            tracker.send({"do": "play", "routine": tracker.reply["memory"]["revision"]})
    save = faults.with_damage(json.loads(exported(tracker)), random)
    return faults.try_save(Widget("challenge-tracker", rules), save, random)


TRIALS = {table_game: 1000, damaged_challenge_save: 2000}

if __name__ == "__main__":
    faults.main(TRIALS, __doc__)
