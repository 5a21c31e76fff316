"""The build cache stays usable and small, whatever happens to a build."""

import os
import subprocess
import sys
import time

import pytest

from campaign_companion.publishing import runtime
from campaign_companion.publishing.runtime.cache import IN_USE, KEEP, cached

BUILD = """
import sys, time
from campaign_companion.publishing.runtime.cache import cached

def fill(folder):
    (folder / "first").write_text("1")
    print("filling", flush=True)
    sys.stdin.readline()
    (folder / "second").write_text("2")

print(sorted(path.name for path in cached("kind", "key", fill).iterdir()))
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_CACHE", str(tmp_path / "a cache"))
    return tmp_path / "a cache"


def start_build():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", BUILD], text=True, **pipes)


def test_a_killed_build_leaves_nothing_behind(home):
    with start_build() as killed:
        assert killed.stdout.readline() == "filling\n"
        killed.kill()
    assert start_build().communicate("\n")[0] == "filling\n['first', 'second']\n"
    assert [path.name for path in (home / "kind").iterdir()] == ["key"]


def test_of_two_builds_at_once_one_waits_for_the_other():
    first = start_build()
    assert first.stdout.readline() == "filling\n"
    second = start_build()
    with pytest.raises(subprocess.TimeoutExpired):
        second.wait(0.5)
    assert first.communicate("\n")[0] == "['first', 'second']\n"
    assert second.communicate("\n")[0] == "['first', 'second']\n"


def test_a_failed_build_is_tried_again():
    with pytest.raises(ZeroDivisionError):
        cached("kind", "key", lambda folder: (folder / "half").touch() or 1 / 0)
    folder = cached("kind", "key", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_old_folders_are_dropped_but_not_those_in_use(home):
    folders = [cached("kind", str(number), lambda _: None) for number in range(KEEP + 5)]
    assert all(folder.exists() for folder in folders)
    for number, folder in enumerate(folders):
        long_ago = time.time() - 2 * IN_USE + number
        os.utime(folder, (long_ago, long_ago))
    cached("kind", "0", lambda _: None)
    cached("kind", "new", lambda _: None)
    kept = {"new", "0", *(folder.name for folder in folders[1 - KEEP :])}
    assert {path.name for path in (home / "kind").iterdir()} == kept


def test_without_node_one_line_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(runtime.SetupError, match=r"^[^\n]*install Node\.js[^\n]*$"):
        runtime.assets(offline=False)
