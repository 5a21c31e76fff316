"""What happens at each limit, and past it."""

from unittest.mock import patch

import pytest

from campaign_companion.reading.markdown import block_rules
from tests.support.campaigns import write
from tests.support.commands import rules_in
from tests.support.limits import LIMITS, refusal
from tests.support.mutations_content import published

ENTRIES = "name: H\nsections:\n- name: S\n  entries_from:\n    file: "


@pytest.mark.parametrize("limit", LIMITS, ids=lambda limit: limit.what)
def test_one_past_a_limit_is_refused_by_name(limit):
    assert limit.said in refusal(limit, limit.most + 1)
    if not limit.slow:
        assert refusal(limit, limit.most) == ""


def test_a_long_cell_and_a_deep_field_are_kept_whole(tmp_path):
    cell, deep = "y" * 140_000, "[" * 30 + '"found"' + "]" * 30
    lists = {"a.csv": f"name,b\nx,{cell}", "a.json": f'[{{"name": "x", "b": {deep}}}]'}
    for (name, content), kept in zip(lists.items(), (cell, "found"), strict=True):
        write(tmp_path, {f"rules_data/{name}": content})
        assert rules_in(tmp_path, ENTRIES + name).by_id["x"].stats == {"b": kept}


def test_a_note_shows_500_embeds_and_links_to_the_rest(tmp_path):
    notes = {"docs/a.md": "![[b]] " * 510, "docs/b.md": "Gulls."}
    page = published(write(tmp_path, notes))[1]["a.md"]
    assert (page.count("Gulls."), page.count('href="../b/"')) == (500, 510)


def test_long_blanks_are_read_once(tmp_path):
    """Read again from each of their characters, these would take many minutes."""
    files = {
        "docs/a.md": "Top" + "\n" * 100_000 + "Foot",
        "rules_data/a.csv": "name,b\nx,Left" + " " * 300_000 + "Right",
        "rules_data/h.yaml": ENTRIES + "a.csv",
    }
    pages = published(write(tmp_path, files))[1]
    assert "Foot" in pages["a.md"]
    assert "Right" in pages["rules/h/s/index.md"]


def test_a_block_that_is_never_closed_is_given_up_before_the_end_of_the_page(tmp_path):
    read, line = [], block_rules._line
    with patch.object(block_rules, "_line", lambda *at: read.append(1) or line(*at)):
        page = published(write(tmp_path, {"docs/a.md": "::: a\n" * 1500}))[1]["a.md"]
    assert page.count("::: a") == 1500
    assert len(read) < 1500 * 1500 / 2
