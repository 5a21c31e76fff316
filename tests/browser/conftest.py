"""A browser that tolerates no errors. Only the tests in this folder can ask for it."""

from contextlib import ExitStack

import pytest

from tests.support.browser import DESKTOP, PHONE, Guard, chromium
from tests.support.relay import Relay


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


@pytest.fixture
def phone(new_context):
    return new_context(**PHONE).new_page()


@pytest.fixture(scope="module")
def relay():
    with Relay() as running:
        yield running
