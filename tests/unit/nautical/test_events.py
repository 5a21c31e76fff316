"""The table that is rolled as a round ends."""

import json

import pytest

from campaign_widgets.dice.slow import finish
from campaign_widgets.games.nautical.rules.commands import EndTurn, SetConditions
from campaign_widgets.games.nautical.rules.events import EVENTS
from campaign_widgets.games.nautical.rules.play import play
from campaign_widgets.games.nautical.rules.rules import rules_for
from campaign_widgets.games.nautical.rules.solver import best_play
from campaign_widgets.games.nautical.views.tracker import TRACKER
from campaign_widgets.reading.errors import Invalid
from tests.support.campaigns import mistakes, write
from tests.support.nautical.airships import AIRSHIP_DATA
from tests.support.nautical.fleet import GULL, MARTA, RULES, LoadedDice, chase_of, do, scenario_of
from tests.support.nautical.house_rules import house_rules
from tests.support.nautical.widgets import tracker


def table(name, *texts):
    rows = [
        {"spans": [{"low": n, "high": n}], "cells": [{"text": text}]}
        for n, text in enumerate(texts, 1)
    ]
    return {"id": name.lower(), "name": name, "dice": "d2", "columns": ["Event"], "rows": rows}


RULE_SET = house_rules(
    {"name": "Each Round", "kind": "round", "table": "sea"},
    built_tables=[table("Sea", "Nothing", "A whale"), table("Reef", "Coral", "A wreck")],
)
HOUSE = rules_for(RULE_SET)


def round_of(chase, *faces):
    """The secret lines of a round in which nobody does anything."""
    dice = LoadedDice(faces)
    play(HOUSE, do(chase, EndTurn(ship=GULL), rules=HOUSE), EndTurn(ship=MARTA), dice)
    assert not dice.faces
    assert [line.text for line in dice.lines if line.secret != EVENTS] == ["Round 2 begins."]
    return [(line.text, line.news) for line in dice.lines if line.secret]


def test_the_rules_table_is_rolled_once_a_round_in_secret():
    chase = chase_of(rules=HOUSE)
    assert round_of(chase, 2) == [("Sea: 2.", False), ("Sea: A whale.", True)]
    assert not any(news for _, news in round_of(chase, 1))
    assert EVENTS in TRACKER.secrets


def test_a_scenario_or_an_override_names_another_or_none():
    assert round_of(chase_of(rules=HOUSE, table="reef"), 1)[-1] == ("Reef: Coral.", True)
    assert round_of(chase_of(rules=HOUSE, table="None")) == []
    chase = do(chase_of(rules=HOUSE), SetConditions(table="reef"), rules=HOUSE)
    assert round_of(do(chase, SetConditions(), rules=HOUSE), 2)[-1] == ("Reef: A wreck.", True)


def test_an_unknown_table_is_named():
    with pytest.raises(Invalid, match='unknown table "reaf"'):
        chase_of(rules=HOUSE, table="reaf")


def test_companion_check_names_an_unknown_table(tmp_path):
    rounds = {"name": "Rounds", "entries": [{"name": "Each", "kind": "round", "table": "Gusts"}]}
    rules = AIRSHIP_DATA | {"sections": [*AIRSHIP_DATA["sections"], rounds]}
    files = {
        "rules_data/sky.yaml": json.dumps(rules),
        "rules_data/scenarios/one.yaml": "rules: sky\ntable: Birds\nopponents: [{}]\n",
        "rules_data/scenarios/two.yaml": "rules: sky\ntable: none\nopponents: [{}]\n",
    }
    found = [line for line in mistakes(write(tmp_path, files)) if "unknown table" in line]
    assert len(found) == 2
    assert any("sky.yaml" in line and '"Gusts"' in line for line in found)
    assert any("one.yaml:2" in line and '"Birds"' in line for line in found)


def test_the_odds_do_not_change():
    with_table = finish(best_play(HOUSE, chase_of(rules=HOUSE), 3))
    assert with_table == finish(best_play(RULES, chase_of(), 3))


def test_the_set_up_offers_each_table():
    widget = tracker(scenario_of(), RULE_SET).tap("Set up your own")
    assert widget.view.options["in.table"] == ["", "none", "reef"]
