"""The checks of `examples/house-rules`, played in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, ready
from tests.support.sites import Site
from tests.support.tools import REPOSITORY


@pytest.fixture(scope="module")
def calculators(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("house"), REPOSITORY / "examples/house-rules") as site:
        yield f"{site.url}rules/checks/calculator/"


def visit(page, url):
    page.goto(url)
    return ready(page, "check-odds")


def test_real_dice_come_into_view_from_far_down_a_phone(calculators, new_context):
    page = new_context(**PHONE).new_page()
    widget = visit(page, f"{calculators}hold-your-nerve/")
    page.evaluate("scrollTo(0, 600)")
    widget.get_by_role("button", name="Real dice").tap()
    expect(widget.locator(".cc-die input").first).to_be_focused()
    for part in (".cc-die input", ".cc-roll-bar"):
        assert widget.locator(part).first.bounding_box()["y"] >= 48  # Below the header.


def test_advantage_with_bless_is_rolled_and_remembered(calculators, page, context):
    url = f"{calculators}hold-your-nerve/"
    widget = visit(page, url)
    widget.get_by_label("Advantage", exact=True).check()
    widget.get_by_label("Bless").check()
    # The d4 leaves 13, 12, 11 or 10 faces that miss: (169 + 144 + 121 + 100) / 1600 fail.
    expect(widget.locator(".cc-headline")).to_contain_text("66.6%")
    link = page.url
    widget.get_by_label("Wisdom bonus").fill("3")
    widget.get_by_role("button", name="Roll", exact=True).click()
    rolled = r"#1 Wisdom: \d+ against DC 15\..*with advantage.*Bless \(d4\)"
    expect(widget.locator(".cc-latest")).to_contain_text(re.compile(rolled, re.DOTALL))

    widget.get_by_role("button", name="Real dice").click()
    expect(widget.locator(".cc-die input")).to_have_count(3)
    widget.locator(".cc-die input").first.focus()
    for face in ("3", "10", "2"):
        page.keyboard.type(face)
        page.keyboard.press("Enter")
    expect(widget.locator(".cc-latest")).to_contain_text("#2 Wisdom: 15 against DC 15. Success.")

    page.close()
    expect(visit(context.new_page(), link).get_by_label("Wisdom bonus")).to_have_value("0")
    widget = visit(context.new_page(), url)
    expect(widget.get_by_label("Wisdom bonus")).to_have_value("3")
    expect(widget.get_by_label("Bless")).to_be_checked()


def test_a_group_check(calculators, page):
    widget = visit(page, f"{calculators}sneak-together/")
    widget.get_by_role("button", name="Remove roller 4").click()
    widget.get_by_role("group", name="Roller 1").get_by_label("Bonus").fill("5")
    widget.get_by_label("How many must succeed").fill("3")
    expect(widget.locator(".cc-headline")).to_contain_text("24.2%")  # 0.8 × 0.55 × 0.55.
    widget.get_by_role("button", name="Roll", exact=True).click()
    expect(widget.locator(".cc-latest")).to_contain_text("of 3 succeeded, and it takes 3.")


def test_degrees_and_other_dice(calculators, page):
    for name, label, typed, best in (
        ("degrees-of-success", "Other modifier", "0", "Critical success 5%"),
        ("take-a-risk", "Stat bonus", "2", "Clean 41.7%"),  # 15 of 36 roll 8 or more.
        ("pull-a-job", "Rating", "3", "Critical 7.4%"),  # 16 of 216 show two sixes.
        ("dig-for-secrets", "Wits", "3", "The whole story 2.7%"),  # 0.3 cubed.
        ("wild-swing", "Brawling bonus", "-1", "Knockout 11.1%"),  # A 6, then 3 or more.
    ):
        widget = visit(page, f"{calculators}{name}/")
        widget.get_by_label(label).fill(typed)
        expect(widget.locator(".cc-bar").first).to_have_text(best)
        widget.get_by_role("button", name="Roll", exact=True).click()
        expect(widget.locator(".cc-latest")).to_contain_text("#1")
