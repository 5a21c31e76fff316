"""Take the README's pictures from a fresh build: `python -m scripts.screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.browser import DESKTOP, PHONE, chromium, ready
from tests.support.searching import open_search, search
from tests.support.sites import Site
from tests.support.tools import REPOSITORY

IMAGES = REPOSITORY / "docs/manual/images"


def calculator(page, site):
    page.goto(site.widget_url("pursuit-odds"))
    ready(page)


def searching(page, site):
    open_search(page, site.url)
    search(page, "canon")


def preview(page, site):
    page.goto(site.url + "rules/nautical/chase-maneuvers/")
    page.locator("tbody").get_by_role("link", name="Ram", exact=True).first.tap()
    page.locator(".cc-peek .cc-entry").wait_for()


def tracker(kind):
    def start(page, site):
        page.goto(site.widget_url(kind))
        widget = ready(page)
        widget.get_by_role("button", name="Start the example").tap()
        widget.get_by_role("button", name="Undo").wait_for()
        widget.evaluate("widget => widget.scrollIntoView()")

    return start


PICTURES = {
    "calculator": (calculator, DESKTOP, "light"),
    "search": (searching, PHONE, "light"),
    "preview": (preview, PHONE, "dark"),
    "pursuit-tracker": (tracker("pursuit-tracker"), PHONE, "light"),
    "nautical-tracker": (tracker("nautical-tracker"), PHONE, "dark"),
}


def main():
    with TemporaryDirectory() as out, Site(Path(out), REPOSITORY) as site, chromium() as browser:
        for name, (arrange, device, scheme) in PICTURES.items():
            page = browser.new_page(**device, color_scheme=scheme, service_workers="block")
            arrange(page, site)
            busy = page.locator("companion-widget:is([data-busy], [data-working])")
            busy.wait_for(state="detached")
            page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
            page.close()


if __name__ == "__main__":
    main()
