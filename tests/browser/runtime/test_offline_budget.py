"""A visit stores 25 MB at most. The rest is stored when it is viewed or asked for."""

import shutil

import pytest
from playwright.sync_api import expect

from campaign_companion.publishing import runtime
from tests.support.commands import write
from tests.support.offline import DROPPED, RULE, stored, visit

MAPS = [f"maps/{n}.png" for n in range(3)]


@pytest.fixture(scope="module")
def heavy(site, tmp_path_factory):
    """Three maps and a page, each too large for the room that the tools leave."""
    folder = shutil.copytree(site.folder, tmp_path_factory.mktemp("heavy") / "site")
    write(folder, dict.fromkeys([*MAPS, "epic/index.html"], b" " * 20_000_000))
    runtime.make_offline(folder, name="A")
    return folder


@pytest.fixture
def context(new_context):
    return new_context(service_workers="allow")


def size(page, url):
    return page.evaluate("async (url) => (await (await fetch(url)).blob()).size", url)


def test_the_rest_is_stored_when_viewed_or_asked_for(heavy, serve, page, allow_errors):
    allow_errors(*DROPPED, "503")
    own = serve(heavy)
    visit(page, own.url)
    footer = page.locator("footer")
    expect(footer).to_contain_text("Not saved: 1 page and 3 pictures and files.")
    assert not [path for path, *_ in own.server.log if "maps/" in path]

    size(page, own.url + MAPS[0])
    page.wait_for_function(
        "dispatchEvent(new Event('online')) && document.body.innerText.includes('2 pictures')",
        polling=500,
    )
    own.server.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert size(page, own.url + MAPS[0]) == 20_000_000
    page.goto(f"{own.url}epic/")
    expect(page.locator("h1")).to_have_text("Not saved on this device")

    own.server.down = False
    visit(page, own.url)
    page.get_by_role("button", name="Save it all (60 MB)").click()
    expect(footer).to_contain_text("This site works offline.", timeout=60_000)
    own.server.close()
    assert size(page, own.url + MAPS[2]) == 20_000_000


def test_save_data_stores_only_what_is_opened_until_asked(heavy, serve, page, allow_errors):
    allow_errors(*DROPPED)
    own = serve(heavy)
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    page.goto(own.url + RULE)
    expect(page.locator("footer")).to_contain_text("To save data", timeout=60_000)
    assert [url for url in stored(page) if ".html" in url and RULE not in url] == []
    assert any(RULE in url for url in stored(page))
    assert not [path for path, *_ in own.server.log if path.endswith(".wasm")]

    page.get_by_role("button", name="Save the essentials").click()
    page.wait_for_selector("html[data-offline=ready]", timeout=60_000)
    assert any(url.endswith(".wasm") for url in stored(page))
    assert not any("maps/" in url for url in stored(page))
