"""Challenges as their trackers get them, and random ones."""

from functools import cache

from campaign_companion.checking.rules import load_campaign
from campaign_companion.reading.catalog import Catalog
from campaign_companion.reading.declared import widget_rules
from campaign_widgets.dice.slow import finish
from campaign_widgets.games.challenge.rules import play
from campaign_widgets.games.challenge.rules.entries import Challenge
from campaign_widgets.games.challenge.rules.odds import odds
from campaign_widgets.games.challenge.rules.procedure import procedure_for
from campaign_widgets.games.challenge.rules.state import as_written
from campaign_widgets.reading.codec import decode

from .tools import REPOSITORY

EXAMPLE = REPOSITORY / "examples/house-rules"


@cache
def rules_of(name, folder=EXAMPLE):
    catalog = Catalog(load_campaign(folder).rule_sets)
    return widget_rules(catalog.find(name), catalog)


def declared(**fields):
    return decode(Challenge, {"name": "Test", "kind": "challenge", **fields})


def opening(challenge):
    return play.start(challenge, as_written(challenge))


def odds_of(challenge, state=None):
    state = state or opening(challenge)
    return finish(odds(procedure_for(challenge, state.actors), state))


def random_challenge(random):
    """Plain data. Counters go up and down, so most have loops, and some cannot end."""
    highs = {name: random.randint(2, 4) for name in ("A", "B")}

    def effects():
        found = {"add": {name: random.randint(-1, 2) for name in highs if random.random() < 0.6}}
        if random.random() < 0.2:
            found["set"] = {random.choice("AB"): 0}
        return found

    def action(name):
        outcomes = [{"name": "Pass", "margin": 0, **effects()}, {"name": "Fail", **effects()}]
        cost = {"spend": {random.choice("AB"): 1}} if random.random() < 0.3 else {}
        check = {"skill": "Wits", "dc": random.randint(5, 18), "outcomes": outcomes}
        return {"name": name, **check, **cost}

    actors = [{"name": name, "skills": {"Wits": random.randint(-2, 5)}} for name in ("X", "Y")]
    turns = random.choice(("in-order", "anyone"))
    actors[1]["opponent"] = turns == "in-order" and random.random() < 0.5
    endings = [
        {"name": "Won", "result": "win", "counter": "A", "at_least": highs["A"]},
        {"name": "Lost", "result": "loss", "counter": "B", "at_least": highs["B"]},
    ]
    if random.random() < 0.3:
        endings.append({"name": "Late", "after_rounds": random.randint(1, 4)})
    return {
        "counters": [{"name": name, "start": random.randint(0, 1)} for name in highs],
        "actions": [action(name) for name in "PQR"[: random.randint(1, 3)]],
        "actors": actors[: random.randint(1, 2)],
        "turns": turns,
        "endings": endings,
    }
