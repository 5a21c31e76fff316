"""The generated pages join the navigation, with or without a `nav`."""

import pytest

from campaign_companion.reading.addresses import Address
from campaign_companion.rendering.navigation import menu, navigation

SET = {"Tavern": [{"Overview": "rules/t/index.md"}, {"Drinks": "rules/t/d/index.md"}]}
HOME = {"Home": "index.md"}
PAGES = dict.fromkeys(["index.md", "a.md", "game-log/1.md", "game-log/2.md"], "")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (None, [HOME, SET, "a.md", {"Game log": ["game-log/1.md", "game-log/2.md"]}]),
        (["index.md", "a.md"], ["index.md", SET, "a.md"]),
        (["a.md"], [HOME, SET, "a.md"]),
        ([HOME, "a.md", {"Rules": "rules/"}], [HOME, "a.md", {"Rules": [SET]}]),
        (
            [HOME, {"Log": ["game-log/2.md", "game-log/"]}],
            [HOME, SET, {"Log": ["game-log/2.md", "game-log/1.md"]}],
        ),
        (
            [HOME, {"Bar": "rules/t/d/index.md"}],
            [HOME, {"Tavern": SET["Tavern"][:1]}, {"Bar": "rules/t/d/index.md"}],
        ),
        ([HOME, {"Map": "https://example.org/"}], [HOME, SET, {"Map": "https://example.org/"}]),
        ([HOME, {"Plot": [{"Twist": "./plot/twist.md"}]}, {"More": "plot/"}], [HOME, SET]),
        ([HOME, {"Twist": "plot/twist/"}, {"End": "plot/twist.md#end"}], [HOME, SET]),
        ([HOME, {"Gone": "rules/hidden/index.md"}], [HOME, SET]),
    ],
)
def test_navigation(given, expected):
    hidden = {"plot/twist", "rules/hidden"}
    assert navigation(given, [SET], "index.md", PAGES, hidden) == expected


def test_a_secret_index_page_does_not_hide_its_folder():
    nav = navigation(None, [SET], "index.md", {"log/1.md": ""}, {".", "log"})
    assert nav == [HOME, SET, {"Log": ["log/1.md"]}]
    assert navigation([HOME, "log/"], [], "index.md", {"log/1.md": ""}, {"log"}) == [
        HOME,
        "log/1.md",
    ]


@pytest.mark.parametrize("count", [30, 31, 400, 2000])
def test_a_long_menu_is_grouped_and_keeps_every_page_in_order(count):
    def pages(items):
        assert len(items) <= 30
        for [value] in map(dict.values, items):
            yield from pages(value) if isinstance(value, list) else [value]

    paths = [f"{number}.md" for number in range(count)]
    assert list(pages(menu([(path, Address(path)) for path in paths]))) == paths


def test_only_the_gm_edition_lists_the_secret_folder():
    given = [HOME, {"Map": "gm-only/map.pdf"}]
    assert navigation(given, [], "index.md", PAGES, set()) == [HOME]
    assert navigation(given, [], "index.md", PAGES, None) == given
