"""`companion check` and `companion odds`."""

import json
import re
import subprocess
import sys

import pytest

from campaign_companion.terminal import grid_text
from campaign_widgets.model.engine import Grid
from tests.support.commands import companion, edit, write
from tests.support.tools import REPOSITORY

CASES = REPOSITORY / "tests/cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("folder", [".", "examples/airship"])
def test_our_campaigns_have_no_mistakes(folder):
    result = companion(REPOSITORY / folder, "check")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("No mistakes in 2 rule sets")


def test_every_mistake_is_listed_once(tmp_path):
    files = {
        "rules_data/doors.yaml": """\
            name: Doors
            sumary: About doors.
            sections:
              - name: Kinds
                entries:
                  - name: Oak
                    kind: check
                    dc: hard
                    attack: maybe
                  - name: Iron
                    name: Steel
                    text: |
                      Harder than [[Oak]] (DC {oak.dc}) or [[Pit Trap]].
                      See [[kidns]].
            """,
        "rules_data/traps.yaml": """\
            name: Traps
            sections:
              - name: Pit Trap
                summary: Beware: deep
            """,
        "rules_data/scenarios/chase.yaml": "rules: pursuit\n",
        "docs/index.md": "# Home\n\n![[doors/oak]]\n\n![[doors/irn]]\n\n[[traps/pit-trap]]\n",
    }
    result = companion(write(tmp_path, files), "check")
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        'docs/index.md:5: ![[doors/irn]]: unknown id "irn"; did you mean "iron"?',
        'rules_data/doors.yaml:2: unknown key "sumary"; did you mean "summary"?',
        'rules_data/doors.yaml:8: dc: enter a whole number, not "hard"',
        'rules_data/doors.yaml:9: attack: expected true or false, found "maybe"',
        'rules_data/doors.yaml:11: "name" is already given on line 10; keep one',
        'rules_data/doors.yaml:14: text: [[kidns]]: unknown id "kidns"; did you mean "kinds"?',
        'rules_data/scenarios/chase.yaml:1: rules: unknown rule set "pursuit"; there are none',
        "rules_data/traps.yaml:4: text with a colon in it must be in quotes",
    ]


def test_an_example_must_exist(campaign):
    edit(campaign / "rules_data/pursuit.yaml", "example: bandits", "example: bandit")
    assert re.search(r'pursuit.yaml:\d+: .*mean "bandits"', companion(campaign, "check").stderr)


def test_outside_a_campaign(tmp_path):
    result = companion(tmp_path, "check")
    assert result.exit_code == 1
    assert "companion new DIR" in result.stderr


@pytest.mark.parametrize("case", EXPECTED)
def test_odds_as_json(case):
    result = companion(REPOSITORY, "odds", CASES / case, "--json")
    figures = json.loads(result.stdout)
    for name, expected in EXPECTED[case].items():
        assert figures[name] == pytest.approx(expected, abs=1e-6)


def test_odds_as_a_table():
    caught = EXPECTED["pursuit-bandits.yaml"]["caught"]
    assert f"{caught:.1%}" in companion(REPOSITORY, "odds", CASES / "pursuit-bandits.yaml").stdout


def test_odds_by_a_rule_set_whose_id_is_not_its_files_name(campaign):
    rules = (campaign / "rules_data/pursuit.yaml").rename(campaign / "rules_data/land.yml")
    rules.write_bytes(b"id: pursuit\n" + rules.read_bytes())
    result = companion(campaign, "odds", CASES / "pursuit-bandits.yaml", "--json")
    assert json.loads(result.stdout)["caught"] == pytest.approx(
        EXPECTED["pursuit-bandits.yaml"]["caught"], abs=1e-6
    )


def test_a_repeated_id_is_refused_before_an_engine_meets_it(campaign):
    edit(campaign / "rules_data/nautical.yaml", "name: Skeleton Crew", "name: Sighted")
    for arguments in (["check"], ["odds", CASES / "nautical-ram.yaml"]):
        assert companion(campaign, *arguments).stderr.count('"sighted" already belongs') == 1


def test_a_mistake_in_a_scenario(campaign):
    text = (CASES / "pursuit-bandits.yaml").read_text().replace("swamp", "swmap")
    result = companion(write(campaign, {"my chase.yaml": text}), "odds", "my chase.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("my chase.yaml:7: ")
    assert 'did you mean "swamp"?' in result.stderr


@pytest.mark.parametrize("arguments", [["check"], ["odds", "tests/cases/pursuit-bandits.yaml"]])
def test_quick_commands_leave_the_heavy_libraries_alone(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "campaign_companion", *arguments]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "yaml" in imported
    assert not imported & {"mkdocs", "markdown", "pydantic", "jinja2"}


def test_a_table_in_the_terminal():
    grid = Grid("Odds", ("Ship", "Chance"), (("Gull\x1b", "5%"), ("Vigilant", ">99.9%")), "Exact.")
    assert grid_text(grid).splitlines() == [
        "Odds",
        "Ship      Chance",
        "--------  ------",
        "Gull          5%",
        "Vigilant  >99.9%",
        "Exact.",
    ]


def test_odds_gives_best_play_for_a_pursuit_alone():
    result = companion(
        REPOSITORY, "odds", CASES / "pursuit-bandits.yaml", "--best-play", "0", "--json"
    )
    figures = json.loads(result.stdout)
    assert figures["best_play"] == pytest.approx(0.875857, abs=5e-7)
    assert figures["caught"] == pytest.approx(0.836336, abs=5e-7)
    at_sea = companion(REPOSITORY, "odds", CASES / "nautical-ram.yaml", "--best-play", "0")
    assert "needs the scenario file of a pursuit" in at_sea.stderr
