"""A check's calculator: its Roll button, real dice and remembered inputs."""

from itertools import product

import pytest

from campaign_companion.reading.catalog import Catalog
from campaign_companion.reading.declared import widget_rules
from campaign_widgets.games.checks.rules.entries import DeclaredCheck
from campaign_widgets.ui.links import link_to
from tests.support.commands import rules_in
from tests.support.driver import Widget
from tests.support.tools import REPOSITORY


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    text = (REPOSITORY / "examples/house-rules/rules_data/checks.yaml").read_text("utf-8")
    rule_set = rules_in(tmp_path_factory.mktemp("checks"), text, "checks.yaml")
    catalog = Catalog({"checks": rule_set})
    places = catalog.places["checks"]
    return {c.id: widget_rules(places[c.id], catalog) for c in rule_set.all(DeclaredCheck)}


def opened(rules, name, **inputs):
    return Widget("check-odds", rules[name], link=link_to(inputs) if inputs else "")


def boxes(widget):
    return [name for name in widget.view.fields if name.startswith("rolls.")]


def with_dice(widget, *faces):
    if not boxes(widget):
        widget.tap("Real dice")
    for name, face in zip(boxes(widget), faces, strict=True):
        widget.type(name, face)
    return widget.tap("Roll").settle().text


def test_real_dice_are_explained(rules):
    inputs = {"bonus": 2, "roll": "advantage", "modifiers": {"if-bane": "yes"}}
    widget = opened(rules, "hold-your-nerve", **inputs)
    text = with_dice(widget, 4, 16, 3)
    assert "#1 Wisdom: 15 against DC 15. Success." in text
    assert "16 d20 with advantage (4 and 16) −3 Bane (d4) +2 Wisdom" in text
    assert [widget.view.fields[name] for name in boxes(widget)] == ["", "", ""]


def test_what_a_natural_roll_did_is_said(rules):
    stepped = "20 against DC 15, and a natural 20 steps it up. Critical success."
    assert stepped in with_dice(opened(rules, "degrees-of-success"), 20)
    text = with_dice(opened(rules, "pull-a-job", pool=3), 6, 2, 6)
    assert "with 2 or more dice showing 6. Critical. It goes better" in text


def test_a_face_that_cannot_be_is_not_rolled(rules):
    text = with_dice(opened(rules, "take-a-risk"), 13)
    assert "Enter 2 to 12" in text
    assert "#1" not in text


def test_a_group_is_rolled_together(rules):
    widget = opened(rules, "sneak-together").type("in.rollers.0.name", "Ash")
    text = with_dice(widget, 10, 9, 20, 1)
    assert "2 of 4 succeeded, and it takes 2. The group succeeds." in text
    assert "Ash: 10 against DC 10. Success." in text
    assert "The group fails." in with_dice(widget.type("in.must_pass", 3), 10, 9, 20, 1)
    assert "Must be from 1 to 4" in widget.type("in.must_pass", 5).text


def test_every_check_rolls_and_keeps_its_latest_five(rules):
    for name in rules:
        widget = opened(rules, name)
        for _ in range(6):
            widget.tap("Roll")
        text = widget.reload().text
        assert [f"#{number} " in text for number in range(1, 7)] == [False, *[True] * 5]


def test_inputs_are_kept_for_the_next_visit_unless_a_link_has_its_own(rules):
    def visit(kept, link=""):
        widget = opened(rules, "take-a-risk").send({"do": "open", "link": link, "kept": kept})
        assert "keep" not in widget.reply
        return widget.view.fields["in.bonus"]

    widget = opened(rules, "take-a-risk").type("in.bonus", 2)
    kept = widget.reply["keep"]
    assert visit(kept) == "2"
    assert visit(kept, link_to({})) == "0"
    assert visit(kept, "bonus=3") == "3"
    assert opened(rules, "wild-swing").type("in.bonus", 1).reply["keep"].keys() != kept.keys()
    assert "keep" not in widget.type("in.bonus", "two").reply
    assert visit(widget.tap("Reset").reply["keep"]) == "0"
    for unfit in ({"gone": 1}, "x", [1]):
        assert visit(dict.fromkeys(kept, unfit)) == "0"


@pytest.mark.parametrize("name", ["sneak-together", "pull-a-job"])
def test_any_link_gives_an_answer_or_an_error(rules, name):
    junk = [None, "x", 0, -1, 50, [], [None], ["a"], [{"pool": 0}], {"a": "b"}]
    for key, value in product(["pool", "rollers", "must_pass", "opponent_pool"], junk):
        text = opened(rules, name, **{"rollers": [{}], key: value}).settle().text
        assert "Real dice" in text or "No answer yet" in text, (key, value)
