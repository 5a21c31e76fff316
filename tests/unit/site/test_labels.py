"""What the one recogniser takes for a label, and which part of a page each label hides."""

import json

import pytest

from campaign_companion.checking.campaign import checked_campaign
from campaign_companion.editions.edition import GM_PART, gm_edition, public_edition
from campaign_companion.reading.labels import in_name, in_passage
from tests.support.campaigns import CONFIG, write
from tests.support.commands import companion, faults_in


@pytest.mark.parametrize(
    "name",
    [
        *(
            "GM notes",
            "📝 GM Notes",
            "3. DM’s Notes",
            "01_gm_only",
            "GMonly",
            "G.M. only",
            "ＧＭ only",
        ),
        *("Keeper's notes", "Keeper only!", "For the GM", "Notes for the DM", "GM eyes only"),
        "Referee only!",
        *("Dungeon Master notes", "twist (GM only)", "gm-only copy", "Session 3 GM notes", "gm"),
        *("DM", "Private", "🔒 Spoilers", "Secrets", "2b. Secrets & Clues", "IV. Secrets of Ys"),
        *("Mayor - secrets", "Lair [GM]", "cave-dm", "Not for players", "**GM** notes"),
    ],
)
def test_a_labelled_name(name):
    assert in_name(name)


@pytest.mark.parametrize(
    "name",
    [
        *("GM screen", "Ask the GM", "Secret doors", "Magical Secrets", "Private Ryan", "Admin"),
        *(
            "The Lighthouse Keeper",
            "Innkeeper notes",
            "Notes",
            "Privateer",
            "Spoiler",
            "Waiting for the GM",
        ),
        *("Dungeon Master's Guide", "Act IV - Secrets of the Deep", "The game master (GM)"),
    ],
)
def test_a_public_name(name):
    assert not in_name(name)


@pytest.mark.parametrize(
    "text",
    [
        "Ask your GM. The GM only rolls once, and the GM notes the result.",
        "Some things are *GM-only*: maps and plots. These dice are for the\nGM only.",
        "A game master (GM) runs it, and it is no secret: he said so.",
        "*Secret* doors take a minute. Secrets are rare, and private.",
        "It is easy for the GM.",
        "For the GM, it is powerful, secret information, but no more.",
        "Secret-Keeper",
        "gm_only: false",
    ],
)
def test_a_sentence_about_the_gm(text):
    assert not in_passage(text)


def public_words(folder, page, files=None):
    write(folder, {"docs/a.md": page, **(files or {})})
    shown = public_edition(checked_campaign(folder).secrets).pages.get("a.md")
    return shown and " ".join(shown.tree.words().split())


