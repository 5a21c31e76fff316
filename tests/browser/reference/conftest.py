"""A small campaign of awkward names, beside this repository's own."""

import shutil
from pathlib import Path

import pytest

from tests.support.sites import Site


@pytest.fixture(scope="session")
def odd_campaign(tmp_path_factory):
    return shutil.copytree(Path(__file__).parent / "campaign", tmp_path_factory.mktemp("odd") / "c")


@pytest.fixture(scope="session")
def odd_site(tmp_path_factory, odd_campaign):
    with Site(tmp_path_factory.mktemp("site"), odd_campaign) as served:
        yield served
