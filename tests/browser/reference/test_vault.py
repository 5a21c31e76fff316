"""A large vault of notes, read on a phone."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.campaigns import broken_links, menu, write
from tests.support.vault import NOTES


def test_a_large_vault_on_a_phone(tmp_path, publish, new_context):
    files = {
        f"docs/Beasts/Beast {n}.md": "## Lair\n\nNear the [[Old Harbour#Inns]]." for n in range(300)
    }
    site = publish(write(tmp_path, {**NOTES, **files}))
    assert list(broken_links(site.folder)) == []
    assert len(menu(site.folder, "Beasts/Beast 150")) < 50

    page = new_context(**PHONE).new_page()
    page.goto(site.url)
    page.locator("article").get_by_role("link", name="Beasts").tap()
    page.locator("article").get_by_role("link", name="Beast 10", exact=True).tap()
    page.locator("article").get_by_role("link", name="Old Harbour").tap()
    preview = page.get_by_role("dialog", name="Preview")
    expect(preview).to_contain_text("The Eel.")
    expect(preview).not_to_contain_text("Ships")
    preview.get_by_role("button", name="Close").tap()
    page.locator("header [for=__drawer]").tap()
    page.locator(".md-nav--primary").get_by_role("link", name="Beast 11", exact=True).tap()
    expect(page.locator("h1")).to_have_text("Beast 11")
