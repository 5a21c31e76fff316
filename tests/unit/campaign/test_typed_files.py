"""Files as GMs type them: the same result as a clean file, or the line, the cause and the fix."""

import pytest
import yaml

from campaign_companion.checking.rules import load_campaign
from campaign_widgets.reading import yaml_text
from campaign_widgets.reading.yaml_text import BadYaml, read_yaml
from tests.support.commands import faults_in, rules_in, write

CLEAN = """\
name: Café Rules
sections:
  - name: Doors
    entries:
      - name: Force a Door
        kind: check
        summary: "Push, then: shove #2"
        dc: 10
        attack: true
        modifiers:
          - {name: Crowbar, bonus: 5}
          - {name: "Wet, cold", bonus: -2}
        text: |
          Roll against DC {dc}.

          See “this: that, too”
rulings:
  - name: Noise
    about: [force-a-door, doors]
"""


@pytest.fixture(params=["libyaml", "pure Python, as in the browser"], autouse=True)
def parser(request, monkeypatch):
    if request.param != "libyaml":
        monkeypatch.setattr(yaml_text, "_LOADER", yaml.BaseLoader)


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new, 1)


def test_the_clean_file(tmp_path):
    rule_set = rules_in(tmp_path, CLEAN)
    door = rule_set.by_id["force-a-door"]
    assert (rule_set.id, rule_set.name, door.dc, door.attack) == ("house", "Café Rules", 10, True)
    assert door.summary == "Push, then: shove #2"
    assert door.text == "Roll against DC {dc}.\n\nSee “this: that, too”\n"
    assert [(m.name, m.bonus) for m in door.modifiers] == [("Crowbar", 5), ("Wet, cold", -2)]


SAME = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "Notepad's Unicode": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "document markers": f"---\n{CLEAN}...\n",
    "a closing marker": f"{CLEAN}---\n",
    "plus": changed("bonus: 5", "bonus: +5"),
    "quoted plus": changed("bonus: 5", 'bonus: "+5"'),
    "curly plus": changed("bonus: 5", "bonus: “+5”"),
    "Unicode minus": changed("bonus: -2", "bonus: −2"),
    "en dash": changed("bonus: -2", "bonus: –2"),
    "leading zero": changed("dc: 10", "dc: 010"),
    "comment after a number": changed("dc: 10", "dc: 10 #from the book"),
    "comment set apart": changed("name: Doors", "name: Doors  # and gates"),
    "comment after quotes": changed("name: Doors", 'name: "Doors" # and gates'),
    "key commented out": changed("name: Doors\n", "name: Doors\n    #summary: Not yet\n"),
    "curly quotes": changed('"Push, then: shove #2"', "“Push, then: shove #2”"),
    "curly quotes in braces": changed('"Wet, cold"', "‘Wet, cold’"),
    "names for ids": changed("[force-a-door, doors]", "[Force a Door, DOORS]"),
    "ids without brackets": changed("[force-a-door, doors]", "Force a Door, Doors"),
    "capital keys": changed("kind: check", "Kind: Check").replace("dc: 10", "DC: 10"),
    "Yes": changed("attack: true", "attack: Yes"),
    "blank keys": changed("dc: 10", "dc: 10\n        aliases:\n        stats: ~"),
    "no-break spaces": changed("    entries:", "\xa0\xa0\xa0\xa0entries:"),
    "tabs between words": changed("dc: 10", "dc:\t10\t"),
    "merge key": changed("{name: Crowbar,", "&bar {name: Crowbar,").replace(
        '{name: "Wet', '{<<: *bar, name: "Wet'
    ),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_same_as_the_clean_file(tmp_path, content):
    assert rules_in(tmp_path / "typed", content) == rules_in(tmp_path / "clean", CLEAN)


@pytest.mark.parametrize("name", ["house.yml", "House.YAML", "my rules/house.yaml"])
def test_file_and_folder_names(tmp_path, name):
    assert rules_in(tmp_path / "My Campaign (é) [2]", CLEAN, name) == rules_in(tmp_path, CLEAN)


def test_editors_own_files_are_ignored(tmp_path):
    write(tmp_path, {f"rules_data/{n}": b"\0" for n in ("._house.yaml", "~$house.yaml", "a.txt")})
    assert rules_in(tmp_path, CLEAN).name == "Café Rules"


@pytest.mark.parametrize(
    "name",
    ["No", "null", "3:2", "010", "1e3", "2024-01-02", "Lose ’Em", "‘Tis", "C#", "a|b", "“A” & “B”"],
)
def test_text_is_not_guessed_at(tmp_path, name):
    assert rules_in(tmp_path, f"name: {name}\n").name == name


