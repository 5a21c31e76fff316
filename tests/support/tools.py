"""Paths and tools that the tests and benchmarks share."""

import os
from pathlib import Path

from campaign_companion.publishing.runtime.node import install

REPOSITORY = Path(__file__).parents[2]


def node_modules():
    """The packages of the top-level package.json, installed on first use."""
    return install(REPOSITORY)


def not_for_unit_tests(what):
    """Keeps `make quick` quick."""
    in_unit = os.environ.get("PYTEST_CURRENT_TEST", "").startswith("tests/unit/")
    assert not in_unit, f"This test needs {what}, so it belongs in tests/build or tests/browser."
