"""`companion dice`, and the dice page without a browser."""

import json

import pytest

from campaign_companion.rendering.dice_page import dice_page
from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.ui.links import link_to
from tests.support.commands import companion
from tests.support.driver import Widget

NO_RULES = RuleSet(name="Dice")
FIRST, SECOND = "in.rolls.0.dice", "in.rolls.1.dice"


def test_json(tmp_path):
    found = json.loads(companion(tmp_path, "dice", "2d2", "--json", "--at-least", 3).stdout)
    assert found["chances"] == {"2": 0.25, "3": 0.5, "4": 0.25}
    assert (found["mean"], found["at_least"]) == (3, 0.75)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2d6 + 3", ["2d6+3"]),
        ("d20 -1", ["1d20-1"]),
        ("-2d20kh1", ["-2d20kh1"]),
        ("4 d6 kh 3 d12", ["4d6kh3", "1d12"]),
        ("2d20kh 2d20kl", ["2d20kh1", "2d20kl1"]),
    ],
)
def test_dice_typed_without_quotes(tmp_path, typed, read):
    found = json.loads(companion(tmp_path, "dice", *typed.split(), "--json").stdout)
    assert [each["expression"] for each in (found if len(read) > 1 else [found])] == read


def test_chart_and_comparison(tmp_path):
    words = " ".join(companion(tmp_path, "dice", "2d6").stdout.split())
    assert "Mean 7. Totals: 2 to 12." in words
    assert f"7 16.7% 58.3% {'█' * 40}" in words
    assert "1d4 58.3% 16.7% 25%" in " ".join(companion(tmp_path, "dice", "d6", "d4").stdout.split())


def test_the_command_names_each_cause(tmp_path):
    bad = companion(tmp_path, "dice", "2d6r1")
    assert (bad.exit_code, bad.stdout) == (1, "")
    assert bad.stderr.startswith("2d6r1\n   ^ Write `ro`")
    assert "too large" in companion(tmp_path, "dice", "1000d1000").stderr
    assert "in quotes" in companion(tmp_path, "dice", "2d6", "docs", "mkdocs.yml", "10").stderr
    assert companion(tmp_path, "dice", "d6", "--jsno").exit_code == 2
    assert "Usage" in companion(tmp_path, "dice", "-h").stdout


def test_the_page_gives_way_to_the_gms_own():
    assert dice_page(["index.md", "lore/dice.md"]) == "dice/index.md"
    for own in ("dice.md", "Dice.md", "dice/README.md", "dice/loaded.md", "dice/index.html"):
        assert dice_page([own]) == "dice-odds/index.md"
    assert dice_page(["dice.md", "dice-odds.md"]) == "dice-odds-2/index.md"


def test_comparing_and_sharing():
    page = Widget("dice-odds", NO_RULES).type(FIRST, "d6").tap("Compare")
    assert "3.5 mean" in page.settle().text
    page.type(SECOND, "d4").type("in.at_least", 4)
    shared = Widget("dice-odds", NO_RULES, link=page.reply["link"]).settle()
    assert "1d6 3.5 50% 1d4 2.5 25%" in shared.text
    assert "1d6 rolls higher 58.3%" in shared.text


def test_rolls_and_real_dice():
    page = Widget("dice-odds", NO_RULES).type(FIRST, "2d1+3").tap("Roll").tap("Roll")
    assert "5 2d1 (1, 1) + 3 Before: 5" in page.text
    assert "Before" not in page.type(FIRST, "d6!").tap("Real dice").text
    assert "Type the next die" in page.type("real.faces", "6").text
    assert "8 1d6! (6+2)" in page.type("real.faces", "6, 2").text
    assert "A d6 cannot show 7" in page.type("real.faces", "7").text
    assert "whole numbers" in page.type("real.faces", "six").text


def test_mistakes_on_the_page():
    page = Widget("dice-odds", NO_RULES)
    assert "2d6+<mark>&lt;b&gt;</mark>" in page.type(FIRST, "2d6+<b>").tap("Roll").html
    assert "Type some dice" in page.type(FIRST, " ").text
    assert "too large" in page.type(FIRST, "1000d1000").text
    assert "1000d1000 (" in page.tap("Roll").text


@pytest.mark.parametrize("rolls", [None, 5, "d6", [None], [{"dice": ["d6"]}], [{}] * 50])
def test_a_damaged_link_is_reported(rolls):
    page = Widget("dice-odds", NO_RULES, link=link_to({"rolls": rolls}))
    assert "No answer yet" in page.tap("Roll").text
