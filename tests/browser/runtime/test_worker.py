"""Python starts only where it is needed, stays warm, and can be started again when it fails."""

import threading

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.offline import visit
from tests.support.using import follow, python_workers, use


@pytest.fixture
def own(site, serve):
    """The site on a server that a test may break."""
    return serve(site.folder)


def retry(page):
    page.get_by_role("button", name="Try again").click()
    use(page, "pursuit-odds")


def test_a_page_without_a_widget_starts_no_python(own, page):
    page.goto(own.url, wait_until="networkidle")
    assert python_workers(page) == []
    assert [path for path, *_ in own.server.log if "pyodide" in path or ".pack" in path] == []


def test_python_stays_warm_from_page_to_page_and_back(site, page):
    page.goto(site.widget_url("pursuit-odds"))
    use(page, "pursuit-odds")
    [worker] = python_workers(page)
    follow(page, site.widget_url("nautical-odds"))
    use(page, "nautical-odds")
    page.go_back()
    widget = ready(page, "pursuit-odds")
    expect(widget.locator('[name="in.lead"]')).to_have_value("3")
    widget.get_by_role("button", name="Reset").click()
    expect(widget.locator('[name="in.lead"]')).not_to_have_value("3")
    assert python_workers(page) == [worker]


def test_the_back_button_restores_a_widget_after_leaving_the_site(site, page):
    page.goto(site.widget_url("pursuit-odds"))
    ready(page)
    page.goto(f"{site.url}companion/licences.txt")
    page.go_back()
    use(page, "pursuit-odds")


def test_progress_shows_while_python_loads(own, page):
    own.server.rate = 4_000_000
    page.goto(own.widget_url("pursuit-odds"))
    page.wait_for_function("document.querySelector('companion-widget progress').value > 0")
    bar = page.get_by_role("progressbar", name="Loading Python")
    expect(bar).to_be_visible()
    own.server.rate = None
    ready(page)
    expect(bar).to_be_hidden()


def test_a_stored_start_shows_progress_so_that_it_is_not_taken_for_stuck(site, new_context):
    page = new_context(service_workers="allow").new_page()
    visit(page, site.widget_url("pursuit-odds"))
    page.add_init_script("""window.stages = [];
      window.Worker = class extends Worker {
        constructor(...given) {
          super(...given);
          this.addEventListener("message", ({ data }) => stages.push(data.progress));
        }
      };""")
    page.reload()
    ready(page)
    assert {0.9, 0.95} <= set(page.evaluate("stages"))


def test_a_service_worker_without_python_still_lets_its_download_show(own, new_context):
    page = new_context(service_workers="allow").new_page()
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    page.goto(own.url)
    page.wait_for_function("navigator.serviceWorker.controller")
    own.server.rate = 4_000_000
    page.goto(own.widget_url("pursuit-odds"))
    bar = "document.querySelector('companion-widget progress').value"
    page.wait_for_function(f"{bar} > 0.05 && {bar} < 0.5", timeout=10_000)
    own.server.rate = None
    ready(page)


@pytest.mark.parametrize(
    ("file", "sent"),
    [
        ("/worker.js", 503),
        ("/pyodide.asm.js", 503),
        ("/pyodide.asm.wasm", 404),
        ("/pyodide.asm.wasm", b"\0asm cut short"),
        # A valid module that cannot be linked: Pyodide's own loader hangs on this.
        ("/pyodide.asm.wasm", b"\0asm\1\0\0\0\1\4\1\x60\0\0\2\7\1\1a\1b\0\0"),
        ("/widgets.pack", b"<html>Sign in to use this Wi-Fi</html>"),
        (".pack", 503),
        ("/pursuit.pack", 503),
    ],
)
def test_a_failed_load_is_explained_and_can_be_retried(own, page, allow_errors, file, sent):
    allow_errors("Failed to load", "standard library", "the server answered")
    own.server.fault = lambda path: sent if path.endswith(file) else None
    page.goto(own.widget_url("pursuit-odds"))
    expect(page.locator(".cc-fault")).to_contain_text("Python did not load")
    own.server.fault = lambda path: None
    retry(page)


def test_a_download_that_hangs_is_given_up(own, page):
    released = threading.Event()

    def stall(path):
        if path.endswith(".wasm"):
            released.wait(60)

    own.server.fault = stall
    page.clock.install()
    page.goto(own.widget_url("pursuit-odds"))
    # A late sign of life from another download starts the count again.
    for _ in range(10):
        if page.locator(".cc-fault").is_hidden():
            page.clock.run_for(50_000)
    expect(page.locator(".cc-fault")).to_contain_text("Python did not load")
    released.set()
    retry(page)


NOTE_REQUESTS = """() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...message) {
    post.apply(this, message);
    window.asked = true;
  };
}"""


def test_a_stuck_worker_is_replaced(site, page):
    page.clock.install()
    page.goto(site.widget_url("pursuit-odds"))
    widget = ready(page)
    python_workers(page)[0].evaluate("self.onmessage = () => { for (;;); }; 0")
    page.evaluate(NOTE_REQUESTS)
    widget.get_by_role("button", name="Reset").click()
    page.wait_for_function("window.asked")
    page.clock.run_for(20_000)
    expect(page.locator(".cc-fault")).to_contain_text("Python stopped")
    retry(page)


def test_a_page_from_a_newer_build_is_not_run_by_older_scripts(site, page, serve, renamed):
    own = serve(site.folder)
    page.goto(own.url, wait_until="networkidle")
    own.server.folders["/campaign/"] = renamed(site.folder)
    follow(page, own.widget_url("pursuit-odds"))
    expect(page.locator("script[src*='/0123456789ab/main.js']")).to_be_attached()
    use(page, "pursuit-odds")
    assert ["/0123456789ab/" in worker.url for worker in python_workers(page)] == [True]
