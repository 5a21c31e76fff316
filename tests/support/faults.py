"""Random play, damaged saves and damaged links must each give a result or a clear error.

The tests try a few of each. For a long run: python -m tests.support.faults
"""

import argparse
import json
from collections import Counter
from functools import cache
from random import Random
from unittest.mock import patch

from campaign_widgets import app
from campaign_widgets.games.nautical.rules.rules import rules_for as nautical_rules
from campaign_widgets.games.pursuit.rules.rules import rules_for
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.ui.links import link_to
from tests.support.driver import Widget
from tests.support.nautical import random_play as nautical
from tests.support.pursuit import random_play as pursuit
from tests.support.table import ENGINES, answer_prompts, campaign, exported, state, stored, widget

GAME_LENGTH = 100
TYPED = ["", "0", "1", "3", "20", "-4", "999", "99999999999", "x", "2d6", "<b>", "yes", "no"]
ODD = [None, "", "x", "<script>", -1, 0, 1, 7, 10**6, 10**30, 1.5, True, [], [[]], [0, 0], {}]


def _rules(engine, rulings=()):
    rule_set = campaign().rule_sets[engine]
    return (
        (nautical, nautical_rules(rule_set))
        if engine == "nautical"
        else (pursuit, rules_for(rule_set, rulings))
    )


def random_tracker(engine, random):
    player, rules = _rules(engine)
    scenarios = {"random": player.random_scenario(rules, random)}
    rule_set, seed = campaign().rule_sets[engine], random.randrange(10**9)
    tracker = Widget(f"{engine}-tracker", rule_set, scenarios, scenario="random", seed=seed)
    return tracker.tap("Start Random")


def random_command(engine, tracker, random):
    now = decode(app.warm(f"{engine}-tracker").state_type, state(tracker))
    player, rules = _rules(engine, getattr(now, "rulings", ()))
    command = encode(player.random_command(rules, now, random))
    return answer_prompts(tracker.send({"do": "play", "command": command}))


def fiddle(view, random):
    """Tap any button, or type anything into any field."""
    usable = [b for b in view.view.buttons if "data-do" in b and "disabled" not in b]
    if random.random() < 0.6 or not view.view.fields:
        return view.press(random.choice(usable))
    name = random.choice(list(view.view.fields))
    options = view.view.options.get(name) or TYPED
    if isinstance(view.view.fields[name], list):
        return view.type(name, random.sample(options, random.randint(0, len(options))))
    return view.type(name, random.choice(options))


def work_a_little(slices):
    for _ in range(slices):
        done = app.work()
        assert "could not be worked out" not in done, done
        if not json.loads(done)["more"]:
            break
    app._jobs.clear()


def random_game(seed):
    """Every save that random play makes opens, and undo and export restore it exactly."""
    random, engine = Random(seed), ENGINES[seed % 2]
    tracker, results = random_tracker(engine, random), Counter()
    for _ in range(GAME_LENGTH):
        if "chase" not in tracker.reply:
            fiddle(tracker, random)
            continue
        chase, entries, before = tracker.reply["chase"], tracker.reply["entries"], state(tracker)
        if random.random() < 0.65 and "draft" not in tracker.reply["memory"]:
            random_command(engine, tracker, random)
        else:
            fiddle(tracker, random)
        assert "is damaged" not in tracker.html, tracker.text
        played = tracker.reply.get("chase") == chase and tracker.reply["entries"] == entries + 1
        results["played"] += played
        if played and random.random() < 0.1:
            after = state(tracker)
            assert state(tracker.send({"do": "step", "by": -1})) == before
            assert state(tracker.send({"do": "step", "by": 1})) == after
        if random.random() < 0.05:
            work_a_little(10)
    if "chase" in tracker.reply:
        copy = widget(f"{engine}-tracker").upload("import", "a.json", exported(tracker).encode())
        assert (state(copy), stored(copy, "log")) == (state(tracker), stored(tracker, "log"))
    return results + Counter(actions=GAME_LENGTH)


def mutated(data, random):
    """A copy with one value dropped, doubled or replaced."""
    if not isinstance(data, dict | list) or not data or random.random() < 0.08:
        return random.choice(ODD + [data + 1, -data] * 4 if type(data) is int else ODD)
    copy = data.copy()
    key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if random.random() < 0.08:
        del copy[key]
    elif isinstance(copy, list) and random.random() < 0.08:
        copy.append(copy[key])
    else:
        copy[key] = mutated(copy[key], random)
    return copy


@cache
def _save(seed):
    random, engine = Random(seed), ENGINES[seed % 2]
    tracker = random_tracker(engine, random)
    # Only the save is wanted here, and drawing each screen would take most of the time.
    with patch("jinja2.Template.render", lambda *_, **__: ""):
        for _ in range(25):
            random_command(engine, tracker, random)
    return exported(tracker)


def with_damage(save, random):
    if random.random() < 0.3:
        return mutated(save, random)
    current = save["log"][save["chase"]["done"] - 1]
    current["state"] = mutated(current["state"], random)
    return save


def damaged_save(seed):
    random, engine = Random(seed), ENGINES[seed % 2]
    save = with_damage(json.loads(_save(seed % 40)), random)
    return try_save(widget(f"{engine}-tracker"), save, random)


def try_save(tracker, save, random):
    tracker.upload("import", "a.json", json.dumps(save).encode())
    if "chase" not in tracker.reply:
        assert "Nothing was changed" in tracker.text, tracker.text
        assert tracker.store == {}
        return Counter(refused=1)
    work_a_little(3)
    for _ in range(4):
        fiddle(tracker, random)
    return Counter(accepted=1)


def damaged_link(seed):
    random, engine = Random(seed), ENGINES[seed % 2]
    player, rules = _rules(engine)
    link = link_to(mutated(player.random_scenario(rules, random), random))
    if random.random() < 0.15:
        spot = random.randrange(len(link))
        link = link[:spot] + random.choice(["", "%", "&", "=", "é", "A"]) + link[spot + 1 :]
    kind, start = random.choice(
        [("odds", ""), ("odds", ""), ("tracker", ""), ("tracker", "setup=1&")]
    )
    view = widget(f"{engine}-{kind}", link=start + link)
    refused = "cc-error" in view.html or "cc-notice cc-bad" in view.html
    work_a_little(3)
    for _ in range(3):
        fiddle(view, random)
    return Counter(["refused" if refused else "accepted"])


def run(trial, seeds):
    results = Counter()
    for seed in seeds:
        try:
            results += trial(seed)
        except Exception as error:
            error.add_note(f"In {trial.__name__}({seed})")
            raise
    return results


def main(trials, description):
    """Run each trial on its number of seeds, or as the command line says."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", choices=[trial.__name__ for trial in trials])
    parser.add_argument("--count", type=int, help="how many seeds for each")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    for trial, count in trials.items():
        if options.only in (None, trial.__name__):
            seeds = range(options.first, options.first + (options.count or count))
            print(trial.__name__, dict(run(trial, seeds)), flush=True)


TRIALS = {random_game: 100_000 // GAME_LENGTH, damaged_save: 5000, damaged_link: 5000}

if __name__ == "__main__":
    main(TRIALS, __doc__)