@pytest.mark.parametrize(
    "secret",
    [
        "**GM note:** X",
        "He is kind. GM note: X",
        "X **GM only**",
        "X, GM only",
        "X (secret)",
        "X #gm-only",
        "X <!-- GM only -->",
        "Secret: X",
        "gm_notes: X",
        "For the GM only: X",
        "<b>GM only</b>: X",
        "<GM only> X",
        "X\n{: .gm-only }",
        "GM note: he has two:\n\n- X\n- X",
        "GM note: X\n- X",
        "> - __DM's notes__: X",
        "> **GM note:** X\n>\n> X",
        "> [!note]\n> GM only: X\n>\n> X",
        "> [!note|gm] X\n> X",
        "> [!hidden]\n> X\nX",
        "- GM notes\n  - X\n\n  X",
        '!!! note "GM only"\n    X\n\n    - X',
        '!!! note "GM only"\nX\n\nX\n\n---',
        "???+ secret\n\tX",
        '=== "DM only"\n    X',
        "/// note | GM only\nX\n\nX\n///",
        "::: secret\nX\n:::",
        "```ad-secret\nX\n```",
        "GM only\n:   X\n\n    X",
        "**GM only**\n\nX\n\n- X\n\n***",
        "<!-- GM only -->\nX\n\nX\n\n<!-- /GM only -->",
        "<details><summary>GM eyes only</summary>\n\nX\n\n## X\n\n</details>",
        '<div class="box gm-only"><div>X</div>\n\nX\n\n<div>\n\n- X</div>\n\nX\n</div>',
        '<div class="secret" markdown>\nX\n\n    <p>X</p>\n</div>',
        '<span class="gm">X\n\nX\n\nX</span>',
        "<gm>X</gm>",
        "> [!spoiler]- X\n> X",
        '<div class="spoiler">X</div>',
        "**Spoiler:** X",
        "<details>\n<summary><h3>GM notes</h3></summary>\n\nX\n\n</details>",
        "<details>\n<summary>\n\n**GM notes**\n\n</summary>\n\nX\n\n</details>",
        "**GM notes**\nX\n\nX\n\n---",
        "```ad-note\ntitle: GM only\nX\n```",
        "| GM only | X |\n|-|-|\n| X | X |",
        "%% X\n\n## X\n\n```\n%%",
        "<!--\nX\n\nX -->",
        "[^1]: X",
        "%% X[^1] %%\n\n[^1]: X",
        "X[^1] (GM only)\n\n[^1]: X",
    ],
)
def test_a_secret_part_goes_and_its_neighbours_stay(tmp_path, secret):
    assert public_words(tmp_path, f"# A\n\nBefore\n\n{secret}\n\nAfter") == "A Before After"


TITLES = ["gm", "Keeper", "referee", "gamemaster", "game-master", "Dungeon_Master"]
BOXES = [
    *("> [!{}]\n> X", "> [!note|{}]\n> X", "!!! {}\n    X", '??? note {} "T"\n    X'),
    *("::: {}\nX\n:::", "/// {} | T\nX\n///", "```ad-{}\nX\n```"),
]
CLASSES = ["<div class='box {}'>X</div>", "X\n{{: .{} }}", '<p data-visibility="{}">X</p>']
MARKED = [
    *(form.format(word) for form in BOXES + CLASSES for word in [*TITLES, "spoiler", "hidden"]),
    *("G&#77; note: X", "GM&nbsp;only: X", "GM\\-only: X"),
    *("> [!keeper!]\n> X", "<p class='_keeper'>X</p>", "<p data-visibility='🔒 Keeper'>X</p>"),
]


@pytest.mark.parametrize("secret", MARKED)
def test_a_mark_needs_no_other_label_beside_it(tmp_path, secret):
    assert public_words(tmp_path, f"# A\n\nBefore\n\n{secret}\n\nAfter") == "A Before After"


@pytest.mark.parametrize(
    "secret",
    [
        *("> [!hidden]\n> X", "!!! spoiler\n    X", "> [!referee]\n> X"),
        *("<div class='keeper'>X</div>", "G&#77; note: X", "GM\u00a0only: X"),
        *("<details><summary>Secrets</summary>X</details>", "<gm>X</gm>"),
    ],
)
def test_in_the_rules_a_mark_is_an_error(tmp_path, secret):
    entry = {"name": "E", "text": secret}
    rules = {"name": "R", "sections": [{"name": "S", "entries": [entry]}]}
    [fault] = faults_in(tmp_path, json.dumps(rules))  # JSON is YAML, with its texts escaped.
    assert "hides nothing" in str(fault)


@pytest.mark.parametrize(
    "title", [*TITLES, "Game Master", "🔒 Keeper", "(Referee)", "Ｋｅｅｐｅｒ"]
)
@pytest.mark.parametrize("mark", ["visibility: {}", "audience: [{}]"])
def test_a_page_for_the_gm_by_any_title(tmp_path, mark, title):
    assert public_words(tmp_path, f"---\n{mark.format(title)}\n---\nX") is None


@pytest.mark.parametrize(
    "page",
    [
        *("## Keeper\nA", "> [!note] Referee\n> A", "::: note Keeper\nA\n:::", "Keeper: A"),
        *('<p id="keeper" title="Referee">A</p>', '<p class="innkeeper">A</p>'),
        "---\ntags: [keeper]\n---\nA",
    ],
)
def test_a_keeper_may_be_a_character(tmp_path, page):
    assert public_words(tmp_path, page).endswith("A")


