"""Tables and entries from CSV and JSON files."""

import csv
import io
import json
import random

import pytest

from campaign_companion.checking.rules import load_campaign
from campaign_companion.editions.rules import public_rule_set
from campaign_companion.reading.markdown.reader import read_prose
from tests.support.commands import faults_in, rules_in, write

TABLE = "name: H\nsections:\n- name: S\n  tables:\n  - name: T\n    rows_from:\n      file: a.csv\n"
ENTRIES = "name: H\nsections:\n- name: S\n  entries_from:\n    file: a.csv\n"


def load(folder, yaml, content, name="a.csv"):
    return rules_in(write(folder, {f"rules_data/{name}": content}), yaml.replace("a.csv", name))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", ["", "Our gear\r\n\r\n"])
def test_a_spreadsheet_as_people_save_it(tmp_path, encoding, separator, title):
    text = 'Item|Note||\r\n|||\r\nÉpée |"long, thin;\r\nsharp"||\r\n\r\nRope\r\n'
    saved = (title + text).replace("|", separator).encode(encoding)
    table = load(tmp_path, TABLE, saved).by_id["t"]
    assert table.columns == ("Item", "Note")
    assert table.rows == (("Épée", "long, thin;\n\nsharp"), ("Rope", ""))


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("Name,Cost\nRope,1\nÉpée,2\n".encode("cp1252"), 3, "encoding"),
        ('Name,Cost\nRope,"1\n2"\nOil,1,2\n', 4, "no heading"),
        ('Name,Cost\nRope,1,"old\nrope"\n', 2, '"old rope" is in a column with no heading'),
        ('Name,Cost\nRope,1\nOil,"2\nAxe,3\n', 3, "must end with one"),
        ("Name,Cost\nRope,1\n\nRope,2\n", 4, "already belongs"),
        ("Name,Cost\nRope,1\n,2\n", 3, "cannot be empty"),
        ("Name,Cost,Cost\nRope,1,2\n", 1, "two columns"),
        ("Name,Cost\nRope,1\nOil,Cheap. GM only: it is water.\n", 3, "hides nothing"),
        ("Name,Cost\nRope,1\nOil,[GM only] It is water.\n", 3, "hides nothing"),
        ("", 1, "no rows"),
    ],
)
def test_a_mistake_is_at_its_own_line(tmp_path, content, line, cause):
    (fault,) = faults_in(write(tmp_path, {"rules_data/a.csv": content}), ENTRIES)
    assert (fault.file, fault.line) == ("rules_data/a.csv", line)
    assert cause in fault.cause


def test_a_misspelt_column_or_file_is_at_its_line_of_yaml(tmp_path):
    write(tmp_path, {"rules_data/a.csv": "Name,cost\nRope,1\n", "docs/a.csv": "Name\nRope\n"})
    (fault,) = faults_in(tmp_path, ENTRIES + "    stats:\n      Price: cots\n")
    assert (fault.line, 'did you mean "cost"' in fault.cause) == (7, True)
    (fault,) = faults_in(tmp_path, ENTRIES.replace("a.csv", "b.csv"))
    assert (fault.line, 'did you mean "a.csv"' in fault.cause) == (5, True)
    (fault,) = faults_in(tmp_path, ENTRIES.replace("a.csv", "../docs/a.csv"))
    assert "move it into rules_data" in fault.cause


def test_any_cell_stays_text(tmp_path):
    chance = random.Random(1)
    pieces = ["{", "}", "[[", "]]", "![", "](x.png)", "\\", "`", "a", "{a.b}", "<b>", '"', ","]
    cells = ["".join(chance.choices(pieces, k=6)) for _ in range(200)]
    saved = io.StringIO()
    csv.writer(saved).writerows([("N", "Text"), *enumerate(cells)])
    rows = load(tmp_path, TABLE, saved.getvalue()).by_id["t"].rows
    assert [read_prose(text).words().strip() for _, text in rows] == cells


