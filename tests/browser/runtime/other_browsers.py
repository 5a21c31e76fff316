"""The widgets in Firefox and WebKit. `make browsers` runs this; `make test` does not."""

import json
import shutil
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.support.browser import ready
from tests.support.challenges import EXAMPLE
from tests.support.commands import write
from tests.support.players import ask, boxes_hold, invite, inviting_campaign, join, play, send
from tests.support.playing import start, use_dice
from tests.support.relay import Relay
from tests.support.rolling import CAMPAIGN
from tests.support.sealed import KEY, OTHER_KEY, PLOT, link, secret_campaign, with_key
from tests.support.server import Server
from tests.support.sites import Site
from tests.support.using import FIELDS, KINDS, SETTLED

# A tracker can be played while its odds are worked out, which on a busy machine takes long.
ANSWERED = "companion-widget[data-ready]:not([data-busy])"
ENTER, END, BACKSPACE, CONTROL, LET_GO = "\ue007\ue010\ue003\ue009\ue000"


@contextmanager
def dead_end():
    """The port of a proxy that forwards nothing. Every host but 127.0.0.1 is put behind it."""
    with closing(Server()) as proxy:
        proxy.fault = lambda path: 403
        yield proxy.server_port


@contextmanager
def firefox(folder):
    # Debian has no geckodriver. Marionette is the protocol that geckodriver speaks to Firefox.
    log = str(folder / "firefox.log")
    with dead_end() as port:
        proxy = {"http": "127.0.0.1", "http_port": port, "ssl": "127.0.0.1", "ssl_port": port}
        proxy |= {"type": 1, "no_proxies_on": "127.0.0.1", "allow_hijacking_localhost": True}
        prefs = {f"network.proxy.{name}": value for name, value in proxy.items()}
        prefs["network.dns.disabled"] = True
        driver = Marionette(
            bin=shutil.which("firefox-esr"), app="fxdesktop", port=0, gecko_log=log, prefs=prefs
        )
        driver.start_session()
        driver.get = driver.navigate
        yield driver
        driver.quit()
        driver.cleanup()


@contextmanager
def webkit(folder):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with dead_end() as port:
        address = f"127.0.0.1:{port}"
        options.proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


class Tab:
    """The part of WebDriver that both drivers share."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)

    def find(self, selector, by="css selector"):
        deadline = time.monotonic() + 180  # A busy WebKit takes a minute to start Python.
        while time.monotonic() < deadline:
            if found := self.driver.find_elements(by, selector):
                return found[0]
            time.sleep(0.1)
        state = "return document.querySelector('companion-widget')?.getAttributeNames()"
        flags = self.driver.execute_script(state)
        words = self.text("main:not(:has(article)), article:not(:has(.cc-fault)), .cc-fault")
        pytest.fail(f"no {selector} with {flags}: {' '.join(words.split())[:1000]}")

    def text(self, selector):
        return self.driver.execute_script(
            f"return document.querySelector('{selector}').textContent"
        )

    def in_page(self, script):
        """Firefox's driver would run it in a sandbox, with a `Math` of its own."""
        self.driver.execute_script(f"window.eval({json.dumps(script)})")

    def tap(self, selector, by="css selector"):
        # Until then, a tap on the same spot is taken for the second half of a double tap.
        self.find("body:not(:has(.cc-tap-cover))")
        self.find(selector, by).click()
        self.find(ANSWERED)

    def fill(self, selector, text):
        self.find(f"{SETTLED} {selector}").send_keys(END + BACKSPACE * 4 + text)
        self.find(SETTLED)

    def copy_link(self):
        """Tap Copy link, and paste what it copied."""
        self.in_page("document.querySelector('[data-share]').scrollIntoView({block: 'center'})")
        self.tap("[data-share]")
        self.find("//button[contains(., 'Link copied')]", "xpath")
        self.in_page("document.body.insertAdjacentHTML('afterbegin', '<textarea required>')")
        box = self.find("body > textarea")
        box.send_keys(CONTROL + "v" + LET_GO)
        self.find("body > textarea:valid")
        return box.get_property("value")

    def press(self, label):
        self.tap(f"//companion-widget//button[contains(., '{label}')]", "xpath")

    def entries(self):
        return int(self.find(f"{ANSWERED}[data-entries]").get_attribute("data-entries"))


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        driver.set_window_rect(width=1280, height=1000)
        yield Tab(driver)


