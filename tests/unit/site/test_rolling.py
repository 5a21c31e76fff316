"""Dice in words, the ranges of tables, and a game's rolls on them."""

import random
from dataclasses import asdict

import pytest

from campaign_companion.checking.campaign import checked_campaign
from campaign_companion.checking.notes import NO_ROLL, notes_on
from campaign_companion.checking.tables import table_problems
from campaign_companion.editions.rules import public_rule_sets
from campaign_companion.reading.catalog import Catalog, Unresolved
from campaign_companion.reading.dice_text import dice_in, heading_dice
from campaign_companion.reading.markdown.reader import read_page
from campaign_companion.reading.note_tables import rollings
from campaign_companion.reading.ranges import any_row, odds_of
from campaign_companion.reading.roll_tables import roll_tables
from campaign_widgets.dice.odds import outcomes
from campaign_widgets.dice.rolling import RandomDice, Roll, TypedDice
from campaign_widgets.dice.tables import MOST_TABLE_ROLLS, RollTable, roll_table
from campaign_widgets.model.rule_set import RuleSet, Section, Table
from campaign_widgets.reading.codec import decode
from tests.support.campaigns import mistakes, write
from tests.support.rolling import CAMPAIGN


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Hit: 7 (2d6 + 3) damage, then d20.", ["2d6 + 3", "d20"]),
        ("4 (1d10 - 1) or 1d4-1 or 1d4−1", ["1d10 - 1", "1d4-1", "1d4−1"]),
        ("2d6 - then they flee, d6-map.png", ["2d6"]),
        ("3d6 × 1,000 gp, 2d4x10 sp, (1d4+1)*10", ["3d6 × 1,000", "2d4x10", "(1d4+1)*10"]),
        ("4d6kh3, 5d10>=8, 4dF, d%, D66", ["4d6kh3", "5d10>=8", "4dF", "d%", "D66"]),
        ("d6/d8, d4-d12, 10 + 1d6", ["d6", "d8", "d4", "d12", "10 + 1d6"]),
        ("Roll a d6! Then 2d6! damage", ["d6", "2d6!"]),
        ("a 1d4-hour rest, 1d6/round", ["1d4", "1d6"]),
        ("1d8+2d6+1.", ["1d8+2d6+1"]),
        ("R2D2, add6, 3d6x, d20srd.org, #d66, a/d6/b, map-d6.png, d6.png, x@d6.org", []),
        ("Room D3, area D4, 3D, 1.5d6, 0d6, 9999d6, 5d0, PDF, 550e8400-e29b-41d4-a716", []),
    ],
)
def test_dice_in_words(text, found):
    assert [text[start:end] for start, end, _ in dice_in(text)] == found


@pytest.mark.parametrize(
    ("heading", "dice"),
    [("d6", "d6"), ("Roll 2d6", "2d6"), ("Roll (d8)", "d8"), ("dice: 1d20", "1d20"), ("Die", "")],
)
def test_dice_in_a_heading(heading, dice):
    assert heading_dice(heading) == dice


def tables(*listed):
    rule_set = RuleSet(name="R", id="r", sections=(Section(name="S", id="s", tables=listed),))
    assert [problem for table in listed for problem in table_problems(table, rule_set)] == []
    catalog = Catalog({"r": rule_set})
    return roll_tables(listed[0].id, catalog.sets["r"], catalog)


def table(name, dice, *rows):
    return Table(name=name, id=name, roll=dice, columns=("Roll", "Result"), rows=rows)


@pytest.mark.parametrize(
    ("dice", "modifier", "chances"),
    [
        ("d66", 0, {f"{tens}1-{tens}6": 1 / 6 for tens in range(1, 7)}),
        ("d66", 0, {"≤26": 1 / 3, "27-46": 1 / 3, "47+": 1 / 3}),
        ("d66", 1, {"11-36": 1 / 2, "41-66": 1 / 2}),
        ("d6", 0, {"1,2": 1 / 3, "3-4": 1 / 3, "5 or 6": 1 / 3}),
        ("d6", 0, {"1, 3, or 5": 1 / 2, "2, 4 and 6": 1 / 2}),
        ("d6", -2, {"1": 3 / 6, "2-6": 3 / 6}),
        ("d100", 0, {"00–49": 0.5, "50–99": 0.5}),
        ("d100", 10, {"00–49": 0.4, "50–99": 0.6}),
        ("d%", 0, {"01-95": 0.95, "96-00": 0.05}),
        ("d10", 0, {"1-9": 0.9, "0": 0.1}),
        ("2d6", 0, {"2-12": 1, "13+": 0}),
        ("2d6", 3, {"2-12": 30 / 36, "13": 3 / 36, "14 or more": 3 / 36}),
        ("4dF", 0, {"<0": 31 / 81, "0": 19 / 81, ">0": 31 / 81}),
    ],
)
def test_each_rows_chance(dice, modifier, chances):
    found = tables(table("t", dice, *((cell, cell) for cell in chances)))
    rolled = outcomes(lambda dice: roll_table(found, "t", dice, modifier).text)
    assert rolled == pytest.approx({cell: chance for cell, chance in chances.items() if chance})


