"""Each mistake is reported with its file, its line and the nearest valid name."""

import json
import random

import pytest
from mkdocs.config import load_config

from campaign_companion.checking.campaign import checked_campaign
from campaign_companion.checking.tables import table_problems
from campaign_companion.reading.ranges import read_ranges
from campaign_widgets.model.rule_set import RuleSet, Table
from tests.support.campaigns import TAVERN, mistakes, write


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("[[rum|", "[[rhum|", 14, 'unknown id "rhum"; did you mean "rum"?'),
        ("drink]]", "drink]", 14, "has no ]] to close it"),
        ("the sailors' drink", "{rum.cost}", 14, 'unknown field "cost"'),
        ("{rum.price}", "{rum.prize}", 14, 'did you mean "price"?'),
        ("{rum.price}", "{rum.summary}", 14, '"rum" has no summary'),
        ("{rum.price}", "{ale.summary}", 14, "has a placeholder itself"),
        ("Costs {price}.", "A [[rum|{summary}]]", 12, "has a placeholder itself"),
        ("[[rum|the sailors' drink]]", "![[rum]]", 14, "only pages can embed"),
        ("[[rum|", "[[calculator:rum|", 14, '"rum" has no calculator'),
        ("Costs {price}.", "A [map](bay.png).", 12, 'there is no file "bay.png"'),
        ("Proof: 10", 'Proof: "[ten](ten.md#x)"', 13, 'there is no file "ten.md"'),
        ("Only the first.", "See [this](www.example.com).", 22, "put https:// before"),
        ("Only the first.", "|\n      Hi.\n      ![Bay](bay (1).png)", 24, '"bay (1).png"'),
        ("of: [drinks]", 'rows: [[a, "[b](rules/tavern/food/)"]]', 8, "there is no file"),
        ("name: Water", "name: ALE", 17, 'the id "ale" already belongs to "Ale"'),
        ("name: Water", "name: '???'", 17, "add an `id`"),
        ("of: [drinks]", "of: [drink]", 8, 'did you mean "drinks"?'),
        ("[Price, Proof]", "[Price, Prof]", 9, 'did you mean "proof"?'),
        ("about: [ale]", "about: [ail]", 20, 'unknown rule "ail"'),
        ("reason: The landlord is kind.", "switch: refills", 23, "two or more `options`"),
        (
            "reason: The landlord is kind.",
            "options: {free: a, paid: b}\n    choice: payed",
            24,
            'did you mean "paid"?',
        ),
        ("rulings:", "  - name: Screen\nrulings:", 18, "the screen page has this id"),
        ("rulings:", "  - name: Con\nrulings:", 18, "Windows allows no folder"),
        ("name: Water", f"name: {'龍' * 100}", 17, "limit is 200 bytes"),
        ("of: [drinks]", "rows: [[1, 2, 3]]", 8, "3 cells and the table has 2 columns"),
    ],
)
def test_a_mistake_in_the_rules(tmp_path, old, new, line, words):
    assert old in TAVERN
    [found] = mistakes(write(tmp_path, {"rules_data/tavern.yaml": TAVERN.replace(old, new)}))
    assert found.startswith(f"rules_data/tavern.yaml:{line}: ")
    assert words in found


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("See [[water]].", "write inn/water or tavern/water"),
        ("![[tracker: water]]", "write inn/water or tavern/water"),
        ("{ale.prize}", 'did you mean "price"?'),
        ("![[drinks]]", "a whole page"),
        ("![[tracker: bandits]]", 'unknown scenario, rule set, check or challenge "bandits"'),
        ("![[calculator: ale]]", "name a scenario"),
    ],
)
def test_a_mistake_in_a_page(tmp_path, text, words):
    files = {
        "rules_data/tavern.yaml": TAVERN,
        "rules_data/inn.yaml": "name: Inn\nsections: [{name: Well, entries: [{name: Water}]}]",
        "docs/a/notes.md": f"---\ntitle: '[[x]]'\n---\n\n```\n[[y]]\n```\n\n{text}\n",
    }
    [found] = mistakes(write(tmp_path, files))
    assert found.startswith("docs/a/notes.md:9: ")
    assert words in found


def test_a_mistake_in_the_settings(tmp_path):
    [found] = mistakes(write(tmp_path, {"mkdocs.yml": "\nsite_name: Salt: A Tale\n"}))
    assert found == "mkdocs.yml:2: text with a colon in it must be in quotes"


