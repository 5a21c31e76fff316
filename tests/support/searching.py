"""Typing into the search dialog, and scoring a file of queries."""

from playwright.sync_api import expect


def open_search(page, url):
    page.goto(url)
    page.locator("header .cc-search-open").wait_for()
    page.keyboard.press("/")


def search(page, query, *, by_key=False):
    """The hits, once they are for this very query."""
    box = page.get_by_role("combobox", name="Search the rules")
    if by_key:
        box.clear()
        box.press_sequentially(query)
    else:
        box.fill(query)
    expect(page.locator("#cc-hits")).to_have_attribute("data-query", query)
    return page.locator("#cc-hits a")


def names(hits):
    return hits.locator("strong").all_text_contents()


def read_queries(file):
    """Each query, with the ids of which a right hit's address has one."""
    lines = file.read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {query: ids.split("|") for query, ids in rows}


def rank(addresses, ids):
    """Where the first right hit is, from 1. A ruling or a manual page about a rule is not it."""
    for place, address in enumerate(addresses, 1):
        is_rule = address.startswith("rules/") and not address.startswith("rules/rulings/")
        if is_rule and any(wanted in address for wanted in ids):
            return place
    return 99


def ranks(page, site_url, file, *, by_key=False):
    found = {}
    for query, ids in read_queries(file).items():
        links = search(page, query, by_key=by_key).evaluate_all("hits => hits.map(a => a.href)")
        found[query] = rank([link.removeprefix(site_url) for link in links], ids)
    return found
