"""Rule links show their rule on hover, on focus and on a tap."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, ready


def link_to(scope, rule):
    return scope.locator(f'a.cc-rule[href$="#{rule}"]').first


def test_hover_shows_a_rule_from_another_page(page, odd_site):
    page.clock.install()
    page.goto(odd_site.url + "rules/court/virtues/")
    link_to(page.locator("article"), "omens").hover()
    card = page.get_by_role("tooltip")
    expect(card).to_contain_text("A two-headed calf")
    expect(card).not_to_contain_text("Favours")
    expect(card).to_be_in_viewport(ratio=1)

    card.hover()
    page.clock.run_for(400)
    expect(card).to_be_visible()
    page.mouse.move(0, 0)
    expect(card).to_be_hidden()


def test_links_in_a_preview_lead_where_they_do_on_its_page(page, odd_site):
    page.goto(odd_site.url)
    link_to(page.locator("article"), "might").hover()
    link_to(page.get_by_role("tooltip"), "will").click()
    expect(page).to_have_url(odd_site.url + "rules/court/virtues/#will")
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_focus_shows_a_rule_and_escape_hides_it(page, odd_site):
    page.goto(odd_site.url)
    page.keyboard.press("Tab")
    link = link_to(page.locator("article"), "might")
    link.focus()
    expect(link).to_have_accessible_description("Might Strength of arm. Compare Will.")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    expect(link).to_be_focused()


def test_a_tap_opens_a_sheet_that_follows_links_and_goes_back(new_context, odd_site):
    page = new_context(**PHONE).new_page()
    page.goto(odd_site.url)
    link_to(page.locator("article p"), "might").tap()
    sheet = page.get_by_role("dialog", name="Preview")
    link_to(sheet, "will").tap()
    expect(sheet).to_contain_text("Strength of mind.")
    sheet.get_by_role("button", name="Back").tap()
    expect(sheet).to_contain_text("Strength of arm.")
    assert page.url == odd_site.url

    sheet.get_by_role("link", name="Go to its page").tap()
    expect(page).to_have_url(odd_site.url + "rules/court/virtues/#might")
    expect(sheet).to_be_hidden()


def test_a_sheet_that_cannot_load_says_so(new_context, odd_site, allow_errors):
    allow_errors("virtues")
    page = new_context(**PHONE).new_page()
    page.goto(odd_site.url)
    page.route("**/virtues/", lambda route: route.abort())
    link_to(page.locator("article p"), "might").tap()
    expect(page.get_by_role("alert")).to_contain_text("could not load")


def test_hover_works_in_a_widget_that_has_been_redrawn(page, site):
    page.goto(site.widget_url("nautical-odds") + "#maneuver=ram")
    link_to(ready(page), "ram").hover()
    expect(page.get_by_role("tooltip").get_by_role("heading")).to_have_text("Ram")


def test_a_tap_leaves_the_gm_in_a_running_tracker(new_context, site):
    page = new_context(**PHONE).new_page()
    page.goto(site.widget_url("pursuit-tracker"))
    tracker = ready(page)
    tracker.get_by_role("button", name="Start the example").tap()
    link = link_to(tracker.locator(".cc-choices"), "hustle")
    link.wait_for()
    address = page.url

    link.tap()
    sheet = page.get_by_role("dialog", name="Preview")
    expect(sheet.get_by_role("heading")).to_have_text("Hustle")
    sheet.get_by_role("button", name="Close").tap()
    expect(link).to_be_visible()
    assert page.url == address
