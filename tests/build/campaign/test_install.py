"""Installed with pip, outside the checkout: from a wheel and from a git URL."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.commands import git
from tests.support.tools import REPOSITORY


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files that git would take from the checkout, committed or not."""
    folder = tmp_path_factory.mktemp("source")
    for name in git(REPOSITORY, "ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Everything")
    return folder


def install(folder, requirement):
    """A new environment's scripts. It borrows our dependencies, so that pip needs no network."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    # Python does not follow the .pth files of a borrowed folder, so the checkout stays unseen.
    (folder / paths["purelib"] / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    scripts = folder / paths["scripts"]
    options = ["--no-index", "--no-build-isolation", "--no-deps", "--ignore-installed"]
    run(scripts / "python", "-m", "pip", "install", *options, requirement, cwd=folder)
    where = "import campaign_companion as g, campaign_widgets as w; print(g.__file__, w.__file__)"
    assert run(scripts / "python", "-c", where, cwd=folder).count(str(folder)) == 2
    return scripts


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    # By way of an sdist, as a release is made.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, cwd=source)
    return install(tmp_path_factory.mktemp("wheel"), next(dist.glob("*.whl")))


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


def test_from_a_wheel_to_a_campaign_in_chromium(from_wheel, tmp_path, serve, page):
    assert "set COMPANION_SOURCE" in run(from_wheel / "companion", "new", "My Game", cwd=tmp_path)
    folder = tmp_path / "My Game"
    shutil.copytree(
        REPOSITORY / "examples/airship/rules_data", folder / "rules_data", dirs_exist_ok=True
    )
    assert "5 rule sets" in run(from_wheel / "companion", "check", cwd=folder)
    run(from_wheel / "python", "-m", "mkdocs", "build", "--strict", cwd=folder)
    assert not (folder / "site/manual").exists()

    page.goto(serve(folder / "site").url)
    page.locator("article").get_by_role("link", name="Patch the Envelope", exact=True).click()
    page.locator(".cc-entry a[href*='calculator/patch-the-envelope']").click()
    widget = ready(page, "check-odds")
    widget.get_by_label("Rigging bonus").fill("7")
    expect(widget.locator(".cc-headline")).to_contain_text("70%")  # +7 against DC 14.
