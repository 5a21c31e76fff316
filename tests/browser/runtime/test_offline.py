"""One visit stores a small site whole, and an update replaces it whole or not at all."""

import json
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.offline import DROPPED, NEW, OLD, RULE, reconnect, search, stored, visit
from tests.support.playing import click
from tests.support.sites import build, copy_campaign
from tests.support.using import KINDS, follow, python_workers, use


@pytest.fixture(scope="module")
def edited(site, tmp_path_factory):
    """The site after an edit to one rule."""
    campaign = copy_campaign(tmp_path_factory.mktemp("edited") / "campaign")
    rules = campaign / "rules_data/pursuit.yaml"
    rules.write_text(rules.read_text("utf-8").replace(OLD, NEW), "utf-8")
    return build(campaign, campaign / "site", site.url)


@pytest.fixture
def context(new_context):
    return new_context(service_workers="allow")


@pytest.fixture
def own(site, serve):
    return serve(site.folder)


def take_update(page):
    with page.expect_event("load"):
        page.get_by_role("button", name="Reload").click(timeout=60_000)
    page.wait_for_selector("html[data-offline=ready]")


def fetched(page, url):
    return page.evaluate("async (url) => (await fetch(url)).text()", url)


def test_after_one_visit_everything_works_with_the_server_gone(own, page, allow_errors):
    allow_errors(*DROPPED)
    visit(page, own.url)
    expect(page.locator("footer")).to_contain_text("This site works offline")
    assert python_workers(page) == []
    own.server.close()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    for file in own.folder.rglob("*.html"):
        path = file.relative_to(own.folder).as_posix().removesuffix("index.html")
        assert fetched(page, own.url + path) == file.read_text("utf-8")
    page.goto(f"{own.url}{RULE.rstrip('/')}?from=a-chat-app")
    expect(page.locator("article")).to_contain_text(OLD)
    assert OLD in search(page, "fast track")
    for kind in KINDS:
        page.goto(own.widget_url(kind))
        use(page, kind)
    page.goto(f"{own.url}no/such/page/")
    expect(page.locator("h1")).to_contain_text("404")


def test_the_site_can_be_installed(own, page):
    visit(page, own.url + RULE)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["url"], manifest["errors"]) == (f"{own.url}manifest.webmanifest", [])
    assert manifest["manifest"]["startUrl"] == manifest["manifest"]["scope"] == own.url
    icons = json.loads(manifest["data"])["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all((own.folder / icon["src"]).is_file() for icon in icons)


def test_an_update_waits_to_be_taken_and_downloads_only_what_changed(own, edited, page):
    visit(page, own.url + RULE)
    own.server.folders["/campaign/"] = edited
    own.server.log.clear()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.get_by_text("This site has been updated")).to_be_visible()
    expect(page.locator("article")).to_contain_text(OLD)
    assert OLD in search(page, "fast track")

    take_update(page)
    expect(page.locator("article")).to_contain_text(NEW)
    assert NEW in search(page, "fast track")
    kinds = {path.rpartition("/")[2] for path, *_ in own.server.log}
    assert kinds - {"sitemap.xml"} == {"sw.js", "index.html", "search.json"}
    # The old version is dropped at the first look for an update after its last tab has gone.
    for _ in range(50):
        if (copies := sum(RULE in url for url in stored(page))) == 1:
            break
        reconnect(page)
        page.wait_for_timeout(200)
    assert copies == 1


def test_a_chase_in_another_tab_keeps_its_whole_version(own, edited, renamed, page, context):
    visit(page, own.url + RULE)
    chase = context.new_page()
    visit(chase, own.widget_url("pursuit-tracker"))
    use(chase, "pursuit-tracker")
    [worker] = python_workers(chase)
    own.server.folders["/campaign/"] = renamed(edited)
    reconnect(page)
    take_update(page)
    expect(page.locator("article")).to_contain_text(NEW)

    expect(chase.get_by_text("This site has been updated")).to_be_visible()
    assert python_workers(chase) == [worker]
    context.new_cdp_session(chase).send("Network.clearBrowserCache")
    assert OLD in search(chase, "fast track")
    follow(chase, own.url + RULE)
    expect(chase.locator("article")).to_contain_text(OLD)
    chase.go_back()
    ready(chase)
    take_update(chase)
    expect(ready(chase).get_by_role("button", name="Undo")).to_be_visible()
    assert NEW in fetched(chase, own.url + RULE)


