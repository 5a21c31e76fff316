"""Campaigns and built sites, for the tests in every folder."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from filelock import FileLock

from tests.support.sites import Pages, Site, build, copy_campaign
from tests.support.tools import REPOSITORY

SHARED_SITE = pytest.StashKey()


def pytest_configure(config):
    """The main process serves one site for all its workers, since a build holds its address."""
    if hasattr(config, "workerinput"):
        folder, url = config.workerinput["site"]
        config.stash[SHARED_SITE] = Pages(Path(folder), url)
        return
    stack = ExitStack()
    config.add_cleanup(stack.close)
    folder = Path(stack.enter_context(TemporaryDirectory(prefix="companion-tests-")))
    config.stash[SHARED_SITE] = stack.enter_context(Site(folder / "site"))


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    site = node.config.stash[SHARED_SITE]
    node.workerinput["site"] = str(site.folder), site.url


@pytest.fixture(scope="session")
def site(pytestconfig):
    """This repository's site, served under a sub-path. Tests must not change it."""
    site = pytestconfig.stash[SHARED_SITE]
    done = site.folder.with_name("built")
    with FileLock(site.folder.with_name("building")):
        if not done.exists():
            build(REPOSITORY, site.folder, site.url)
            done.touch()
    return Pages(site.folder, site.url)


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
