"""The sealed GM edition on a phone: unlocking, reading, playing, updates and locking."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, ready
from tests.support.commands import edit
from tests.support.offline import DROPPED, reconnect, search, stored, visit
from tests.support.players import in_state, invite, join
from tests.support.playing import click, start
from tests.support.sealed import KEY, OTHER_KEY, PLOT, link, secret_campaign, with_key
from tests.support.sites import build

EVERYTHING_STORED = """async () => {
  let all = JSON.stringify([localStorage, sessionStorage]);
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) all += key.url + await (await cache.match(key)).text();
  }
  return all.toLowerCase();
}"""
KEYS_HELD = """async () => {
  const ask = (request) => new Promise((done) => request.onsuccess = () => done(request.result));
  const db = await ask(indexedDB.open("campaign-companion-sealed:/campaign/"));
  const held = await ask(db.transaction("key").objectStore("key").getAll());
  return held.map(({ cipher }) => cipher.extractable);
}"""


@pytest.fixture(scope="module")
def versions(tmp_path_factory, relay):
    """The site, the site after an edit, and that again under a new key."""
    folder = tmp_path_factory.mktemp("sealed")
    campaign = secret_campaign(folder / "campaign", [relay.url])
    with with_key(KEY):
        first = build(campaign, folder / "first")
        edit(campaign / "docs/gm-only/xyzzy-plot.md", "vampire", "werewolf")
        edit(campaign / "docs/index.md", "Ask", "Go and ask")
        edit(campaign / "docs/town.svg", "77", "99")
        edited = build(campaign, folder / "edited")
    with with_key(OTHER_KEY):
        return first, edited, build(campaign, folder / "rekeyed")


@pytest.fixture
def site(versions, serve):
    site = serve(versions[0])
    site.home = f"{site.url}companion/gm/"
    site.switch = lambda folder: site.server.folders.update({"/campaign/": folder})
    return site


@pytest.fixture
def page(new_context, allow_errors):
    allow_errors(*DROPPED)
    page = new_context(**PHONE, service_workers="allow").new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def unlock(page, site, key=KEY):
    page.goto(link(site, key), wait_until="commit")
    page.wait_for_selector("html[data-offline=ready] .cc-lock", timeout=60_000)


def test_one_link_gives_every_secret_offline_and_stores_none_in_the_clear(site, page):
    unlock(page, site)
    assert page.url == site.home
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert [entry["url"] for entry in history] == ["about:blank", site.home]
    assert not [sent for sent in site.server.log if KEY in sent.path or "xyzzy" in sent.path]
    site.server.down = True

    page.goto(site.home + PLOT.rstrip("/"))
    expect(page.locator(".cc-gm-banner")).to_contain_text("GM edition")
    expect(page.locator("article")).to_contain_text("xyzzy vampire")
    assert page.get_by_alt_text("Lair").evaluate("picture => picture.naturalWidth") == 77
    links = page.eval_on_selector_all("a[href]", "all => all.map(({ href }) => href)")
    assert [to for to in links if to.startswith(site.url) and not to.startswith(site.home)] == []
    assert "Xyzzy Hunter" in search(page, "stake")
    page.locator("article p a").first.tap()
    expect(page.locator("dialog[open]")).to_contain_text("xyzzy stake")
    page.goto(f"{site.home}gm-only/xyzzy-chase/")
    expect(ready(page)).to_contain_text("Xyzzy Raid")
    assert "xyzzy vampire" not in page.evaluate(EVERYTHING_STORED)
    assert not [url for url in stored(page) if "xyzzy" in url]
    assert page.evaluate(KEYS_HELD) == [False]


def test_the_editions_share_chases_and_python_and_players_fetch_nothing_sealed(site, page):
    visit(page, site.widget_url("pursuit-tracker"))
    ready(page).get_by_role("button", name="Start the example").tap()
    page.locator("[data-primary]").tap()
    expect(page.locator("companion-widget")).to_have_attribute("data-entries", "2")
    chase = page.url
    paths = " ".join(sent.path for sent in site.server.log)
    assert not any(f"companion/{name}/" in paths for name in ("gm", "sealed", "unlock"))

    site.server.log.clear()
    unlock(page, site)
    page.goto(chase.replace(site.url, site.home))
    expect(ready(page)).to_have_attribute("data-entries", "2")
    assert len([url for url in stored(page) if url.endswith(".wasm")]) == 1
    assert not [sent for sent in site.server.log if "pyodide" in sent.path]


def test_one_invitation_serves_both_editions_and_no_link_holds_the_key(site, page, new_context):
    invitation = invite(start(page, site.widget_url("pursuit-tracker")))
    unlock(page, site)
    page.goto(f"{site.home}gm-only/xyzzy-chase/")
    ready(page).get_by_label("Start Xyzzy Raid").tap()
    page.wait_for_selector(".cc-play")
    assert invite(page) == invitation
    assert invitation.startswith(f"{site.url}companion/player.html#")
    assert KEY[3:35] not in invitation + page.url + page.content()
    player = join(new_context().new_page(), invitation)
    expect(player.locator("main")).to_contain_text("Forest")
    assert not re.search("dryad|xyzzy-|companion/gm", player.content())


def test_the_player_window_opens_offline_where_only_the_edition_is_saved(site, page):
    unlock(page, site)
    site.server.down = True
    start(page, site.widget_url("pursuit-tracker").replace(site.url, site.home))
    with page.context.expect_page() as opened:
        click(page, "Open the player view")
    in_state(opened.value, "live")
    expect(opened.value.locator("main")).to_contain_text("Forest")


def test_lock_leaves_no_key_or_secret_in_any_tab_and_keeps_the_players_site(site, page):
    visit(page, site.url)
    before = set(stored(page))
    unlock(page, site)
    other = page.context.new_page()
    other.goto(site.home + PLOT)
    page.goto(f"{site.home}gm-only/xyzzy-chase/")
    ready(page)
    page.get_by_role("button", name="Lock").tap()
    page.wait_for_url(site.url)
    other.wait_for_url(site.url)
    assert set(stored(page)) == before
    assert page.evaluate(KEYS_HELD) == []
    assert "xyzzy" not in page.evaluate(EVERYTHING_STORED)
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("Open your unlocking link")
    page.get_by_label("GM key").fill(f" {KEY} ")
    page.get_by_role("button", name="Unlock").tap()
    expect(page.locator(".cc-gm-banner")).to_be_visible()


def test_an_update_arrives_whole_and_fetches_only_what_changed(site, page, versions, allow_errors):
    allow_errors("integrity")  # The browser keeps the old picture for ten minutes.
    unlock(page, site)
    page.goto(site.home + PLOT)
    page.wait_for_selector("html[data-offline=ready]")
    old, new = ({p.name for p in (v / "companion/sealed").iterdir()} for v in versions[:2])
    broken = max(new - old, key=lambda n: (versions[1] / "companion/sealed" / n).stat().st_size)
    site.server.fault = lambda path: b"damaged" if path.endswith(broken) else None
    site.switch(versions[1])
    site.server.log.clear()
    reconnect(page)
    expect(page.locator(".cc-offline")).to_contain_text("An update is not yet saved")
    page.reload()
    expect(page.locator("article")).to_contain_text("xyzzy vampire")
    page.wait_for_selector("html[data-offline=partial]")

    site.server.fault = lambda path: None
    reconnect(page)
    expect(page.get_by_text("The GM edition has been updated.")).to_be_visible()
    fetched = {sent.path.rpartition("/")[2] for sent in site.server.log if "/sealed/" in sent.path}
    assert fetched == (new - old) | {"latest.json"}
    assert len(new - old) < len(new) / 2
    site.server.down = True
    page.get_by_role("button", name="Reload").tap()
    expect(page.locator("article")).to_contain_text("xyzzy werewolf")


def test_an_update_of_the_players_site_leaves_the_edition_whole(site, page, versions):
    unlock(page, site)
    visit(page, site.url)
    site.switch(versions[1])
    reconnect(page)
    page.get_by_role("button", name="Reload").tap()
    expect(page.locator("article")).to_contain_text("Go and ask")
    visit(page, site.url)
    site.server.down = True
    page.goto(site.home)
    assert page.get_by_alt_text("Town").evaluate("picture => picture.naturalWidth") == 77


def test_a_wrong_key_is_told_so_and_locks_nobody_out(site, page):
    status = page.get_by_role("status")
    page.goto(link(site, KEY[:40]))
    expect(status).to_contain_text("not a whole key")
    unlock(page, site)
    page.goto(link(site, OTHER_KEY))
    expect(status).to_contain_text("That key does not open this site")
    assert "#" not in page.url
    page.goto(site.home + PLOT)
    expect(page.locator("article")).to_contain_text("xyzzy vampire")


def test_a_new_key_locks_out_the_old(site, page, versions):
    unlock(page, site)
    site.switch(versions[2])
    reconnect(page)
    expect(page.get_by_text("This site has a new key")).to_be_visible()
    assert (stored(page), page.evaluate(KEYS_HELD)) == ([], [])
    page.goto(link(site))
    expect(page.get_by_role("status")).to_contain_text("That key does not open this site")
    unlock(page, site, OTHER_KEY)
    page.goto(site.home + PLOT)
    expect(page.locator("article")).to_contain_text("xyzzy werewolf")


def test_a_build_without_the_key_leaves_the_copy_and_says_so(site, page, tmp_path, allow_errors):
    allow_errors("404")
    unlock(page, site)
    site.switch(shutil.copytree(site.folder, tmp_path / "s", ignore=lambda *_: ["sealed", "gm"]))
    page.goto(site.home + PLOT)
    expect(page.locator(".cc-offline")).to_contain_text("gets no updates")
    expect(page.locator("article")).to_contain_text("xyzzy vampire")


def test_two_sites_of_one_owner_are_unlocked_apart(site, page, versions, serve):
    other = serve(versions[2], path="/other/", server=site.server)
    unlock(page, site)
    unlock(page, other, OTHER_KEY)
    page.get_by_role("button", name="Lock").tap()
    page.wait_for_url(other.url)
    site.server.down = True
    page.goto(site.home + PLOT)
    expect(page.locator("article")).to_contain_text("xyzzy vampire")
