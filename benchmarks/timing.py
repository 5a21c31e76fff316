"""Timing a widget inside its page, from the tap until the view is saved, drawn and laid out."""

from campaign_widgets.ui.links import link_to
from tests.support.playing import idle

DRAWN = ":not([data-busy])"
ANSWERED = DRAWN + ":not(:has(.cc-headline [data-keep]))"
ADVISED = DRAWN + ":not([data-working])"
ROUTINE = "[data-primary]"
UNDO = '[id$="-undo"]'

_TIMED = """([selector, value, done]) => new Promise((resolve) => {
  const widget = document.querySelector("companion-widget");
  const control = widget.querySelector(selector);
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (!widget.matches(done)) return;
    observer.disconnect();
    widget.getBoundingClientRect();
    resolve((performance.now() - start) / 1000);
  }).observe(widget, { attributes: true, childList: true, subtree: true });
  if (value === null) return control.click();
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def opened(bench, kind, data):
    """A widget on this scenario, with nothing left to work out."""
    page = bench.page()
    page.goto(f"{bench.site.widget_url(kind)}#{link_to(data)}")
    idle(page, slow=True)
    return page


def tap(page, selector, done=DRAWN):
    return page.evaluate(_TIMED, [selector, None, done])


def keystroke(page, name, value, done=DRAWN):
    return page.evaluate(_TIMED, [f'[name="{name}"]', str(value), done])
