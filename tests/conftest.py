"""Fixtures for every test: built sites, and a browser that tolerates no errors."""

from contextlib import ExitStack

import pytest

from tests.support.browser import DESKTOP, Guard, chromium
from tests.support.sites import Site, copy_campaign
from tests.support.tools import REPOSITORY


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """This repository's site, served under a sub-path. Tests must not change it."""
    with Site(tmp_path_factory.mktemp("site"), REPOSITORY) as served:
        yield served


@pytest.fixture
def campaign(tmp_path):
    """A copy of this repository's campaign, to edit."""
    return copy_campaign(tmp_path / "campaign")


@pytest.fixture
def serve():
    """Serves a folder of built files."""
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Site(*args, **options))


@pytest.fixture
def publish(serve, tmp_path_factory):
    """Builds a campaign and serves it."""
    return lambda folder, **options: serve(tmp_path_factory.mktemp("site"), folder, **options)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def guard():
    guard = Guard()
    yield guard
    assert guard.faults() == []


@pytest.fixture
def allow_errors(guard):
    """Takes patterns for the errors that a test causes on purpose."""
    return guard.allow


@pytest.fixture
def new_context(browser, guard):
    """Opens a guarded browser profile, with Playwright's options."""
    with ExitStack() as stack:

        def open_context(**options):
            context = browser.new_context(**{**DESKTOP, "service_workers": "block", **options})
            stack.callback(context.close)
            guard.watch(context)
            return context

        yield open_context


@pytest.fixture
def context(new_context):
    return new_context()


@pytest.fixture
def page(context):
    return context.new_page()
