"""The example's four challenges, played on a small phone."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.challenges import EXAMPLE
from tests.support.commands import write
from tests.support.playing import click, idle, routine, use_dice
from tests.support.sites import Site

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
UNCOVERED = """(element) => {
  const box = element.getBoundingClientRect();
  return [box.top + 4, box.bottom - 4].every((y) =>
    element.contains(document.elementFromPoint(box.left + box.width / 2, y)));
}"""


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    shutil.copytree(EXAMPLE, folder / "campaign")
    write(folder / "campaign", {"docs/market.md": "# Market\n\n![[tracker: foot-chase]]\n"})
    with Site(folder / "site", folder / "campaign") as site:
        yield site


def play(page, face):
    """The routine action, with a real die if it takes one. A key is never a double tap."""
    idle(page, slow=True)
    done = int(idle(page).get_attribute("data-entries"))
    if page.locator(".cc-rolls").count():
        page.get_by_label("Die", exact=True).fill(str(face))
        page.get_by_label("Die", exact=True).press("Enter")
    else:
        routine(page).press("Enter")
    expect(idle(page, slow=True)).to_have_attribute("data-entries", str(done + 1))


@pytest.mark.parametrize(
    ("section", "name", "odds", "faces", "ending"),
    [
        ("life-and-death", "death-saves", "40.5% Death", [12, 1, 9], "Death"),
        ("in-the-city", "win-over-the-council", "54.4% They agree", [20] * 5, "They agree"),
        ("in-the-city", "foot-chase", "68.4% Caught", [20] * 3, "Caught"),
        ("on-the-road", "mountain-weather", "19.3% Catastrophe", [17, 3, 20, 18], "Catastrophe"),
    ],
)
def test_from_the_rule_to_an_ending(house, new_context, section, name, odds, faces, ending):
    page = new_context(**SMALL_PHONE).new_page()
    page.goto(f"{house.url}rules/challenges/{section}/")
    page.locator(f'.cc-actions a[href$="tracker/{name}/"]').click()
    expect(page.locator(".cc-home .cc-figures")).to_contain_text(odds)
    idle(page, slow=True)
    click(page, "Start")
    expect(page.locator(".cc-glance .cc-figures")).to_contain_text(odds)
    use_dice(page)
    for part in (".cc-counters", "[data-primary]", ".cc-news", ".cc-figures", ".cc-rolls"):
        assert page.locator(part).evaluate(UNCOVERED), part
    for face in faces:
        if not page.locator(".cc-ending").count():
            play(page, face)
    page.reload()
    expect(page.locator(".cc-ending b")).to_have_text(ending)
    click(page, "Undo")
    expect(page.locator("[data-primary]")).to_be_visible()


def test_one_in_a_note_hides_its_counter_from_the_players(house, context, page):
    page.goto(f"{house.url}market/")
    click(page, "Start")
    click(page, "Share and save")
    with context.expect_page() as opened:
        click(page, "Open the player view")
    players = opened.value.locator("main")
    expect(players.locator(".cc-counter > p")).to_have_text(["Lead 3", "Dashes 3"])
    expect(players.locator(".cc-counters")).to_have_css("display", "grid")
    expect(page.locator(".cc-counter")).to_have_count(3)