@pytest.mark.parametrize(
    ("own", "inherited", "mistake"),
    [
        ("plugins: [search]", "", "mkdocs.yml:2: add `companion` to `plugins`"),
        ("", "", "mkdocs.yml:1: add `companion` to `plugins`"),
        ("plugins: [{companion: {enabled: false}}]", "", "mkdocs.yml:2: remove `enabled`"),
        ("plugins: [search]", "plugins: [companion]", "mkdocs.yml:2: add `companion`"),
        ("INHERIT: nope.yml", "", "mkdocs.yml:2: INHERIT: nope.yml is not there"),
        ("", "INHERIT: ../mkdocs.yml", "base.yml:1: INHERIT: ../mkdocs.yml inherits from this"),
        ("plugins:\n  - companion:", "", ""),
        ("", "plugins: [companion]", ""),
        ("plugins: {search: {}}", "plugins: {companion: {}}", ""),
    ],
)
def test_the_settings_must_run_the_plugin(tmp_path, own, inherited, mistake):
    config = f"site_name: T\n{own}\n" + ("INHERIT: shared/base.yml\n" if inherited else "")
    write(tmp_path, {"mkdocs.yml": config, "shared/base.yml": inherited})
    if mistake:
        [found] = mistakes(tmp_path)
        assert found.startswith(mistake)
    else:
        checked_campaign(tmp_path)
        assert "companion" in load_config(str(tmp_path / "mkdocs.yml")).plugins


def test_a_page_cannot_take_a_rules_page_s_place(tmp_path):
    write(tmp_path, {"rules_data/tavern.yaml": TAVERN, "docs/rules/tavern.md": "# Mine"})
    assert "the rules have a page here" in mistakes(tmp_path)[0]


def test_tables_cannot_multiply_a_small_file_into_a_huge_site(tmp_path):
    section = {
        "name": "All",
        "tables": [{"name": f"Table {n}", "of": ["all"]} for n in range(101)],
        "entries": [{"name": f"Rule {n}"} for n in range(1000)],
    }
    write(tmp_path, {"rules_data/a.yaml": json.dumps({"name": "A", "sections": [section]})})
    [found] = mistakes(tmp_path)
    assert "may list 100,000 rows in all, and these list 101,000" in found


@pytest.mark.parametrize(
    ("cell", "dice", "low", "high"),
    [
        ("7", "d20", 7, 7),
        ("4 – 7", "d20", 4, 7),
        ("4 to 7", "d20", 4, 7),
        ("19+", "d20+2", 19, 22),
        ("≤ 3", "2d6", 2, 3),
        ("01-05", "d%", 1, 5),
        ("96-00", "d100", 96, 100),
        ("−2–0", "d6-3", -2, 0),
    ],
)
def test_ranges_as_people_type_them(cell, dice, low, high):
    assert read_ranges([cell], dice) == [(range(low, high + 1),)]


def roll_problems(dice, cells):
    table = Table(name="T", roll=dice, columns=("Roll", "X"), rows=tuple((c, "x") for c in cells))
    return [(p.path, p.message) for p in table_problems(table, RuleSet(name="R"))]


@pytest.mark.parametrize(
    ("cells", "row", "message"),
    [
        (["1-2", "5-6"], 1, "no row has a roll of 3 to 4"),
        (["2-6"], 0, "no row has a roll of 1"),
        (["1-3", "4-5"], 1, "no row has a roll of 6"),
        (["1-4", "4-6"], 1, 'a roll of 4 is also in "1-4"'),
        (["1-3", "4-7"], 1, "1d6 gives only 1 to 6"),
        (["1-3", "6-4"], 1, '"6-4" is not a roll such as 3, 4-7 or 19+'),
    ],
)
def test_gaps_and_overlaps(cells, row, message):
    assert roll_problems("d6", cells) == [(("rows", row), message)]


def test_a_dice_table_passes_exactly_when_each_total_has_one_row():
    rng = random.Random(1)
    passed = 0
    for _ in range(3000):
        spans = [sorted(rng.choices(range(1, 6), k=2)) for _ in range(rng.randint(1, 3))]
        totals = sorted(total for low, high in spans for total in range(low, high + 1))
        sound = not roll_problems("d4", [f"{low}-{high}" for low, high in spans])
        assert sound == (totals == [1, 2, 3, 4])
        passed += sound
    assert passed > 20
