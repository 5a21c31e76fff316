"""Rules files become pages."""

import json
import re

import pytest

from tests.support.campaigns import CONFIG, TAVERN, article, broken_links, built, menu, read, write

PROSE = """\
name: Prose
sections:
  - name: Forms
    tables:
      - name: Weather
        roll: 2d6
        columns: [Roll, Sky]
        rows:
          - [4 or less, "**Storm** | hail"]
          - [5–9, "> 5 clouds"]
          - [10+, "See [[tavern/ale]]"]
    entries:
      - name: Code
        text: |
          `[[nothing]] {nothing}` and \\{braces} and {{ twice }} and <b>tags</b>.

          ```
          [[nothing]] <i>
      - {name: Ñandú 龍, kind: check, dc: 15, text: "See [[nandu-龍]]."}
      - name: Wrestle
        kind: check
        opposed_by: Strength
        ties: opponent
        outcomes: [{name: Thrown}, {name: Pinned, margin: 0, text: "Win an [[ale]]."}]
      - name: Rich
        text: |
          !!! note
              Mind [[code]].

          | A | B |
          | - | - |
          | [[code\\|one]] | 2 |

          1. First

              More.
      - name: Pictured
        summary: A [map](maps/bay.svg) and [notes](notes.md).
        text: "![Bay](maps/bay.svg) [notes](notes.md#top)"
"""


@pytest.fixture(scope="module")
def tavern(tmp_path_factory):
    files = {
        "rules_data/tavern.yaml": TAVERN,
        "rules_data/prose.yaml": PROSE,
        "docs/maps/bay.svg": "<svg/>",
        "docs/notes.md": "# Top\n\nSee [[Ale]], at {ale.price}, or {not ours}.\n\n![[price-list]]\n"
        "![[tavern/ale]]\n\n![[refills]]\n\n    [[indented code]]\n\n- item\n\n    [[rum]]\n\n"
        "<pre>\n[[raw code]]\n</pre>\n",
    }
    return built(write(tmp_path_factory.mktemp("tavern"), files))


def test_an_entry_has_a_stat_block_links_and_placeholders(tavern):
    ale = article(tavern, "rules/tavern/drinks").entry("ale")
    assert ale.stats == {"Price": "4 cp", "Proof": "10"}
    assert ale.one("p", "cc-summary").text == "Costs 4 cp."
    assert "Weaker than the sailors' drink, which costs 2 sp." in ale.text
    assert ale.one("a", "cc-rule").attrs["href"].endswith("tavern/drinks/#rum")


def test_a_projection_leaves_out_entries_with_none_of_its_fields(tavern):
    table = article(tavern, "rules/tavern/drinks").entry("price-list")
    assert table.rows == [["Name", "Price", "Proof"], ["Ale", "4 cp", "10"], ["Rum", "2 sp", "—"]]


def test_a_ruling_is_beside_its_rule_and_on_the_rulings_page(tavern):
    beside = article(tavern, "rules/tavern/drinks").entry("ale").one("details", "cc-ruling")
    listed = article(tavern, "rules/rulings").entry("tavern--refills")
    for words in ("Refills", "Is a refill free?", "Only the first.", "The landlord is kind."):
        assert words in beside.text
        assert words in listed.text
    assert listed.one("p", "cc-about").text == "About: Ale"


def test_the_overview_gives_the_credits(tavern):
    assert article(tavern, "rules/tavern").one(style="cc-credits").one("em").text == "An Old Book"


def test_a_dice_table_carries_each_rows_range(tavern):
    table = article(tavern, "rules/prose/forms").entry("weather")
    assert table.one("table").attrs["data-draw"] == '{"n":2,"of":[1,6,1]}'
    spans = [row.attrs["data-totals"] for row in table.all("tr")[1:]]
    assert spans == ["[null,4]", "[5,9]", "[10,null]"]
    assert [row[1] for row in table.rows[1:]] == ["Storm | hail", "> 5 clouds", "See Ale"]


