"""What a build with a GM key publishes, and the commands that make the key and its link."""

import logging
import re
import shutil

import pytest
import yaml
from click.testing import CliRunner
from cryptography.exceptions import InvalidTag
from mkdocs.exceptions import Abort

from campaign_companion.cli import main
from tests.support.campaigns import CONFIG, built, leaks, write
from tests.support.commands import companion
from tests.support.sealed import KEY, OTHER_KEY, secret_campaign, unsealed, with_key
from tests.support.tools import REPOSITORY

ADDED = ("companion/sealed/", "companion/unlock/", "companion/gm/")


def files(site):
    paths = (path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}


def built_with(folder, key):
    with with_key(key):
        return built(folder, "build")


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    folder = secret_campaign(tmp_path_factory.mktemp("secrets"))
    return write(folder, {"mkdocs.yml": CONFIG + "site_url: https://example.org/c/\n"})


@pytest.fixture(scope="module")
def sealed(campaign, tmp_path_factory):
    # A secret that was pasted with its line's end is the same key.
    return shutil.move(built_with(campaign, f" {KEY}\r\n"), tmp_path_factory.mktemp("s") / "site")


@pytest.fixture(autouse=True)
def at_home(monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    monkeypatch.delenv("COMPANION_GM_KEY", raising=False)


def test_the_key_adds_three_folders_and_changes_nothing_else(campaign, sealed):
    public = {path: data for path, data in files(sealed).items() if not path.startswith(ADDED)}
    assert public == files(built(campaign, "build")) == files(built_with(campaign, ""))
    assert not re.search(rb"companion/(sealed|unlock|gm)/[\w.]", b"".join(public.values()))


def test_no_published_name_or_byte_holds_a_secret_or_the_key(sealed):
    assert leaks(sealed) == leaks(sealed, "gm-only/") == leaks(sealed, KEY[3:35]) == []
    names = {path.name for path in (sealed / "companion/sealed").iterdir()} - {"latest.json"}
    assert all(re.fullmatch("[0-9a-f]{32}", name) for name in names)
    assert len({(sealed / "companion/sealed" / n).read_bytes()[:13] for n in names}) == len(names)


def test_the_key_alone_opens_every_secret_and_nothing_public_is_sealed_again(sealed):
    edition = unsealed(sealed)
    assert b"xyzzy vampire" in edition["gm-only/xyzzy-plot/index.html"]
    assert b"xyzzy" in edition["gm-only/xyzzy lair é.svg"]
    assert b"xyzzy stake" in edition["companion/search.json"]
    assert b"xyzzy dryad" in edition["rules/pursuit/terrains/index.html"]
    assert not [path for path in edition if "pyodide" in path or path == "town.svg"]
    with pytest.raises(InvalidTag):
        unsealed(sealed, OTHER_KEY)


def test_a_new_key_shares_no_name_with_the_old(campaign, sealed):
    names = [
        {path.name for path in (site / "companion/sealed").iterdir()}
        for site in (sealed, built_with(campaign, OTHER_KEY))
    ]
    assert names[0] & names[1] == {"latest.json"}


@pytest.mark.parametrize("key", ["correct horse", KEY[:-1], KEY.replace("a7", "a8", 1), KEY[3:67]])
def test_what_is_not_a_generated_key_is_refused_and_not_repeated(tmp_path, caplog, key):
    with pytest.raises(Abort):
        built_with(write(tmp_path, {"docs/index.md": "# Home"}), key)
    assert "COMPANION_GM_KEY is not a generated key" in caplog.text
    assert key not in caplog.text


def test_a_key_in_a_public_note_stops_the_build(tmp_path, caplog):
    note = f"[Mine](https://example.org/companion/unlock/#{KEY})"
    with pytest.raises(Abort):
        built_with(write(tmp_path, {"docs/index.md": note}), KEY)
    assert "The GM key is in" in caplog.text
    assert files(tmp_path / "site") == {}


def test_the_leak_scan_still_guards_the_public_part(tmp_path, caplog):
    hook = "def on_post_page(output, **_): return output + '<p>The mayor drinks blood by night.'"
    campaign = {
        "mkdocs.yml": CONFIG + "hooks: [hook.py]\n",
        "hook.py": hook,
        "docs/index.md": "# Home",
        "docs/gm-only/plot.md": "The mayor drinks blood by night.",
    }
    with pytest.raises(Abort):
        built_with(write(tmp_path, campaign), KEY)
    assert "this is withheld" in caplog.text
    assert files(tmp_path / "site") == {}


def test_neither_the_log_nor_analytics_hears_of_a_secret_page(tmp_path, caplog, capfd):
    caplog.set_level(logging.INFO)
    settings = "nav: [index.md]\nextra: {analytics: {provider: google, property: G-PLUGH}}\n"
    campaign = {
        "mkdocs.yml": CONFIG + settings + "hooks: [hook.py]\n",
        "hook.py": "def on_post_page(output, page, **_): print(page.url)",
        "docs/index.md": "# Home",
        "docs/gm-only/xyzzy.md": "# Xyzzy",
    }
    site = built_with(write(tmp_path, campaign), KEY)
    assert "xyzzy" not in (caplog.text + "".join(capfd.readouterr())).lower()
    assert "G-PLUGH" in (site / "index.html").read_text("utf-8")
    assert b"G-PLUGH" not in unsealed(site)["gm-only/xyzzy/index.html"]


def test_a_new_key_is_the_first_word_and_gives_its_link(tmp_path):
    first, second = (companion(tmp_path, "gm", "--new-key").stdout for _ in range(2))
    key = first.split()[0]
    assert key != second.split()[0]
    assert "COMPANION_GM_KEY" in first
    for site in ("https://me.github.io/my game", "https://me.github.io/my%20game/index.html#top"):
        shown = CliRunner().invoke(main, ["gm", "--link", site], input=f"{key}\n").stdout
        assert f"https://me.github.io/my%20game/companion/unlock/#{key}" in shown.split()
        assert "█" in shown
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("site", ["", "me.github.io/game", "http://example.org/", "https://[x"])
def test_a_link_needs_a_whole_secure_address(tmp_path, site):
    with with_key(KEY):
        done = companion(tmp_path, "gm", "--link", site)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "https://you.github.io" in done.stderr


def test_a_workflow_prints_no_key(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    with with_key(KEY):
        done = companion(tmp_path, "gm", "--link", "https://example.org/")
    assert (done.exit_code, done.stdout) == (1, "")


def test_the_workflows_give_the_secret_to_the_build_alone(tmp_path):
    companion(tmp_path, "new", "game", "--no-rules")
    for folder in (REPOSITORY, tmp_path / "game"):
        workflow = yaml.safe_load((folder / ".github/workflows/pages.yml").read_bytes())
        [step] = (s for s in workflow["jobs"]["build"]["steps"] if "secrets." in str(s))
        assert step["run"].startswith("mkdocs build")
        assert step["env"]["COMPANION_GM_KEY"] == "${{ secrets.COMPANION_GM_KEY }}"
