"""The tests here need no browser and no built site."""

import gc

import pytest

from tests.support.tools import not_for_unit_tests


def pytest_collection_finish():
    """The collector would otherwise keep walking everything that was imported."""
    gc.freeze()


@pytest.fixture
def site():
    """Refused even when another test has built it already."""
    not_for_unit_tests("a built site")
