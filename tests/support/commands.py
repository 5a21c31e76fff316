"""Small campaigns written on the spot, and the command line run on them."""

import subprocess
from contextlib import chdir
from textwrap import dedent

import pytest
from click.testing import CliRunner

from campaign_companion.checking.rules import load_campaign
from campaign_companion.cli import main
from campaign_companion.reading.faults import CampaignError


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def rules_in(folder, content, name="house.yaml"):
    """The rule set that this file's content loads as."""
    (rule_set,) = load_campaign(write(folder, {f"rules_data/{name}": content})).rule_sets.values()
    return rule_set


def faults_in(folder, content=None):
    if content is not None:
        write(folder, {"rules_data/house.yaml": content})
    with pytest.raises(CampaignError) as caught:
        load_campaign(folder)
    return caught.value.faults


def companion(folder, *arguments):
    with chdir(folder):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def git(folder, *arguments):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", *author, "-c", "commit.gpgsign=false", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return done.stdout.strip()
