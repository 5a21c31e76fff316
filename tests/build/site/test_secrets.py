"""Nothing marked GM-only is in any published byte, and nothing public may point at it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml

from campaign_companion.checking.campaign import checked_campaign
from campaign_companion.publishing.export import export
from campaign_companion.publishing.gm import build_gm
from campaign_widgets.reading.errors import CompanionError
from tests.support.campaigns import (
    CONFIG,
    TAVERN,
    article,
    built,
    leaks,
    menu,
    mistakes,
    published,
    write,
)
from tests.support.sealed import KEY, with_key
from tests.support.tools import REPOSITORY

BY_HAND = (REPOSITORY / "tests/cases/pursuit-by-hand.yaml").read_bytes()

PLOT = """\
name: Plot
gm_notes: xyzzy-set-note
sections:
  - name: People
    tables:
      - {name: Cast, of: [people], columns: [Job, Weakness, summary]}
      - name: Rumors
        roll: d2
        columns: [Roll, Rumor, Xyzzy Truth]
        gm_fields: [xyzzy truth]
        rows:
          - [1, He is rich, "xyzzy-cell [[xyzzy-spy]]"]
          - [2, He is ill, xyzzy-cell-2]
      - {name: Xyzzy Table, gm_only: true, columns: [A], rows: [[xyzzy-row]]}
    entries:
      - name: Mayor
        aliases: [xyzzy-alias]
        summary: xyzzy-summary
        text: Everyone knows him.
        stats: {Job: Mayor, Weakness: xyzzy-stat}
        gm_fields: [weakness, Summary, aliases]
        gm_notes: xyzzy-note, with [[xyzzy-spy]] and ![map](xyzzy-note.svg)
      - name: Xyzzy Spy
        gm_only: true
        stats: {Job: xyzzy-job}
        text: Knows {mayor.weakness}.
      - {name: Xyzzy Check, kind: check, dc: 12, gm_only: true}
      - {name: Haggle, kind: check, dc: 12, gm_notes: xyzzy-check-note}
  - name: Xyzzy Section
    gm_only: true
    entries: [{name: Xyzzy Inside}]
rulings:
  - {name: Xyzzy Ruling, about: [mayor], gm_only: true}
  - {name: Bribes, about: [mayor], text: Allowed., reason: xyzzy-reason, gm_fields: [reason]}