@pytest.mark.parametrize("kind", FIELDS)
def test_a_calculator_answers_as_in_chromium_and_keeps_its_link(site, tab, page, kind):
    name, value = FIELDS[kind]
    page.goto(site.widget_url(kind))
    ready(page).locator(f'[name="{name}"]').fill(value)
    page.wait_for_selector(SETTLED)
    expected = page.text_content(".cc-headline").split()

    tab.open(site.widget_url(kind))
    tab.find(SETTLED)
    assert tab.text(".cc-headline").split() != expected
    tab.fill(f'[name="{name}"]', value)
    assert tab.text(".cc-headline").split() == expected
    for link_made in (tab.copy_link(), page.url):
        tab.open(link_made)
        tab.find(SETTLED)
        assert tab.text(".cc-headline").split() == expected


@pytest.mark.parametrize("kind", KINDS[2:])
def test_a_tracker_plays_saves_and_undoes(site, tab, kind):
    tab.open(site.widget_url(kind))
    tab.find(SETTLED)
    tab.press("Start the example")
    start = tab.entries()
    tab.tap("[data-primary]")
    assert tab.entries() == start + 1
    result = tab.text(".cc-result")
    tab.driver.refresh()
    assert (tab.entries(), tab.text(".cc-result")) == (start + 1, result)
    tab.press("Undo")
    tab.press("Redo")
    assert tab.text(".cc-result") == result


def test_search_and_widgets_work_with_the_server_gone(site, serve, tab):
    own = serve(site.folder)
    tab.open(own.url)
    tab.find("html[data-offline=ready]")
    own.server.close()
    for kind in KINDS:
        tab.open(own.widget_url(kind))
        tab.find(SETTLED)
    tab.find("body").send_keys("/")
    tab.find(".cc-search input").send_keys("fast trak")
    assert tab.find('#cc-hits[data-query="fast trak"] strong').text == "Fast Track"


def test_the_gm_edition_unlocks_works_offline_and_locks(tmp_path, publish, tab):
    with with_key(KEY):
        own = publish(secret_campaign(tmp_path))
    home = f"{own.url}companion/gm/"
    tab.open(link(own, OTHER_KEY))
    tab.find("body[data-state=wrong]")
    tab.open(link(own))
    tab.find("html[data-offline=ready] .cc-lock")
    assert tab.driver.execute_script("return location.href") == home

    own.server.down = True
    tab.open(home + PLOT)
    assert "xyzzy vampire" in tab.text("article")
    assert tab.find("[alt=Lair]").get_property("naturalWidth") == 77
    tab.find("body").send_keys("/")
    tab.find(".cc-search input").send_keys("stake")
    assert tab.find('#cc-hits[data-query="stake"] strong').text == "Xyzzy Hunter"
    tab.open(f"{home}gm-only/xyzzy-chase/")
    tab.find(SETTLED)
    assert "Xyzzy Raid" in tab.text("companion-widget")

    own.server.down = False
    tab.find(".cc-lock").click()
    alert = getattr(tab.driver, "switch_to_alert", lambda: tab.driver.switch_to.alert)
    alert().accept()
    tab.find("link[rel=manifest]")
    tab.open(home)
    tab.find("body[data-state=locked]")


@pytest.fixture
def inviting(publish, tmp_path):
    with Relay() as relay:
        yield publish(inviting_campaign(tmp_path, [relay])), relay


def test_a_player_follows_and_rolls_through_a_restart(inviting, tab, page, allow_errors):
    site, relay = inviting
    allow_errors("WebSocket connection to")
    use_dice(start(page, site.widget_url("pursuit-tracker")), page_rolls_others=True)
    tab.open(invite(page))
    tab.find('[data-state=live] [data-seat="Cass"]').click()
    tab.find("[data-ask] input").send_keys("17" + ENTER)
    boxes_hold(page, "", "", 17, "")
    relay.restart()
    use_dice(page, "Page rolls")
    play(page)
    tab.find("//main[contains(., 'hour 2')]", "xpath")
    tab.driver.refresh()
    tab.find('[data-state=live] [data-seat="Cass"][aria-pressed=true]')
    assert "hour 2" in tab.text("main")
    assert "Vexmorrow" not in tab.text("html")


