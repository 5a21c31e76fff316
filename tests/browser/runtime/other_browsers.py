"""The widgets in Firefox and WebKit. `make browsers` runs this; `make test` does not."""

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
from tests.support.players import ask, boxes_hold, invite, inviting_campaign, join, play, send
from tests.support.playing import start, use_dice
from tests.support.relay import Relay
from tests.support.sealed import KEY, OTHER_KEY, PLOT, link, secret_campaign, with_key
from tests.support.server import Server
from tests.support.using import FIELDS, KINDS, SETTLED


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
        for _ in range(600):
            if found := self.driver.find_elements(by, selector):
                return found[0]
            time.sleep(0.1)
        pytest.fail(f"no {selector} in: {self.text('article')[:1000]}")

    def text(self, selector):
        return self.driver.execute_script(
            f"return document.querySelector('{selector}').textContent"
        )

    def tap(self, selector, by="css selector"):
        self.find(selector, by).click()
        self.find(SETTLED)

    def press(self, label):
        self.tap(f"//companion-widget//button[contains(., '{label}')]", "xpath")

    def entries(self):
        return int(self.find(f"{SETTLED}[data-entries]").get_attribute("data-entries"))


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
    field = tab.find(f'[name="{name}"]')
    field.send_keys("\ue010" + "\ue003" * 4 + value)  # End, then Backspace.
    tab.find(SETTLED)
    assert tab.text(".cc-headline").split() == expected
    tab.open(tab.driver.execute_script("return location.href"))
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
    tab.find("[data-ask] input").send_keys("17\ue007")  # Then Enter.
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
        time.sleep(0.4)  # Or it may be taken for the second half of a double tap.
        tab.press(label)
    send(join(page, tab.find("a[data-invite]").get_attribute("href"), "Cass"), 17)
    expect(ask(page)).to_contain_text("The GM has 17.")
    boxes = "[...document.querySelectorAll('.cc-die input')].map((box) => box.value)"
    assert tab.driver.execute_script(f"return {boxes}")[:4] == ["", "", "17", ""]
