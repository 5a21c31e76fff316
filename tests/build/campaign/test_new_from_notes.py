"""`companion new --notes`, and `public_notes`, which keeps those notes private."""

import subprocess
import sys

import pytest
import yaml

from campaign_companion.checking.campaign import checked_campaign
from tests.build.campaign.test_new import WORKFLOW, actionlint, contents
from tests.support.commands import companion, edit, git, write

VAULT = {"Lore/Harbour.md": "Gulls wheel overhead.", "Plot/Twist.md": "The mayor is a vampire."}
YES = "---\npublish: true\n---\nWords."


def start(root, folder, notes):
    write(root / notes, VAULT)
    return companion(root, "new", folder, "--notes", notes, "--no-rules")


@pytest.mark.parametrize(
    ("folder", "notes", "campaign"),
    [
        ("game", "game/My Vault", "game"),
        ("game", "vault", "game"),
        ("vault", "vault", "vault/website"),
        ("vault/a [b]", "vault", "vault/a [b]"),
    ],
)
def test_every_placement_builds_only_what_is_listed(tmp_path, folder, notes, campaign):
    before = contents(write(tmp_path / notes, VAULT))
    result = start(tmp_path, folder, notes)
    assert "None of your notes is public" in result.stdout
    assert ("GitHub cannot publish" in result.stdout) == (notes == "vault" and folder == "game")
    campaign = tmp_path / campaign
    assert set(checked_campaign(campaign).manuscript.library.documents) == set(VAULT)
    edit(campaign / "mkdocs.yml", "public_notes: []", "public_notes: [Lore]")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-qs"], cwd=campaign, check=True)
    site = campaign / yaml.load((campaign / "mkdocs.yml").read_text(), yaml.BaseLoader).get(
        "site_dir", "site"
    )
    built = b"".join(contents(site).values())
    assert b"Gulls wheel" in built
    assert b"is a vampire" not in built
    assert (site / "index.html").is_file()
    assert before.items() <= contents(tmp_path / notes).items()


@pytest.mark.parametrize(
    ("top", "folder", "notes", "works"),
    [
        ("game", "game", "game/vault", True),
        ("vault", "vault", "vault", True),
        ("all", "all/game", "all/vault", True),
        ("game", "game", "vault", False),
    ],
)
def test_the_workflow_finds_the_notes_in_a_clone_or_says_why(tmp_path, top, folder, notes, works):
    git(tmp_path, "init", top)
    start(tmp_path, folder, notes)
    git(tmp_path / top, "add", ".")
    git(tmp_path / top, "commit", "-m", "Start")
    git(tmp_path, "clone", top, "runner/clone")
    workflow = tmp_path / "runner/clone" / WORKFLOW
    run = yaml.safe_load(workflow.read_text())["jobs"]["build"]["defaults"]["run"]
    result = companion(tmp_path / "runner/clone" / run["working-directory"], "secrets")
    assert ("Twist.md:1: the whole page: its folder is not in" in result.stdout) == works
    assert ("must be files of this repository" in result.stderr) != works
    assert "All workflow files passed" in actionlint(workflow)


def test_a_vault_with_its_own_repository_is_pointed_out(tmp_path):
    git(tmp_path, "init", "game/vault")
    assert "a git repository of their own" in start(tmp_path, "game", "game/vault").stdout


@pytest.mark.parametrize(
    ("folder", "notes", "mine"),
    [("a", "a/site", "a/site/x"), ("a", "a", "a-built-site/x"), ("a", "a", "a/website/x")],
)
def test_no_folder_of_the_gms_is_taken_over(tmp_path, folder, notes, mine):
    write(tmp_path / notes, VAULT)
    before = contents(write(tmp_path, {mine: "mine"}))
    assert "Nothing was written" in start(tmp_path, folder, notes).stderr
    assert contents(tmp_path) == before


def listing(folder, listed, notes):
    write(folder / "docs", notes)
    return write(folder, {"mkdocs.yml": f"plugins:\n- companion:\n    public_notes: {listed}\n"})


@pytest.mark.parametrize(
    ("listed", "notes", "public"),
    [
        ("[]", {"a.md": "A", "b.md": YES}, {"b.md"}),
        ("", {"a.md": "A"}, set()),
        ('[""]', {"a.md": "A"}, set()),
        (".", {"a.md": "A", "x/b.md": "B", "gm/c.md": "C"}, {"a.md", "x/b.md"}),
        ("[./x/]", {"x/y/a.md": "A", "xy/b.md": "B", "z/x/c.md": "C"}, {"x/y/a.md"}),
        (r"[x\y]", {"x/y/a.md": "A", "x/b.md": "B"}, {"x/y/a.md"}),
        ("[\u00e9]", {"e\u0301/a.md": "A"}, {"e\u0301/a.md"}),
        ("[x]", {"x/a.md": "---\npublish: false\n---\nA", "x/GM notes.md": YES}, set()),
        ("[]", {"a.md": "---\npublish:\n---\nA", "b.md": "---\npublished: true\n---\nB"}, set()),
        ("[]", {"a.md": "---\ndg-publish: true\n---\nA"}, {"a.md"}),
        ("[]", {"a.md": "---\ngm_only: false\n---\nA"}, {"a.md"}),
        ("[]", {"x/.meta.yml": "publish: true", "x/y/a.md": "A", "b.md": "B"}, {"x/y/a.md"}),
    ],
)
def test_which_notes_are_public(tmp_path, listed, notes, public):
    secrets = checked_campaign(listing(tmp_path, listed, notes)).secrets
    assert secrets.manuscript.library.documents.keys() - secrets.marked.keys() == public


def test_a_misspelt_folder_is_a_mistake(tmp_path):
    said = companion(listing(tmp_path, "[Lores]", VAULT), "check").stderr
    assert 'mkdocs.yml:3: public_notes: unknown folder "Lores"; did you mean "Lore"?' in said
