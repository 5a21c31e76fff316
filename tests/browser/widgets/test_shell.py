"""The shell in Chromium: typing, saving, other tabs, faults and the player's window."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, ready
from tests.support.closing import close_in_mid_action
from tests.support.playing import click, idle, routine, start, use_dice

FULL = """() => {
  window.realPut = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
TAP_AT = """(button, at) => {
  window.tapped = new Promise((done) => setTimeout(() => done(button.click()), at - Date.now()));
}"""
FREED = "() => { IDBObjectStore.prototype.put = window.realPut; }"


@pytest.fixture
def tracker(site, page):
    return start(page, site.widget_url("pursuit-tracker"))


def entries(page, count):
    expect(page.locator("companion-widget")).to_have_attribute("data-entries", str(count))


def downloaded(page, label):
    with page.expect_download() as download:
        click(page, label)
    return download.value.path()


def test_input_given_before_python_is_ready_is_applied(site, serve, page):
    own, released = serve(site.folder), threading.Event()

    def hold_python(path):
        if path.endswith(".wasm"):
            released.wait()

    own.server.fault = hold_python
    page.goto(own.widget_url("pursuit-odds"))
    before = page.locator(".cc-headline").inner_text()
    assert "%" in before
    page.fill('[name="in.lead"]', "70")
    expect(page.locator(".cc-loading")).to_be_visible()
    released.set()
    idle(page, slow=True)
    expect(page.locator('[name="in.lead"]')).to_have_value("70")
    assert page.locator(".cc-headline").inner_text() != before


def test_fast_typing_keeps_every_key_and_the_caret_and_survives_a_reload(site, page):
    page.goto(site.widget_url("nautical-odds"))
    idle(page)
    field = page.locator('[name="in.ship.name"]')
    field.fill("[]")
    field.press("ArrowLeft")
    page.keyboard.type("<b>The Long Goodbye</b>", delay=7)
    idle(page)
    expect(field).to_be_focused()
    page.reload()
    idle(page)
    expect(field).to_have_value("[<b>The Long Goodbye</b>]")


def test_a_failed_load_is_explained_and_can_be_retried(site, page, allow_errors):
    allow_errors("wasm|Failed to|ERR_FAILED")
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(site.widget_url("pursuit-odds"))
    expect(page.locator(".cc-fault")).to_contain_text("Python did not load")
    page.context.unroute("**/*.wasm")
    page.get_by_role("button", name="Try again").click()
    ready(page)
    expect(page.locator(".cc-fault")).to_be_hidden()


def test_quick_taps_play_nothing_unseen_and_outlive_the_tab(site, context, tracker):
    thrice = "button => { button.click(); button.click(); button.click(); }"
    for count in (2, 3, 4):  # The next hour's button has not been drawn, so one tap counts.
        routine(tracker).evaluate(thrice)
        idle(tracker)
        entries(tracker, count)
    for label, count in (("Undo", 1), ("Redo", 4)):  # These always mean the same, so all count.
        tracker.get_by_role("button", name=label).evaluate(thrice)
        entries(tracker, count)
    board = tracker.locator(".cc-board").inner_text()
    tracker.close()
    again = context.new_page()
    again.goto(site.widget_url("pursuit-tracker"))
    entries(again, 4)
    assert again.locator(".cc-board").inner_text() == board


def test_closing_the_tab_in_mid_action_loses_nothing_that_was_shown(site, context):
    assert close_in_mid_action(context, site.widget_url("nautical-tracker"), 3) >= 1


def test_enter_visits_each_blank_die_before_it_plays(tracker):
    use_dice(tracker)
    routine(tracker).click()
    expect(tracker.locator('[name="rolls.0.face"]')).to_be_focused()
    # Survival with advantage, then three tries for an advantage.
    for face in ("3", "17", "10", "11", "12"):
        entries(tracker, 1)
        tracker.keyboard.type(face)  # Enter follows even a number that moved on by itself.
        tracker.keyboard.press("Enter")
    entries(tracker, 2)
    # The better die, +7 for Survival and -5 for Fast Track.
    expect(tracker.locator(".cc-result")).to_contain_text("19 against DC 13")


def test_two_tabs_follow_each_other_and_lose_no_shown_action(context, tracker):
    other = context.new_page()
    other.goto(tracker.url)
    idle(other)
    routine(tracker).click()
    entries(other, 2)
    # Both tap at the same instant: each tap is either saved or refused in so many words.
    at = tracker.evaluate("Date.now() + 500")
    for page in (tracker, other):
        routine(page).evaluate(TAP_AT, at)
    for page in (tracker, other):
        page.evaluate("window.tapped")
    refused = sum("Another tab" in idle(page).inner_text() for page in (tracker, other))
    for page in (tracker, other):
        entries(page, 4 - refused)
    assert len({page.locator(".cc-result").text_content() for page in (tracker, other)}) == 1


def test_full_storage_keeps_play_going_and_saves_it_all_later(tracker):
    tracker.evaluate(FULL)
    for _ in range(2):
        routine(tracker).click()
        idle(tracker)
    expect(tracker.get_by_role("alert").filter(has_text="storage is full")).to_be_visible()
    entries(tracker, 1)
    assert len(json.loads(downloaded(tracker, "Export now").read_text())["log"]) == 3
    tracker.evaluate(FREED)
    routine(tracker).click()
    entries(tracker, 4)
    expect(tracker.get_by_text("Not saved")).to_have_count(0)
    tracker.reload()
    entries(tracker, 4)


def test_a_tab_that_could_not_save_never_overwrites_one_that_did(context, tracker):
    other = context.new_page()
    other.goto(tracker.url)
    idle(other)
    tracker.evaluate(FULL)
    routine(tracker).click()
    idle(tracker)
    for count in (2, 3, 4):
        routine(other).click()
        entries(other, count)
    tracker.evaluate(FREED)
    routine(tracker).click()
    expect(tracker.get_by_text("neither will overwrite")).to_be_visible()
    assert len(json.loads(downloaded(tracker, "Export now").read_text())["log"]) == 3
    other.reload()
    entries(other, 4)


def test_blocked_storage_still_plays_and_its_export_imports_elsewhere(site, page, new_context):
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    start(page, site.widget_url("nautical-tracker"))
    routine(page).click()
    expect(idle(page)).to_contain_text("storage is blocked")
    file = downloaded(page, "Export now")
    phone = new_context(**PHONE).new_page()
    phone.goto(site.widget_url("nautical-tracker"))
    phone.set_input_files('[name="import"]', file)
    entries(phone, 2)
    assert phone.locator(".cc-result").text_content() == page.locator(".cc-result").text_content()


@pytest.mark.parametrize(
    ("change", "message"),
    [("text.slice(0, 30)", "damaged"), ("""text.replace('"format":1', '"format":7')""", "newer")],
)
def test_a_damaged_or_newer_save_is_explained(tracker, change, message):
    tracker.evaluate(
        """async () => {
          const done = (request) => new Promise((resolve) => { request.onsuccess = resolve; });
          const [{ name }] = await indexedDB.databases();
          const database = (await done(indexedDB.open(name))).target.result;
          const store = database.transaction("records", "readwrite").objectStore("records");
          const chases = IDBKeyRange.bound("pursuit/chase/", "pursuit/chase/~");
          const record = (await done(store.openCursor(chases))).target.result;
          const text = record.value;
          record.update(CHANGE);
          await new Promise((resolve) => { store.transaction.oncomplete = resolve; });
        }""".replace("CHANGE", change)
    )
    tracker.reload()
    expect(idle(tracker)).to_contain_text(message)
    assert len(json.loads(downloaded(tracker, "Export as it is").read_text())["log"]) == 1


def test_a_crashed_worker_restarts_from_the_last_action(tracker, allow_errors):
    allow_errors("out of memory")
    routine(tracker).click()
    entries(tracker, 2)
    tracker.workers[0].evaluate("setTimeout(() => { throw new Error('out of memory'); })")
    expect(tracker.locator(".cc-fault")).to_contain_text("Nothing was lost")
    click(tracker, "Try again")
    routine(tracker).click()
    entries(tracker, 3)


def test_a_scenario_file_is_read_in_the_browser(site, page):
    page.goto(site.widget_url("pursuit-tracker"))
    page.set_input_files('[name="open-scenario"]', "tests/cases/pursuit-by-hand.yaml")
    click(page, "Start the chase")
    entries(page, 1)
    expect(page.locator(".cc-chase-head")).to_contain_text("pursuit-by-hand")


def test_a_saved_chase_keeps_its_rules_until_it_adopts_the_new(campaign, publish, page):
    site = publish(campaign)
    start(page, site.widget_url("pursuit-tracker"))
    rules = campaign / "rules_data" / "pursuit.yaml"
    start_of, firm = rules.read_text().split("- name: Firm")
    rules.write_text(f"{start_of}- name: Firm{firm.replace('dc: 15', 'dc: 19', 1)}")
    site.rebuild()
    page.reload()
    expect(page.locator(".cc-changes")).to_contain_text("was 15, now 19")
    routine(page).click()
    # Firm ground, less 2 for seven bandits.
    expect(page.locator(".cc-result")).to_contain_text("DC 13")
    click(page, "Undo")
    click(page, "Adopt the new rules")
    routine(page).click()
    expect(page.locator(".cc-result")).to_contain_text("DC 17")
    expect(page.locator(".cc-changes")).to_have_count(0)


def test_the_player_window_follows_and_is_sent_no_secret(context, tracker):
    context.add_init_script(
        """window.heard = [];
        const Channel = BroadcastChannel;
        window.BroadcastChannel = function (name) {
          const channel = new Channel(name);
          channel.addEventListener("message", ({ data }) => heard.push(JSON.stringify(data)));
          return channel;
        };"""
    )
    click(tracker, "Share and save")
    with context.expect_page() as opened:
        click(tracker, "Open the player view")
    players = opened.value
    routine(tracker).click()
    expect(players.locator("main")).to_contain_text("hour 2")
    # The bandits' chief tries an advantage each hour, which only the GM should see.
    expect(tracker.locator(".cc-result")).to_contain_text("Chief")
    assert "Chief" not in "".join(players.evaluate("heard")) + players.content()
    assert (players.evaluate("opener"), players.workers) == (None, [])
    for box in tracker.locator('[name="chase.hidden"]').all():
        box.uncheck()
    expect(players.locator("main")).to_contain_text("Chief")
