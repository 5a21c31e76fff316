"""Obsidian's syntax within one note."""

import pytest

from campaign_companion.editions.parts import secret_parts
from campaign_companion.reading.markdown import tree
from campaign_companion.reading.markdown.reader import read_page
from tests.build.site.test_markdown import BOTH_WAYS
from tests.support.campaigns import CONFIG, article, built, write


def found(source, tag):
    return [node for node in read_page(source, breaks=True).walk() if node.tag == tag]


def public(source):
    root = read_page(source, breaks=True)
    parts = secret_parts(root)
    return " ".join(tree.rebuilt(root, lambda n: [] if n in parts else None).words().split())


def test_tags():
    source = "#npc #a/b-c #1984 #y1984 C# `#x` [#y](z) [[a|#b]] <b title=' #c'>d</b> \\#e"
    assert [tag.text for tag in found(source, tree.TAG)] == ["npc", "a/b-c", "y1984"]


@pytest.mark.parametrize(
    ("source", "tag"),
    [("a ^x", "p"), ("- a ^x", "li"), ("|a|\n|-|\n^x", "table"), ("> a\n\n^x", "blockquote")],
)
def test_block_ids(source, tag):
    assert found(source, tag)[0].attrs == {"id": "^x"}
    assert public(source) == "a"


def test_what_needs_a_plugin_is_left_out():
    source = "`= this.hp` `= 5` <% tp.x %> `dice: d6`\n```dataview\nLIST\n```\n<%*\na\n\nb\n%>"
    names = [node.text for node in found(source, tree.LEFT_OUT)]
    assert names == ["Dataview", "Templater", "Dataview", "Templater"]
    assert public(source) == "= 5 dice: d6"


def test_line_breaks():
    assert len(found("a\nb<br>\nc\n{: .lead }\n\n<div>\nd\ne\n</div>", "br")) == 2
    assert read_page("a\nb").children[0].children[0].text == "a\nb"


@pytest.mark.parametrize(
    "secret",
    [
        "  - name: GM only\n    desc: |\n      One.\n\n      Xyzzy.",
        "  - name: Bite (GM only)\n    desc: Xyzzy\n    traits:\n      - name: Xyzzy",
        "  - name: Xyzzy\n    desc: Xyzzy\n    gm_only: true",
        '  - name: Bite\n    desc: "Xyzzy" # GM only',
        "  - name: Bite\n    desc: Ow %% Xyzzy %%",
        "%%\n  - name: Xyzzy\n    desc: Xyzzy\n%%",
        "gm_notes: Xyzzy",
        "secret: Xyzzy",
        "secrets:\n  - Xyzzy\n  - Xyzzy",
        "gm_notes:\n  - name: Xyzzy\n    desc: Xyzzy",
        "] not YAML %% Xyzzy %%",
    ],
)
def test_secrets_in_a_stat_block(secret):
    words = public(f"```statblock\nname: Rat\ntraits:\n  - name: Keen\n{secret}\nhp: 7\n```\nEnd")
    assert "Xyzzy" not in words
    assert all(word in words for word in ("Rat", "Keen", "7", "End"))


@pytest.mark.parametrize("line", ["name: Rat (GM only)", "gm_only: true", "%% GM only %%"])
def test_a_secret_stat_block(line):
    assert public(f"```statblock\n{line}\nhp: 7\n```\nEnd") == "End"


@BOTH_WAYS
def test_a_note(tmp_path, own):
    page = """\
        # A

        ==Very **hot**== ~~cold~~ a == b.^[Aside.] #npc

        Home:: Bay [age:: 40] std::cout

        - [ ] Buy
        - [x] Sell

        > [!lore]- Old
        > > [!hint] Inner

        ```ad-tip
        title: A *tip*
        collapse: open
        Run.
        ```

        ```statblock
        name: Rat
        ac: 12
        stats: [2, 11, 9, 2, 10, 4]
        saves:
          - dex: 5
        actions:
          - name: Bite
            desc: Melee: +4, *one* "target"
              in reach.
        ```
    """
    page = article(built(write(tmp_path, {"docs/a.md": page, "mkdocs.yml": CONFIG + own})), "a")
    assert (page.one("mark").text, page.one("s").text) == ("Very hot", "cold")
    assert "a == b." in page.text
    assert "Home: Bay age: 40 std::cout" in page.text
    assert page.one(id="fn:1").text.startswith("Aside.")
    assert ["checked" in li.one("input").attrs for li in page.all("li", "cc-task")] == [False, True]
    assert page.one("details", "lore").one("div", "hint").text == "Inner"
    assert page.one("details", "tip").text == "A tip Run."
    assert page.one("section", "cc-sb-block").text == (
        "Rat AC: 12 Str: 2 (-4) Dex: 11 (+0) Con: 9 (-1) Int: 2 (-4) Wis: 10 (+0) Cha: 4 (-3) "
        'Saves: Dex +5 Actions Bite: Melee: +4, one "target" in reach.'
    )


@pytest.mark.parametrize(
    ("source", "bold"),
    [
        ("**Hit:**12\n\nit**.**", ["Hit:", "."]),
        ("<p>The **Three**</p>", ["Three"]),
        ("<div>a</div>\n- **b**", ["b"]),
        ("a ** b ** c, \\*\\*d\\*\\* and ****", []),
    ],
)
def test_bold_as_people_type_it(source, bold):
    assert [node.words() for node in found(source, "strong")] == bold


@pytest.mark.parametrize("table", ["Words\n|a|b|\n|-|-|\n|c|d|", "> |a|b|\n> |-|-|-|\n> |c|d|"])
def test_tables_as_people_type_them(table):
    assert [cell.words() for cell in found(table, "td")] == ["c\n", "d\n"]


def test_a_stat_block_s_spells():
    source = "```statblock\nspells:\n- Casts with Wisdom:\n- Cantrips (at will): light\n```"
    assert public(source) == "Spells Casts with Wisdom: Cantrips (at will): light"
