"""The site as a browser gets it: defaults, navigation, embeds and the export."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from campaign_companion.publishing.export import export
from tests.support.browser import PHONE, ready
from tests.support.campaigns import CONFIG, TAVERN, broken_links, built, write
from tests.support.tools import REPOSITORY


@pytest.mark.parametrize("settings", ["", "site_url: https://example.org/elsewhere/\n"])
def test_pages_change_without_a_reload_at_any_address(tmp_path, serve, page, settings):
    # The page fixture fails on a request to another host, as for fonts or a repository's stars.
    config = f"{CONFIG}{settings}theme: material\nrepo_url: https://github.com/example/example\n"
    site = serve(built(write(tmp_path, {"mkdocs.yml": config, "rules_data/t.yaml": TAVERN})))
    page.goto(site.url, wait_until="networkidle")
    page.evaluate("window.sameVisit = true")
    page.locator("article").get_by_role("link", name="Water").click()
    expect(page.locator("h1")).to_contain_text("Drinks")
    assert page.url == f"{site.url}rules/t/drinks/#water"
    expect(page.locator("#water")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Test")
    assert page.evaluate("window.sameVisit")


def test_the_theme_follows_the_device(site, new_context):
    for preference, scheme in (("light", "default"), ("dark", "slate")):
        page = new_context(color_scheme=preference).new_page()
        page.goto(site.url)
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)


def test_rules_rulings_and_odds_read_without_javascript(site, new_context):
    page = new_context(**PHONE, java_script_enabled=False).new_page()
    page.goto(site.url)
    page.locator("article").get_by_role("link", name="Ram", exact=True).click()
    ram = page.locator("section:has(> #ram)")
    expect(ram.locator(".cc-stats")).to_contain_text("Point-Blank")
    ram.locator("summary").first.click()
    expect(ram.locator(".cc-question").first).to_be_visible()
    page.goto(site.url)
    page.locator("article").get_by_role("link", name="Calculator").first.click()
    expect(page.locator("companion-widget")).to_contain_text("%")


def test_a_page_without_a_widget_starts_no_python(site, page):
    page.goto(f"{site.url}rules/pursuit/terrains/", wait_until="networkidle")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    assert [url for url in fetched if "pyodide" in url or url.endswith(".pack")] == []
    assert [worker.url for worker in page.workers if "search" not in worker.url] == []


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """This campaign's rules, with a page that embeds a prepared scenario."""
    folder = tmp_path_factory.mktemp("export") / "my campaign"
    shutil.copytree(REPOSITORY / "rules_data", folder / "rules_data")
    scenario = (REPOSITORY / "tests/cases/nautical-ram.yaml").read_bytes()
    files = {
        "rules_data/scenarios/the ram.yaml": scenario,
        "docs/session.md": "# Session\n\n![[calculator: the-ram]]\n\n![[pursuit/hustle]]\n\n"
        "[[nautical/ram]] ![Map](<a map.svg>) [Log](log.md#day)\n",
        "docs/log.md": "# Day\n\n[Back](session.md#session)\n",
        "docs/a map.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    }
    write(folder, files)
    export(folder, folder.parent / "plain")
    return folder.parent / "plain"


@pytest.mark.parametrize("generator", ["mkdocs", "zensical"])
def test_the_export_builds_and_calculates_without_our_plugin(exported, serve, page, generator):
    assert "plugins: []" in (exported / "mkdocs.yml").read_text()
    command = [sys.executable, "-m", generator, "build", "--clean", "--strict"]
    done = subprocess.run(command, cwd=exported, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert list(broken_links(exported / "site")) == []

    page.goto(serve(exported / "site").url + "session/")
    widget = ready(page, "nautical-odds")
    answer = widget.locator(".cc-figures").first
    expect(answer).to_contain_text("70%")  # +11 against AC 18 needs a 7.
    armor = widget.locator('[name="in.opponents.0.ac"]')
    armor.fill(str(int(armor.input_value()) + 2))
    expect(answer).to_contain_text("60%")

    page.keyboard.press("Escape")
    page.locator("h1").click()
    page.keyboard.press("/")
    page.keyboard.type("hustle")
    expect(page.locator('dialog a[href$="#hustle"]').first).to_be_visible()