def test_declared_checks_get_a_calculator_and_odds_on_the_screen(tavern):
    assert article(tavern, "rules/prose/calculator/wrestle").one("companion-widget")
    assert article(tavern, "rules/prose/forms").entry("wrestle").rows == [
        ["Outcome", "Roll", "What happens"],
        ["Pinned", "Succeed", "Win an Ale."],
        ["Thrown", "Fail", ""],
    ]
    heading, fixed, opposed = article(tavern, "rules/prose/screen").one(style="cc-odds").rows
    assert heading[:4] == ["Check", "+0", "+3", "+6"]
    assert fixed[:4] == ["Ñandú 龍 (DC 15)", "30%", "45%", "60%"]
    assert opposed[1] == "47.5%"  # 190 of the 400 pairs of faces.


def test_an_entry_s_text_is_full_markdown(tavern):
    rich = article(tavern, "rules/prose/forms").entry("rich")
    assert rich.one("div", "admonition").one("a").text == "Code"
    assert rich.rows == [["A", "B"], ["one", "2"]]
    assert rich.one("li").text == "First More."


def test_a_gm_s_own_theme_settings_win(tmp_path):
    theme = "theme: {name: material, palette: {scheme: slate}, features: [navigation.top]}\n"
    home = read(built(write(tmp_path, {"mkdocs.yml": CONFIG + theme})), "")
    assert home.one("body").attrs["data-md-color-scheme"] == "slate"
    assert '["navigation.top", "navigation.instant"]' in home.one(id="__config").text


def test_code_braces_and_tags_in_prose_stay_text(tavern):
    page = article(tavern, "rules/prose/forms")
    code = page.entry("code")
    assert "[[nothing]] {nothing} and {braces} and {{ twice }} and <b>tags</b>." in code.text
    assert code.one("pre").text == "[[nothing]] <i>"
    assert page.one(id="pictured").tag == "h2", "the unclosed fence ends with its entry"


def test_a_page_links_cites_and_embeds_but_not_in_code(tavern):
    notes = article(tavern, "notes")
    assert notes.all("p")[0].text == "See Ale, at 4 cp, or {not ours}."
    table, entry = notes.all("section", "cc-entry")
    assert table.rows[1] == ["Ale", "4 cp", "10"]
    assert entry.stats == {"Price": "4 cp", "Proof": "10"}
    assert "Only the first." in notes.one("details", open=None).text
    assert [pre.text for pre in notes.all("pre")] == ["[[indented code]]", "[[raw code]]"]
    assert notes.one("li").one("a", "cc-rule").text == "Rum"


def test_the_home_page_is_one_tap_from_every_rule(tavern):
    links = {link.text: link.attrs["href"] for link in article(tavern, "").all("a", "cc-rule")}
    assert [heading.text for heading in article(tavern, "").all("h2")] == [
        "Notes",
        "Prose",
        "Tavern",
    ]
    assert links["Water"] == "rules/tavern/drinks/#water"
    assert links["Weather"] == "rules/prose/forms/#weather"


def test_every_link_leads_somewhere(tavern, site):
    assert list(broken_links(tavern)) == []
    assert list(broken_links(site.folder)) == []


def test_links_work_without_directory_urls(tmp_path):
    files = {
        "mkdocs.yml": CONFIG + "use_directory_urls: false\n",
        "rules_data/tavern.yaml": TAVERN,
        "docs/a b/café.md": "# Café\n\n[[ale]]\n\n![[price-list]]\n",
    }
    site = built(write(tmp_path, files))
    assert 'href="../rules/tavern/drinks/index.html#ale"' in (site / "a b/café.html").read_text()
    assert list(broken_links(site)) == []


NAMES = [
    "Fire | Ice",
    "</title><script>alert(1)</script>",
    "{{ 7*7 }} {% x %}",
    '*A* [b](c) "d" &amp; \\',
]


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text_everywhere(tmp_path, name):
    rules = f"""\
        name: &n '{name}'
        id: set
        sections:
          - name: *n
            id: section
            tables:
              - {{name: *n, id: table, of: [section]}}
            entries:
              - {{name: *n, id: entry, aliases: [*n], stats: {{'{name}': x}}, text: "[[table]]"}}
              - {{name: Other, summary: "{{entry.name}}"}}
        rulings:
          - {{name: *n, id: ruling, about: [entry]}}
    """
    config = f"site_name: '{name}'\nplugins: [companion]\n"
    site = built(write(tmp_path, {"mkdocs.yml": config, "rules_data/set.yaml": rules}))
    whole = read(site, "rules/set/section")
    page = whole.one("article")
    assert whole.one("head").one("title").text == f"{name} - {name}"
    assert [h.text for h in page.all("h1") + page.all("h2")] == [name, name, name, "Other"]
    assert page.entry("table").rows == [["Name", name], [name, "x"]]
    assert page.one("cc-table").attrs["data-name"] == name
    assert page.entry("entry").stats == {name: "x"}
    assert page.entry("entry").one("a", "cc-rule").text == name
    assert page.one("summary").text == f"Ruling {name}"
    assert page.entry("other").one("p").text == name
    assert name in menu(site, "rules/set/section")
    assert whole.one("div", "md-sidebar--secondary").all("a")[0].text == name
    assert article(site, "").one("h1").text == name
    for path in site.rglob("index.html"):
        scripts = read(site, path.parent).all("script")
        assert not [script for script in scripts if "alert" in script.text]


