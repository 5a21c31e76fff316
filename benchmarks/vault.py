"""A vault of notes, beside Material with mkdocs-obsidian-bridge.

The notes are made up, unless $VAULT names a folder of real ones.
"""

import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

from benchmarks.build import build
from benchmarks.harness import Figure, seconds

OURS = "site_name: Notes\nplugins: [companion]\n"
PEER = """\
site_name: Notes
theme: {name: material, features: [navigation.prune]}
plugins: [search, obsidian-bridge]
markdown_extensions: [obsidian_callouts]
validation: {links: {not_found: ignore, anchors: ignore, unrecognized_links: ignore}}
"""
PEER_PACKAGE = "mkdocs-obsidian-bridge==1.3.1"


def write_notes(docs, size):
    rng = random.Random(size)
    words = ["".join(rng.choices("aeioubcdlmnrst", k=rng.randint(2, 9))) for _ in range(3000)]

    def text(length):
        return " ".join(rng.choices(words, k=length))

    for number in range(size):
        path = docs / f"Part {number % 10}/Chapter {number // 250}/Note {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        sections = (
            f"## {text(2)}\n\n{text(40)} [[Note {rng.randrange(size)}]] **{text(2)}**.\n\n"
            f"- {text(8)}\n- {text(8)}\n\n> [!note] {text(2)}\n> {text(15)}\n\n"
            for _ in range(4)
        )
        path.write_text(f"---\ntags: [{rng.choice(words[:50])}]\n---\n{''.join(sections)}")


def campaign(folder, config, size=None):
    if size is None and (real := os.environ.get("VAULT")):
        shutil.copytree(real, folder / "docs", ignore=shutil.ignore_patterns(".git"))
    else:
        write_notes(folder / "docs", size or 1000)
    (folder / "docs/index.md").write_text("# Home\n")
    (folder / "mkdocs.yml").write_text(config)
    return folder


def edit_shown(folder, python):
    """From saving a note until `mkdocs serve` gives the new page."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def wait_for(word):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with (
                suppress(OSError),
                build_opener(ProxyHandler({})).open(f"http://{address}/") as page,
            ):
                if word.encode() in page.read():
                    return
            time.sleep(0.05)
        raise TimeoutError(word)

    def edit():
        word = f"edit{time.time_ns()}"
        (folder / "docs/index.md").write_text(f"# Home\n\n{word}\n")
        wait_for(word)

    command = [python, "-m", "mkdocs", "serve", "--quiet", "--livereload", "-a", address]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for("Home")
            return seconds(edit, repeat=3)
        finally:
            server.terminate()


def run(bench):
    subprocess.run([sys.executable, "-m", "venv", bench.folder / "bridge"], check=True)
    python = str(bench.folder / "bridge/bin/python")
    install = [
        python,
        "-m",
        "pip",
        "install",
        "-q",
        "-c",
        "requirements-dev.txt",
        "mkdocs-material",
    ]
    subprocess.run([*install, PEER_PACKAGE], check=True, stderr=subprocess.DEVNULL)
    ours, peer = campaign(bench.folder / "ours", OURS), campaign(bench.folder / "peer", PEER)

    def built(folder, program):
        command = [program, "-m", "mkdocs", "build", "--quiet"]
        return seconds(
            lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True), 1
        )

    runs = [(built(ours, sys.executable), built(peer, python)) for _ in range(3)]
    own, theirs = map(statistics.median, zip(*runs, strict=True))
    yield Figure("Build", own, "s", "Bridge", theirs, ratio_at_most=1)
    own, theirs = edit_shown(ours, sys.executable), edit_shown(peer, python)
    yield Figure("An edit, shown by `mkdocs serve`", own, "s", "Bridge", theirs, ratio_at_most=0.5)

    small, large = (
        build(campaign(bench.folder / f"notes-{n}", OURS, n))[0] for n in (1000, 10_000)
    )
    yield Figure(
        "Build, 10,000 notes", large, "s", "Ten times 1,000", 10 * small, ratio_at_most=1.2
    )

    pictures = campaign(bench.folder / "pictures", OURS, 200)
    for number in range(2800):
        (pictures / f"docs/picture of place {number}.png").touch()
    for number, note in enumerate(pictures.glob("docs/*/*/*.md")):
        note.write_text(f"{note.read_text()}\n![](missing%20map%20{number}.png)\n")
    command = [sys.executable, "-m", "campaign_companion", "check"]
    taken = seconds(
        lambda: subprocess.run(command, cwd=pictures, check=True, capture_output=True), 3
    )
    yield Figure("`check`, 200 missing pictures among 3,000 files", taken, at_most=2)
