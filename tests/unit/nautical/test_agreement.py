"""The calculator, the tracker and `companion odds` say the same of any one position."""

import json
import re
from random import Random

import pytest

from campaign_widgets.games.nautical.rules.engine import ENGINE
from campaign_widgets.reading.words import percent
from tests.support.nautical.fleet import RULE_SET, RULES, SCENARIOS, scenario_of
from tests.support.nautical.random_play import random_scenario
from tests.support.nautical.widgets import calculator, roll, tracker

SAILED = [
    *("breakaway", "close-lengthen", "grapple", "escape", "evasion", "sea-anchor"),
    *("join", "lose-em", "pace", "ram", "broadside"),
]


def best_play(widget):
    text = widget.settle().text
    return re.search(r"(\S+%) (\S+(?: \d)?) escapes (\S+) Grappled (\S+) Neither", text).groups()


def sent_to_the_tracker(odds):
    return tracker(scenario_of(), link=odds.reply["link"]).send({"do": "start"})


@pytest.mark.parametrize("seed", range(44))
@pytest.mark.slow
def test_any_position(seed):
    random, maneuver = Random(seed), SAILED[seed % len(SAILED)]
    data = random_scenario(RULES, random, ships=2)
    data |= {"maneuver": maneuver, "rounds": random.randint(1, 3), "rounds_out": seed % 3}
    data["ship"]["aim"] = random.choice(["flee", "close"])
    data["opponents"][0] |= {
        "range": random.choice(RULES.legal_ranges(RULE_SET.by_id[maneuver])),
        "reacts": random.random() < 0.7,
        "ac": 15,
    }
    figures = ENGINE.odds(RULE_SET, ENGINE.read_scenario(RULE_SET, data)).figures
    odds = calculator(data).settle()
    for chase in (sent_to_the_tracker(odds), tracker(data).tap("Start S")):
        assert best_play(chase) == best_play(odds)
        chase.type("do.maneuver", maneuver)
        if maneuver == "close-lengthen":
            way = odds.view.fields["in.direction"]
            chase.type("do.order-close-lengthen.direction", way)
        helm = chase.html.partition("cc-helm")[2].partition("</section>")[0]
        for outcome in figures["outcomes"]:
            for page in (helm, odds.html):
                words = type(odds.view)(page).text
                assert f"{outcome['result']} {percent(outcome['chance'])}" in words, json.dumps(
                    data
                )


def test_after_the_examples_lose_em():
    data = SCENARIOS["running-for-the-reef"]
    chase = tracker(data).tap("Start").type("chase.dice", "typed")
    roll(chase.type("do.maneuver", "lose-em"), "Lose Em", 20, 1).settle()
    vigil = {key: value for key, value in data["opponents"][0].items() if key != "range"}
    swapped = {"maneuver": "join", "ship": vigil | {"aim": "close"}, "opponents": [data["ship"]]}
    assert best_play(calculator(data | swapped)) == best_play(chase)


def test_to_close_makes_her_the_pursuer():
    odds = calculator().type("in.direction", "close")
    assert best_play(odds)[1] == "Vigil"


def test_best_play_gives_the_worth_of_the_choice_asked_about():
    odds = calculator(scenario_of("extreme", rounds=1, direction="close")).settle()
    assert "your choice, Close on Marta : Gull escapes 0%" in odds.text