def test_every_maneuver_opens_the_calculator_on_itself(site):
    links = [
        (button.parent.parent.one("h2").attrs["id"], button.attrs["href"])
        for path in (site.folder / "rules/nautical").glob("*/index.html")
        for button in article(site.folder, path.parent).all("a", "cc-button")
        if "#maneuver=" in button.attrs.get("href", "")
    ]
    assert len(links) == 19
    assert all(href.endswith(f"nautical/calculator/#maneuver={name}") for name, href in links)


def test_a_range_cell_is_short_and_matches_every_legal_range(site):
    [page] = (p for p in site.folder.rglob("index.html") if 'id="all-maneuvers"' in p.read_text())
    table = article(site.folder, page.parent).entry("all-maneuvers")
    cells = {
        row.one("th").text: row.one("td", **{"data-label": "Range"}) for row in table.all("tr")[1:]
    }
    assert cells["Pace"].text == "Any"
    assert cells["Ram"].text == "Point-Blank"
    assert cells["Cannon Attack"].text == "Extreme or less"
    assert "Long" in cells["Cannon Attack"].attrs["data-matches"]
    assert "Sighted" not in cells["Cannon Attack"].attrs["data-matches"]


def test_a_maneuver_that_names_no_range_shows_as_legal_at_any(tmp_path):
    rules = """\
        name: Rafts
        engine: nautical
        sections:
          - name: All
            tables: [{name: Moves, of: [paddle], columns: [ranges]}]
            entries:
              - {name: Near, kind: range}
              - {name: Far, kind: range}
              - {name: Paddle, effect: close-lengthen}
    """
    page = article(built(write(tmp_path, {"rules_data/rafts.yaml": rules})), "rules/rafts/all")
    assert page.entry("paddle").stats["Range"] == "Any"
    assert page.entry("moves").one("td").attrs["data-matches"] == '["Near", "Far"]'


@pytest.mark.parametrize("rule_set", ["pursuit", "nautical"])
def test_the_gm_screen_has_rules_tables_and_odds(site, rule_set):
    screen = article(site.folder, f"rules/{rule_set}/screen")
    odds = screen.all("section", "cc-odds")
    assert 0 < len(odds) < len(screen.all("section"))
    assert all(re.search(r"\d", table.rows[1][1]) for table in odds)


def test_markdown_as_it_is_typed_on_github(tmp_path):
    text = (
        "Wait 1d4*10 or 2*level*3 minutes, *at most 5*.\n- Salt\n  works\n- Iron\n\n"
        "Then:\n1. Run\n2. Hide\n\nOr:\n| A | B |\n|---|---|\n| 1 | 2 |\n\n```\nCode:\n- 2*3\n```\n"
    )
    rules = f"name: R\nsections: [{{name: S, text: {json.dumps(text)}}}]"
    site = built(write(tmp_path, {"rules_data/r.yaml": rules, "docs/a.md": f"# A\n{text}"}))
    for url in ("rules/r/s", "a"):
        page = article(site, url)
        assert "Wait 1d4*10 or 2*level*3 minutes, at most 5." in page.text
        assert [item.text for item in page.all("li")] == ["Salt works", "Iron", "Run", "Hide"]
        assert page.rows == [["A", "B"], ["1", "2"]]
        assert page.one("code").children == ["Code:\n- 2*3\n"]
    assert "1d4*10" in (site / "companion/search.json").read_text("utf-8")
