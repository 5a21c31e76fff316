"""The menu that we draw is the one that Material would."""

from urllib.parse import urljoin

import pytest

from tests.support.campaigns import CONFIG, TAVERN, built, read, write

SITE = "https://example.org/game/"
NAV = """\
nav:
  - index.md
  - Places:
      - Town: [town/inn.md, town/dock.md]
      - Write: mailto:gm@example.org
  - Map: https://example.org/map
  - rules/
"""
FILES = {
    "docs/index.md": "# Home",
    "docs/town/inn.md": "# Inn & Yard\n\n## Rooms",
    "docs/town/dock.md": "# Dock",
    "rules_data/tavern.yaml": TAVERN,
}


def parts(site, url):
    for part in read(site, url).one("nav", "md-nav--primary").all():
        attrs = part.attrs | {"class": set(part.attrs.get("class", "").split())}
        if "href" in attrs:
            attrs["href"] = urljoin(SITE + url, attrs["href"])
        yield part.tag, attrs, part.text.replace(" ", "")


@pytest.mark.parametrize("features", [[], ["navigation.prune"]])
def test_every_page_has_materials_own_menu(tmp_path, features):
    def site(name, features):
        theme = f"site_url: {SITE}\ntheme: {{name: material, features: {features}}}\n"
        return built(write(tmp_path / name, {**FILES, "mkdocs.yml": CONFIG + theme + NAV}))

    # Tracking changes no markup, but leaves the menu to Material.
    ours, theirs = site("ours", features), site("theirs", [*features, "navigation.tracking"])
    assert (ours / "index.html").stat().st_size != (theirs / "index.html").stat().st_size
    for folder in (ours, theirs):
        (folder / "lost/far").mkdir(parents=True)
        (folder / "404.html").rename(folder / "lost/far/index.html")
    for url in ("", "town/inn/", "town/dock/", "rules/tavern/drinks/", "lost/far/"):
        assert list(parts(ours, url)) == list(parts(theirs, url)), url


def test_a_page_keeps_its_icon_in_the_menu(tmp_path):
    files = {**FILES, "docs/town/dock.md": "---\nicon: material/castle\n---\n# Dock"}
    links = read(built(write(tmp_path, files)), "").one("nav", "md-nav--primary").all("a")
    assert [link.text for link in links if link.all("svg")] == ["Dock"]
