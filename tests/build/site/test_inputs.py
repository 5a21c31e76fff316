"""Small campaigns that once went wrong. The secret word in them is CANARY."""

import shutil
from pathlib import Path

import pytest
from mkdocs.exceptions import Abort

from tests.support.campaigns import article, broken_links, built, leaks, mistakes
from tests.support.commands import companion

INPUTS = Path(__file__).parent / "inputs"


@pytest.fixture
def copy(tmp_path):
    return lambda name: shutil.copytree(INPUTS / name, tmp_path / name)


@pytest.mark.parametrize(
    "name",
    [
        "broken-front-matter",
        "gm-label-in-pages",
        "gm-names",
        "obsidian-comment",
        "publish-false",
        "secret-copy-txt",
        "secret-image",
    ],
)
def test_it_builds_without_its_secrets(copy, name):
    site = built(copy(name))
    assert leaks(site, "canary") == []
    assert not [*site.glob("*.png"), *site.glob("twist*"), *site.glob("gm*")]


def test_the_rest_of_a_page_is_public(copy):
    folder = copy("gm-label-in-pages")
    site = built(folder)
    assert {article(site, page.stem).text for page in folder.glob("docs/[!i]*.md")} == {"Town"}


def test_front_matter_that_cannot_be_read_is_named(copy):
    folder = copy("broken-front-matter")
    result = companion(folder, "check")
    assert result.exit_code == 0
    assert "docs/a.md:2: text with a colon in it must be in quotes" in result.stdout
    site = built(folder)
    assert not (site / "a").exists()
    assert article(site, "b").text == "B We sailed."


@pytest.mark.parametrize(
    ("name", "lines"), [("gm-label-in-rules", [6, 8, 13, 18]), ("yaml-mark-in-comment", [6, 7])]
)
def test_each_label_in_the_rules_is_a_mistake_with_a_fix(copy, name, lines):
    found = mistakes(copy(name))
    assert [int(line.split(":")[1]) for line in found] == lines
    assert all("`gm_" in line for line in found)


def test_a_snippet_of_a_secret_leaves_nothing_to_deploy(copy, monkeypatch, caplog):
    monkeypatch.chdir(folder := copy("snippet-include"))
    with pytest.raises(Abort):
        built(folder)
    assert "docs/gm-only/t.md:1: this is withheld, but a snippet" in caplog.text
    assert list((folder / "site").iterdir()) == []


def test_links_reach_accented_and_cyrillic_headings(copy):
    page = article(built(copy("accented-anchor")), "a")
    ends = [link.attrs["href"].partition("#")[2] for link in page.one("p").all("a")]
    assert ends == ["cafe-elan", "%D0%BF%D0%BE%D0%B3%D0%BE%D0%BD%D1%8F"]
    assert [heading.attrs["id"] for heading in page.all("h2")] == ["cafe-elan", "погоня"]


@pytest.mark.parametrize("extensions", ["", "markdown_extensions: [smarty]\n"])
def test_no_typed_word_is_lost(copy, extensions):
    folder = copy("text-lost")
    with (folder / "mkdocs.yml").open("a") as config:
        config.write(extensions)
    page = article(built(folder), "a")
    assert page.text == (
        "A #npc #harbour Tell <name> to roll. Loot {3 gp} The chest {holds gold} a b"
    )
    assert [heading.text for heading in page.all("h1")] == ["A"]
    assert page.all("li")[0].one("li").text == "b"


@pytest.mark.parametrize(
    ("name", "url", "words", "file"),
    [
        ("html-handout", "a", "A sheet", "handout.html"),
        ("icon-crash", "a", "Castle", "a/index.html"),
        ("obsidian-wikilinks", "a", "A See Old Harbour.", "map.png"),
        ("page-extension-case", "Notes", "Notes CANARY", "Notes/index.html"),
        ("readme-and-index", "Readme", "Notes", "index.html"),
    ],
)
def test_it_builds_as_it_is(copy, name, url, words, file):
    folder = copy(name)
    assert companion(folder, "check").exit_code == 0
    site = built(folder)
    assert article(site, url).text == words
    assert (site / file).is_file()
    assert list(broken_links(site)) == []


def test_two_pages_with_one_address_get_the_cause(copy):
    assert mistakes(copy("page-overwritten")) == [
        "docs/town/index.md:1: docs/town.md has the same address; rename one of them"
    ]


def test_a_sign_before_a_placeholder_is_written_once(copy):
    folder = copy("double-plus")
    typed = "+{x.bonus}; +{y.a}; d20 + {y.a}; d20 + {x.bonus}; -{y.a}; -{x.bonus}; "
    typed += "1-{y.b}; +{y.b}; +{no.b}"
    (folder / "docs/a.md").write_text(f"# A\n\nSo {typed}")
    with (folder / "rules_data/p.yaml").open("a") as rules:
        rules.write("      - {name: Y, stats: {A: -2, B: 3}}\n")
    site = built(folder)
    assert article(site, "rules/p/s").entry("x").one("p").text == "Add +5"
    assert (
        article(site, "a").one("p").text == "So +5; −2; d20 − 2; d20 + 5; −2; −5; 1-3; +3; +{no.b}"
    )


def test_a_link_s_sign_must_be_the_rule_s(copy):
    folder = copy("wrong-sign-link")
    assert '[[Sword -1]]: unknown id "Sword -1"' in mistakes(folder)[0]
    with (folder / "rules_data/p.yaml").open("a") as rules:
        rules.write("      - {name: Sword −1, id: cursed, text: '[[Sword +1]] [[sword-1]]'}\n")
    page = article(built(folder), "rules/p/s")
    assert page.entry("curse").one("a", "cc-rule").text == "Sword −1"
    assert [link.text for link in page.entry("cursed").all("a", "cc-rule")] == ["Sword +1"] * 2
