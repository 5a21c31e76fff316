"""Explanations find their rules by role, so a GM may change any id."""

import re
from dataclasses import replace

import pytest

from campaign_widgets.games.registry import engine_named
from campaign_widgets.model.rule_set import role_of
from campaign_widgets.reading.codec import encode
from campaign_widgets.saves.rule_changes import changes
from tests.support.campaigns import mistakes, write
from tests.support.table import ENGINES, advance, campaign, started, widget
from tests.support.tools import REPOSITORY

FORMAT_1 = REPOSITORY / "tests/formats/1"
GAMES = REPOSITORY / "pyscript_widgets/campaign_widgets/games"
each_engine = pytest.mark.parametrize("engine", ENGINES)


def shipped(engine):
    return (REPOSITORY / f"rules_data/{engine}.yaml").read_text("utf-8")


def with_rules(folder, engine, text):
    files = {"mkdocs.yml": "site_name: Test\nplugins: [campaign-companion]\n"}
    files |= {"docs/index.md": "# Home\n", f"rules_data/{engine}.yaml": text}
    for name, file in campaign().scenarios.items():
        if file.scenario.rules == engine:
            path = f"rules_data/scenarios/{name}.yaml"
            files[path] = (REPOSITORY / path).read_text("utf-8")
    write(folder, files)
    return folder


def links(shown):
    return re.findall(r'<a class="(cc-rule[^"]*)" href="/rules/#([^"]*)">([^<]*)', shown.html)


def links_in_play(engine, folder):
    tracker = started(engine, folder=folder)
    return [link for _ in range(8) for link in links(advance(tracker))]


@each_engine
def test_the_shipped_rules_fill_every_role(engine):
    assert set(campaign().rule_sets[engine].by_role) == set(engine_named(engine).roles)


@each_engine
def test_no_id_is_written_in_code(engine):
    rule_set = campaign().rule_sets[engine]
    rulings = "|".join(ruling.id for ruling in rule_set.rulings)
    # An entry's id is often a field's name too, so it counts only where a rule is cited.
    cited = r"rule ?= ?|ctx\.link\(|(?:Line|Term|RuleError|Change|if_any|notice)\(.*, "
    written = re.compile(rf'"(?:{rulings})"|(?:{cited})"(?:{"|".join(rule_set.by_id)})"')
    panel = re.compile(r'(?:toggle|is_open)\("\w+"')
    files = [*(GAMES / engine).rglob("*.py"), *(GAMES / engine).rglob("*.html")]
    assert files
    found = [
        (file.name, match)
        for file in files
        if file.name != "roles.py"
        for match in written.findall(panel.sub("", file.read_text("utf-8")))
    ]
    assert found == []


@each_engine
def test_templates_name_only_roles_that_exist(engine):
    for file in (GAMES / engine).rglob("*.html"):
        named = re.findall(r"engine\.roles\.(\w+)", file.read_text("utf-8"))
        assert set(named) <= set(engine_named(engine).roles.__members__), file


@each_engine
def test_rulings_with_new_ids_keep_their_links(engine, tmp_path):
    text = shipped(engine)
    for ruling in campaign().rule_sets[engine].rulings:
        text = re.sub(rf"(\n    id: |\[\[){ruling.id}(?=[\n|\]])", rf"\1our-{ruling.id}", text)
    folder = with_rules(tmp_path, engine, text)
    before, after = (links_in_play(engine, f) for f in (REPOSITORY, folder))
    assert any("ruling" in style for style, _, _ in before)
    assert after == [
        (style, f"our-{to}" if "ruling" in style else to, words) for style, to, words in before
    ]


def test_a_plain_entry_with_a_new_id_keeps_its_links(tmp_path):
    text = re.sub(r"(id: |\[\[)route\b", r"\1way", shipped("pursuit"))
    text = re.sub(r"(about: \[[^\]]*)\broute\b", r"\1way", text)
    found = [
        to for _, to, _ in links(widget("pursuit-odds", with_rules(tmp_path, "pursuit", text)))
    ]
    assert "way" in found
    assert "route" not in found


@each_engine
def test_rules_that_declare_no_roles_keep_their_links(engine):
    assert not campaign(FORMAT_1).rule_sets[engine].by_role
    old = links_in_play(engine, FORMAT_1)
    assert {"order-of-progress", "ruling-turns"} & {to for _, to, _ in old}


@each_engine
def test_roles_are_no_change_of_rules(engine):
    today = campaign().rule_sets[engine]
    assert "explains" not in str(encode(today.mechanics()))
    rulings = tuple(replace(each, explains="" if role_of(each) else "x") for each in today.rulings)
    assert changes(replace(today, rulings=rulings), today) == []


@pytest.mark.parametrize(
    ("role", "message"),
    [
        ("trap-costs", 'unknown role "trap-costs"; did you mean "trap-cost"?'),
        ("Trap Cost", '"What a trap costs each side" already explains "trap-cost"'),
    ],
)
def test_check_names_a_wrong_role(role, message, tmp_path):
    text = shipped("pursuit") + f"\n  - name: Snares\n    explains: {role}\n"
    assert message in str(mistakes(with_rules(tmp_path, "pursuit", text)))


def test_check_refuses_a_role_that_is_another_rules_id(tmp_path):
    text = shipped("pursuit").replace("    explains: trap-cost\n", "")
    text += "\n  - name: Snares\n    explains: trap-cost\n"
    assert "is also the id of" in str(mistakes(with_rules(tmp_path, "pursuit", text)))


def test_check_refuses_a_role_without_an_engine(tmp_path):
    text = "name: Inns\nrulings:\n  - name: Snares\n    explains: trap-cost\n"
    assert "with an `engine`" in str(mistakes(with_rules(tmp_path, "inns", text)))
