"""Notes written in Obsidian publish as they are."""

import json
import unicodedata
from urllib.parse import unquote, urljoin

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from tests.support.campaigns import CONFIG, article, broken_links, built, leaks, menu, write
from tests.support.commands import companion
from tests.support.vault import NOTES


def with_page(folder, text, path="docs/a.md"):
    site = built(write(folder, {**NOTES, path: text}))
    assert leaks(site) == []
    assert list(broken_links(site)) == []
    return article(site, path.removeprefix("docs/").removesuffix(".md"))


def test_links_resolve_as_in_obsidian(tmp_path):
    links = {
        "[[old harbour]]": ("old harbour", "/Places/Old Harbour/"),
        "[[Places/Old Harbour.md|here]]": ("here", "/Places/Old Harbour/"),
        "[[The Docks]]": ("The Docks", "/Places/Old Harbour/"),
        "[[Old Harbour#Inns#Prices]]": (
            "Old Harbour › Inns › Prices",
            "/Places/Old Harbour/#prices",
        ),
        "[[Old Harbour#^smell]]": ("Old Harbour", "/Places/Old Harbour/#^smell"),
        "[[Inn]]": ("Inn", "/People/Deep/Inn/"),
        "[[Places/Inn]]": ("Inn", "/Places/Inn/"),
        "[[../Places/Map]]": ("Map", "/Places/Map/"),
        "[[Café]]": ("Café", unicodedata.normalize("NFD", "/Café/")),
        "[it](Old%20Harbour.md#Ships)": ("it", "/Places/Old Harbour/#ships"),
        "[all](../Places/)": ("all", "/Places/"),
        "[[Ale]]": ("Ale", "/rules/tavern/drinks/#ale"),
    }
    words = "[[Not Yet]] [[The Old Man|him]] [[Old Harbour#GM notes]] {no.entry} ![[gone.png]]"
    page = with_page(tmp_path, "\n\n".join([words, *links]), "docs/People/a.md")
    text, *linked = page.all("p")
    assert (text.text, text.all("a")) == ("Not Yet him Old Harbour {no.entry}", [])
    found = [(p.text, unquote(urljoin("/People/a/", p.one("a").attrs["href"]))) for p in linked]
    assert found == list(links.values())
    assert (
        article(tmp_path / "site", "Places/Map")
        .one("p")
        .one("a")
        .attrs["href"]
        .endswith("Places/Inn/")
    )


def test_embeds(tmp_path):
    page = with_page(
        tmp_path,
        "![[Old Harbour#Inns]]\n\nSo: ![[Old Harbour#^smell]]\n\n![[Old Harbour]]\n\n![[song.mp3]]"
        " ![[Xyzzy]] ![[Old Harbour#GM notes]] ![[Old Harbour#^xyzzy-block]] ![[bay.png|30x20]]",
    )
    section, block, whole = page.all("div", "cc-embedded")
    assert section.text == "Old Harbour › Inns Inns The Eel. Prices Dear."
    assert section.one("img").attrs == {"src": "../art/bay.png", "width": "300", "alt": "The bay"}
    assert block.text == "Old Harbour Tar and gulls.1"
    assert whole.text.endswith("Ships None.")
    assert page.one(id="fn:1").text.startswith("Loud ones.")
    assert page.one("audio").attrs["src"] == "../art/song.mp3"
    assert page.one("img", height="20").attrs["width"] == "30"


def test_a_cycle_of_embeds_stops_and_so_does_a_doubling(tmp_path):
    files = {f"docs/n{n}.md": f"![[n{n + 1}]] " * 9 for n in range(9)}
    site = built(write(tmp_path, {**files, "docs/a.md": "A ![[b]]", "docs/b.md": "B ![[a]]"}))
    assert article(site, "a").one("div", "cc-embedded").text == "b B a"
    assert len(article(site, "n0").all("div", "cc-embedded")) <= 500


def test_tags_aliases_and_backlinks_have_only_what_is_public(tmp_path):
    with_page(tmp_path, "Nothing.")
    site = tmp_path / "site"
    foot = article(site, "Places/Old Harbour").one("aside")
    assert foot.text == "#place #coast/north Linked from 1 page Mayor"
    assert article(site, "People/Mayor").all("details") == []
    assert article(site, "tags").text == "Tags #coast/north Old Harbour #place Mayor Old Harbour"
    index = {r["name"]: r for r in json.loads((site / "companion/search.json").read_bytes())}
    assert index["Old Harbour"]["aliases"] == ["The Docks"]
    assert index["#place"]["url"] == "tags/#tag-place"
    assert not (site / "Templates").exists()
    assert (
        "People 2 pages Places 3 pages a Ale".casefold()
        in " ".join(
            " ".join(e.text for e in link.children if not isinstance(e, str)) or link.text
            for link in article(site, "").one("section", "cc-notes").all("a")
        ).casefold()
    )


