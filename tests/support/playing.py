"""Tapping a widget in a browser."""


def idle(page, slow=False):
    """The widget, once its last reply is saved and drawn and, with `slow`, its advice too."""
    done = "[data-ready]:not([data-busy])" + ":not([data-working])" * slow
    page.locator(f"companion-widget{done}").wait_for(timeout=60_000)
    return page.locator("companion-widget")


def entries(page):
    """How many entries the tracker's log has, once they are saved."""
    return int(idle(page).get_attribute("data-entries"))


def panel(page, name):
    """Open a tracker's panel: actions, odds, log, dice, tools or menu. "" is the board."""
    now = idle(page).locator(".cc-play").get_attribute("data-open")
    if now != name:
        page.locator(f'.cc-tabs [data-panel="{name or now}"]').click()
    return idle(page)


def reveal(page, target):
    """The target, with whichever of a tracker's panels holds it open."""
    if page.locator(".cc-play").count():
        idle(page)
        for name in ("", "menu", "actions", "odds", "log", "dice", "tools"):
            if target.first.is_visible():
                break
            if not name or page.locator(f'.cc-tabs [data-panel="{name}"]').is_enabled():
                panel(page, name)
    return target


def click(page, label):
    reveal(page, page.get_by_role("button", name=label, exact=True)).click()
    idle(page)


def use_dice(page, label="My dice", page_rolls_others=False):
    """Choose "Page rolls", "My dice" or "My totals", and go back to the board."""
    panel(page, "dice").get_by_role("radio", name=label).check()
    if page_rolls_others:
        idle(page).get_by_label("The page rolls for the other side").check()
    panel(page, "")


def routine(page):
    """The routine action, or Continue while something is asked."""
    return page.locator("[data-primary]")


def start(page, url):
    page.goto(url)
    click(page, "Start the example")
    return page
