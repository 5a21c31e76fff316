"""Chromium, made to look like the browsers on which widgets need care or cannot run."""

import pytest
from playwright.sync_api import expect

from tests.support.offline import OLD, search
from tests.support.using import follow, use

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 CriOS/133.0"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/133.0.0.0 Safari/537.36"

# Notes each module that reaches the engine and has wasm-gc's `ref.test`, whatever its name.
SPY = """
self.usingGC = 0;
{
  const { compile, Module } = WebAssembly;
  const seen = (bytes) => {
    self.usingGC += new Uint8Array(bytes).some((b, i, all) => b == 0xfb && all[i + 1] == 0x14);
    return bytes;
  };
  WebAssembly.compile = (bytes) => compile(seen(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(seen(bytes)) });
}
"""


@pytest.mark.parametrize(("agent", "modules"), [(IPHONE, 0), (IPAD, 0), (ANDROID, 2)])
def test_python_runs_without_wasm_gc_on_webkit_only(site, serve, new_context, agent, modules):
    own = serve(site.folder)
    [script] = site.folder.glob("companion/*/worker.js")
    spied = SPY.encode() + script.read_bytes()
    own.server.fault = lambda path: spied if path.endswith("/worker.js") else None
    page = new_context(user_agent=agent).new_page()
    page.goto(own.widget_url("pursuit-odds"))
    use(page, "pursuit-odds")
    assert [worker.evaluate("usingGC") for worker in page.workers] == [modules]


def expect_reason(page, kind, reason):
    widget = page.locator(f'companion-widget[data-kind="{kind}"]')
    expect(widget.get_by_role("alert")).to_contain_text(reason)
    expect(widget.locator("input:enabled, select:enabled, button:enabled")).to_have_count(0)


@pytest.mark.parametrize(
    ("lack", "reason"),
    [
        ("delete window.DecompressionStream; delete window.BroadcastChannel", "too old"),
        ("CSS.supports = () => false", "too old"),
        ("delete window.WebAssembly", "Lockdown Mode"),
    ],
)
def test_a_widget_says_why_it_cannot_run_and_search_still_works(site, page, lack, reason):
    page.add_init_script(lack)
    page.goto(site.widget_url("pursuit-odds"))
    expect_reason(page, "pursuit-odds", reason)
    follow(page, site.widget_url("nautical-tracker"))
    expect_reason(page, "nautical-tracker", reason)
    assert OLD in search(page, "fast track")


def test_a_page_opened_from_a_file_says_why_its_widget_cannot_run(site, page, allow_errors):
    allow_errors("CORS policy", "net::ERR_FAILED")
    page.goto((site.folder / "rules/pursuit/calculator/index.html").as_uri())
    expect_reason(page, "pursuit-odds", "cannot run from a file")
