"""Every page fits a phone, suits a thumb and passes axe-core, in light and in dark."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, ready
from tests.support.playing import click, panel, routine, use_dice
from tests.support.searching import open_search, search
from tests.support.tools import node_modules

WIDGETS = ("pursuit-odds", "nautical-odds", "pursuit-tracker", "nautical-tracker")
# Colours do not depend on the width, nor layout on the colours, so two runs cover all four.
LOOKS = {"light-phone": {**PHONE, "color_scheme": "light"}}
LOOKS["dark-desktop"] = {**DESKTOP, "color_scheme": "dark"}

AXE = """async (scope) => {
  const { violations } = await axe.run(scope, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
}"""

SIDEWAYS = """() => [...document.querySelectorAll("article *, dialog *")]
  .filter((part) => /auto|scroll/.test(getComputedStyle(part).overflowX))
  .concat(document.documentElement)
  .filter((part) => part.scrollWidth > part.clientWidth + 1)
  .map((part) => `scrolls sideways: ${part.cloneNode().outerHTML}`)"""

# Links and dice in a line of text are left out, as in WCAG. A tick is pressed by its label.
CRAMPED = """() => [...document.querySelectorAll(
    ":is(header, article, dialog) :is(button, select, input, summary, .cc-button, .cc-index a)")]
  .filter((control) => !control.matches("button.cc-dice"))
  .map((control) => control.matches("[type=checkbox], [type=radio]")
    ? [...control.labels].at(-1) ?? control : control)
  .filter((control) => control.checkVisibility() && control.offsetWidth > 1)
  .filter((control) => control.offsetHeight < 40 || control.offsetWidth < 24)
  .map((control) => `too small for a thumb: ${control.outerHTML.slice(0, 120)}`)"""

UNFOLD = "document.querySelectorAll('details').forEach((fold) => { fold.open = true })"


def addresses(site):
    files = sorted(site.folder.rglob("index.html"))
    return [site.url + f.relative_to(site.folder).as_posix()[: -len("index.html")] for f in files]


def faults(page, scope="html"):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate((node_modules() / "axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate(AXE, scope) + page.evaluate(SIDEWAYS)
    if page.viewport_size == PHONE["viewport"]:
        found += page.evaluate(CRAMPED)
    return [f"{page.url}: {fault}" for fault in found]


def settle(page):
    page.locator("companion-widget:is([data-busy], [data-working])").wait_for(state="detached")


def unfold(page, part):
    settle(page)
    closed = part.locator(".cc-toggle[aria-expanded=false]")
    for label in dict.fromkeys(closed.all_text_contents()):
        closed.filter(has_text=label).first.dispatch_event("click")
        settle(page)
    page.evaluate(UNFOLD)


@pytest.fixture(params=LOOKS)
def reader(request, new_context):
    return new_context(**LOOKS[request.param]).new_page()


def test_every_page(reader, site, odd_site):
    found = []
    for address in addresses(site) + addresses(odd_site):
        if not address.endswith(("/calculator/", "/tracker/")):
            reader.goto(address)
            reader.evaluate(UNFOLD)
            # The header and menus are the same throughout, and the tests below cover them.
            found += faults(reader, "article")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("kind", WIDGETS)
def test_every_widget(reader, site, kind):
    reader.goto(site.widget_url(kind))
    widget = ready(reader, kind)
    found = []
    if kind.endswith("tracker"):
        found += faults(reader, "article")
        widget.get_by_role("button", name="Start the example").click()
        widget.get_by_role("button", name="Undo").wait_for()
        for name in ("actions", "odds", "log", "dice", "tools", "menu"):
            unfold(reader, panel(reader, name).locator(f'[data-part="{name}"]'))
            found += faults(reader, "article")
        panel(reader, "")
    unfold(reader, widget)
    found += faults(reader)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("kind", WIDGETS[2:])
def test_set_up_typed_dice_and_the_player_window(reader, site, kind):
    reader.goto(site.widget_url(kind))
    click(reader, "Set up your own")
    found = faults(reader, "article")
    click(reader, "Start the chase")
    use_dice(reader)
    routine(reader).click()
    reader.locator(".cc-prompt").wait_for()
    settle(reader)
    found += faults(reader, "article")
    click(reader, "Continue")
    click(reader, "Share and save")
    with reader.context.expect_page() as opened:
        click(reader, "Open the player view")
    opened.value.locator(".cc-board").wait_for()
    found += faults(opened.value)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("kind", WIDGETS[:2])
def test_the_answer_stays_in_view_beside_the_last_field(new_context, site, kind):
    page = new_context(**PHONE).new_page()
    page.goto(site.widget_url(kind))
    field = page.locator(".cc-inputs :is(input, select):visible").last
    field.focus()
    expect(field).to_be_in_viewport()
    expect(page.locator(".cc-headline")).to_be_in_viewport(ratio=1)


WAITING = """(widget) => {
  widget.toggleAttribute("data-stale", true);
  widget.insertAdjacentHTML("afterbegin",
    '<div class="cc-later" data-keep><p class="cc-hint">Working it out…</p></div>');
  return Promise.all(widget.getAnimations({ subtree: true }).map((it) => it.finished));
}"""


def test_an_answer_that_is_being_worked_out_can_be_read(reader, site):
    reader.goto(site.widget_url("pursuit-odds"))
    widget = ready(reader)
    settle(reader)
    widget.evaluate(WAITING)
    # axe-core cannot judge text on hatching, so it is given the stripes' colour throughout.
    reader.add_style_tag(content="[data-keep] { background: var(--cc-sunken) !important }")
    expect(widget.locator("[data-keep]").first).to_have_css("filter", "grayscale(1)")
    assert faults(reader, "article") == []


def test_search_and_previews(reader, site):
    open_search(reader, site.url + "rules/pursuit/")
    search(reader, "range")
    found = faults(reader)
    search(reader, "forced march").first.click()
    link = reader.locator(".cc-entry:has(> #forced-march) a.cc-rule").first
    link.tap() if reader.viewport_size == PHONE["viewport"] else link.hover()
    reader.locator(":is(.cc-peek, .cc-preview) .cc-entry").wait_for()
    found += faults(reader)
    assert not found, "\n".join(found)


def test_nothing_scrolls_sideways_without_scripts(new_context, site, odd_site):
    page = new_context(**PHONE, java_script_enabled=False).new_page()
    found = []
    for address in addresses(site) + addresses(odd_site):
        page.goto(address)
        found += [f"{address}: {fault}" for fault in page.evaluate(SIDEWAYS)]
    assert not found, "\n".join(found)


def test_the_keyboard_opens_and_closes_the_menu_on_a_narrow_screen(new_context, odd_site):
    page = new_context(viewport=PHONE["viewport"]).new_page()
    page.goto(odd_site.url)
    menu = page.get_by_role("button", name="Menu")
    menu.press("Enter")
    link = page.locator(".md-nav--primary").get_by_role("link", name="Gazetteer")
    expect(link).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(link).not_to_be_in_viewport()
    expect(menu).to_be_focused()
