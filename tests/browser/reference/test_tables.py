"""Tables sort, filter and roll."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

AT_ANY_RANGE = {"Breakaway", "Close/Lengthen", "Evasion", "Sea Anchor", "Lose Em", "Pace"}
AT_ANY_RANGE |= {"Broadside!", "Jump Clear", "Half a Full-Round Action"}


def table_at(page, anchor):
    return page.locator(f".cc-entry:has(> #{anchor}) cc-table")


def first_column(table):
    return table.locator("tbody tr:not([hidden]) > :first-child").all_inner_texts()


@pytest.fixture
def maneuvers(page, site):
    (file,) = (f for f in site.folder.glob("rules/*/*/*.html") if b'id="all-man' in f.read_bytes())
    page.goto(f"{site.url}{file.parent.relative_to(site.folder).as_posix()}/")
    return table_at(page, "all-maneuvers")


def test_what_can_i_do_at_this_range(maneuvers):
    also = {
        "Long": {"Cannon Attack"},
        "Extreme": {"Cannon Attack", "Escape"},
        "Sighted": {"Escape"},
        "Point-Blank": {
            "Cannon Attack",
            "Grapple/Ungrapple",
            "Ram",
            "Ranged Attack",
            "Leap Aboard",
        },
    }
    for distance, expected in also.items():
        maneuvers.get_by_role("combobox", name="Range").select_option(distance)
        assert set(first_column(maneuvers)) == AT_ANY_RANGE | expected


def test_typing_filters_by_what_cells_stand_for(maneuvers):
    field = maneuvers.get_by_role("searchbox")
    field.fill("long")
    assert set(first_column(maneuvers)) == AT_ANY_RANGE | {"Cannon Attack"}
    expect(maneuvers.get_by_role("status")).to_have_text("10 of 19 rows")
    field.fill("LOSE ’em")
    assert first_column(maneuvers) == ["Lose Em"]
    field.clear()
    assert len(first_column(maneuvers)) == 19


def test_numbers_sort_by_value_with_blanks_last(page, odd_site):
    page.goto(odd_site.url + "rules/court/fortunes/")
    table = table_at(page, "favours")
    for column, order in [
        ("Modifier", "Baron Countess Abbot Duke"),
        ("Modifier", "Duke Abbot Countess Baron"),
        ("Modifier", "Abbot Baron Countess Duke"),
        ("Price", "Baron Duke Abbot Countess"),
        ("Price", "Abbot Duke Baron Countess"),
    ]:
        table.get_by_role("button", name=column).press("Enter")
        assert first_column(table) == order.split()
    expect(table.locator("[aria-sort=descending]")).to_have_text("Price")


def test_a_markdown_table_sorts_too(page, odd_site):
    page.goto(odd_site.url + "gazetteer/")
    page.get_by_role("button", name="Toll").click()
    assert first_column(page.locator("cc-table")) == ["Ash", "Harrow", "Brine"]


def test_a_tap_rolls_on_a_table(new_context, odd_site):
    page = new_context(**PHONE).new_page()
    page.goto(odd_site.url + "rules/court/fortunes/")
    table = table_at(page, "omens")
    for chances, result in [
        ([0, 0], "A raven 2d6+1: 3 (1 + 1 + 1)"),
        ([0.2, 0.2], "A raven 2d6+1: 5 (2 + 2 + 1)"),
        ([0.2, 0.4], "A comet 2d6+1: 6 (2 + 3 + 1)"),
        ([0.999, 0.999], "A two-headed calf 2d6+1: 13 (6 + 6 + 1)"),
    ]:
        page.evaluate("chances => { Math.random = () => chances.shift() ?? 0 }", chances)
        table.get_by_role("button", name="Roll 2d6+1").tap()
        expect(table.get_by_role("status")).to_have_text(result)
        expect(table.locator(".cc-hit td")).to_have_text(result.partition(" 2d6")[0])


def test_only_a_table_that_cannot_fit_folds_into_cards(new_context, odd_site):
    page = new_context(**PHONE).new_page()
    page.goto(odd_site.url + "rules/court/fortunes/")
    expect(table_at(page, "precedence")).to_have_attribute("data-layout", "cards")
    expect(table_at(page, "favours")).to_have_attribute("data-layout", "columns")
    page.set_viewport_size({"width": 900, "height": 400})
    expect(table_at(page, "precedence")).to_have_attribute("data-layout", "columns")
