"""Columns sort by meaning, and filters live in the address."""

import pytest
from playwright.sync_api import expect

from tests.browser.reference.test_tables import first_column
from tests.support.browser import PHONE
from tests.support.commands import write
from tests.support.sites import Site

RULES = """
name: P
sections:
  - name: S
    tables:
      - name: Beasts
        columns: [Beast, CR, Price]
        rows:
          - [Rat, 1/8, 5 cp]
          - [Wolf, 1/4, 2 gp]
          - [Ape, 1/2, 9 sp]
          - [Bear, 1, 1 pp]
          - [Crab, 0, 50 cp]
  - name: Spells
    tables: [{name: All, of: spells}]
    entries_from: {file: spells.csv}
"""
CLASSES = ["Bard", "Bard, Wizard", "Wizard"]
ORDERS = {
    "Dice": ["1", "d4", "d8", "1d6 + 2", "2d6", "3d4", "d20"],
    "Share": ["−1", "0.125", "¼", "1/2", "1", "1 1/2", "1,000"],
    "Cost": ["5 cp", "1 gp", "1 gp 5 sp", "16 sp", "2 gp", "1 pp", "1,500 gp"],
    "Range": ["5 ft.", "30 feet", "500 feet", "1 mile", "Self", "Touch", "—"],
}


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    rows = [list(ORDERS), ["---"] * 4, *reversed(list(zip(*ORDERS.values(), strict=True)))]
    spells = "".join(f"Spell {n};{n % 4};{CLASSES[n % 3]}\n" for n in range(24))
    files = {
        "mkdocs.yml": "site_name: Test\nplugins: [companion]\n",
        "docs/index.md": "# Home\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows),
        "rules_data/p.yaml": RULES,
        "rules_data/spells.csv": f"Name;Level;Classes\n{spells}",
    }
    campaign = write(tmp_path_factory.mktemp("lists"), files)
    with Site(tmp_path_factory.mktemp("site"), campaign) as served:
        yield served


def sorted_by(page, title, column):
    page.get_by_role("button", name=title, exact=True).click()
    return page.locator(f"cc-table tbody tr > :nth-child({column})").all_inner_texts()


def test_fractions_and_coins(page, lists):
    page.goto(lists.url + "rules/p/s/")
    assert sorted_by(page, "CR", 2) == ["0", "1/8", "1/4", "1/2", "1"]
    assert sorted_by(page, "Price", 3) == ["5 cp", "50 cp", "9 sp", "2 gp", "1 pp"]


def test_a_markdown_table_sorts_by_meaning(page, lists):
    page.goto(lists.url)
    for column, (title, order) in enumerate(ORDERS.items(), 1):
        assert sorted_by(page, title, column) == order


def test_back_and_links_keep_filters(new_context, lists):
    page = new_context(**PHONE).new_page()
    page.goto(lists.url + "rules/p/spells/")
    page.get_by_role("combobox", name="Level").select_option("3")
    page.get_by_role("combobox", name="Classes").select_option("Wizard")

    def still_filtered():
        expect(page.locator("cc-table [role=status]")).to_have_text("4 of 24 rows")
        assert first_column(page.locator("cc-table")) == [f"Spell {n}" for n in (7, 11, 19, 23)]

    still_filtered()
    page.evaluate("window.sameLoad = true")
    page.locator("#spell-7 .headerlink").dispatch_event("click")
    page.wait_for_url("**/spells/?all.level=3&all.classes=Wizard#spell-7")
    page.locator(".cc-kicker a").dispatch_event("click")
    page.wait_for_url("**/rules/p/")
    expect(page.locator("cc-table")).to_have_count(0)
    page.go_back()
    still_filtered()
    assert page.evaluate("window.sameLoad")
    page.reload()
    still_filtered()
    page.get_by_role("combobox", name="Level").select_option("")
    page.locator("#spell-1 .headerlink").dispatch_event("click")
    page.wait_for_url("**/spells/?all.classes=Wizard#spell-1")
