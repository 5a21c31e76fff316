"""What a build does with mistakes, and with things that only look like them."""

import pytest
from mkdocs.exceptions import Abort

from campaign_companion.checking.campaign import checked_campaign
from tests.support.campaigns import TAVERN, article, built, write


def test_links_to_files_that_are_there(tmp_path):
    links = "![a](maps/mayor's bay (1).png) [b](log.md#x) [c](log/) [d](rules/tavern/drinks/#ale)"
    files = {
        "rules_data/tavern.yaml": TAVERN.replace("Only the first.", f"See {links}"),
        "docs/maps/mayor's bay (1).png": b"png",
        "docs/map.md": "![a](maps/mayor's bay (1).png) and [b](log.md)",
        "docs/log.md": "[a](rules/tavern/index.md) `[b](b.md)` <!-- ![c](c.png) --> [d](#top)",
    }
    site = built(write(tmp_path, files))
    assert article(site, "map").one("img").attrs["src"] == "../maps/mayor%27s%20bay%20%281%29.png"
    in_rules = article(site, "rules/rulings").one("img").attrs["src"]
    assert in_rules == "../../maps/mayor%27s%20bay%20%281%29.png"


def test_a_page_that_mkdocs_leaves_out_is_not_checked(tmp_path):
    config = "site_name: T\nplugins: [companion]\nexclude_docs: drafts/\n"
    write(tmp_path, {"mkdocs.yml": config, "docs/drafts/a.md": "# Zebra\n[[nothing]]"})
    checked_campaign(tmp_path)
    assert "Zebra" not in (built(tmp_path) / "companion/search.json").read_text()


def test_the_build_fails_with_every_mistake_and_keeps_the_last_site(tmp_path, caplog):
    site = built(write(tmp_path, {"rules_data/tavern.yaml": TAVERN}))
    broken = TAVERN.replace("[[rum|", "[[rhum|").replace("about: [ale]", "about: [ail]")
    write(tmp_path, {"rules_data/tavern.yaml": broken, "docs/notes.md": "\n{ale.nope}\n"})
    with pytest.raises(Abort):
        built(tmp_path)
    for place in ("tavern.yaml:14: ", "tavern.yaml:20: ", "docs/notes.md:2: "):
        assert place in caplog.text
    assert (site / "rules/tavern/drinks/index.html").exists()
