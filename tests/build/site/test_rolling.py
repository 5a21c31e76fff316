"""What the build compiles for the shell to roll."""

import pytest

from tests.support.campaigns import CONFIG, article, built, leaks, write
from tests.support.rolling import CAMPAIGN

STILL = """\
# About d6

`2d6` ``dice: d8`` [d10](https://example.org/d12) https://example.org/2d6 <kbd>d4</kbd> [[Inn|d20]]

```
3d6
```

> [!note]- Roll d8
> Only 1d4*10 rolls, and 1000d1000.
"""


@pytest.fixture(scope="module", params=["", "markdown_extensions: [abbr]\n"])
def wilds(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wilds")
    write(folder, {**CAMPAIGN, "docs/Still.md": STILL, "mkdocs.yml": CONFIG + request.param})
    return built(folder)


def dice(site, url):
    return {b.text: b.attrs["data-draw"] for b in article(site, url).all("button", "cc-dice")}


def test_dice_roll_in_rules_stat_blocks_and_notes(wilds):
    assert {"2d6", "1d4*10", "2d20kh1+6", "2d6 + 3"} <= dice(wilds, "rules/wilds/travel").keys()
    assert list(dice(wilds, "Road")) == ["2d6+3", "4d6kh3", "Roll 2"]


def test_not_in_code_links_or_headings_and_large_dice_stay_small(wilds):
    assert dice(wilds, "Still") == {
        "1d4*10": '["*",{"n":1,"of":[1,4,1]},10]',
        "1000d1000": '{"n":1000,"of":[1,1000,1]}',
    }


def test_only_links_to_public_tables_roll(wilds):
    links = article(wilds, "Road").all("a", **{"data-table": ""})
    assert [link.text for link in links] == ["Inn", "Inn › Rumours (d4)", "Treasure"]


def test_no_secret_is_compiled(wilds):
    assert leaks(wilds) == []
    for plant in ('"of":[1,13,1]', '"of":[1,17,1]'):
        assert leaks(wilds, plant) == []
    rows = article(wilds, "Road").one("tbody").all("tr")
    assert [row.attrs["data-totals"] for row in rows] == ["[null,1,2,2]", "[5,5,6,null]"]
