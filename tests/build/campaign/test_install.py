"""Installed with pip, outside the checkout: from a wheel and from a git URL."""

import pytest

from tests.support.commands import git
from tests.support.wheels import copy_repository, install, install_wheel, run


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return copy_repository(tmp_path_factory.mktemp("source"))


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    return install_wheel(tmp_path_factory.mktemp("wheel"), source)


@pytest.fixture(scope="module")
def from_git(source, tmp_path_factory):
    return install(tmp_path_factory.mktemp("git"), f"git+{source.as_uri()}")


@pytest.mark.parametrize("installed", ["from_wheel", "from_git"])
def test_it_builds_this_site(request, installed, campaign):
    scripts = request.getfixturevalue(installed)
    run(scripts / "python", "-m", "mkdocs", "build", "--strict", cwd=campaign)
    for engine in ("pursuit", "nautical"):
        page = campaign / f"site/rules/{engine}/calculator/index.html"
        assert f'data-kind="{engine}-odds"' in page.read_text("utf-8")
    assert list(campaign.glob("site/**/*.wasm"))


def test_the_workflow_installs_from_where_this_copy_came_from(from_git, source, tmp_path):
    git(source, "remote", "add", "origin", "https://me:hunter2@github.com/owner/companion.git")
    run(from_git / "companion", "new", ".", cwd=tmp_path)
    workflow = (tmp_path / ".github/workflows/pages.yml").read_text()
    assert 'COMPANION_SOURCE: "git+https://github.com/owner/companion.git"' in workflow
