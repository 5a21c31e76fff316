"""A tracker in play fits one screen, and real dice cost the numbers and one tap."""

import pytest
from playwright.sync_api import expect

from campaign_widgets.ui.links import link_to
from tests.support.browser import PHONE
from tests.support.commands import write
from tests.support.nautical.fleet import MARTA_SHEET, scenario_of
from tests.support.playing import click, entries, idle, panel, routine, start, use_dice

PARTS = (".cc-frame > .cc-board", ".cc-news", ".cc-glance", "[data-primary]")
UNCOVERED = """(element) => {
  const box = element.getBoundingClientRect();
  return box.height > 20 && [box.top + 2, box.bottom - 2].every((y) =>
    element.contains(document.elementFromPoint(box.left + box.width / 2, y)));
}"""


@pytest.fixture
def phone(new_context):
    return new_context(**PHONE | {"viewport": {"width": 360, "height": 640}}).new_page()


def in_view(page, *parts):
    """Each part is whole on the screen, with nothing over it."""
    idle(page, slow=True)
    expect(page.locator(".cc-tap-cover")).to_have_count(0)
    for part in parts or PARTS:
        assert page.locator(part).evaluate(UNCOVERED), part
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_hours_cost_the_players_numbers_and_one_tap(site, phone):
    start(phone, site.widget_url("pursuit-tracker"))
    in_view(phone, *PARTS, ".cc-hunch", ".cc-tabs")
    use_dice(phone, "My totals", page_rolls_others=True)
    top = phone.evaluate("scrollY")
    phone.locator(".cc-die input").first.tap()
    for hour in (1, 2):
        phone.keyboard.type("14912")  # Three totals, with nothing between them.
        in_view(phone, *PARTS, ".cc-rolls")
        routine(phone).tap()
        assert entries(phone) == 1 + hour
        for said in ("Survival check: 14 ", "Footwork: 9 ", "Shortcut: 12 "):
            expect(phone.locator(".cc-result")).to_contain_text(said)
    phone.keyboard.type("14912\n")
    assert entries(phone) == 4
    assert phone.evaluate("scrollY") == top

    phone.set_viewport_size({"width": 360, "height": 340})  # What a keyboard leaves.
    phone.wait_for_function("document.documentElement.style.getPropertyValue('--cc-visible')")
    in_view(phone, ".cc-news", ".cc-die :focus", "[data-primary]")


def test_twelve_ships_and_every_panel_leave_the_action_in_view(site, phone):
    fleet = [MARTA_SHEET | {"name": f"Corsair {n}", "range": "long"} for n in range(11)]
    link = link_to(scenario_of() | {"opponents": fleet})
    phone.goto(f"{site.widget_url('nautical-tracker')}#setup=1&{link}")
    click(phone, "Start the chase")
    use_dice(phone)
    expect(phone.locator(".cc-die input")).to_have_count(12)
    in_view(phone, ".cc-frame > .cc-board", ".cc-news", "[data-primary]")
    routine(phone).tap()
    expect(phone.locator(".cc-prompt")).to_be_visible()
    in_view(phone, ".cc-frame > .cc-board", "[data-primary]")
    phone.locator(".cc-die input").first.focus()
    phone.keyboard.type("19" + "3" * 11 + "\n")
    assert entries(phone) == 2
    in_view(phone)
    for name in ("actions", "odds", "log", "dice", "tools", "menu"):
        panel(phone, name)
        in_view(phone, ".cc-tabs", ".cc-drawer", "[data-primary]")
    for width, height in ((640, 360), (1280, 600), (320, 568)):
        phone.set_viewport_size({"width": width, "height": height})
        panel(phone, "log")
        panel(phone, "")
        in_view(phone)


def test_in_a_note_with_recent_rolls_on_show(campaign, publish, phone):
    prose = "The road winds on.\n\n" * 30
    note = f"# Ambush\n\nThe trap deals 2d6 damage.\n\n{prose}![[tracker: bandits]]\n\n{prose}"
    write(campaign, {"docs/ambush.md": note})
    phone.goto(f"{publish(campaign).url}ambush/")
    phone.locator(".cc-dice").first.tap()
    expect(phone.locator(".cc-recent")).to_be_visible()
    idle(phone).locator(".cc-home .cc-primary").tap()
    in_view(phone)
    use_dice(phone)
    in_view(phone)


def test_a_laptop_has_the_panels_beside_the_board(site, new_context):
    page = new_context(viewport={"width": 1280, "height": 720}).new_page()
    start(page, site.widget_url("pursuit-tracker"))
    in_view(page, *PARTS, ".cc-drawer")
    board, drawer = (page.locator(part).bounding_box() for part in (PARTS[0], ".cc-drawer"))
    assert board["x"] + board["width"] <= drawer["x"]
    page.reload()
    in_view(page, *PARTS, ".cc-drawer")


@pytest.mark.parametrize("size", [(360, 640), (1280, 600)])
@pytest.mark.parametrize("ships", [4, 6, 8])
def test_many_dice_boxes_are_all_in_view(site, phone, ships, size):
    phone.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    fleet = [MARTA_SHEET | {"name": f"Corsair {n}", "range": "long"} for n in range(ships - 1)]
    link = link_to(scenario_of() | {"opponents": fleet})
    phone.goto(f"{site.widget_url('nautical-tracker')}#setup=1&{link}")
    click(phone, "Start the chase")
    use_dice(phone)
    phone.locator(".cc-die input").first.focus()
    phone.keyboard.type("19" + "3" * (ships - 1) + "\n")
    assert entries(phone) == 2
    phone.locator(".cc-die :focus").blur()
    in_view(phone, *(f".cc-roll:nth-child({n + 1}) input" for n in range(ships)))


def test_the_next_ships_dice_can_be_typed_straight_after_end_turn(site, phone):
    phone.goto(f"{site.widget_url('nautical-tracker')}#setup=1&{link_to(scenario_of())}")
    click(phone, "Start the chase")
    use_dice(phone)
    phone.locator(".cc-die input").first.tap()
    for number, dice in enumerate(("193\n", "319\n"), 2):
        phone.keyboard.type(dice)
        assert entries(phone) == number
    phone.locator(".cc-turn").get_by_role("button", name="End turn").tap()
    assert entries(phone) == 4
    expect(phone.locator(".cc-die input").first).to_be_focused()


def test_typing_replaces_what_a_phone_put_under_the_cursor(site, page):
    start(page, site.widget_url("pursuit-tracker"))
    click(page, "Let the players roll")
    with page.context.expect_page() as opened:
        click(page, "Open the player view")
    box = panel(page, "").locator('[name="rolls.1.face"]')
    box.focus()
    opened.value.locator('[data-seat="Cass"]').click()
    opened.value.locator("[data-ask] input").fill("17")
    opened.value.get_by_role("button", name="Send").click()
    expect(box).to_have_value("17")
    expect(page.locator(".cc-phone")).to_have_text("Cass’s phone")
    page.keyboard.type("12")
    expect(idle(page).locator(".cc-phone")).to_have_count(0)
    expect(box).to_have_value("12")
