"""Chromium, and the checks that every page in a test must pass."""

import os
import re
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from .tools import not_for_unit_tests

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}

# Generous, since a wait ends as soon as it is met and a busy machine is no fault.
expect.set_options(timeout=20_000)


def installed_chromium():
    """The browser named by $CHROMIUM, or one on PATH. None means Playwright's own."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch_options():
    # Chromium spends most of a second on each new window's address bar. This switch replaces
    # Playwright's own, so it also names the features that call home or upset automation.
    features = """
        WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI
        AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
        LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding
        PreconnectToSearch
    """
    switch = f"--disable-features={','.join(features.split())}"
    # No test can reach another host, not even a site's default relays.
    loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    args = [switch, loopback, "--no-proxy-server"]
    return {"executable_path": installed_chromium(), "args": args}


@contextmanager
def chromium():
    not_for_unit_tests("a browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        yield browser
        browser.close()


def ready(page, kind=None):
    """The first widget, or the first of this kind, once Python has answered it."""
    selector = f'companion-widget[data-kind="{kind}"]' if kind else "companion-widget"
    page.locator(f"{selector}[data-ready]").first.wait_for(state="attached", timeout=60_000)
    return page.locator(selector).first


class Guard:
    """Collects console errors, uncaught exceptions and requests to other hosts."""

    def __init__(self):
        self._seen = []
        self._allowed = []

    def watch(self, context):
        context.on("console", self._console)
        context.on("weberror", lambda event: self._seen.append(f"uncaught: {event.error}"))
        context.on("request", self._request)
        context.on("page", lambda page: page.on("websocket", self._request))

    def allow(self, *patterns):
        self._allowed += patterns

    def faults(self):
        return [text for text in self._seen if not any(re.search(p, text) for p in self._allowed)]

    def _console(self, message):
        if message.type == "error":
            self._seen.append(f"console: {message.text} ({message.location['url']})")

    def _request(self, request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            self._seen.append(f"request to another host: {request.url}")
