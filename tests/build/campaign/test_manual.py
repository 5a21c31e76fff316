"""The manual's examples work as written."""

import pytest

from tests.support.commands import companion, write
from tests.support.manual import follow
from tests.support.tools import REPOSITORY


@pytest.mark.parametrize(
    ("page", "total"),
    [("writing-rules.md", "4 rule sets"), ("checks.md", "4 rule sets"), ("scenarios.md", None)],
)
def test_examples_have_no_mistakes(tmp_path, page, total):
    companion(tmp_path, "new", ".")
    before = set(tmp_path.rglob("*.yaml"))
    follow(page, tmp_path)
    if total:
        assert total in companion(tmp_path, "check").stdout
    else:
        added = set(tmp_path.rglob("*.yaml")) - before
        assert [companion(tmp_path, "odds", file).exit_code for file in added] == [0, 0]


def test_the_challenge_has_the_odds_that_its_page_gives(tmp_path):
    companion(tmp_path, "new", ".", "--no-rules")
    _, printed = follow("challenges.md", tmp_path)
    assert printed in (REPOSITORY / "docs/manual/challenges.md").read_text("utf-8")
    assert "Open" in printed


def test_the_tutorial_s_path_from_notes(tmp_path):
    notes = {"Lore/Harbour.md": "Fish.", "Plans.md": "A storm."}
    write(tmp_path / "Documents/Ys", notes)
    folder, printed = follow("starting-from-notes.md", tmp_path)
    assert folder == tmp_path / "Documents/Ys/website"
    assert "Plans.md:1: the whole page" in printed
    assert "No mistakes" in printed
    assert (folder.parent / ".github/workflows/pages.yml").is_file()


def test_no_part_of_the_manual_is_taken_for_a_gm_s_label():
    assert "labelled" not in companion(REPOSITORY, "secrets").stdout


def test_a_campaign_without_our_rules_is_shown_how_to_make_a_scenario(tmp_path):
    companion(tmp_path, "new", ".", "--no-rules")
    follow(tmp_path / "README.md", tmp_path)
    assert "1 scenario" in companion(tmp_path, "check").stdout
    assert "Our cart" in companion(tmp_path, "odds", "rules_data/scenarios/first-race.yaml").stdout