@pytest.mark.parametrize(
    ("page", "public"),
    [
        ("# A\n## 🔒 GM\nX\n### X\nX\n## B\nC", "A B C"),
        ("# GM notes\nX\n# B", "B"),
        ("A\n\n##GM notes\n\nX\n### X\nX\n## B", "A B"),
        ("A\n\n##\xa0GM\xa0notes\n\nX\n### X\nX\n## B", "A B"),
        ("A\n\n    ## GM notes\n\nX\n## B", "A B"),
        ("A\n\n\tGM note: X\n\nB", "A B"),
        ('A\n<div align="center">\n\n## GM notes\n\n</div>\n\nX\n## B', "A B"),
        ("---\ngm_only: false\n---\n| A | GM |\n|-|-|\n| Private | B |", "A GM Private B"),
        ("A\n\nGM notes\n---\nX", "A"),
        ("A\n\n**GM only**\n\n## X\nX\n## B", "A B"),
        ("A %% X\n\n- X %% B", "A B"),
        ("A ` %% X %% B\n- C `", "A ` B C `"),
        ("A `%% B %%`\n```\n<!-- C -->\n```", "A %% B %% <!-- C -->"),
        ("A %% X\n\nX", "A"),
        pytest.param(f"`%%{'9' * 5000}%%` %% X %%", f"%%{'9' * 5000}%%", id="digits in code"),
        ("A %% secret %% B", "A B"),
        ("A [[#Secret Room]]", "A Secret Room"),
        ("- A\n%% X %%\n- X (GM only)\n- B", "A B"),
        ("| A | B |\n|-|-|\n| X | X (DM only) |\n| Secret | X |\n| C | D |", "A B C D"),
        ("| A | GM notes |\n|-|-|\n| B | X |", "A B"),
        ("| A | GM notes |\n|-|-|\n| B | X |\n\n| X | X |\n\nC", "A B C"),
        ("A\n\n| X | GM notes |\n\n|-|-|\n\n| X | X |\n\nB", "A B"),
        ("A\n\n| X | Secret |\n|-|\n| X | X |\n\nB", "A B"),
        ("| A | GM notes | B |\n|-|-|-|\n| X | X | X | X |\n| C | X \\| X | D |", "A B C D"),
        ("> A | B | GM notes\n> -|-|-\n> X | X\n> C | [[E|D]] | X", "A B C D"),
        ("| A | B |\n|-|-|\n| C |", "A B C"),
        ("A | Secret doors | B", "A | Secret doors | B"),
        ("A\n\n<% X\n\n## GM notes\n\nX %>\n\nX", "A"),
        ("A <% X\nGM note: X %> X", "A"),
        ("A <% tp.date.now() %> B\n\nGM note: X", "A B"),
        ("> [!note] A\n> B\n> > [!secret]\n> > X\n>\n> C", "A B C"),
        ('A <span class="dm-note">X</span> B', "A B"),
        ('A <div class="gm-only">X\n\nX', "A"),
        (
            "---\ngm_only: false\n---\n# Secrets\n## Secrets of Ys\n## GM notes\nX",
            "Secrets Secrets of Ys",
        ),
        ("---\npublish:\ndraft: false\nsecret: X\ngm_notes: X\n---\nA", "A"),
        ("---\ndraft: true\ngm_only: false\n---\nA", "A"),
    ],
)
def test_where_a_secret_ends(tmp_path, page, public):
    assert public_words(tmp_path, page) == public


