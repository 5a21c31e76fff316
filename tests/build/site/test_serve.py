"""`mkdocs serve` follows the YAML, and `companion gm` serves the secrets to this machine."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from tests.support.campaigns import TAVERN, write


@contextmanager
def serving(folder, *command):
    """Runs a server on a free port, and gives a function that fetches a page's text."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = {key: value for key, value in os.environ.items() if key != "GITHUB_ACTIONS"}
    arguments = [sys.executable, *(part.replace("PORT", str(port)) for part in command)]

    def fetch(path):
        try:
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}") as reply:
                return reply.read().decode()
        except HTTPError as error:
            return str(error.code)
        except OSError:
            return ""

    with (
        (folder / "log.txt").open("w") as log,
        subprocess.Popen(arguments, cwd=folder, env=environment, stderr=log) as server,
    ):
        try:
            yield fetch
        finally:
            server.terminate()


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_an_edit_updates_the_page_and_a_new_secret_leaves_it(tmp_path):
    write(tmp_path, {"rules_data/tavern.yaml": TAVERN, "docs/plot.md": "# The butler"})
    page = "rules/tavern/drinks/"
    with serving(tmp_path, "-m", "mkdocs", "serve", "-a", "127.0.0.1:PORT") as fetch:
        eventually(lambda: "4 cp" in fetch(page))
        assert "The butler" in fetch("plot/")
        assert fetch("sw.js") == "404"

        (tmp_path / "rules_data/tavern.yaml").write_text(TAVERN.replace("[[rum|", "[[rhum|"))
        eventually(lambda: "tavern.yaml:14: " in (tmp_path / "log.txt").read_text())

        (tmp_path / "rules_data/tavern.yaml").write_text(TAVERN.replace("4 cp", "9 gp"))
        eventually(lambda: "9 gp" in fetch(page))
        assert "4 cp" not in fetch(page)

        (tmp_path / "rules_data/tavern.yaml").write_text(
            TAVERN.replace("name: Water", "{name: Water, gm_only: true}")
        )
        (tmp_path / "docs/plot.md").write_text("---\ngm_only: true\n---\n# The butler")
        eventually(lambda: "4 cp" in fetch(page) and fetch("plot/") == "404")
        for path in ("", page, "companion/search.json", "companion/pages.json", "sitemap.xml"):
            text = fetch(path)
            assert "tavern" in text
            assert not [word for word in ("Water", "butler", "plot") if word in text]


def test_the_first_rules_can_come_while_it_serves(tmp_path):
    write(tmp_path, {})
    with serving(tmp_path, "-m", "mkdocs", "serve", "-a", "127.0.0.1:PORT") as fetch:
        eventually(lambda: "Test" in fetch(""))
        write(tmp_path, {"rules_data/tavern.yaml": TAVERN})
        eventually(lambda: "4 cp" in fetch("rules/tavern/drinks/"))


def test_the_gm_edition_is_served_with_its_secrets_after_an_edit_too(tmp_path):
    write(tmp_path, {"docs/gm-only/plot.md": "# The butler"})
    script = (
        "from pathlib import Path; from campaign_companion.publishing import gm; "
        "gm.ADDRESS = '127.0.0.1:PORT'; gm.serve_gm(Path())"
    )
    with serving(tmp_path, "-c", script) as fetch:
        eventually(lambda: "The butler" in fetch("gm-only/plot/"))
        (tmp_path / "docs/gm-only/plot.md").write_text("# The cook")
        eventually(lambda: "The cook" in fetch("gm-only/plot/"))
        assert "GM edition" in fetch("")
