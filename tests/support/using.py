"""A little use of each widget, for tests that ask only whether it works."""

from playwright.sync_api import expect

from tests.support.browser import ready

KINDS = ("pursuit-odds", "nautical-odds", "pursuit-tracker", "nautical-tracker")
SETTLED = "companion-widget[data-ready]:not([data-busy]):not([data-working])"
FIELDS = {"pursuit-odds": ("in.lead", "3"), "nautical-odds": ("in.ship.seamanship", "-4")}


def use(page, kind):
    """Do something that only Python can answer."""
    widget = ready(page, kind)
    if kind in FIELDS:
        name, value = FIELDS[kind]
        headline = widget.locator(".cc-headline")
        page.wait_for_selector(SETTLED)
        before = headline.text_content()
        widget.locator(f'[name="{name}"]').fill(value)
        expect(headline).not_to_have_text(before)
    else:
        widget.get_by_role("button", name="Start the example").click()
        expect(widget.get_by_role("button", name="Undo")).to_be_visible()
    expect(widget.locator(".cc-fault")).to_be_hidden()


def follow(page, url):
    """Click a link to `url`, wherever on the page it is."""
    page.evaluate("(url) => [...document.links].find((link) => link.href === url).click()", url)
    page.wait_for_url(f"{url}*", wait_until="commit")


def python_workers(page):
    return [worker for worker in page.workers if worker.url.endswith("/worker.js")]
