"""The tests here need no browser and no built site."""

import pytest

from tests.support.tools import not_for_unit_tests


@pytest.fixture
def site():
    """Refused even when another test has built it already."""
    not_for_unit_tests("a built site")
