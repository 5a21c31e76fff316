"""Material's blog and tags, macros and awesome-nav work beside ours, and see no secret."""

import json
import shutil

import pytest
from mkdocs.__main__ import serve_command

from tests.support.campaigns import TAVERN, article, broken_links, built, leaks, menu, write
from tests.support.tools import REPOSITORY

FILES = {
    "rules_data/tavern.yaml": TAVERN.replace("Only the first.", "Only {{ the }} first."),
    "docs/town.md": "---\ntags: place, port\n---\n# Town {#top}\n\n[[ale]] %% xyzzy %%",
    "docs/xyzzy.md": "---\ngm_only: true\ntags: [place]\n---\n# Xyzzy",
}


@pytest.fixture(params=["companion, {}", "{}, companion"])
def build_with(request, tmp_path, monkeypatch):
    def build(plugin, files, more=""):
        config = f"site_name: T\nplugins: [{request.param.format(plugin)}]\n{more}"
        monkeypatch.chdir(write(tmp_path, {**FILES, **files, "mkdocs.yml": config}))
        site = built(tmp_path)
        assert leaks(site) == []
        assert list(broken_links(site)) == []
        return site

    return build


def test_blog(build_with):
    post = "---\ndate: 2026-03-04\n---\n# Landfall\n\nIn [[town]]. ![[bay.png]]\n\n"
    post += "<!-- more -->\n\nLater.\n\n## GM notes\n\nxyzzy"
    files = {
        "docs/blog/posts/one.md": post,
        "docs/blog/posts/bay.png": "png",
        "docs/blog/index.md": "# Log",
    }
    site = build_with("blog", {**files, "docs/a.md": "[[one]]"})
    assert "Later." in (site / "blog/2026/03/04/landfall/index.html").read_text()
    log = (site / "blog/index.html").read_text()
    assert ("Landfall" in log, "Later." in log) == (True, False)
    assert article(site, "a").one("p").one("a").attrs["href"] == "../blog/2026/03/04/landfall/"
    urls = {r["name"]: r["url"] for r in json.loads((site / "companion/search.json").read_text())}
    assert urls["Landfall"] == "blog/2026/03/04/landfall/"


def test_tags(build_with):
    site = build_with("tags", {"docs/topics.md": "# Topics\n\n<!-- material/tags -->"})
    assert article(site, "topics").text == "Topics place Town port Town"


def test_macros(build_with, tmp_path):
    shutil.copytree(REPOSITORY / "rules_data", tmp_path / "rules_data")
    page = "# A {#a}\n\n{% if gold > 1 %}{{ gold_total }} gp{% endif %}\n\n![[tracker: pursuit]]"
    site = build_with("macros", {"docs/a.md": page}, "extra: {gold: 2, gold_total: 30}")
    assert "<p>30 gp</p>" in (site / "a/index.html").read_text()
    assert "Only {{ the }} first." in article(site, "rules/rulings").text


def test_awesome_nav(build_with):
    own = "nav:\n  - town.md\n  - The Xyzzy: xyzzy.md\n  - '*'"
    site = build_with("awesome-nav", {"docs/.nav.yml": own})
    assert menu(site) == ["Town", "T", "Dice", "Overview", "GM screen", "Drinks", "Rulings"]
    assert not list(site.rglob(".nav.yml"))


def test_mkdocs_serve_follows_edits_by_default():
    assert serve_command.make_context("serve", []).params["livereload"] is True