@pytest.mark.parametrize("count", [1, 65, 66, 666])
def test_any_row_is_even(count):
    assert odds_of(any_row(count).dice) == pytest.approx(
        dict.fromkeys(range(1, count + 1), 1 / count)
    )


@pytest.fixture
def wilds(tmp_path):
    write(tmp_path, CAMPAIGN)
    return checked_campaign(tmp_path).manuscript.campaign


def test_a_result_rolls_its_dice_and_its_tables_from_real_dice(wilds):
    catalog = Catalog(wilds.rule_sets)
    found = roll_tables("encounters", catalog.sets["wilds"], catalog)
    assert [decode(RollTable, asdict(each)) for each in found] == list(found)
    faces = {"Encounters": 4, "Encounters, 2d4": 5, "Treasure": 100, "Treasure, 3d6": 12}
    dice = TypedDice(random.Random(1), {key: Roll((face,)) for key, face in faces.items()})
    result = roll_table(found, "encounters", dice, column="summer")
    assert (result.text, dice.wanted) == ("5 goblins with Treasure (12 gold)", [])


def test_players_get_no_secret_table_or_row(wilds):
    catalog = Catalog(public_rule_sets(wilds))
    found = roll_tables("encounters", catalog.sets["wilds"], catalog)
    assert "xyzzy" not in repr(found).lower()
    dice = TypedDice(random.Random(1), {"Encounters": Roll((7,))})
    assert roll_table(found, "encounters", dice).text == "Ask the GM"
    with pytest.raises(Unresolved):
        roll_tables("xyzzy", catalog.sets["wilds"], catalog)


def test_a_game_rolls_on_a_markdown_file(tmp_path):
    rules = CAMPAIGN["rules_data/wilds.yaml"].replace("treasure.csv", "treasure.md")
    rows = "# Loot\n\n| d4 | Find |\n|:--|--|\n| 1-3 | [[Goblin|a pet]] |\n| 4 | a \\| b |\n"
    write(tmp_path, {"rules_data/wilds.yaml": rules, "rules_data/treasure.md": rows})
    catalog = checked_campaign(tmp_path).manuscript.catalog
    found = roll_tables("treasure", catalog.sets["wilds"], catalog)
    rolled = outcomes(lambda dice: roll_table(found, "treasure", dice).text)
    assert rolled == {"a pet": 0.75, "a | b": 0.25}
    write(tmp_path, {"rules_data/treasure.md": f"---\ngm_only: true\n---\n{rows}"})
    assert any("only a title and one table" in each for each in mistakes(tmp_path))


def test_a_loop_stops():
    found = tables(table("a", "d4", ("1-4", "to [[b]]")), table("b", "d4", ("1-4", "to [[a]]")))
    assert roll_table(found, "a", RandomDice(random.Random(1))).text == "to b (to a)"


def test_tables_that_fan_out_stop():
    chain = [table(f"t{n}", "d4", ("1-4", f"[[t{n + 1}]] [[t{n + 1}]]")) for n in range(30)]
    dice = RandomDice(random.Random(1))
    roll_table(tables(*chain, table("t30", "d4", ("1-4", "end"))), "t0", dice)
    assert len(dice.rolls) == MOST_TABLE_ROLLS


@pytest.mark.parametrize(
    ("above", "rolls"),
    [
        ("## Rumours (d4)", True),
        ("Roll 1d4 at dusk:", True),
        ("**d4 rumours**", True),
        ("It takes 1d4 hours to pack:", False),
        ("Roll d6:", False),
    ],
)
def test_a_list_rolls_under_dice_that_fit_it(above, rolls):
    page = read_page(f"{above}\n\n- a\n- b\n- c\n- d\n")
    assert bool(rollings(page, lambda _: False)) == rolls


def test_a_markdown_table_that_does_not_add_up_gets_a_note(tmp_path):
    rows = ("|1-3|a|\n|3-6|b|", "|1-3|a|\n|5-6|b|", "|1-3|a|\n|four|b|", "|1-3|a|\n|4-6|b|")
    write(tmp_path, {"docs/a.md": "\n\n".join(f"|d6|X|\n|-|-|\n{each}" for each in rows)})
    notes = notes_on(checked_campaign(tmp_path).secrets)
    assert [(note.fault.line, note.fault.cause) for note in notes if note.kind == NO_ROLL] == [
        (1, "a roll of 3 is in two rows"),
        (6, "no row has a roll of 4"),
        (11, '"four" is not a roll such as 3, 4-7 or 19+'),
    ]