def test_an_update_is_offered_clear_of_a_trackers_buttons(own, edited, page):
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, own.widget_url("pursuit-tracker"))
    click(page, "Start the example")
    own.server.folders["/campaign/"] = edited
    reconnect(page)
    expect(page.locator(".cc-update")).to_be_in_viewport(ratio=1, timeout=60_000)
    offer, tabs = (page.locator(part).bounding_box() for part in (".cc-update", ".cc-tabs"))
    assert offer["y"] + offer["height"] <= tabs["y"]


@pytest.mark.parametrize("fault", ["missing", "stale"])
def test_an_update_with_one_bad_file_changes_nothing(own, edited, page, allow_errors, fault):
    allow_errors("integrity", "Failed to fetch", "503")
    visit(page, own.url)
    bad = 503 if fault == "missing" else (own.folder / RULE / "index.html").read_bytes()
    own.server.fault = lambda path: bad if RULE in path else None
    own.server.folders["/campaign/"] = edited
    outcome = page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((done) => installing.addEventListener("statechange", done));
      return installing.state;
    }""")
    assert outcome == "redundant"
    visit(page, own.url + RULE)
    expect(page.locator("article")).to_contain_text(OLD)
    assert OLD in search(page, "fast track")

    own.server.fault = lambda path: None
    page.reload()
    take_update(page)
    expect(page.locator("article")).to_contain_text(NEW)


def test_an_interrupted_install_says_so_and_carries_on_later(own, page, allow_errors):
    allow_errors(*DROPPED, "Failed to fetch")

    def lose_signal(path):
        own.server.down |= RULE in path

    own.server.fault = lose_signal
    page.goto(own.url)
    expect(page.locator("footer")).to_contain_text("Not yet saved for offline use")
    own.server.fault, own.server.down = lambda path: None, False
    reconnect(page)
    expect(page.locator("footer")).to_contain_text("This site works offline")
    assert len([path for path, *_ in own.server.log if path.endswith(".wasm")]) == 1
    own.server.close()
    page.goto(own.url + RULE)
    expect(page.locator("article")).to_contain_text(OLD)


def test_a_copy_that_the_browser_dropped_is_stored_again(own, page, allow_errors):
    allow_errors(*DROPPED)
    visit(page, own.url)
    page.evaluate("async () => Promise.all((await caches.keys()).map((n) => caches.delete(n)))")
    own.server.down = True
    reconnect(page)
    expect(page.locator("footer")).to_contain_text("Not yet saved for offline use")
    own.server.down = False
    visit(page, own.url)
    own.server.close()
    page.goto(own.url + RULE)
    expect(page.locator("article")).to_contain_text(OLD)


def test_two_campaigns_on_one_origin_keep_to_themselves(site, edited, serve, page, allow_errors):
    allow_errors(*DROPPED)
    # An owner's own site is at the root, so its service worker sees the other's first visit too.
    inner = serve(site.folder, path="/north/")
    outer = serve(site.folder, path="/", server=inner.server)
    visit(page, outer.widget_url("pursuit-tracker"))
    use(page, "pursuit-tracker")
    visit(page, inner.widget_url("pursuit-tracker"))
    expect(ready(page).get_by_role("button", name="Start the example")).to_be_visible()
    assert page.evaluate("async () => (await indexedDB.databases()).length") == 2

    inner.server.folders["/"] = edited
    page.goto(outer.url)
    take_update(page)
    inner.server.close()
    for campaign, words in ((inner, OLD), (outer, NEW)):
        page.goto(campaign.url + RULE)
        expect(page.locator("article")).to_contain_text(words)


def test_mkdocs_serve_registers_no_service_worker(campaign, page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--dev-addr", address]
    with subprocess.Popen(command, cwd=campaign, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stderr if "Serving on" in line).split()[-1]
            page.goto(f"{url}rules/pursuit/calculator/")
            use(page, "pursuit-odds")
            assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
            assert page.request.get(f"{url}sw.js").status == 404
        finally:
            page.close()
            server.terminate()
