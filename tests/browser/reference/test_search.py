"""Search, typed in a real browser."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from campaign_companion.rendering.search import INDEX_PATH
from tests.support.browser import PHONE
from tests.support.searching import names, open_search, ranks, search

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("file", "by_key"),
    [(HERE.parents[1] / "search-queries.tsv", True), (HERE / "tuning-queries.tsv", False)],
    ids=["awkward", "tuning"],
)
def test_the_right_rule_comes_first(page, site, file, by_key):
    open_search(page, site.url)
    found = ranks(page, site.url, file, by_key=by_key)
    misses = {query: rank for query, rank in found.items() if rank > 1}
    assert len(misses) <= 0.05 * len(found), misses
    assert max(found.values()) <= 3, misses


def test_every_rule_is_found_by_its_name_and_through_a_slip(page, site):
    records = json.loads((site.folder / INDEX_PATH).read_bytes())
    rules = [record["name"] for record in records if record["kind"] == "entry"]
    dice = random.Random(5)
    open_search(page, site.url)
    for name in dice.sample(rules, 20):
        assert names(search(page, name))[0] == name
    for name in dice.sample([name for name in rules if len(name) > 5], 40):
        at = dice.randrange(1, len(name) - 1)
        a, b = name[at : at + 2]
        slip = name[:at] + dice.choice([b, b + a, a + a + b, "x" + b]) + name[at + 2 :]
        assert name in names(search(page, slip))[:3], slip


def test_any_campaign_gets_the_same_forgiveness(page, odd_site):
    expected = {
        "might": "Might",
        "will": "Will",
        "the it": "The It",
        "will roll": "Will",
        "epee": "Épée",
        "E\u0301PE\u0301E": "Épée",
        "smallsword": "Épée",
        "small sword": "Épée",
        "bjorns oath": "Bjørn’s Oath",
        **{f"bjørn{mark}s": "Bjørn’s Oath" for mark in "'’‘`´ʼ"},
        "dueling": "Duel",
        "deul": "Duel",
        "smalsw": "Épée",
        "comet": "Omens",
        "what are the rules for a duel?": "Duel",
        "peppercorn": "The Salt Road",
        "deployment": "Deployment",
    }
    open_search(page, odd_site.url)
    assert {query: names(search(page, query))[0] for query in expected} == expected


def test_a_rule_that_mentions_a_word_beats_a_ruling_and_a_manual_page_named_for_it(page, odd_site):
    open_search(page, odd_site.url)
    hits = search(page, "gauntlet")
    assert names(hits)[:3] == ["Duel", "Gauntlets and gloves", "Gauntlet"]
    # The word is far into the text, so the snippet has to move to it.
    expect(hits.first.locator(".cc-snippet mark")).to_have_text("gauntlet")


def test_word_forms_and_questions(page, site):
    expected = {
        "broke away": "Breakaway",
        "fled": "Escape",
        "ran": "Hustle",
        "fell": "Falling",
        "fastest track": "Fast Track",
        "what can I do at long range": "All Maneuvers",
        "what can we do at short range?": "All Maneuvers",
        "what can I do about exhaustion": "Exhaustion",
        "what can I do to hide my trail": "Obscure Trail",
    }
    open_search(page, site.url)
    assert {query: names(search(page, query))[0] for query in expected} == expected


def test_an_entry_is_one_hit(page, site):
    open_search(page, site.url)
    links = search(page, "hustle").evaluate_all("hits => hits.map(a => a.href)")
    assert len(set(links)) == len(links) > 1


def test_names_and_queries_stay_text(page, odd_site):
    open_search(page, odd_site.url)
    hit = search(page, "trick").first
    expect(hit).to_contain_text("<img src=x onerror=alert(1)> Trick")
    expect(hit).to_contain_text("Write <b>boldly</b> on the wall.")
    for query in ("<zzz>", "(((", "*", "constructor", "__proto__", "z" * 200, "🎲"):
        expect(search(page, query)).to_have_count(0)
        expect(page.locator(".cc-search-status")).to_have_text(f"Nothing matches “{query}”.")


def test_the_keyboard_alone_reaches_a_rule(page, odd_site):
    open_search(page, odd_site.url)
    hits = search(page, "strength")
    page.keyboard.press("ArrowDown")
    expect(hits.nth(1)).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Escape")
    expect(page.locator(".cc-search")).to_be_hidden()

    page.keyboard.type("/duel\n")  # Enter comes before the answer does.
    expect(page).to_have_url(f"{odd_site.url}rules/court/virtues/#duel")
    expect(page.locator("h2#duel")).to_be_in_viewport()
    expect(page.locator(".cc-search")).to_be_hidden()


def test_a_slash_typed_in_a_field_is_a_slash(page, site):
    page.goto(site.url + "rules/nautical/chase-maneuvers/")
    field = page.get_by_role("searchbox", name="Filter").first
    field.press_sequentially("close/le")
    expect(field).to_have_value("close/le")


def test_a_thumb_reaches_a_rule(new_context, odd_site):
    page = new_context(**PHONE).new_page()
    page.goto(odd_site.url + "gazetteer/")
    page.locator("header").get_by_role("button", name="Search").tap()
    search(page, "omens").first.tap()
    expect(page.locator("h2#omens")).to_be_in_viewport()


def test_a_failed_load_says_so_and_the_next_key_tries_again(page, odd_site, allow_errors):
    allow_errors("search.json")
    page.context.route("**/search.json", lambda route: route.abort())
    open_search(page, odd_site.url)
    expect(page.locator(".cc-search-status")).to_contain_text("could not load")
    page.context.unroute("**/search.json")
    assert names(search(page, "duel"))[0] == "Duel"