def test_nested_json(tmp_path):
    actions = [{"name": "Bite", "desc": "Ow."}, {"name": "Spit", "desc": "Ugh.", "uses": 2}]
    rat = {"name": "Rat", "cr": 0.125, "home": {"name": "Sewer"}, "actions": actions}
    rat["speed"] = {"walk": "20 ft.", "swim": "5 ft."}
    yaml = ENTRIES + (
        "    stats:\n      CR: cr\n      Home: home.name\n      Speed: speed\n"
        "      Does: actions[].name\n    text: 'actions[]: {name} ({uses} a day): {desc}'\n"
    )
    entry = load(tmp_path, yaml, json.dumps([rat]), "a.json").by_id["rat"]
    assert list(entry.stats.values()) == ["1/8", "Sewer", "walk 20 ft., swim 5 ft.", "Bite, Spit"]
    assert entry.text == "Bite: Ow.\n\nSpit (2 a day): Ugh."
    write(tmp_path, {"rules_data/a.json": '[\n{"name":\n"Rat"},\n{"name": "Rat"}]'})
    (fault,) = faults_in(tmp_path, ENTRIES.replace("a.csv", "a.json"))
    assert (fault.file, fault.line) == ("rules_data/a.json", 4)


@pytest.mark.parametrize("yaml", [TABLE, ENTRIES])
@pytest.mark.parametrize(
    ("content", "keys"),
    [
        ("Name,Job,GM notes\nAnn,Cook,vampire\n", ""),
        ("Name,Job,Truth\nAnn,Cook,vampire\n", "gm_fields: truth"),
        ("Name,Job,GM only\nAnn,Cook,\nBo,vampire,x\n", ""),
        ("Name,Job,Seen by\nAnn,Cook,all\nBo,vampire,GM only\n", ""),
        ("Name,Job\nAnn,Cook\nBo (GM only),vampire\n", ""),
        ("Name,Job\nAnn,Cook\nGM only,\nBo,vampire\n", ""),
        ("Name,Job,Hidden\nAnn,Cook,no\nBo,vampire,for now\n", "gm_only: Hidden"),
    ],
)
def test_secrets_reach_only_the_gm(tmp_path, yaml, content, keys):
    indent = yaml.splitlines()[-1].removesuffix("file: a.csv")
    rule_set = load(tmp_path, yaml + indent + keys, content)
    public = repr(public_rule_set(rule_set))
    assert "vampire" in repr(rule_set)
    assert ("Cook" in public, "vampire" in public) == (True, False)


@pytest.mark.parametrize("use", ["text: Secret", "summary: Secret", "stats: {Bio: Secret}"])
def test_a_labelled_column_is_secret_under_any_title(tmp_path, use):
    rule_set = load(tmp_path, f"{ENTRIES}    {use}\n", "Name,Secret\nAnn,vampire\n")
    assert "vampire" in repr(rule_set)
    assert "vampire" not in repr(public_rule_set(rule_set))


def test_an_unused_spreadsheet_is_a_note(tmp_path):
    load(write(tmp_path, {"rules_data/b.csv": "x"}), TABLE, "Name\nRope\n")
    assert [note.fault.file for note in load_campaign(tmp_path).notes] == ["rules_data/b.csv"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Name,Cost,GM notes\nOil,1,\nRope,It is frayed\n"),
        ("a.csv", "Name,GM notes,Cost\nOil,,1\nRope,Frayed, and cursed,\n"),
        ("a.csv", "Name;GM notes\nOil;Water\nRope,It is frayed\n"),
        ("a.csv", "Name,Cost,GM only\nOil,1,\nCursed rope,x\n"),
        ("a.md", "| Name | Cost | GM notes |\n|-|-|-|\n| Rope | It is frayed |\n"),
    ],
)
@pytest.mark.parametrize("yaml", [TABLE, ENTRIES])
def test_a_secret_cannot_slip_into_the_next_column(tmp_path, yaml, name, content):
    write(tmp_path, {f"rules_data/{name}": content})
    (fault,) = faults_in(tmp_path, yaml.replace("a.csv", name))
    assert (fault.file, fault.line) == (f"rules_data/{name}", 3)
    assert "players might see" in fault.cause


def test_a_labelled_group_of_fields_is_left_out_wherever_it_is(tmp_path):
    lair = {"name": "Xyzzy", "gm_only": True}
    saved = json.dumps({"bêtes": [{"name": "Wolf", "lair": lair, "more": {"den": lair, "age": 3}}]})
    wolf = public_rule_set(load(tmp_path, ENTRIES, saved, "a.json")).by_id["wolf"]
    assert wolf.stats == {"more": "age 3"}


def test_json_that_cannot_be_read_is_quoted_with_the_usual_causes(tmp_path):
    write(tmp_path, {"rules_data/a.json": '[\n{"name": "Rope"},\n// Oil\n]'})
    (fault,) = faults_in(tmp_path, ENTRIES.replace("a.csv", "a.json"))
    assert (fault.line, '"// Oil"' in fault.cause, "no comments" in fault.cause) == (3, True, True)
