"""Dice in text, and tables that finish their job."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from campaign_widgets.dice.distribution import chances
from campaign_widgets.dice.notation import read_dice
from tests.support.campaigns import write
from tests.support.rolling import CAMPAIGN
from tests.support.sites import Site

EXPRESSIONS = ("d66", "4d6kh3", "2d20kl1-2", "2d6ro<3", "5d10>=8", "4dF", "d6!", "(2d6-7)/2")
# A fixed sequence, so that nothing depends on luck.
SEEDED = "let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"


@pytest.fixture(scope="module")
def wilds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wilds")
    write(folder, {**CAMPAIGN, "docs/All.md": " ".join(f"`dice: {e}`" for e in EXPRESSIONS)})
    with Site(tmp_path_factory.mktemp("site"), folder) as served:
        yield served


def tap(page, button, *falls):
    """Each die falls that far from its lowest face to its highest, and any more on the lowest."""
    page.evaluate("falls => { Math.random = () => falls.shift() ?? 0 }", list(falls))
    button.tap()


def test_dice_in_text_roll_and_stay_in_view(phone, wilds):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(wilds.url + "Road/")
    rolls = phone.locator(".cc-recent li")
    tap(phone, phone.get_by_role("button", name="2d6+3"), 0.6, 0.7)
    tap(phone, phone.get_by_role("button", name="4d6kh3"), 0.9, 0, 0.4, 0.7)
    tap(phone, phone.get_by_role("button", name="Roll 2"), 0.9, 0)
    expect(rolls).to_have_text(
        [
            "a thief; a monk Inn row: 2; Inn row: 1",
            "14 4d6kh3: 6 + 3 + 5, dropped 1",
            "12 2d6+3: 4 + 5 + 3",
        ]
    )
    phone.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    foot, strip = (phone.locator(it).bounding_box() for it in (".md-footer", ".cc-recent"))
    assert foot["y"] + foot["height"] <= strip["y"] + 1
    assert not [url for url in asked if "wasm" in url]
    phone.get_by_role("button", name="Clear the rolls").tap()
    expect(rolls).to_have_count(0)


@pytest.mark.parametrize("page_name", ["travel", "screen"])
def test_a_table_finishes_its_job(phone, wilds, page_name):
    phone.goto(f"{wilds.url}rules/wilds/{page_name}/")
    table = phone.locator("cc-table[data-name=Encounters]")
    roll, result = table.get_by_role("button", name="Roll 2d6"), table.locator("output > span")
    table.get_by_label("Column").select_option("Summer")
    tap(phone, roll, 0, 0, 0.3, 0.6, 0, 0.9, 0.9, 0.9)
    expect(result).to_have_text("5 goblins with Treasure (18 gold)")
    tap(phone, roll, 0.6, 0.6)
    expect(result).to_have_text("Calm, then Encounters")
    tap(phone, roll, 0.4, 0.4)
    expect(result).to_have_text("Ask the GM")
    table.get_by_label("Modifier").fill("3")
    tap(phone, roll, 0.9, 0.9)
    expect(result).to_have_text("A dragon")
    table.get_by_role("button", name="Chances").tap()
    shown = table.locator("tbody th").evaluate_all("all => all.map((it) => it.dataset.chance)")
    assert shown == ["2.78%", "25%", "41.7%", "16.7%"]  # 1, 9, 15 and 6 of 36.


def test_notes_roll_across_pages_and_in_a_preview(phone, wilds):
    phone.goto(wilds.url + "Road/")
    tap(phone, phone.get_by_role("button", name="Roll 1d6"))
    expect(phone.locator("output > span")).to_have_text(
        "A sign: Inn › Rumours (d4) (1 ships are late, says the Road)"
    )
    phone.locator("article p").get_by_role("link", name="Inn").first.tap()
    sheet = phone.get_by_role("dialog", name="Preview")
    tap(phone, sheet.get_by_role("button", name="Roll d4"), 0.3)
    expect(sheet.locator("output > span")).to_have_text("The well is dry")
    tap(phone, sheet.get_by_role("button", name="1d4"), 0.9)
    expect(sheet.locator(".cc-recent li").first).to_have_text("4 1d4")


def test_the_shell_draws_with_the_exact_odds(page, wilds):
    page.goto(wilds.url + "All/")
    page.evaluate(f"() => {{ {SEEDED} }}")
    throws = 500
    for text in EXPRESSIONS:
        totals = page.get_by_role("button", name=text, exact=True).evaluate(
            """(button, length) => Array.from({ length }, () => {
              button.click();
              return +document.querySelector(".cc-recent strong").textContent.replace("−", "-");
            })""",
            throws,
        )
        exact, seen, lead = chances(read_dice(text)), Counter(totals), 0
        assert seen.keys() <= exact.keys(), text
        for total, chance in exact.items():
            lead += seen[total] / throws - chance
            assert abs(lead) < 1.95 / throws**0.5, text  # Kolmogorov's bound at 1 in 1,000.