def with_row(row):
    table = (
        f"      - name: Arms\n        columns: Arm, Look, Cost\n        rows:\n          - {row}\n"
    )
    return changed("    entries:", f"    tables:\n{table}    entries:")


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("[100,200,300]", ("100", "200", "300")),
        ("[1, 500, 000]", ("1", "500", "000")),
        ('[Sword, "1,500 gp", "but blunt"]', ("Sword", "1,500 gp", "but blunt")),
        ("[Sword, (long), Android]", ("Sword", "(long)", "Android")),
    ],
)
def test_commas_between_cells(tmp_path, row, cells):
    table = rules_in(tmp_path, with_row(row)).by_id["arms"]
    assert (table.columns, table.rows) == (("Arm", "Look", "Cost"), (cells,))


@pytest.mark.parametrize("typed", ['["A, by B", C]', "[“A, by B”, C]", "\n  - A, by B\n  - C"])
def test_credits_with_commas(tmp_path, typed):
    assert rules_in(tmp_path, f"name: A\ncredits: {typed}\n").credits == ("A, by B", "C")


SUMMARY = '"Push, then: shove #2"'
MISTAKES = [
    (changed("dc: 10", "dc: 10\n        dc: 12"), 9, '"dc" is already given on line 8'),
    (changed("dc: 10", "dc: 10\n        DC: 12"), 9, '"dc" is given twice'),
    (changed("summary:", "sumary:"), 7, 'unknown key "sumary"; did you mean "summary"?'),
    (changed("name: Doors", "nme: Doors"), 3, 'did you mean "name"?'),
    (changed("kind: check", "kind: chek"), 6, 'did you mean "check"?'),
    (changed("dc: 10", "dc: 3:2"), 8, 'dc: enter a whole number, not "3:2"'),
    (changed("dc: 10", "dc: 1000"), 8, "must be 999 or less"),
    (changed("        dc: 10", "\tdc: 10"), 8, "does not allow a tab here; use spaces"),
    (changed("          Roll against", "\tRoll against"), 14, "tab"),
    (changed(SUMMARY, "Note: shove"), 7, "text with a colon in it must be in quotes"),
    (changed(SUMMARY, "Roll on table #3"), 7, 'drops "#3" as a comment; put the text in quotes'),
    (changed(SUMMARY, "Count the # of hands"), 7, 'drops "# of hands"'),
    (changed(SUMMARY, "#1 choice"), 7, 'drops "#1 choice"'),
    (changed(SUMMARY, "Roll on table\n          #3 again"), 7, 'drops "#3 again"'),
    (changed('"Wet, cold"', "Wet, cold"), 12, 'a comma cuts the text short before "cold"'),
    (changed("dc: 10", "dc: 10\n        stats: {Cost: 1,000 gp}"), 9, "a comma cuts"),
    (f"{CLEAN}credits: [A Book, by B]", 20, 'cuts the text short before "by B"'),
    (f"{CLEAN}credits: [A Book, 2005]", 20, "each item on its own line"),
    (with_row("[Sword, 1,500 gp]"), 8, 'cuts the text short before "500 gp"'),
    (with_row("[Sword,1,000]"), 8, 'cuts the text short before "000"'),
    (with_row("[Sword, Old (long, sharp)]"), 8, 'cuts the text short before "sharp)"'),
    (with_row("[Sword, Long, but blunt]"), 8, 'cuts the text short before "but blunt"'),
    (with_row("Sword, Long, 5"), 8, "this row has 1 cell and the table has 3 columns; write it"),
    (with_row("[Sword, , 5]"), 8, 'write "" for an empty item'),
    (with_row("[Sword, See [[doors]], 5]"), 8, "text with [ or { in it must be in quotes"),
    (with_row("[Sword, Room #3, 5]"), 8, "text with a # in it must be in quotes"),
    (changed("kind: check", "dc: 5").split("        summary")[0], 6, '"dc" needs `kind: check`'),
    (changed("attack: true", "gm_only:"), 9, "expected true or false, found nothing"),
    (changed("attack: true", "stats: {Stealth +5}"), 9, "put a colon before the number"),
    (changed(SUMMARY, ">5"), 7, "text that starts with > must be in quotes"),
    (changed(SUMMARY, "[[doors]] are heavy"), 7, "text that starts with [ must be in quotes"),
    (changed(SUMMARY, "[[doors]]"), 7, "put the text in quotes"),
    (changed(SUMMARY, "{dc} is the DC"), 7, "text that starts with { must be in quotes"),
    (changed(SUMMARY, "*Very* heavy"), 7, "text that starts with * must be in quotes"),
    (changed(SUMMARY, "!Danger ahead"), 7, "text that starts with ! must be in quotes"),
    (changed(SUMMARY, "&c and so on"), 7, 'drops "&c"'),
    (changed(SUMMARY, "> 5 feet"), 7, "text that starts with > must be in quotes"),
    (changed(SUMMARY, '"Heave!" he said'), 7, "goes on after its closing quote"),
    (changed(SUMMARY, "'Tis heavy"), 7, "never closed"),
    (changed(SUMMARY, '"C:\\maps"'), 7, "backslash"),
    (changed("dc: 10", "dc:10"), 8, "put a space after the colon"),
    (changed("bonus: 5", "bonus:5"), 11, "put a space after the colon"),
    (changed("bonus: 5}", "bonus: 5"), 11, "closing }"),
    (changed("        attack", "       attack"), 9, "line up"),
    (changed("        attack", "          attack"), 9, "line this key up"),
    (changed("{dc}", "{cd}"), 14, 'unknown field "cd"'),
    (changed("{dc}", "[[dors]]"), 14, 'did you mean "doors"?'),
    (changed("Doors", "Do\x0cors"), 3, "invisible character U+000C"),
    (f"{CLEAN}---\nname: More\n", 21, "a second document"),
    (changed("“this: that, too”", "this").encode("cp1252"), 1, "save the file again"),
    (f"```yaml\n{CLEAN}```\n", 1, "delete the ``` lines"),
    ("# Nothing yet.\n", 1, "the file is empty"),
    ("- name: Doors\n", 1, "expected `key: value` lines, found a list"),
    ("rules: pursuit\ndays: 3\n", 1, "move it to rules_data/scenarios"),
]


