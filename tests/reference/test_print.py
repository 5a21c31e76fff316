"""The GM screens on paper."""

import re

import pytest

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
