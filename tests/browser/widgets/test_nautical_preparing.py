"""Preparing a chase in the nautical calculator, in Chromium."""

from playwright.sync_api import expect

from campaign_widgets.ui.links import link_to
from tests.support.nautical.fleet import scenario_of
from tests.support.playing import click, idle


def test_a_rules_link_opens_on_the_ships_that_were_entered(page, site):
    url, name = site.widget_url("nautical-odds"), page.locator('[name="in.ship.name"]')
    page.goto(url)
    idle(page)
    name.fill("Tern")
    expect(idle(page, slow=True).locator(".cc-sea-best")).to_contain_text("Tern escapes")

    page.goto(site.url + "rules/nautical/chase-maneuvers/")
    page.locator('a[href*="maneuver=ram"]').click()
    expect(page.locator('[name="in.maneuver"]')).to_have_value("ram")
    expect(name).to_have_value("Tern")

    page.goto(site.url)
    page.goto(f"{url}#{link_to(scenario_of(gull={'name': 'Auk'}))}")
    expect(name).to_have_value("Auk")


def test_make_it_even(page, site):
    # The pursuer goes first, and needs a step for each range: from Sighted, a round is too few.
    # Alongside, equal ships make an even contest.
    ships = {"ship": {"aim": "close"}, "opponents": [{"range": "sighted"}]}
    page.goto(
        f"{site.widget_url('nautical-odds')}#{link_to({'rules': 'nautical', 'rounds': 1, **ships})}"
    )
    chart = page.locator(".cc-by-range")
    expect(chart).to_contain_text("your starting range of Sighted: 0%", timeout=60_000)
    click(page, "Make it 50%")
    expect(page.locator('[name="in.opponents.0.range"]')).to_have_value("point-blank")
    expect(chart).to_contain_text("your starting range of Point-Blank: 50")