@pytest.mark.parametrize(("content", "line", "cause"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_mistake_has_its_line_cause_and_fix(tmp_path, content, line, cause):
    fault, *others = faults_in(tmp_path, content)
    assert (fault.file, fault.line) == ("rules_data/house.yaml", line)
    assert cause in fault.cause
    assert {other.line for other in others} <= {line}


def test_limits_of_size(tmp_path):
    head = b"name: Big\n"
    comments = (b"#" * 99 + b"\n") * 1999 + b"#" * 90
    assert read_yaml(head + comments).data == {"name": "Big"}
    with pytest.raises(BadYaml, match="limit of 200,000 bytes"):
        read_yaml(head + comments + b"#")
    (fault,) = faults_in(tmp_path, head + b"#" * 10_000_000)
    assert "limit of 10,000,000 bytes" in fault.cause


def test_limits_of_items_and_tabs():
    def keys(count):
        return b"".join(b"k%d: v\n" % n for n in range(count))

    assert len(read_yaml(keys(20_000), 10**7).data) == 20_000
    for long in (keys(20_001), b"- a\n" * 20_001):
        with pytest.raises(BadYaml, match="line 1: this is over the limit of 20,000 items"):
            read_yaml(long, 10**7)
    assert read_yaml(b'a: "b\tc"\n' + b"\t" * 1000).data == {"a": "b\tc"}
    with pytest.raises(BadYaml, match="limit of 100,000 tabs"):
        read_yaml(b"a: b\n" + b"\t\n" * 100_001, 10**7)


def test_a_file_that_notepad_named_txt(tmp_path):
    (fault,) = faults_in(write(tmp_path, {"rules_data/house.yaml.txt": CLEAN}))
    assert fault.cause.endswith("rename it to house.yaml")


def test_limit_of_nesting():
    assert str(read_yaml(b"[" * 32 + b"]" * 32).data) == "[" * 32 + "]" * 32
    through_aliases = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))
    for deep in (b"[" * 33 + b"]" * 33, b"[" * 1500, b"- " * 90_000, through_aliases.encode()):
        with pytest.raises(BadYaml, match="limit of 32 levels"):
            read_yaml(deep)


def test_an_alias_bomb_is_refused():
    bomb = "a0: &a0 [x]\n" + "".join(
        f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12)
    )
    with pytest.raises(BadYaml, match="line 7: aliases repeat more than the limit of 1,000,000"):
        read_yaml(bomb.encode())
    with pytest.raises(BadYaml):
        read_yaml(b"a: &loop [*loop]")


def test_two_files_with_one_id(tmp_path):
    write(tmp_path, {"rules_data/House.yml": "name: A", "rules_data/house.yaml": "name: B"})
    (fault,) = faults_in(tmp_path)
    assert 'already has the id "house"' in fault.cause


def test_no_rules_at_all(tmp_path):
    assert load_campaign(tmp_path).rule_sets == {}
