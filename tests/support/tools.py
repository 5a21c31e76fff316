"""Paths and tools that the tests and benchmarks share."""

from pathlib import Path

from campaign_companion.publishing.runtime.node import install

REPOSITORY = Path(__file__).parents[2]


def node_modules():
    """The packages of the top-level package.json, installed on first use."""
    return install(REPOSITORY)
