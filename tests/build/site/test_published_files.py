"""Files go by allow-list, and a last scan finds what a snippet or a plugin lets out."""

import os
import subprocess
import sys

import pytest
from mkdocs.exceptions import Abort

from tests.support.campaigns import CONFIG, built, write

PLOT = "# Town\n\nThe mayor is kind to all.\n\n"
PLOT += "## GM notes\n\nHe drinks the blood of his guests at night.\n"


def test_only_what_something_public_asks_for_is_published(tmp_path):
    config = """\
        site_name: T
        plugins: [{companion: {public_files: [handouts]}}]
        extra_css: [style.css]
        theme: {name: material, logo: logo.png}
    """
    public = {
        "index.md": "[Sheet](sheet.html) ![](town.png) [Copy](copy.txt)"
        "\n\nSecret: ![](handouts/lair.png)",
        "sheet.html": '<link href="inner/sheet.css" rel="stylesheet"><img srcset="two.png 2x">'
        '<!-- <img src="dungeon.png"> -->',
        "inner/sheet.css": '@import "more.css";',
        "inner/more.css": "a { background: url(../deep.png) }",
        "style.css": "@font-face { src: url('font.woff2?v=1') }",
        **dict.fromkeys(("town.png", "two.png", "deep.png", "font.woff2", "logo.png"), "a"),
        **dict.fromkeys(("CNAME", "robots.txt", "handouts/letter.pdf"), "a"),
    }
    home = {
        **dict.fromkeys(("dungeon.png", "index.md.bak", "chase.json", "handouts/lair.png"), "b"),
        "handouts/map (GM only).png": "c",
        "unlinked.html": '<img src="dungeon.png">',
        "copy.txt": "---\ngm_only: true\n---\nThe twist",
    }
    files = {f"docs/{name}": text for name, text in (public | home).items()}
    site = built(write(tmp_path, {**files, "mkdocs.yml": config}))
    assert [name for name in public if not (site / name).exists()] == ["index.md"]
    assert [name for name in home if (site / name).exists()] == []


def hooked(folder, hook, files):
    header = "import shutil\nfrom pathlib import Path\n"
    return write(folder, {"mkdocs.yml": CONFIG + "hooks: [h.py]\n", "h.py": header + hook, **files})


@pytest.mark.parametrize(
    "hook",
    [
        "def on_post_page(output, **_):"
        " return output + 'So <b>he drinks</b> the blood of his guests.'",
        "def on_post_build(config):"
        " shutil.copy(config.docs_dir + '/a.md', config.site_dir + '/a.txt')",
        "def on_post_build(config): shutil.copy(config.docs_dir + '/gm/a.png', config.site_dir)",
        "def on_post_page(output, **_): return output + '<meta content=\"Beware the Ides\">'",
        "def on_post_page(output, **_): return output.replace('kind', 'SWORDFISH')",
    ],
)
def test_a_secret_that_a_plugin_lets_out_fails_the_build(tmp_path, hook, caplog):
    files = {
        "docs/a.md": PLOT + "\nThe password is SWORDFISH.",
        "docs/gm/a.png": b"\x89\xff",
        "rules_data/r.yaml": "name: R\ngm_notes: Beware the Ides",
    }
    with pytest.raises(Abort):
        built(hooked(tmp_path, hook, files), "build")
    assert "this is withheld" in caplog.text
    assert list((tmp_path / "site").iterdir()) == []


def test_text_that_is_public_too_is_no_hit(tmp_path):
    secret = (
        "# Table of contents\n\nThe mayor is kind to all.\n\n- Skip to content\n- Town\n- Licences"
    )
    hook = "def on_post_page(output, **_): return output + '<p>The mayor is kind to all.</p>'"
    site = built(hooked(tmp_path, hook, {"docs/a.md": PLOT, "docs/gm/b.md": secret}))
    assert (site / "a/index.html").exists()


def test_a_snippet_from_outside_docs_is_public_but_for_its_labelled_parts(tmp_path, monkeypatch):
    files = {
        "mkdocs.yml": CONFIG + "markdown_extensions: [pymdownx.snippets]",
        "docs/a.md": '--8<-- "more.md"',
        "docs/gm/b.md": "The tide turns at the ninth bell.",
        "more.md": "The tide turns at the ninth bell.",
    }
    monkeypatch.chdir(write(tmp_path, files))
    built(tmp_path)
    with pytest.raises(Abort):
        built(write(tmp_path, {**files, "more.md": "Tides. <!-- The pilot is a spy. -->"}))


def test_a_build_gives_the_count_and_no_advice_to_try_zensical(tmp_path):
    write(tmp_path, {"mkdocs.yml": CONFIG + "theme: material\n", "docs/a.md": PLOT})
    environment = {key: value for key, value in os.environ.items() if "MKDOCS" not in key}
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0
    assert "Withheld from players: 1 part of a page." in done.stderr
    assert "Zensical" not in done.stderr
