"""The GM screens on paper."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE


def page_count(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


@pytest.mark.parametrize("rules", ["pursuit", "nautical"])
@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_screen_is_one_readable_page(new_context, site, rules, device):
    page = new_context(**device, color_scheme="dark").new_page()
    page.goto(f"{site.url}rules/{rules}/screen/")
    page.evaluate(
        """() => addEventListener("beforeprint", () => {
          window.points = parseFloat(document.querySelector(".cc-screen").style.fontSize);
        })"""
    )
    for paper in ("A4", "Letter"):
        assert page_count(page.pdf(format=paper)) == 1
        assert page.evaluate("points") >= 7

    page.emulate_media(media="print")
    ink = page.locator(".cc-screen td").first.evaluate("cell => getComputedStyle(cell).color")
    assert ink == "rgb(0, 0, 0)"


SPILLS = """() => addEventListener("beforeprint", () => {
  window.spills = [...document.querySelectorAll(".cc-screen > *")]
    .filter((block) => block.querySelector("table").getClientRects()[0].width
      > block.clientWidth + 1)
    .map((block) => block.querySelector("h2").textContent);
})"""


def table(name, columns, rows):
    titles = [f"Heading{n}" for n in range(columns)]
    cells = [[f"Candlestick{row}" for _ in titles] for row in range(rows)]
    return {"name": name, "columns": titles, "rows": cells}


def test_wide_and_long_tables_print_whole(page, publish, tmp_path):
    # A column of a page holds about 60 rows at 8 points, and 80 at 6.
    screens = {
        "wide": ([table("Wide", 9, 4), table("Small", 2, 4)], 1),
        "long": ([table("Long", 2, 110)], 1),
        "longer": ([table("Longer", 2, 200)], 2),
        "all": ([table("Longer", 2, 200), table("Wide", 8, 4), table("Widest", 24, 3)], 3),
    }
    (tmp_path / "docs").mkdir()
    (tmp_path / "rules_data").mkdir()
    (tmp_path / "mkdocs.yml").write_text("site_name: Paper\nplugins: [companion]\n")
    for name, (tables, _) in screens.items():
        rules = {"name": name, "sections": [{"name": "Tables", "tables": tables}]}
        (tmp_path / f"rules_data/{name}.yaml").write_text(json.dumps(rules))
    site = publish(tmp_path)
    for name, (_, most_pages) in screens.items():
        page.goto(f"{site.url}rules/{name}/screen/")
        page.evaluate(SPILLS)
        assert page_count(page.pdf(format="A4")) <= most_pages, name
        assert page.evaluate("spills") == []


def test_a_screen_has_each_table_s_dice_and_summary(page, odd_site):
    page.goto(f"{odd_site.url}rules/court/screen/")
    page.emulate_media(media="print")
    for words in ("Roll 2d6+1", "Read at dawn."):
        omens = page.locator(".cc-entry", has_text="Omens")
        expect(omens.locator("p", has_text=words)).to_be_visible()
