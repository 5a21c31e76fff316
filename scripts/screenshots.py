"""Take the README's pictures from a fresh build: `python -m scripts.screenshots`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.browser import PHONE, chromium, ready
from tests.support.commands import write
from tests.support.players import ask, invite, join
from tests.support.playing import click, idle, routine, start, use_dice
from tests.support.relay import Relay
from tests.support.sites import Site
from tests.support.tools import REPOSITORY

IMAGES = REPOSITORY / "docs/manual/images"

SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 600}}

NOTE = """\
# Old Harbour

A berth costs 2d6 silver. %% The mayor is a vampire. %% Smugglers [[Lose Em]] in the fog.

| d6  | On the quay         |
| --- | ------------------- |
| 1-3 | 2d4 drunken sailors |
| 4-5 | A customs officer   |
| 6   | A press gang        |
"""


def campaign(folder, relay):
    for rules in ("rules_data", "examples/house-rules/rules_data"):
        shutil.copytree(REPOSITORY / rules, folder / "rules_data", dirs_exist_ok=True)
    config = f"site_name: The Salt Coast\nplugins:\n  - companion:\n      relays: [{relay.url}]\n"
    return write(folder, {"mkdocs.yml": config, "docs/harbour.md": NOTE})


def play_once(page):
    routine(page).press("Enter")
    idle(page, slow=True)
    page.evaluate("document.activeElement.blur()")


def note(page, site):
    page.goto(f"{site.url}harbour/")
    page.get_by_role("button", name="Roll d6").tap()


def dice(page, site):
    page.goto(f"{site.url}dice/")
    ready(page).get_by_label("Dice", exact=True).fill("4d6kh3")
    page.get_by_text("keeping the highest 3").first.wait_for()
    page.evaluate("document.activeElement.blur()")
    idle(page, slow=True).evaluate("widget => widget.scrollIntoView()")


def challenge(page, site):
    page.goto(f"{site.url}rules/challenges/tracker/win-over-the-council/")
    click(page, "Start")
    play_once(page)


def pursuit(page, site):
    start(page, site.widget_url("pursuit-tracker"))
    play_once(page)


def nautical(page, site):
    start(page, site.widget_url("nautical-tracker"))
    play_once(page)


def player(page, site):
    gm = page.context.browser.new_page(service_workers="block")
    use_dice(start(gm, site.widget_url("pursuit-tracker")), page_rolls_others=True)
    ask(join(page, invite(gm), "Ash")).wait_for()


PICTURES = {
    note: "light",
    dice: "dark",
    challenge: "light",
    pursuit: "dark",
    nautical: "light",
    player: "dark",
}


def main():
    with (
        TemporaryDirectory() as scratch,
        Relay() as relay,
        Site(Path(scratch, "site"), campaign(Path(scratch, "campaign"), relay)) as site,
        chromium() as browser,
    ):
        for arrange, scheme in PICTURES.items():
            page = browser.new_page(**SHORT_PHONE, color_scheme=scheme, service_workers="block")
            arrange(page, site)
            page.screenshot(path=IMAGES / f"{arrange.__name__}.png", animations="disabled")
            page.close()


if __name__ == "__main__":
    main()
