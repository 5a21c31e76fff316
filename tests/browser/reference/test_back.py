"""Back closes a search or a preview, and otherwise acts as if neither had been opened."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.searching import search

OPENERS = {
    "search": lambda page: page.locator("header .cc-search-open").tap(),
    "preview": lambda page: page.locator(".cc-entry:has(> #will) a.cc-rule").first.tap(),
}


@pytest.fixture
def reader(new_context, odd_site):
    page = new_context(**PHONE).new_page()
    page.goto(odd_site.url + "gazetteer/")
    page.goto(odd_site.url + "rules/court/virtues/")
    page.evaluate("""() => {
      window.heard = 0;
      location$.subscribe(() => heard++);
      window.start = navigation.currentEntry.index;
    }""")
    return page


def assert_one_back_leaves(page, site):
    page.wait_for_function("navigation.currentEntry.index === start")
    page.go_back()
    expect(page).to_have_url(site.url + "gazetteer/")


@pytest.mark.parametrize("kind", OPENERS)
@pytest.mark.parametrize("way", ["back", "close"])
def test_closing_leaves_the_page_and_its_history_as_they_were(reader, odd_site, kind, way):
    for _ in range(2):
        OPENERS[kind](reader)
        expect(reader.locator("dialog[open]")).to_be_visible()
        offset = reader.evaluate("scrollY")
        if way == "back":
            reader.go_back()
        else:
            reader.locator("dialog[open] .cc-close").tap()
        expect(reader.locator("dialog[open]")).to_have_count(0)
        reader.wait_for_function("navigation.currentEntry.index === start")
        assert reader.evaluate("[heard, scrollY]") == [0, offset]
    assert_one_back_leaves(reader, odd_site)


@pytest.mark.parametrize("kind", OPENERS)
def test_a_link_in_a_dialog_is_one_step(reader, odd_site, kind):
    OPENERS[kind](reader)
    if kind == "search":
        search(reader, "omens").first.tap()
    else:
        reader.get_by_role("link", name="Go to its page").tap()
    expect(reader.locator("h2#omens")).to_be_in_viewport()
    expect(reader.locator("dialog[open]")).to_have_count(0)
    reader.go_back()
    expect(reader.locator("h1")).to_contain_text("Virtues")
    assert_one_back_leaves(reader, odd_site)
