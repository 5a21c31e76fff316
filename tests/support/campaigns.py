"""Small campaigns, built in this process and read back as a browser would read them."""

import gzip
import io
import posixpath
import re
import zipfile
from html.parser import HTMLParser
from textwrap import dedent
from urllib.parse import unquote, urljoin

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from campaign_companion.checking.campaign import checked_campaign
from campaign_companion.reading.faults import CampaignError
from tests.support.tools import not_for_unit_tests

CONFIG = "site_name: Test\nplugins: [companion]\n"

# Every planted secret starts with this, so that one search finds them all.
PLANT = "xyzzy"

TAVERN = """\
name: Tavern
summary: Life indoors.
credits: [Adapted from *An Old Book*.]
sections:
  - name: Drinks
    tables:
      - name: Price List
        of: [drinks]
        columns: [Price, Proof]
    entries:
      - name: Ale
        summary: Costs {price}.
        stats: {Price: 4 cp, Proof: 10}
        text: Weaker than [[rum|the sailors' drink]], which costs {rum.price}.
      - name: Rum
        stats: {Price: 2 sp}
      - name: Water
rulings:
  - name: Refills
    about: [ale]
    question: Is a refill free?
    text: Only the first.
    reason: The landlord is kind.
"""


def write(folder, files):
    """A campaign of these files, with the smallest mkdocs.yml unless one is given."""
    (folder / "docs").mkdir(parents=True, exist_ok=True)
    for name, content in {"mkdocs.yml": CONFIG, **files}.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def built(folder, command="serve", dirty=False, strict=True):
    """The built site's folder. `serve` spares the time that the offline cache takes."""
    not_for_unit_tests("a built site")
    config = load_config(str(folder / "mkdocs.yml"), strict=strict)
    config.plugins.on_startup(command=command, dirty=dirty)
    build(config)
    return folder / "site"


def mistakes(folder):
    with pytest.raises(CampaignError) as caught:
        checked_campaign(folder)
    return str(caught.value).splitlines()


class Element:
    def __init__(self, tag, attrs, parent):
        self.tag, self.attrs, self.parent, self.children = tag, dict(attrs), parent, []

    def all(self, tag=None, style=None, **attrs):
        found = []
        for child in (child for child in self.children if isinstance(child, Element)):
            styled = style is None or style in child.attrs.get("class", "").split()
            if styled and tag in (None, child.tag) and attrs.items() <= child.attrs.items():
                found.append(child)
            found += child.all(tag, style, **attrs)
        return found

    def one(self, tag=None, style=None, **attrs):
        [found] = self.all(tag, style, **attrs)
        return found

    def _text(self):
        if "headerlink" in self.attrs.get("class", ""):
            return ""
        return "".join(c if isinstance(c, str) else c._text() for c in self.children)

    @property
    def text(self):
        return " ".join(self._text().split())

    @property
    def rows(self):
        return [[c.text for c in row.children if isinstance(c, Element)] for row in self.all("tr")]

    @property
    def stats(self):
        return {term.text: term.parent.one("dd").text for term in self.all("dt")}

    def entry(self, name):
        return self.one(id=name).parent


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.top = self.open = Element("", (), None)

    def handle_starttag(self, tag, attrs):
        self.open.children.append(element := Element(tag, attrs, self.open))
        if tag not in ("meta", "link", "input", "img", "br", "hr"):
            self.open = element

    def handle_startendtag(self, tag, attrs):
        self.open.children.append(Element(tag, attrs, self.open))

    def handle_endtag(self, tag):
        assert tag == self.open.tag, f"</{tag}> closes <{self.open.tag}>"
        self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


def read(site, url):
    """A built page. Badly nested tags fail the test."""
    reader = _Reader()
    reader.feed((site / url / "index.html").read_text("utf-8"))
    return reader.top


def article(site, url):
    return read(site, url).one("article")


def menu(site, url=""):
    nav = read(site, url).one("nav", "md-nav--primary")
    links = nav.all("a", "md-nav__link")
    return [link.text for link in links if not link.attrs["href"].startswith("#")]


def contents(name, data):
    """A file's name and bytes, then those of everything packed inside it."""
    yield name, name.encode() + data
    if data[:2] == b"\x1f\x8b":
        yield from contents(f"{name}!", gzip.decompress(data))
    elif data[:4] == b"PK\x03\x04":
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from contents(f"{name}!{member}", archive.read(member))


def published(folder):
    for path in folder.rglob("*"):
        data = path.read_bytes() if path.is_file() else b""
        yield from contents(path.relative_to(folder).as_posix(), data)


def leaks(folder, plant=PLANT):
    return sorted(name for name, data in published(folder) if plant.encode() in data.lower())


def broken_links(site):
    """Each local link or image with no file or no anchor at its end."""
    pages = {p.relative_to(site).as_posix(): p.read_text("utf-8") for p in site.rglob("*.html")}
    del pages["404.html"]
    for path, html in pages.items():
        for url in set(re.findall(r'<(?:a|img)\b[^>]* (?:href|src)="([^"]*)"', html)):
            target, _, anchor = unquote(urljoin(f"/{path}", url)).partition("#")
            if not target.startswith("/"):
                continue
            file = posixpath.join(target, "index.html") if target.endswith("/") else target
            no_anchor = (
                anchor and "=" not in anchor and f'id="{anchor}"' not in pages.get(file[1:], "")
            )
            if no_anchor or not (site / file[1:]).is_file():
                yield path, url
