"""Campaigns, built and served under a sub-path."""

import os
import shutil
import subprocess
import sys

from .server import Server
from .tools import REPOSITORY, not_for_unit_tests

_BUILD = """
import sys
from mkdocs.__main__ import State
from mkdocs.commands.build import build
from mkdocs.config import load_config

logging = State()
config = load_config(site_dir=sys.argv[1], site_url=sys.argv[2] or None, strict=True)
config.plugins.on_startup(command="build", dirty=False)
build(config)
config.plugins.on_shutdown()
"""


def copy_campaign(folder):
    """Copy this repository's campaign into a new folder."""
    folder.mkdir(parents=True)
    shutil.copy(REPOSITORY / "mkdocs.yml", folder)
    for name in ("docs", "rules_data"):
        shutil.copytree(REPOSITORY / name, folder / name)
    return folder


def build(campaign, out, url=""):
    """Do as `mkdocs build --strict` does, for a site that will be served at `url`."""
    not_for_unit_tests("a built site")
    done = subprocess.run(
        [sys.executable, "-c", _BUILD, str(out), url],
        cwd=campaign,
        env={**os.environ, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return out


class Pages:
    """A folder of built pages, and the address at which something serves it."""

    def __init__(self, folder, url):
        self.folder = folder
        self.url = url

    def widget_url(self, kind):
        """The address of a widget's own page, or else of any page that embeds one."""
        pages = [
            page.parent.relative_to(self.folder).as_posix()
            for page in sorted(self.folder.rglob("index.html"))
            if f'data-kind="{kind}"' in page.read_text("utf-8")
        ]
        assert pages, f"no page has a {kind} widget"
        best = min(pages, key=lambda page: (page == "." or page.startswith("manual/"), len(page)))
        return self.url if best == "." else f"{self.url}{best}/"


class Site(Pages):
    """Serves `folder`, after building `campaign` into it if one is given."""

    def __init__(self, folder, campaign=None, *, path="/campaign/", server=None):
        self.campaign = campaign
        self.server = server or Server()
        self.server.folders[path] = folder
        super().__init__(folder, self.server.origin + path)
        if campaign:
            self.rebuild()

    def rebuild(self):
        build(self.campaign, self.folder, self.url)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.close()
