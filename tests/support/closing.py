"""Close the tab in mid-action: whatever was shown as done must be there afterwards.

The tests do it a few times. For a long run: python -m tests.support.closing
"""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.support.browser import chromium
from tests.support.playing import click, idle
from tests.support.sites import Site
from tests.support.tools import REPOSITORY

# Ends turns without a pause, and reports each status line at the moment that it is drawn.
KEEP_TAPPING = """() => {
  const widget = document.querySelector("companion-widget");
  const tap = () => {
    const status = widget.querySelector(".cc-status").textContent;
    console.info(`shown ${widget.dataset.entries} ${status}`);
    [...widget.querySelectorAll("button")].find((b) => b.textContent === "End turn").click();
  };
  new MutationObserver(tap).observe(widget, { attributeFilter: ["data-entries"] });
  tap();
}"""


def close_in_mid_action(context, url, times):
    """The number of actions that were shown, all of which were found again."""
    random, shown = Random(times), {}
    for count in range(times + 1):
        page = context.new_page()
        page.on("console", lambda message: _note(message.text, shown))
        page.goto(url)
        if not count:
            click(page, "Start the example")
        saved = int(idle(page).get_attribute("data-entries"))
        status = page.locator(".cc-status").text_content()
        assert saved >= max(shown, default=1)
        assert shown.get(saved, status) == status
        page.evaluate(KEEP_TAPPING)
        # This waits for nothing: it picks the moment at which the tab closes.
        page.wait_for_timeout(random.randint(60, 300))
        page.close()
    return len(shown)


def _note(text, shown):
    if text.startswith("shown "):
        _, entries, status = text.split(" ", 2)
        shown[int(entries)] = status


if __name__ == "__main__":
    with TemporaryDirectory() as out, Site(Path(out), REPOSITORY) as site, chromium() as browser:
        context = browser.new_context(service_workers="block")
        actions = close_in_mid_action(context, site.widget_url("nautical-tracker"), 100)
        print(f"100 closes, {actions} actions shown, none lost")
