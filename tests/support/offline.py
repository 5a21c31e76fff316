"""Visiting a site that stores itself, and asking what it has stored."""

RULE = "rules/pursuit/individual-tactics/"
OLD, NEW = "Track at full speed", "Track like a zephyr"
DROPPED = ("net::ERR_", "unknown error occurred when fetching the script")


def visit(page, url):
    page.goto(url)
    page.wait_for_selector("html[data-offline=ready]", timeout=60_000)


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def search(page, words):
    entry = page.evaluate("navigation.currentEntry.index")
    page.locator(".cc-search-open:visible").first.click()
    page.get_by_role("combobox", name="Search the rules").fill(words)
    hits = page.locator(f'#cc-hits[data-query="{words}"]')
    text = hits.text_content()
    page.keyboard.press("Escape")
    # Closing steps back in the history, and a scripted click could come before that.
    page.wait_for_function("(entry) => navigation.currentEntry.index === entry", arg=entry)
    return text


def stored(page):
    return page.evaluate("""async () => {
      const requests = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
      return (await Promise.all(requests)).flat().map(({ url }) => url);
    }""")
