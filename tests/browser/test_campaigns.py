"""A GM's own rules, from YAML to Chromium."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.commands import companion, edit, write
from tests.support.manual import follow
from tests.support.sites import Site
from tests.support.tools import REPOSITORY
from tests.support.wheels import copy_repository, install_wheel, run


@pytest.fixture(scope="module")
def airships(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("airships"), REPOSITORY / "examples/airship") as site:
        yield site


def headline(widget):
    return expect(widget.locator(".cc-headline"))


def test_a_check_with_a_table_and_bands(airships, page):
    page.goto(f"{airships.url}rules/airships/calculator/moor-at-a-mast/")
    widget = ready(page, "check-odds")
    headline(widget).to_contain_text("65%")  # DC 8.
    widget.get_by_label("Airmanship bonus").fill("+6")
    widget.get_by_label("Situation").select_option("Squalls")
    widget.get_by_label("Light").select_option("Darkness")
    widget.get_by_label("Ground crew").check()
    # +3 against DC 16 needs 13: 18-20 kiss, 13-17 moor, 9-12 go around and 1-8 are holed.
    bands = ["Kissed the mast 15%", "Moored 25%", "Go around 20%", "Holed 40%"]
    expect(widget.locator(".cc-bar")).to_have_text(bands)

    page.reload()
    widget = ready(page)
    expect(widget.locator(".cc-bar")).to_have_text(bands)
    widget.get_by_label("Airmanship bonus").fill("six")
    expect(widget.get_by_label("Airmanship bonus")).to_have_attribute("aria-invalid", "true")
    expect(widget.get_by_label("Light")).to_have_value("Darkness")


def test_a_counted_modifier_and_an_opposed_check(airships, page):
    page.goto(f"{airships.url}rules/airships/calculator/patch-the-envelope/")
    widget = ready(page)
    widget.get_by_label("Extra hands").fill("3")
    headline(widget).to_contain_text("50%")  # +3 against DC 14.
    widget.get_by_label("Advantage", exact=True).check()
    headline(widget).to_contain_text("75%")
    widget.get_by_label("Extra hands").fill("4")
    expect(widget).to_contain_text("Must be from 0 to 3")

    page.goto(f"{airships.url}rules/airships/calculator/slip-past-a-picket/")
    widget = ready(page)
    headline(widget).to_contain_text("47.5%")  # 190 of 400, since a tie loses.
    widget.get_by_label("Weather").select_option("Thunderhead")
    headline(widget).to_contain_text("70%")  # At +5, 15 + 14 + … + 1 = 120 of 400 lose.


def test_the_engines_play_its_own_entries(airships, page):
    page.goto(f"{airships.url}the-mail-run/")
    widget = ready(page, "nautical-odds")
    # +10 against +8, and the higher modifier wins a tie: 17 + 16 + … + 1 = 153 of 400 lose.
    headline(widget).to_contain_text("61.75%")
    widget.locator('[name="in.maneuver"]').select_option("barrel-roll")
    headline(widget).to_contain_text("60%")  # +8 against DC 17.

    page.goto(f"{airships.url}rules/sky-roads/calculator/")
    expect(ready(page, "pursuit-odds")).to_contain_text("Trade Wind")

    for rules, words in (("airships", "Full Steam"), ("sky-roads", "Stoke the Boilers")):
        page.goto(f"{airships.url}rules/{rules}/tracker/")
        widget = ready(page)
        widget.get_by_role("button", name="Start the example").click()
        expect(widget).to_contain_text(words)


def test_a_checks_names_stay_text(tmp_path, publish, page):
    name = "<script>x</script> | {{ 7*7 }}"
    check = {
        "name": "Odd",
        "kind": "check",
        "skill": name,
        "dcs": {name: 11},
        "modifiers": [{"name": name, "options": {name: 0}}, {"name": "2.0", "bonus": 2}],
        "outcomes": [{"name": name, "margin": 0}, {"name": "No"}],
    }
    rules = json.dumps({"name": "A", "sections": [{"name": "B", "entries": [check]}]})
    companion(tmp_path, "new", ".", "--no-rules")
    site = publish(write(tmp_path, {"rules_data/a.yaml": rules}))
    page.goto(f"{site.url}rules/a/b/")
    expect(page.locator(".cc-stats")).to_contain_text(f"{name} +0")
    page.goto(f"{site.url}rules/a/calculator/odd/")
    widget = ready(page)
    widget.get_by_label("2.0").check()
    expect(widget.locator(".cc-bar")).to_have_text([f"{name} 60%", "No 40%"])


def test_one_dc_changes_the_page_the_widget_and_the_command(tmp_path, publish, new_context):
    scenario = "rules: nautical\nmaneuver: evasion\nship: {name: Gull, seamanship: 4}\n"
    companion(tmp_path, "new", ".")
    files = {"rules_data/scenarios/dodge.yaml": scenario, "docs/dodge.md": "![[calculator: dodge]]"}
    site = publish(write(tmp_path, files))

    def see(dc, chance):
        page = new_context().new_page()  # The server lets a browser keep a page for ten minutes.
        page.goto(f"{site.url}rules/nautical/chase-maneuvers/")
        stats = page.locator(".cc-entry:has(#evasion) .cc-stats div")
        expect(stats.filter(has=page.get_by_text("DC", exact=True)).locator("dd")).to_have_text(dc)
        page.goto(f"{site.url}dodge/")
        widget = ready(page)
        headline(widget).to_contain_text(f"{chance}%")
        widget.locator('[name="in.ship.seamanship"]').fill("5")
        headline(widget).to_contain_text(f"{chance + 5}%")
        odds = companion(tmp_path, "odds", "rules_data/scenarios/dodge.yaml", "--json")
        assert json.loads(odds.stdout)["success"] == pytest.approx(chance / 100)

    see("15", 50)
    rules = tmp_path / "rules_data/nautical.yaml"
    evasion = rules.read_text("utf-8").partition("effect: evasion")[2]
    edit(rules, evasion, evasion.replace(" dc: 15", " dc: 19", 1))
    site.rebuild()
    see("19", 30)


def test_the_tutorial(tmp_path, publish, page):
    folder, printed = follow("tutorial.md", tmp_path)
    assert "50%" in printed
    site = publish(folder)

    page.goto(f"{site.url}rules/sledges/on-the-ice/")
    expect(page.get_by_text("An hour without furs costs 1d4 hit points.")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Roll.*d6"))).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("exposure")
    expect(page.locator("dialog a[href$='#frostbite']").first).to_be_visible()

    page.goto(f"{site.url}rules/sledges/calculator/take-a-corner/")
    widget = ready(page, "check-odds")
    widget.get_by_label("Driving bonus").fill("5")
    expect(widget.locator(".cc-headline")).to_contain_text("80%")

    page.goto(f"{site.url}serum-run/")
    expect(ready(page, "nautical-tracker")).to_contain_text("The serum run")


@pytest.fixture
def from_wheel(tmp_path_factory):
    source = copy_repository(tmp_path_factory.mktemp("source"))
    return install_wheel(tmp_path_factory.mktemp("wheel"), source)


def test_from_a_wheel_to_a_campaign_in_chromium(from_wheel, tmp_path, serve, page):
    assert "set COMPANION_SOURCE" in run(from_wheel / "companion", "new", "My Game", cwd=tmp_path)
    folder = tmp_path / "My Game"
    shutil.copytree(
        REPOSITORY / "examples/airship/rules_data", folder / "rules_data", dirs_exist_ok=True
    )
    assert "5 rule sets" in run(from_wheel / "companion", "check", cwd=folder)
    run(from_wheel / "python", "-m", "mkdocs", "build", "--strict", cwd=folder)
    assert not (folder / "site/manual").exists()

    page.goto(serve(folder / "site").url)
    page.locator("article").get_by_role("link", name="Patch the Envelope", exact=True).click()
    page.locator(".cc-entry a[href*='calculator/patch-the-envelope']").click()
    widget = ready(page, "check-odds")
    widget.get_by_label("Rigging bonus").fill("7")
    expect(widget.locator(".cc-headline")).to_contain_text("70%")  # +7 against DC 14.
