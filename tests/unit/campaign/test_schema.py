"""Editors accept what we accept, and the field reference is current."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from campaign_companion.field_reference import field_reference
from campaign_companion.schema import rules_schema, scenario_schema
from tests.support.commands import companion, rules_in
from tests.support.tools import REPOSITORY

RULES, SCENARIO = Draft7Validator(rules_schema()), Draft7Validator(scenario_schema())
OURS = [
    path
    for pattern in ("rules_data/**/*.yaml", "examples/**/*.yaml", "tests/cases/*.yaml")
    for path in sorted(REPOSITORY.glob(pattern))
]


def flagged(validator, text):
    """An editor types its YAML, as `safe_load` does."""
    return [error.message[:200] for error in validator.iter_errors(yaml.safe_load(text))]


def with_entry(entry, engine=""):
    return f"name: A\nengine: {engine}\nsections:\n- name: B\n  entries:\n  - {entry}"


def test_they_are_schemas():
    for validator in (RULES, SCENARIO):
        Draft7Validator.check_schema(validator.schema)
    fields = RULES.schema["definitions"]["DeclaredCheck"]["properties"]
    assert fields["dc"]["description"] == "A fixed DC."


@pytest.mark.parametrize("path", OURS, ids=lambda path: path.name)
def test_our_files_pass(path):
    validator = RULES if path.parent.name == "rules_data" else SCENARIO
    assert flagged(validator, path.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "entry",
    [
        "{name: No, aliases: one word, stats: {Cost: 5, Rare: true}, text: }",
        "{name: 1812, gm-only: 'Yes', aliases: [12, No]}",
        "{name: C, kind: Check, dc: '+5', modifiers: [{name: D, bonus: −2}], outcomes: }",
        "{name: C, kind: check, opposed_by: Spot, ties: Opponent}",
    ],
)
def test_what_we_accept_passes(tmp_path, entry):
    assert len(rules_in(tmp_path, with_entry(entry)).by_id) == 2
    assert flagged(RULES, with_entry(entry)) == []


@pytest.mark.parametrize(
    ("entry", "engine", "complaint"),
    [
        ("{name: C, effect: Lose ’Em, ranges: Point Blank}", "Nautical", None),
        ("{name: C, kind: terrain, progress: 8}", "pursuit", None),
        ("{name: C, kind: terrain, progress: 8}", "nautical", "'progress' does not match"),
        ("{name: C, sumary: D}", "", "'sumary' does not match"),
        ("{summary: D}", "", "'name' is a required property"),
        ("{name: C, kind: check, dc: hard}", "", "'hard' does not match"),
        ("{name: C, kind: check, dc: 5000}", "pursuit", "maximum of 999"),
        ("{name: C, kind: terrain}", "", "'terrain' is not valid"),
        ("{name: C, effect: swerve}", "nautical", "'dc' is a required property"),
        ("{name: C, effect: swerv}", "nautical", "'swerv' is not valid"),
    ],
)
def test_an_entry_is_judged_by_its_engine_and_tag(entry, engine, complaint):
    found = flagged(RULES, with_entry(entry, engine))
    assert [complaint in message for message in found] == [True] * bool(complaint)


def test_a_scenario_is_judged_by_its_rules():
    text = (REPOSITORY / "tests/cases/pursuit-bandits.yaml").read_text()
    (message,) = flagged(SCENARIO, text.replace("lead:", "laed:"))
    assert "'laed'" in message


def test_each_file_of_a_new_campaign_names_a_schema_that_it_passes(tmp_path):
    companion(tmp_path, "new", ".")
    (tmp_path / "schemas/rules.json").unlink()
    assert companion(tmp_path, "schema").exit_code == 0
    paths = list(tmp_path.glob("rules_data/**/*.yaml"))
    assert len(paths) > 3
    for path in paths:
        text = path.read_text("utf-8")
        schema = path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
        assert flagged(Draft7Validator(json.loads(schema.read_bytes())), text) == []


def test_the_field_reference_is_current():
    written = (REPOSITORY / "docs/manual/fields.md").read_text("utf-8")
    assert "| `dc` | number, −999 to 999 | A fixed DC. |" in written
    again = "Run: python -m campaign_companion.field_reference > docs/manual/fields.md"
    assert written == field_reference(), again
