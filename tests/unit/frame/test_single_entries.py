"""The tracker's frame can play one entry of a rule set, with no engine or scenario files."""

import json

import pytest
from markupsafe import Markup

from campaign_widgets import app
from campaign_widgets.dice.asking import Line
from campaign_widgets.games import registry
from campaign_widgets.ui.tracker.tracker import Tracker
from tests.support.driver import Widget


class Tally(Tracker):
    """Each command is a number to add."""

    state_type = command_type = dict[str, int]

    def shape(self, ctx):
        return dict[str, int]

    def example_data(self, ctx):
        return {"count": 3}

    def tidy(self, ctx, data):
        return data

    def setup(self, ctx, form, parties):
        return form.number("count", "Count")

    def with_party(self, setup, party):
        return setup

    def start(self, ctx, setup):
        return {"count": int(setup["count"])}

    def check(self, ctx, state):
        pass

    def play(self, ctx, state, command, dice):
        return {"count": state["count"] + command["add"]}

    def title(self, ctx, state, command, after):
        return Line("Added")

    def status(self, ctx, state):
        return f"Count {state['count']}"

    def controls(self, ctx, state, form):
        return form.play("Add 2", {"add": 2})

    def board(self, *_):
        return Markup()

    advice = tools = board


@pytest.fixture
def tally(monkeypatch):
    monkeypatch.setitem(registry.WIDGETS, "tally", (registry.ENTRY_GAMES["check"], "tracker"))
    monkeypatch.setattr(app, "warm", lambda kind: Tally())

    def opened(name, store):
        entry = {"kind": "check", "name": name, "dc": 10}
        data = {"name": "House", "id": "house", "sections": [{"name": "-", "entries": [entry]}]}
        return Widget("tally", registry.read_rule_set(data), store=store)

    return opened


def test_each_entry_has_its_own_saves(tally):
    store = {}
    climb = tally("Climb", store)
    assert "Open a scenario file" not in climb.text
    assert "Count 5" in climb.tap("Start the example").tap("Add 2").text
    swim = tally("Swim", store)
    assert "Nothing yet" in swim.text
    swim.tap("Set up your own").type("in.count", 10).tap("Start the chase")
    assert "Count 5" in tally("Climb", store).text
    assert "Count 10" in tally("Swim", store).text


def test_an_export_opens_after_its_entry_is_renamed(tally):
    climb = tally("Climb", {}).tap("Start the example").tap("Add 2")
    file = climb.tap("Share and save").tap("Export").reply["download"]["text"]
    assert json.loads(file)["engine"] == "checks"
    assert "Count 5" in tally("Scale", {}).upload("import", "a.json", file.encode()).text