def test_a_gm_invites_a_player_in_chromium(inviting, tab, page):
    site, _ = inviting
    tab.open(site.widget_url("pursuit-tracker"))
    tab.find(SETTLED)
    tab.press("Start the example")
    for label in ("Share and save", "Let the players roll", "Invite players"):
        tab.press(label)
    send(join(page, tab.find("a[data-invite]").get_attribute("href"), "Cass"), 17)
    expect(ask(page)).to_contain_text("The GM has 17.")
    boxes = "[...document.querySelectorAll('.cc-die input')].map((box) => box.value)"
    assert tab.driver.execute_script(f"return {boxes}")[:4] == ["", "", "17", ""]


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    """The house rules example, with notes and tables that roll."""
    folder = tmp_path_factory.mktemp("house")
    write(shutil.copytree(EXAMPLE, folder / "campaign"), CAMPAIGN)
    with Site(folder / "site", folder / "campaign") as built:
        yield built


def test_the_dice_page_answers_rolls_and_copies_its_link(house, tab, page):
    tab.open(house.widget_url("dice-odds"))
    tab.fill('[name="in.rolls.0.dice"]', "2d20kh1")
    tab.fill('[name="in.at_least"]', "20")
    assert "9.75%" in tab.text(".cc-headline")  # 1 - 0.95 squared.
    link = tab.copy_link()
    tab.press("Roll")
    tab.find(SETTLED)
    assert "dropped" in tab.text(".cc-dice-rolled")
    page.goto(link)
    expect(ready(page).locator(".cc-headline")).to_contain_text("9.75%")
    page.get_by_label("At least").fill("19")
    expect(page.locator(".cc-headline")).to_contain_text("19%")  # 1 - 0.9 squared.
    tab.open(page.url)
    tab.find(SETTLED)
    assert "19%" in tab.text(".cc-headline")


def test_dice_in_text_and_tables_roll(house, tab):
    tab.open(f"{house.url}Road/")
    tab.find("//button[contains(., '2d6+3')]", "xpath")
    tab.in_page("Math.random = () => 0.7")  # A d6 shows 5, and a d100 70.
    tab.find("//button[contains(., '2d6+3')]", "xpath").click()
    tab.find("//*[contains(@class, 'cc-recent')]//li[contains(., '5 + 5 + 3')]", "xpath")
    assert tab.text(".cc-recent strong") == "13"
    tab.find("//button[contains(., 'Roll 1d6')]", "xpath").click()
    tab.find("//output[contains(., 'a ring')]", "xpath")  # From a table on another page.


def test_a_check_answers_takes_real_dice_and_copies_its_link(house, tab, page):
    tab.open(f"{house.url}rules/checks/calculator/hold-your-nerve/")
    tab.find(SETTLED)
    for label in ("Advantage", "Bless"):
        tab.tap(f"//companion-widget//label[contains(., '{label}')]", "xpath")
    tab.find(SETTLED)
    # The d4 leaves 13, 12, 11 or 10 faces that miss: (169 + 144 + 121 + 100) / 1600 fail.
    assert "66.6%" in tab.text(".cc-headline")
    page.goto(tab.copy_link())
    expect(ready(page).locator(".cc-headline")).to_contain_text("66.6%")
    tab.press("Real dice")
    tab.find(SETTLED)
    tab.find(".cc-die input").click()
    for face in ("3", "13", "2"):
        tab.find(":focus").send_keys(face + ENTER)
        tab.find(SETTLED)
    assert "#1 Wisdom: 15 against DC 15. Success." in " ".join(tab.text(".cc-latest").split())


def test_a_challenge_has_its_odds_and_plays_to_an_ending(house, tab):
    tab.open(f"{house.url}rules/challenges/tracker/death-saves/")
    tab.find(SETTLED)
    tab.tap("//companion-widget//button[normalize-space() = 'Start']", "xpath")
    tab.find(SETTLED)
    assert "40.5% Death" in " ".join(tab.text(".cc-glance .cc-figures").split())
    tab.press("Share and save")
    tab.press("Let the players roll")
    tab.driver.refresh()
    for played, face in enumerate(("12", "1", "9"), 2):  # One success, then three failures.
        tab.find(f"{SETTLED} .cc-die input").send_keys(face + ENTER)
        tab.find(f'{SETTLED}[data-entries="{played}"]')
    tab.driver.refresh()
    tab.find(SETTLED)
    assert tab.text(".cc-ending b") == "Death"
