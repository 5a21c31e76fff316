"""Which files a first visit stores."""

import json
import random

from campaign_companion.publishing import runtime
from tests.support.commands import write


def test_attachments_are_stored_by_name_unless_they_pass_the_budget(tmp_path):
    (tmp_path / "Carte d'été #2.png").write_bytes(b"map")
    (tmp_path / "atlas.pdf").write_bytes(bytes(25_000_001))
    (tmp_path / "CNAME").write_text("example.org")
    runtime.make_offline(tmp_path, name="A")
    listed = (tmp_path / "sw.js").read_text("utf-8").partition("const FILES = ")[2]
    urls = [entry["url"] for entry in json.JSONDecoder().raw_decode(listed)[0] if entry["first"]]
    assert urls == ["manifest.webmanifest", "Carte%20d%27%C3%A9t%C3%A9%20%232.png"]


def lists_in(folder):
    script = (folder / "sw.js").read_text("utf-8")
    files = json.JSONDecoder().raw_decode(script.partition("const FILES = ")[2])[0]
    return [{file["url"] for file in files if file["first"] is first} for first in (True, False)]


def test_tools_and_rules_come_before_notes_and_notes_before_pictures(tmp_path):
    sizes = random.Random(1)
    notes = {f"n{n}/index.html": bytes(sizes.randint(20_000, 30_000)) for n in range(1000)}
    needed = {"companion/a.wasm": bytes(9_000_000), "rules/a/index.html": bytes(90_000)}
    runtime.make_offline(write(tmp_path, notes | needed | {"a.png": bytes(31_000)}), name="A")
    first, rest = lists_in(tmp_path)
    assert needed.keys() <= first
    assert "a.png" in rest
    assert notes.keys() <= first | rest
    assert 24e6 < sum((tmp_path / url).stat().st_size for url in (*first, "sw.js")) <= 25e6
