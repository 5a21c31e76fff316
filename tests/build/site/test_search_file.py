"""What a built site gives search."""

import json

from tests.support.campaigns import article, built, write
from tests.support.tools import REPOSITORY


def records(site):
    return {r["url"]: r for r in json.loads((site / "companion/search.json").read_text("utf-8"))}


def test_a_page_is_found_by_the_title_in_its_front_matter(tmp_path):
    front = '---\ntitle: "Act 2: Salt & Ash"\n---\n\n'
    files = {"docs/a.md": f"{front}Tolls.", "docs/b.md": f"{front}# The Road"}
    found = records(built(write(tmp_path, files)))
    assert (found["a/"]["name"], found["a/"]["aliases"]) == ("Act 2: Salt & Ash", [])
    assert (found["b/"]["name"], found["b/"]["aliases"]) == ("The Road", ["Act 2: Salt & Ash"])


def test_a_page_can_stay_out_of_search_and_still_be_published(tmp_path):
    page = "---\nsearch:\n  exclude: {}\n---\n\n# Tolls\n\n## Bridges"
    files = {"docs/out.md": page.format("true"), "docs/in.md": page.format("false")}
    site = built(write(tmp_path, files))
    assert set(records(site)) == {"dice/", "in/", "in/#bridges"}
    assert "Bridges" in article(site, "out").text


def test_a_terrain_s_dc_follows_its_grounds(tmp_path):
    rules = (REPOSITORY / "rules_data/pursuit.yaml").read_text("utf-8")
    rules = rules.replace("example: bandits\n", "").replace("grounds: [firm]", "grounds: [soft]", 1)
    site = built(write(tmp_path, {"rules_data/pursuit.yaml": rules}))
    terrains = article(site, "rules/pursuit/terrains")
    assert terrains.entry("forest").stats["Survival DC"] == "10"
    assert "15" not in terrains.entry("forest").text
    assert terrains.entry("swamp").stats["Survival DC"] == "10 on Soft, 5 on Very Soft"
    assert "Survival DC" not in terrains.entry("underwater").stats
    assert "Survival DC 10" in records(site)["rules/pursuit/terrains/#forest"]["text"]


def test_a_page_is_cut_at_its_headings_and_never_inside_code(tmp_path):
    source = "# Ports\n\nIntro.\n\n## Tortuga\n\n```\n# a comment\n```\n\n## Tortuga {#old}\n\nRum."
    files = {"docs/ports.md": source, "docs/lore/salt-road.md": "<p>Tolls.</p>"}
    index = json.loads((built(write(tmp_path, files)) / "companion/search.json").read_text())
    assert [(f["url"], f["name"], f["place"], f["text"]) for f in index] == [
        ("dice/", "Dice", "", ""),
        ("ports/", "Ports", "", "Intro."),
        ("ports/#tortuga", "Tortuga", "Ports", "# a comment"),
        ("ports/#old", "Tortuga", "Ports", "Rum."),
        ("lore/salt-road/", "Salt road", "", "Tolls."),
    ]