@pytest.mark.parametrize(
    "page",
    [
        *(
            f"---\n{mark}\n---\nX"
            for mark in (
                *("publish: false", "dg-publish: 'False'", "draft: true", "private: yes"),
                *("hidden: true", "visibility: [GM]", "secret: true", "publish: maybe"),
                *("title: Plot (GM only)", "tags: [npc, gm-only]", "a:\n  gm_only: true"),
                *("publish: false\npublish: true", "title: {{title}}"),
            )
        ),
        "---\npublish: false\n\nX",
        "---\ntitle: X\n\n## GM notes\n---\nX",
        "+++\ndraft = true\n+++\nX",
        "# X\n\n---\ngm_only: true  # hide\n---\n",
        '# X\n\n{"GM only": "yes"}',
        "<!-- gm_only: true -->\n# X",
        "# X\n\npublish:: false",
        "# X\n\n#npc #secret\n\n## X",
        "# GM notes\n\nX",
        "> " * 120 + "X",
    ],
)
def test_a_page_that_is_withheld_whole(tmp_path, page):
    assert public_words(tmp_path, page) is None


def test_a_secret_section_with_a_footnote_is_one_box_in_the_gm_edition(tmp_path):
    page = "A\n\n## Secrets\n\nX[^1]\n\n[^1]: Y\n"
    edition = gm_edition(checked_campaign(write(tmp_path, {"docs/a.md": page})).secrets)
    [box] = [node for node in edition.pages["a.md"].tree.walk() if node.tag == GM_PART]
    assert [node.tag for node in box.children] == ["h2", "p"]


def test_a_folder_s_mark_and_the_override(tmp_path):
    files = {
        "docs/plot/.meta.yml": "publish: false",
        "docs/plot/act 1/a.md": "X",
        "docs/plot/b.md": "---\ngm_only: false\n---\nB",
        "docs/private/.meta.yml": "gm_only: false",
        "docs/private/c.md": "C",
        "docs/private/gm/d.md": "X",
        "docs/torn/.meta.yml": "a: b: c",
        "docs/torn/e.md": "X",
        "docs/f.md": "X",
        "mkdocs.yml": CONFIG + "nav: [{GM notes: [f.md]}]",
    }
    edition = public_edition(checked_campaign(write(tmp_path, files)).secrets)
    assert set(edition.pages) == {"plot/b.md", "private/c.md"}


def test_the_command_lists_what_is_withheld_and_why(tmp_path):
    files = {
        "docs/a.md": "# A\n\n%% one\ntwo %%\n\n## GM notes\n\nX\n\nX",
        "docs/b.md": "---\ntitle: B\ndraft: true\n---\nX",
        "docs/gm/c.md": "X",
        "docs/map.png": "png",
        "rules_data/r.yaml": "name: R\nsections:\n- {name: S, gm_notes: X}",
    }
    assert companion(write(tmp_path, files), "secrets").stdout.splitlines() == [
        "docs/a.md:3: a comment",
        'docs/a.md:6: labelled "GM notes"',
        "docs/b.md:3: the whole page: `draft: true`",
        'docs/gm/c.md:1: the whole page: in the folder "gm"',
        "docs/map.png:1: the file: nothing public links to it",
        'rules_data/r.yaml:3: "S": its gm_notes',
        "Withheld from players: 2 pages, 2 parts of pages, 1 part of the rules, 1 file.",
    ]


@pytest.mark.parametrize(
    ("page", "public"),
    [
        ("A\n```\nB\n\n## GM notes\nX", "A"),
        ("A\n~~~\nB %% X %%\n", "A"),
        ("A\n\n<pre></pre>\n\n<pre>\nB\n\n## GM notes\nX", "A"),
        ("A\n```\nB\n## GM notes\n```text\nX\n```\nX", "A"),
        ("A\n```\nB\n## GM notes\n```\nX\n```\nX", "A"),
        ("A\n```dataview\nB\n## GM notes\n```text\nX\n```\nX", "A"),
        ("A\n```\nB\n\n## C", "A B ## C"),
        ("A\n````\n```md\n## GM notes\n```\n````\nB", "A ```md ## GM notes ``` B"),
    ],
)
def test_code_that_is_never_closed_does_not_show_the_secrets_below_it(tmp_path, page, public):
    assert public_words(tmp_path, page) == public
