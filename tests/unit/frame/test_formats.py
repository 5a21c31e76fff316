"""What users stored with a release opens in every later one. The samples are never edited."""

import json

import pytest

from campaign_widgets import app
from campaign_widgets.reading.codec import decode, encode
from tests.support.table import ENGINES, campaign, state, widget
from tests.support.tools import REPOSITORY

RELEASES = sorted((REPOSITORY / "tests/formats").glob("[0-9]*"))
# The links hold the cases pursuit-bandits and nautical-lose-em.
LINKED_CHANCE = {"pursuit": "83.6%", "nautical": "29.3%"}

pytestmark = [
    pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name),
    pytest.mark.parametrize("engine", ENGINES),
]


def test_rules_and_scenarios(release, engine):
    assert campaign(release).rule_sets[engine].engine == engine
    assert widget(f"{engine}-tracker", release).tap("Start the example").reply["entries"] == 1


def test_a_share_link(release, engine):
    link = (release / f"{engine}-link.txt").read_text("utf-8").strip()
    assert LINKED_CHANCE[engine] in widget(f"{engine}-odds", release, link=link).settle().text


def test_every_entry_of_a_saved_chase(release, engine):
    file = (release / f"{engine}-chase.json").read_bytes()
    tracker = widget(f"{engine}-tracker").upload("import", "save.json", file).tap("Redo")
    shape = app.warm(f"{engine}-tracker").state_type
    for entry in reversed(json.loads(file)["log"]):
        assert entry["title"]["text"] in tracker.text
        assert encode(decode(shape, state(tracker))) == entry["state"]
        tracker.send({"do": "step", "by": -1})


def test_a_saved_party(release, engine):
    text = (release / f"{engine}-party.json").read_text("utf-8")
    tracker = widget(f"{engine}-tracker", release, store={f"{engine}/party/Old Guard": text})
    assert tracker.tap("Set up with Old Guard").send({"do": "start"}).reply["entries"] == 1
