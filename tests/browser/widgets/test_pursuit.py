"""The pursuit widgets in Chromium."""

import pytest
from playwright.sync_api import expect

from campaign_widgets.reading.words import percent
from campaign_widgets.ui.links import link_to
from tests.support.browser import PHONE, ready
from tests.support.playing import idle, panel, reveal, use_dice
from tests.support.pursuit.table import EXPECTED, case, member, scenario, tracker


def tap(page, label):
    reveal(page, page.get_by_role("button", name=label, exact=True)).first.click()
    idle(page)


def test_the_cases_give_the_same_figures_in_chromium(site, page):
    for name, figures in EXPECTED.items():
        page.goto(f"{site.widget_url('pursuit-odds')}#{link_to(case(name))}")
        widget = ready(page)
        headline = [percent(figures[key]) for key in ("caught", "escaped", "running")]
        expect(widget.locator(".cc-headline .cc-figure b")).to_have_text(headline)
        by_day = widget.locator(".cc-odds").first.locator("td:nth-child(2)")
        expect(by_day).to_have_text([percent(chance) for chance in figures["caught_by_day"]])


def test_the_calculator_follows_typing_and_hands_a_plan_to_the_tracker(site, page):
    page.goto(site.widget_url("pursuit-odds"))
    widget = ready(page)
    caught = widget.locator(".cc-headline .cc-figure b").first
    page.locator('[name="in.pursuers.members.0.survival"]').fill("9")
    expect(widget.get_by_text("Needs 9 or more")).to_be_visible()  # DC 13, less 9 - 5.
    best = widget.locator(":not([data-keep]) > ol.cc-ranking > li").first
    promised = best.locator("b").inner_text()
    assert promised != caught.inner_text()
    best.get_by_role("button", name="Apply").click()
    expect(caught).to_have_text(promised)
    widget.get_by_role("link", name="Run it in the tracker").click()
    ready(page, "pursuit-tracker")
    tap(page, "Start the chase")
    expect(page.locator(".cc-live .cc-figure b").nth(1)).to_have_text(promised)


# The example, worked by hand. Ash rolls +2, with advantage from Brun: DC 13 in the forest, 3 in the
# swamp and 18 on the obscured hill. Cass gains on 9 and loses on 4, Dor on 10 and 5, and the Chief
# on 11 and 6. Both sides' rate is 3. Each row has the dice in that order, then the two positions.
DAY_ONE = [
    ([(11, 2), 9, 6, 7], 7, 13),  # The free Hustle: 6 + 1.
    ([(10, 10), None, None, 11], 7, 17),
    ([(3, 15), 4, 5, 6], 8, 19),
    ([(20, 1), 5, 10, 20], 12, 23),
    ([(1, 1), None, None, 15], 12, 27),
    ([(12, 12), 6, 6, 12], 15, 31),
    ([(11, 1), 6, 6, 12], 18, 35),
    ([(1, 1), 2, 2, 12], 19, 37),  # Obscuring the trail halves the bandits: 1 + 1.
]
DAY_TWO = [
    ([(5, 5), 6, 6, 7], 28, 38),
    ([(5, 5), 6, 6, 7], 34, 39),  # A second Hustle, which tires them.
    ([15, None, None, 7], 34, 40),  # Exhaustion cancels Brun's help, and hampers the others.
    ([16, (20, 9), (20, 6), 6], 38, 40),
    ([18, (9, 9), (10, 12), 20], 43, 42),
]


def play_hour(page, label, dice, *positions):
    expect(page.locator(".cc-roll")).to_have_count(len(dice))
    for index, faces in enumerate(dice):
        faces = faces if isinstance(faces, tuple) else (faces,) * (faces is not None)
        for name, face in zip(("face", "second"), faces, strict=False):
            page.locator(f'[name="rolls.{index}.{name}"]').fill(str(face))
    tap(page, label)
    expect(page.locator(".cc-prompt")).to_have_count(0)
    expect(page.locator(".cc-pin")).to_have_text([str(position) for position in positions])


def test_a_two_day_pursuit_with_typed_dice(site, page):
    page.goto(site.widget_url("pursuit-tracker"))
    widget = ready(page)
    tap(page, "Start the example")
    use_dice(page)
    for hour, row in enumerate(DAY_ONE, 1):
        play_hour(page, f"Play hour {hour}", *row)
    page.locator(".cc-choices").get_by_role("checkbox", name="Forced March").check()
    idle(page)
    play_hour(page, "March on: hour 9", [(1, 1), 6, 6], 22, 37)
    expect(widget.locator(".cc-standings")).to_contain_text("Exhaustion 1")
    tap(page, "Rest for the night")

    page.reload()
    ready(page)
    expect(widget.locator(".cc-standings")).to_contain_text("at 22: Swamp 6 of 16")
    expect(widget.locator(".cc-standings")).not_to_contain_text("Exhaustion")
    for hour, row in enumerate(DAY_TWO, 1):
        if hour == 2:
            page.get_by_role("checkbox", name="Hustle (+1 exhaustion)").check()
            idle(page)
        play_hour(page, f"Play hour {hour}", *row)
    expect(widget.locator(".cc-ending")).to_have_text("The quarry is caught.")
    expect(widget.locator(".cc-result")).to_contain_text("20 against DC 18, passes")
    expect(widget).to_have_attribute("data-entries", "16")


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", "W" * 80], ids=["html", "long"])
def test_awkward_names_stay_text_and_fit_a_phone(site, new_context, name):
    page = new_context(**PHONE).new_page()
    side = {
        "name": name,
        "members": [tracker(name), member(name, advantage=name, advantage_bonus=1)],
    }
    data = scenario(side, {"name": name, "members": [member(name, count=2)]})

    def check():
        idle(page, slow=True)
        assert name in page.locator("companion-widget").inner_text()
        assert page.locator("companion-widget img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto(f"{site.widget_url('pursuit-odds')}#{link_to(data)}")
    ready(page)
    check()
    page.get_by_role("link", name="Run it in the tracker").click()
    ready(page, "pursuit-tracker")
    for label in ("Start the chase", "Play hour 1", "Roles and pace", "More tactics"):
        tap(page, label)
    check()
    for shown in ("odds", "log", "tools", ""):
        panel(page, shown)
        check()