"""

SECRET_PAGE = "---\ngm_only: true\n---\n\n# Xyzzy page\n"

FILES = {
    "mkdocs.yml": CONFIG
    + "site_url: https://example.org/c/\n"
    + "nav: [index.md, {Xyzzy Nav: [{Xyzzy Title: xyzzy.md}]}, \n"
    + "  {Xyzzy: rules/xyzzy-set/index.md}, ./]",
    "rules_data/plot.yaml": PLOT,
    "rules_data/party.yaml": "characters:\n- name: Aster\n"
    + "- {name: Xyzzy Rider, gm_only: true, skills: {Xyzzy Lore: 3}}",
    "rules_data/xyzzy-set.yaml": "name: Xyzzy Set\ngm_only: true\nsections: [{name: Xyzzy One}]",
    "docs/index.md": "![[rumors]]\n\n![[mayor]]\n\n![[tracker: pursuit]]\n\n![](town.svg)\n",
    "docs/xyzzy.md": SECRET_PAGE
    + "![](xyzzy-map.svg) ![](town.svg)\n\n![[xyzzy-spy]]\n\n![[tracker: xyzzy-ambush]]\n",
    "rules_data/scenarios/xyzzy-raid.yaml": b"gm_only: true\n" + BY_HAND,
    "docs/gm-only/xyzzy-3.md": "![[calculator: xyzzy-raid]]",
    "docs/xyzzy.md.bak": SECRET_PAGE,
    "docs/gm-only/xyzzy-2.md": "# Xyzzy in a folder",
    "docs/GM notes/xyzzy-4.md": "# Xyzzy in the notes",
    "docs/xyzzy-5 (GM only).md": "# Xyzzy in brackets",
    "docs/xyzzy-6-dm-only.md": "# Xyzzy at the end",
    "docs/GM Only/xyzzy.txt": "xyzzy-file",
    "docs/xyzzy-map.svg": "<svg>xyzzy</svg>",
    "docs/xyzzy-note.svg": "<svg>xyzzy</svg>",
    "docs/town.svg": "<svg>town</svg>",
}


def with_pursuit(folder, files):
    """Adds the pursuit rules with a secret terrain, and a secret scenario that crosses it."""
    rules = yaml.load((REPOSITORY / "rules_data/pursuit.yaml").read_bytes(), yaml.BaseLoader)
    [terrains] = (s["entries"] for s in rules["sections"] if s["name"] == "Terrains")
    terrains[0]["gm_notes"] = "xyzzy-terrain-note"
    terrains.append({**terrains[0], "name": "Xyzzy Waste", "id": "xyzzy-waste", "gm_only": "true"})
    example = REPOSITORY / f"rules_data/scenarios/{rules['example']}.yaml"
    ambush = yaml.load(example.read_bytes(), yaml.BaseLoader)
    ambush.update(name="Xyzzy Ambush", gm_only="true", route=[{"terrain": "xyzzy-waste"}])
    if "rules_data/party.yaml" in files:
        ambush["quarry"]["members"] = [{"character": "Xyzzy Rider"}]
    added = {
        "rules_data/pursuit.yaml": yaml.dump(rules),
        f"rules_data/scenarios/{example.name}": example.read_bytes(),
        "rules_data/scenarios/xyzzy-ambush.yaml": yaml.dump(ambush),
        "rules_data/scenarios/unused.yaml": yaml.dump({**ambush, "name": "Xyzzy Unused"}),
    }
    return write(folder, {**added, **files})


@pytest.fixture(scope="module")
def plot(tmp_path_factory):
    return with_pursuit(tmp_path_factory.mktemp("plot"), FILES)


@pytest.fixture
def at_home(monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


@pytest.mark.parametrize("key", ["", KEY], ids=["plain", "sealed"])
def test_no_published_byte_holds_a_secret(plot, key):
    with with_key(key):
        site = built(plot, "build")
    assert (site / "companion/sealed").exists() == bool(key)
    assert leaks(site) == []
    searched = [name for name, _ in published(site)]
    assert {"sw.js", "sitemap.xml.gz!", "companion/search.json", "town.svg"} <= set(searched)
    assert any(".pack!" in name for name in searched)
    people = article(site, "rules/plot/people")
    assert people.entry("mayor").stats == {"Job": "Mayor"}
    assert people.entry("cast").rows == [["Name", "Job"], ["Mayor", "Mayor"]]
    assert people.entry("rumors").rows[1] == ["1", "He is rich"]


def test_the_export_holds_no_secret(plot, tmp_path):
    export(plot, tmp_path / "out")
    assert leaks(tmp_path / "out") == []
    assert "Everyone knows him." in (tmp_path / "out/docs/rules/plot/people/index.md").read_text()


def test_the_gm_edition_has_every_secret_and_stays_out_of_the_way(plot, at_home):
    shutil.rmtree(plot / "site", ignore_errors=True)
    edition = build_gm(plot)
    everything = b"".join(data for name, data in published(edition) if ".pack" not in name).lower()
    for word in PLOT.replace('"', " ").replace(",", " ").split():
        if word.startswith("xyzzy-"):
            assert word.strip("]}").encode() in everything
    assert "Knows xyzzy-stat." in article(edition, "xyzzy").text
    assert "GM edition" in (edition / "index.html").read_text()
    assert not (edition / "sw.js").exists()
    assert not (plot / "site").exists()
    subprocess.run(["git", "init", "-q"], cwd=plot, check=True)
    added = subprocess.check_output(["git", "add", "--dry-run", "."], cwd=plot, text=True)
    assert "mkdocs.yml" in added
    assert edition.name not in added
    assert leaks(built(plot)) == [], "the next build in this process is public again"


def test_the_gm_edition_refuses_to_be_published(tmp_path, monkeypatch, at_home):
    write(tmp_path, {"mkdocs.yml": CONFIG + "site_dir: site-gm\n"})
    with pytest.raises(CompanionError, match="would be published"):
        build_gm(tmp_path)
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    with pytest.raises(CompanionError, match="workflow"):
        build_gm(write(tmp_path, {}))
    assert not (tmp_path / "site-gm").exists()


def test_a_dirty_build_drops_what_has_become_secret(tmp_path):
    assert leaks(built(write(tmp_path, {"docs/a.md": "# Xyzzy"})))
    assert leaks(built(write(tmp_path, {"docs/a.md": SECRET_PAGE}), dirty=True, strict=False)) == []


@pytest.mark.parametrize(
    "page",
    [
        SECRET_PAGE.replace("\n", "\r\n").encode("utf-8-sig"),
        SECRET_PAGE.encode("utf-16"),
        "\n\n" + SECRET_PAGE,
        "---\ntitle: Act 2: the twist\nGM only: Yes  # hush\n---\nxyzzy",
        '---\n{title: A, "gm-only": "true"}\n---\nxyzzy',
        "---\ngm_only:true\n--\nxyzzy",
        "gm_only: true\n\nxyzzy",
    ],
)
def test_front_matter_with_a_slip_still_hides_the_page(tmp_path, page):
    assert leaks(built(write(tmp_path, {"docs/a.md": page}))) == []


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        ("---\ngm_onyl: true\n---\n", 2, 'did you mean "gm_only"'),
        ("---\ngm_only: ture\n---\n", 2, "true or false"),
    ],
)
def test_an_unclear_mark_fails_the_build(tmp_path, page, line, words):
    [found] = mistakes(write(tmp_path, {"docs/a.md": page}))
    assert found.startswith(f"docs/a.md:{line}: ")
    assert words in found


@pytest.mark.parametrize(
    "text",
    [
        "[[xyzzy-spy]]",
        "[[Xyzzy Inside|him]]",
        "[[xyzzy-set]]",
        "[[calculator: xyzzy-check]]",
        "{mayor.weakness}",
        "{mayor.gm_notes}",
        "{xyzzy-spy.job}",
        "[[mayor|{mayor.weakness}]]",
        "![[xyzzy-table]]",
        "![[xyzzy-ruling]]",
        "![[calculator: xyzzy-check]]",
        "![[calculator: xyzzy-ambush]]",
    ],
)
def test_a_public_page_cannot_refer_to_a_secret(plot, text):
    page = plot / "docs/leak.md"
    try:
        page.write_text(f"# A\n\n{text}\n")
        [found] = mistakes(plot)
        assert found.startswith("docs/leak.md:3: ")
        assert "GM-only" in found
        page.write_text(f"{SECRET_PAGE}\n{text}\n")
        checked_campaign(plot)
    finally:
        page.unlink()


def test_a_public_link_to_a_secret_page_or_file_is_just_its_words(plot):
    links = [
        "[a](xyzzy.md#top)",
        "[a](../xyzzy/)",
        "[a]\n\n[a]: ./xyzzy.md",
        '<a class="b" href="../xyzzy/">a</a>',
        "a![xyzzy](GM%20Only/xyzzy.txt)",
        "[a](<GM Only/xyzzy.txt>)",
        "[a](rules/plot/people/index.md#xyzzy-spy)",
        "[a](rules/plot/xyzzy-section/index.md)",
        "[[xyzzy|a]]",
        "[[GM notes/xyzzy-4#Xyzzy in the notes|a]]",
        "[[gm-only/xyzzy-absent|a]]",
        "[a](gm-only/xyzzy-absent.pdf)",
        "[a](obsidian://open?file=xyzzy)",
        "| a |\n|-|\n| [[xyzzy|a]] |",
        "<div>\n[[xyzzy|a]]\n</div>",
    ]
    page = plot / "docs/leak.md"
    try:
        page.write_text("# A\n\n" + "\n\n".join(links))
        site = built(plot)
    finally:
        page.unlink()
    assert leaks(site) == []
    assert article(site, "leak").text.split() == ["A", *"a" * (len(links) + 1)]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("name: Rum", "name: Rum\n        gm_only: true", 14, '"rum" is GM-only'),
        ("name: Rum", "name: Rum\n        gm_fields: [price]", 14, '"rum.price" is GM-only'),
        ("name: Ale", "name: Ale\n        gm_only: true", 21, '"ale" is GM-only'),
        ("Life indoors.", "See [the plot](gm-only/plot.md).", 2, "GM-only"),
        ("{Price: 2 sp}", "{Price: 2 sp, gm_only: true}", 16, "hides nothing"),
        ("{Price: 2 sp}", "{Price: 2 sp}\n        text: |\n          gm_notes: x", 17, "nothing"),
        ("name: Rum", "name: Rum\n        gm_fields: [prise]", 16, 'did you mean "price"?'),
        ("name: Rum", "name: Rum\n        gm_fields: [name]", 16, "mark the whole entry"),
        ("of: [drinks]", "of: [drinks]\n        gm_fields: [price]", 9, "in their `gm_fields`"),
        (
            "name: Refills",
            "name: Refills\n    gm_only: true\n    switch: s\n    options: {a: A, b: B}",
            20,
            "a switch changes the public odds",
        ),
    ],
)
def test_public_rules_cannot_refer_to_a_secret(tmp_path, old, new, line, words):
    files = {"rules_data/tavern.yaml": TAVERN.replace(old, new), "docs/gm-only/plot.md": "# Plot"}
    found = mistakes(write(tmp_path, files))
    assert found[0].startswith(f"rules_data/tavern.yaml:{line}: ")
    assert words in found[0]


def test_a_public_scenario_cannot_use_a_secret(tmp_path):
    ambush = with_pursuit(tmp_path, {}) / "rules_data/scenarios/xyzzy-ambush.yaml"
    lines = [line for line in ambush.read_text().splitlines() if "gm_only" not in line]
    ambush.write_text("\n".join(lines))
    [found] = mistakes(tmp_path)
    line = lines.index("- terrain: xyzzy-waste") + 1
    assert found.startswith(f"rules_data/scenarios/xyzzy-ambush.yaml:{line}: ")
    assert "GM-only" in found


def test_the_example_cannot_be_secret(tmp_path):
    path = with_pursuit(tmp_path, {}) / "rules_data/pursuit.yaml"
    rules = yaml.load(path.read_bytes(), yaml.BaseLoader)
    path.write_text(json.dumps({**rules, "example": "xyzzy-ambush"}))
    [found] = mistakes(tmp_path)
    assert '"xyzzy-ambush" is GM-only' in found


def test_a_folder_alone_does_not_pass_for_hiding_rules(tmp_path):
    [found] = mistakes(write(tmp_path, {"rules_data/gm-only/tavern.yaml": TAVERN}))
    assert found.startswith("rules_data/gm-only/tavern.yaml:1: ")
    assert "add `gm_only: true`" in found


def test_a_page_saved_in_mid_build_is_not_published_unchecked(tmp_path):
    hook = f"""\
        from pathlib import Path
        def on_pre_build(config):
            Path(config.docs_dir, "late.md").write_text({SECRET_PAGE!r})
    """
    write(tmp_path, {"mkdocs.yml": CONFIG + "hooks: [late.py]\n", "late.py": hook})
    assert leaks(built(tmp_path)) == []
    assert (tmp_path / "docs/late.md").exists()


def test_gh_deploy_pushes_the_public_edition_even_after_a_gm_build(tmp_path, at_home):
    folder = write(
        tmp_path / "campaign", {"rules_data/plot.yaml": PLOT, "docs/xyzzy-note.svg": "xyzzy"}
    )
    who = {
        f"GIT_{role}_{key}": "gm" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
    }

    def run(*command):
        subprocess.run(command, cwd=folder, env=os.environ | who, check=True, capture_output=True)

    run("git", "init", "--bare", "../remote")
    run("git", "init")
    run("git", "remote", "add", "origin", "../remote")
    run("git", "commit", "--allow-empty", "-m", "Start")
    edition = build_gm(folder)
    run(sys.executable, "-m", "mkdocs", "gh-deploy", "--dirty", "--site-dir", str(edition))
    run("git", "clone", "--branch", "gh-pages", "../remote", "../pages")
    shutil.rmtree(tmp_path / "pages/.git")
    assert "Mayor" in article(tmp_path / "pages", "rules/plot/people").text
    assert leaks(tmp_path / "pages") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Proof: 10", "Proof: 10, GM note: Poisoned"),
        ("Only the first.", ">\n      Only the first.\n      gm_only: true"),
        ("Only the first.", "|\n      Only the first.\n      DM notes: never"),
        ("of: [drinks]\n        columns: [Price, Proof]", "columns: [GM notes]\n        rows: [a]"),
    ],
)
def test_text_that_only_looks_secret_fails_the_build(tmp_path, old, new):
    [found] = mistakes(write(tmp_path, {"rules_data/tavern.yaml": TAVERN.replace(old, new)}))
    assert "`gm_" in found


def test_secret_files_are_withheld_however_they_are_named(tmp_path):
    files = {
        "docs/gm-only.md": "![Map](the mayor's zebra (1).png) [Plan](gm-only/not-in-git.pdf)",
        "docs/the mayor's zebra (1).png": "zebra",
        "docs/GMonly/a.md": "zebra",
        "docs/ambush.yaml": "rules: pursuit\n\nname: zebra\n\ngm_only: true",
    }
    published = [path for path in built(write(tmp_path, files)).rglob("*") if path.is_file()]
    assert {"ambush.yaml", "the mayor's zebra (1).png"}.isdisjoint(p.name for p in published)
    pages = [path for path in published if path.suffix == ".html" or path.name == "search.json"]
    assert pages and not [path for path in pages if b"zebra" in path.read_bytes()]


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("plot.md", '<img src="xyzzy.png" width="300">'),
        ("plot.md", "<IMG alt='a > b' SRC=xyzzy.png>"),
        ("plot.md", '<img srcset="../maps/xyzzy.png 1x, xyzzy.png 2x">'),
        ("plot.md", '<video src="https://example.org/a.mp4" poster="xyzzy.png"></video>'),
        ("plot.md", '<p style="background: url(xyzzy.png)"></p>'),
        ("plot.md", "[m]: xyzzy.png"),
        ("plot.md", "![a](/docs/maps/xyzzy.png)"),
        ("gm-only/plot.md", "![a](../maps/xyzzy.png)"),
    ],
)
def test_a_file_stays_home_when_a_secret_link_misses_it(tmp_path, page, link):
    files = {f"docs/{page}": f"{SECRET_PAGE}\n{link}\n", "docs/maps/xyzzy.png": "png"}
    assert leaks(built(write(tmp_path, files))) == []


@pytest.mark.parametrize(("directory_urls", "up"), [("true", "../"), ("false", "")])
def test_every_kind_of_secret_link_withholds_its_file(tmp_path, directory_urls, up):
    links = (
        f'<video src="{up}xyzzy-1.mp4" poster="{up}xyzzy-2.png"></video>\n\n'
        '![a](/xyzzy-3.png) ![a][m] <img src="//example.org/a.png">\n\n'
        '[m]: xyzzy-4.png "A map"\n\n[Aside]: Dr.Vane lies.\n'
    )
    files = {
        "mkdocs.yml": f"{CONFIG}use_directory_urls: {directory_urls}\n",
        "docs/plot.md": f"{SECRET_PAGE}\n{links}",
        "docs/a.md": '[Wiki](/wiki/a.html) <img src="/shared/logo.png">',
        **{f"docs/xyzzy-{name}": "a" for name in ("1.mp4", "2.png", "3.png", "4.png")},
    }
    checked_campaign(write(tmp_path, files))
    assert leaks(built(tmp_path)) == []


def test_a_scenario_that_only_secret_pages_embed_needs_its_own_mark(tmp_path):
    embed = "![[tracker: raid]]"
    page = f"{embed}\n\n![[tracker: bandits]]"
    with_pursuit(tmp_path, {"rules_data/scenarios/raid.yaml": BY_HAND, "docs/gm-only/p.md": page})
    for config in (CONFIG, CONFIG + "exclude_docs: gm-only/\n"):
        [found] = mistakes(write(tmp_path, {"mkdocs.yml": config}))
        assert found.startswith("rules_data/scenarios/raid.yaml:1: only GM-only pages")
    checked_campaign(write(tmp_path, {"docs/a.md": embed}))


def test_a_scenario_s_name_does_not_hide_it(tmp_path):
    scenario = yaml.dump({**yaml.safe_load(BY_HAND), "name": "Raid (GM only)"})
    [found] = mistakes(with_pursuit(tmp_path, {"rules_data/scenarios/raid.yaml": scenario}))
    assert "a name does not hide it" in found


@pytest.mark.parametrize("setting", ["", "exclude_docs: gm-only/\n"])
def test_a_file_does_not_owe_its_secrecy_to_a_folder_that_may_be_absent(tmp_path, setting):
    files = {
        "mkdocs.yml": CONFIG + setting,
        "docs/gm-only/p.md": "![](../lair.png) ![](../town.png) ![](cave.png)",
        "docs/a.md": "![](town.png)",
        **{f"docs/{name}.png": name for name in ("lair", "town", "gm-only/cave")},
    }
    assert [path.name for path in built(write(tmp_path, files)).glob("*.png")] == ["town.png"]
    shutil.rmtree(tmp_path / "docs/gm-only")
    assert [path.name for path in built(tmp_path).glob("*.png")] == ["town.png"]


@pytest.mark.parametrize("setting", ["exclude_docs", "draft_docs"])
def test_an_excluded_secret_page_keeps_its_picture_and_title_secret(tmp_path, setting):
    files = {
        "mkdocs.yml": f"{CONFIG}{setting}: plot.md\nnav: [{{Xyzzy: plot.md}}]\n",
        "docs/plot.md": f"{SECRET_PAGE}![](xyzzy.png) ![](not-drawn-yet.png)",
        "docs/xyzzy.png": "png",
    }
    assert leaks(built(write(tmp_path, files), "build")) == []


def test_the_menu_does_not_name_pages_of_an_absent_secret_folder(tmp_path):
    nav = "nav: [{Xyzzy is a vampire: gm-only/plot.md}, {Xyzzy Notes: gm-only/}]\n"
    assert leaks(built(write(tmp_path, {"mkdocs.yml": CONFIG + nav}))) == []


_LISTED = "of: [drinks]\n        columns: [Price, Proof]"


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("Only the first.", '"**GM only**: never"', 22),
        ("Only the first.", '"Once. _GM’s note_: never"', 22),
        (_LISTED, "columns: [Secret (GM only)]\n        rows: [a]", 8),
        ("Proof: 10", "Proof: 10, Poison - DM only: 10", 13),
        ("Only the first.", "|\n      ## GM only\n      Never.", 22),
        ("name: Drinks", "name: GM Only\n    id: drinks", 5),
        ("name: Water", "name: Water (GM only)", 17),
        ("name: Refills", "name: GM notes", 19),
        ("name: Water", "name: 🔒 3. Secrets of the cellar", 17),
        ("name: Water", "name: GM-only drinks", 17),
        ("name: Water", "name: Water\n        aliases: [Poison (DM only)]", 18),
        ("Proof: 10", "Proof: 10, Seen by: GM only", 13),
        ("Only the first.", "Once. %% never %%", 22),
        ("Only the first.", "Once. <!-- never -->", 22),
        ("Only the first.", "|\n      > [!secret]\n      > Never.", 22),
        ("name: Water", "name: Water  # publish: false", 17),
    ],
)
def test_a_label_in_the_rules_hides_nothing(tmp_path, old, new, line):
    rules = TAVERN.replace(old, new)
    [found] = mistakes(write(tmp_path, {"rules_data/tavern.yaml": rules}))
    assert found.startswith(f"rules_data/tavern.yaml:{line}: ")
    assert "`gm_" in found
    checked_campaign(write(tmp_path, {"rules_data/tavern.yaml": f"gm_only: true\n{rules}"}))


def test_a_word_that_only_may_be_a_label_gives_the_way_to_publish_it(tmp_path):
    rules = TAVERN.replace("Proof: 10", "Proof: 10, Rolled by: GM")
    [found] = mistakes(write(tmp_path, {"rules_data/tavern.yaml": rules}))
    assert found.endswith("If it is no secret, add `gm_only: false`")
    answered = rules.replace("        stats:", "        gm_only: false\n        stats:", 1)
    checked_campaign(write(tmp_path, {"rules_data/tavern.yaml": answered}))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("name: Water", "name: GM screen"),
        ("name: Water", "name: GM-only rolls\n        gm_only: false"),
        ("name: Water", "name: Private\n        gm_only: false"),
        ("name: Water", "name: Secret doors  # Ask the GM"),
        ("name: Water", "name: Water\n        gm_only: true  # GM only"),
        ("Only the first.", '"Ask # GM only rolls"'),
        ("Proof: 10}", "Proof: 10, Poured by: GM only}\n        gm_only: false"),
        ("Only the first.", '"Ask your GM: the GM only pours once."'),
    ],
)
def test_public_rules_may_speak_of_the_gm(tmp_path, old, new):
    checked_campaign(write(tmp_path, {"rules_data/tavern.yaml": TAVERN.replace(old, new)}))


@pytest.mark.parametrize("nav", ["", "nav: [index.md, {Xyzzy Dice: dice/index.md}]\n"])
def test_a_secret_page_at_the_dice_page_s_address_leaves_dice_in_the_menu(tmp_path, nav):
    secret = "---\ngm_only: true\n---\n# Xyzzy Dice\n"
    files = {"mkdocs.yml": CONFIG + nav, "docs/index.md": "# Home", "docs/dice/index.md": secret}
    site = built(write(tmp_path, files))
    assert menu(site).count("Dice") == 1
    assert not leaks(site)
