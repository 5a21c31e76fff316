"""Tapping a widget in a browser."""


def idle(page, slow=False):
    """The widget, once its last reply is saved and drawn and, with `slow`, its advice too."""
    done = "[data-ready]:not([data-busy])" + ":not([data-working])" * slow
    page.locator(f"companion-widget{done}").wait_for(timeout=60_000)
    return page.locator("companion-widget")


def click(page, label):
    page.get_by_role("button", name=label, exact=True).click()
    idle(page)


def routine(page):
    return page.locator(".cc-controls button.cc-primary").first


def start(page, url):
    page.goto(url)
    click(page, "Start the example")
    return page