@pytest.mark.parametrize(("settings", "breaks"), [("{}", 1), ('{"strictLineBreaks": true}', 0)])
def test_line_breaks_follow_the_vault(tmp_path, settings, breaks):
    site = built(write(tmp_path, {"docs/a.md": "One\nTwo", "docs/.obsidian/app.json": settings}))
    assert len(article(site, "a").all("br")) == breaks


def test_notes_are_grouped_and_fail_nothing(tmp_path):
    files = {
        "docs/a.md": "[[Old Harbor]] [[Old Harbour#Inn]]\n\n```dataview\nLIST\n```\n"
        + "".join(f"![[bay{n}.png]]\n" for n in range(13)),
        "docs/torn.md": b"Torn \xff\xfe",
    }
    result = companion(write(tmp_path, {**NOTES, **files}), "check")
    assert result.exit_code == 0
    for line in (
        '  docs/a.md:1: [[Old Harbor]]; the nearest is "Old Harbour"',
        "  docs/a.md:1: [[Old Harbour#Inn]]",
        "  docs/a.md:3: Dataview",
        "Missing pictures and files (13):",
        '  docs/a.md:6: ![[bay0.png]]; the nearest is "art/bay.png"',
        "  and 3 more, which `companion check --all` lists",
    ):
        assert line in result.stdout.splitlines()
    assert "docs/torn.md:1: " in result.stdout
    assert "bay12" in companion(tmp_path, "check", "--all").stdout
    assert not (built(tmp_path) / "torn").exists()


@pytest.mark.parametrize("plugins", ["[companion]", "[companion, search]"])
def test_no_front_matter_breaks_the_build(tmp_path, plugins):
    values = ["🏰", "npc", "true", "3", "[a, [b]]", "{a: b}", "../x", "xyzzy", "404.html", ""]
    keys = ["icon", "template", "hide", "status", "subtitle", "description", "date"]
    files = {
        f"docs/{number}.md": "---\n" + "".join(f"{key}: {value}\n" for key in keys) + "---\nA"
        for number, value in enumerate(values)
    }
    files["docs/odd.md"] = (
        "---\ntitle: [a]\ntags: {a: b}\naliases: [[x]]\nicon: material/castle\n---\nA"
    )
    site = built(write(tmp_path, {**files, "mkdocs.yml": f"site_name: T\nplugins: {plugins}\n"}))
    assert leaks(site) == []


@pytest.mark.parametrize(
    ("settings", "mistake"),
    [
        ("nav: [Ale.md, Places/, Templates/NPC.md, gm/Gone.md, https://example.org]", ""),
        ("nav: [Ale.md]\nexclude_docs: Ale.md", ""),
        ("nav:\n  - Ail.md", 'mkdocs.yml:4: nav: unknown page "Ail.md"; did you mean "Ale.md"?'),
        ("nav: [Nowhere/]", 'mkdocs.yml:3: nav: unknown page "Nowhere/"'),
        ("site_nam: T", "Unrecognised configuration name: site_nam"),
        ("markdown_extensions: [nope]", "nope"),
        ("theme: readthedocs", "needs the material theme"),
    ],
)
def test_what_check_passes_builds_strictly(tmp_path, settings, mistake):
    result = companion(write(tmp_path, {**NOTES, "mkdocs.yml": f"{CONFIG}{settings}\n"}), "check")
    assert (result.exit_code, mistake in result.stderr) == (bool(mistake), True), result.stderr
    if not mistake:
        built(tmp_path)


def test_a_rebuild_redraws_what_an_edit_changes(tmp_path):
    write(tmp_path, NOTES)

    def rebuilt_with(files):
        config = load_config(str(write(tmp_path, files) / "mkdocs.yml"))
        config.plugins.on_startup(command="serve", dirty=False)
        build(config)
        return {p: p.read_bytes() for p in (tmp_path / "site").rglob("*.html")}

    first = rebuilt_with({})
    assert rebuilt_with({}) == first
    rebuilt_with({"docs/Ale.md": "See [[Mayor]]."})
    assert "Linked from 1 page Ale" in article(tmp_path / "site", "People/Mayor").text
    rebuilt_with({"docs/Ale.md": "# Beer"})
    assert "Beer" in menu(tmp_path / "site", "Places/Map")
