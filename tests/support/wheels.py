"""The package, installed with pip outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv

from tests.support.commands import git
from tests.support.tools import REPOSITORY


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_repository(folder):
    """A repository of the files that git would take from the checkout, committed or not."""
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


def install_wheel(folder, source):
    dist = folder / "dist"
    # By way of an sdist, as a release is made.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, cwd=source)
    return install(folder / "venv", next(dist.glob("*.whl")))
