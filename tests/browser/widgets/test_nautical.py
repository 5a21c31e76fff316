"""The nautical widgets in Chromium."""

import json
import re

from playwright.sync_api import expect

from campaign_widgets.ui.links import link_to
from tests.support.browser import PHONE
from tests.support.nautical.fleet import ROOT, SCENARIOS, scenario_of, yaml_data
from tests.support.playing import click, idle, reveal, routine, use_dice

CASES = ROOT / "tests/cases"


def test_the_cases_give_the_same_figures(page, site):
    url = site.widget_url("nautical-odds")
    for name, expected in json.loads((CASES / "expected.json").read_text()).items():
        if not name.startswith("nautical"):
            continue
        data = yaml_data(CASES / name)
        page.goto(f"{url}#{link_to(data)}")
        expect(page.locator('[name="in.maneuver"]')).to_have_value(data["maneuver"])
        widget = idle(page, slow=True)
        headline = widget.locator(".cc-headline").inner_text()
        bars = " ".join(widget.locator(".cc-bar b").all_inner_texts())
        for text, chances in (
            (headline, [expected["success"]]),
            (bars, expected.get("against", [])),
        ):
            shown = [float(figure) for figure in re.findall(r"([\d.]+)%", text)]
            for chance in chances:
                assert any(abs(figure - 100 * chance) < 0.0501 for figure in shown), (name, text)


def test_an_entry_opens_the_calculator_on_it(page, site):
    page.goto(site.url + "rules/nautical/chase-maneuvers/")
    page.locator('a[href*="maneuver=ram"]').click()
    expect(idle(page).locator(".cc-headline")).to_contain_text(
        "Ram against Vigil. Needs 7 or more."
    )


def roll(page, button, *faces):
    """The dice and one tap."""
    for number, face in enumerate(faces):
        page.locator(f'[name="rolls.{number}.face"]').fill(str(face))
    expect(routine(page)).to_have_text(button)
    routine(page).click()
    idle(page)


def choose(page, maneuver):
    page.locator('[name="do.maneuver"]').select_option(maneuver)
    idle(page)


def lane(page, one, other):
    return page.locator(".cc-pair").filter(has_text=one).filter(has_text=other)


def test_three_ships_from_sighted_to_boarding(page, site):
    # With the Speed Factor, Gull is at +9, Marta +6 and Vigil +7.
    boarder = {"name": "Hale", "jump": 3}
    data = scenario_of(
        "sighted", {"range": "sighted", "passengers": [boarder]}, gull={"passengers": []}
    )
    page.goto(f"{site.widget_url('nautical-tracker')}#{link_to(data)}")
    idle(page)
    click(page, "Start the chase")
    use_dice(page)
    roll(page, "Roll initiative", 10, 5, 15)
    status = page.locator(".cc-status")
    expect(status).to_have_text("Round 1, Vigil’s turn")

    roll(page, "Close on Gull", 13, 10)  # 20 against 19.
    expect(lane(page, "Vigil", "Gull")).to_contain_text("Extreme")
    roll(page, "Escape", 10, 17, 15)  # 19 ties Marta's Spot, and Vigil's 20 beats it.
    expect(page.locator(".cc-result")).to_contain_text("Gull is still in sight")
    roll(page, "Close on Gull", 13, 10)  # 19 each, and Gull has the higher modifier.
    expect(lane(page, "Marta", "Gull")).to_contain_text("Sighted")

    roll(page, "Close on Gull", 20, 1)
    choose(page, "lose-em")
    roll(page, "Lose Em", 10, 20, 12)  # 8 against Marta's 6 and Vigil's 9.
    expect(page.locator(".cc-roster")).to_contain_text("Marta init. 5 Out of the chase")
    roll(page, "Join", 15)  # 19 against DC 20.

    entries = idle(page).get_attribute("data-entries")
    page.reload()
    expect(idle(page)).to_have_attribute("data-entries", entries)
    expect(status).to_have_text("Round 3, Vigil’s turn")
    expect(page.locator(".cc-duel-names")).to_have_text("Vigil Long Gull")

    roll(page, "Close on Gull", 20, 1)
    choose(page, "sea-anchor")
    click(page, "Sea Anchor")  # Nobody is at Point-Blank, so Vigil comes up to Short.
    roll(page, "Join", 18)  # 18 + 4 - 2 for the round missed.
    expect(lane(page, "Marta", "Gull")).to_contain_text("Extreme")
    expect(lane(page, "Vigil", "Gull")).to_contain_text("Short")

    roll(page, "Close on Gull", 20, 1)
    for _ in range(3):
        click(page, "End turn")
    roll(page, "Grapple against Gull", 13, 10)  # 19 against 18.
    expect(lane(page, "Vigil", "Gull")).to_contain_text("Point-Blank, locked")
    roll(page, "Hale: Leap Aboard, to Gull", 10)  # 10 + 3 + 10 against DC 20 + 3.
    expect(page.locator(".cc-roster")).to_contain_text("Hale: boarded from Vigil")
    click(page, "End the chase: Vigil boards Gull")
    expect(status).to_have_text("Ended in round 5")


def test_four_ships_fit_a_phone(new_context, site):
    page = new_context(**PHONE).new_page()
    page.goto(f"{site.widget_url('nautical-tracker')}#{link_to(SCENARIOS['the-convoy'])}")
    idle(page)
    click(page, "Start the chase")
    idle(page, slow=True)
    expect(lane(page, "Gull", "Vigil")).to_contain_text("Vigil wind +2 Medium")
    assert page.locator(".cc-pair").count() == 6
    assert page.locator(".cc-sea").bounding_box()["height"] < PHONE["viewport"]["height"] * 0.6
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    # A choice in the advice brings its fields into view, and so does an obstacle.
    reveal(page, page.get_by_role("button", name="Choose").first).click()
    expect(page.get_by_label("Into terrain")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Breakaway", exact=True)).to_be_in_viewport()
    click(page, "Obstacle ahead")
    click(page, "Place the obstacle")
    expect(page.get_by_role("button", name="Swerve", exact=True)).to_be_in_viewport()


def test_a_question_after_a_volley_is_in_view(new_context, site):
    page = new_context(**PHONE | {"viewport": {"width": 360, "height": 640}}).new_page()
    data = scenario_of("short", gull={"guns": [{"weight": 9, "count": 6}]})
    page.goto(f"{site.widget_url('nautical-tracker')}#{link_to(data)}")
    idle(page)
    click(page, "Start the chase")
    use_dice(page)
    roll(page, "Roll initiative", 20, 1)
    choose(page, "cannon-attack")
    roll(page, "Fire the 9 lb guns at Marta", *[19] * 6)
    expect(page.locator('[name="answer"]')).to_be_in_viewport(ratio=1)
    expect(page.locator(".cc-status")).to_be_in_viewport(ratio=1)
    expect(routine(page)).to_be_in_viewport(ratio=1)
