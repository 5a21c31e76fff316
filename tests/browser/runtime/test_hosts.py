"""A site works on a stock server, and its stored copy follows what the server does with it."""

import shutil
import wave
from pathlib import Path

import pytest
from playwright.sync_api import expect

from campaign_companion.publishing import runtime
from tests.support.browser import ready
from tests.support.nginx import nginx
from tests.support.offline import DROPPED, OLD, RULE, reconnect, search, stored, visit
from tests.support.using import use


@pytest.fixture
def context(new_context):
    return new_context(service_workers="allow")


@pytest.fixture
def own(site, serve, allow_errors):
    allow_errors(*DROPPED, "fetching the script", "behind a redirect", "Failed to load", "MIME")
    return serve(site.folder)


@pytest.fixture
def other(tmp_path):
    (tmp_path / "index.html").write_text("<h1>Another site</h1>")
    return tmp_path


def move(own, serve, other):
    new = serve(other)
    own.server.fault = lambda path: new.server.origin + path


def registrations(page):
    return page.evaluate("async () => (await navigator.serviceWorker.getRegistrations()).length")


def test_stock_nginx_serves_widgets_search_and_the_offline_copy(site, page, tmp_path):
    assert list(site.folder.rglob("*.mjs")) == []
    with nginx(site.folder, tmp_path) as url:
        visit(page, site.widget_url("pursuit-odds").replace(site.url, url))
        use(page, "pursuit-odds")
        assert OLD in search(page, "fast track")


def test_a_moved_site_leads_to_its_new_address(own, serve, other, page):
    visit(page, own.url)
    move(own, serve, other)
    page.goto(own.url, wait_until="commit")
    expect(page.locator("h1")).to_have_text("Another site")
    assert not page.url.startswith(own.url)


def test_a_replaced_site_drops_its_own_copy_and_no_other(site, own, serve, other, page):
    neighbour = serve(site.folder, path="/campaign-two/", server=own.server)
    visit(page, neighbour.url)
    visit(page, own.url)
    own.server.folders["/campaign/"] = other
    reconnect(page)
    expect(page.locator("h1")).to_have_text("Another site")
    assert registrations(page) == 1
    assert {url.split("/")[3] for url in stored(page)} == {"campaign-two"}


def test_a_server_that_is_only_failing_leaves_the_copy_alone(own, page):
    visit(page, own.url)
    own.server.fault = lambda path: 503
    with page.expect_response(f"{own.url}sw.js"):
        reconnect(page)
    visit(page, own.url + RULE)
    expect(page.locator("article")).to_contain_text(OLD)


def test_chases_can_be_exported_after_a_move(own, serve, other, page):
    tracker = own.widget_url("pursuit-tracker")
    visit(page, tracker)
    use(page, "pursuit-tracker")
    chase = page.url
    move(own, serve, other)
    page.goto(own.url)
    expect(page.get_by_text("This site has moved")).to_be_visible()
    page.goto(chase)
    page.get_by_role("button", name="Stay").click()
    ready(page).get_by_role("button", name="Share and save").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export", exact=True).click()
    assert "Bandits in the hills" in Path(download.value.path()).read_text("utf-8")

    page.goto(own.url)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Leave the old copy").click()
    expect(page.locator("h1")).to_have_text("Another site")


def test_stored_audio_can_seek_with_the_server_gone(site, serve, page, tmp_path, allow_errors):
    allow_errors(*DROPPED)
    folder = shutil.copytree(site.folder, tmp_path / "site")
    with wave.open(str(folder / "tavern.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(range(250)) * 32 * 60)  # One minute.
    runtime.make_offline(folder, name="Tavern")
    own = serve(folder)
    visit(page, own.url)
    own.server.close()
    part = page.evaluate("""async () => {
      const part = await fetch("tavern.wav", { headers: { Range: "bytes=50-52" } });
      return [part.status, ...new Uint8Array(await part.arrayBuffer())];
    }""")
    assert part == [206, 6, 7, 8]  # The samples follow a header of 44 bytes.
    reached = page.evaluate("""async () => {
      const audio = new Audio("tavern.wav");
      await new Promise((done) => (audio.onloadedmetadata = done));
      audio.currentTime = 45;
      await new Promise((done) => (audio.onseeked = done));
      return audio.currentTime;
    }""")
    assert reached == 45
