"""The site on a dark device, at a wrong address, in an old browser, and opened as a file."""

import re

from playwright.sync_api import expect

from tests.support.searching import names, open_search, search
from tests.support.sites import build


def test_colours_follow_the_device_until_the_reader_chooses(new_context, odd_site):
    page = new_context(color_scheme="light").new_page()
    page.goto(odd_site.url)

    def shows(scheme):
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)

    shows("default")
    page.emulate_media(color_scheme="dark")
    shows("slate")
    page.reload()
    shows("slate")
    page.get_by_title("Switch to dark").click()
    page.get_by_title("Switch to light").click()
    page.reload()
    shows("default")
    page.get_by_title("Follow the device").click()
    shows("slate")


def test_a_wrong_address_is_styled_and_leads_home(
    page, odd_site, odd_campaign, serve, tmp_path, allow_errors
):
    allow_errors("404.*(/no/such/|/no/companion/pages.json)")
    unplaced = serve(build(odd_campaign, tmp_path / "site"), path="/games/court/")
    for site in (odd_site, unplaced):
        page.goto(site.url + "no/such/page")
        expect(page.locator("header").first).to_have_css("background-color", "rgb(29, 43, 54)")
        home = page.get_by_role("link", name="Go to the home page")
        expect(home).to_have_js_property("href", site.url)


def test_a_page_opened_as_a_file_says_why_there_is_no_search(page, odd_site, allow_errors):
    allow_errors("file:")
    page.goto((odd_site.folder / "index.html").as_uri())
    page.locator("header .cc-search-open").click()
    expect(page.locator(".cc-search-status")).to_contain_text("opened as a file")


def test_no_script_has_a_lookbehind_which_safari_15_refuses(odd_site):
    scripts = list(odd_site.folder.glob("companion/*/*.js"))
    assert scripts
    assert [it.name for it in scripts if re.search(r"\(\?<[=!]", it.read_text("utf-8"))] == []


def test_search_needs_no_python(page, site, allow_errors):
    allow_errors("pyodide", "Python")
    page.context.route("**/pyodide*/*", lambda route: route.abort())
    open_search(page, site.widget_url("pursuit-odds"))
    assert names(search(page, "hustle"))[0] == "Hustle"
