"""Prose with its links and placeholders resolved, as one page shows it."""

import re
from html import escape
from urllib.parse import quote, unquote

from markdown import Markdown
from markupsafe import Markup

from .catalog import Address, Catalog, Place
from .links import SUFFIXES, page_key
from .syntax import Mark, in_markdown, is_local, literal, rewrite, spaced

# Without any of these, Markdown would only wrap the text in a paragraph.
_MARKDOWN = re.compile(r"[*_`\\\[\]~]|\n\n|  \n|<http|^\s*(?:[-+>#|=]|\d+[.)]\s|!!!)|^    ", re.M)
_PLAIN = re.compile(r"(?:[^\W_]|[ ,.+−()-])*")
_OURS = re.compile(r"<a class=[^>]*>")
_BLOCK_START = re.compile(r"^(?:[-+]\s|[>#]|\d+[.)]\s|-{3,}$)")
_LINKED_WORDS = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_BULLET = re.compile(r"\n *(?:[-+>#]+|\d+\.) |\n[-: ]{3,}")
_FORMATTING = str.maketrans("|", " ", "*`")
_FENCES = re.compile(r"^(`{3,}|~{3,})", re.M)


class Urls:
    """Where MkDocs puts each page."""

    def __init__(self, directory_urls: bool) -> None:
        self.directory_urls = directory_urls

    def of(self, address: Address) -> str:
        """From the site's root."""
        if self.directory_urls:
            url = f"{page_key(address.page)}/".removeprefix("./")
        else:
            url = re.sub(r"(^|/)README$", r"\1index", address.page.rpartition(".")[0]) + ".html"
        return quote(url) + (f"#{address.fragment}" if address.fragment else "")


class Text:
    def __init__(self, catalog: Catalog, urls: Urls, markdown: Markdown, page: str) -> None:
        self.catalog, self.urls, self.page = catalog, urls, page
        self.root = "../" * urls.of(Address(page)).count("/")
        self._markdown = markdown
        self._page_urls: dict[str, str] = {}

    def href(self, address: Address) -> Markup:
        if address.page not in self._page_urls:
            self._page_urls[address.page] = self.root + self.urls.of(Address(address.page))
        fragment = f"#{escape(address.fragment)}" if address.fragment else ""
        return Markup(self._page_urls[address.page] + fragment)

    def link(self, place: Place) -> Markup:
        return self._anchor("cc-rule", place.address, literal(place.item.name))

    def _anchor(self, style: str, address: Address, words: str) -> Markup:
        return Markup(f'<a class="{style}" href="{self.href(address)}">{words}</a>')

    def markdown(self, prose: str, place: Place) -> Markup:
        """Left for MkDocs to render, so that the site's own Markdown extensions apply."""
        return Markup(self._resolved(prose, place, as_html=False))

    def _resolved(self, prose: str, place: Place, as_html: bool) -> str:
        text = rewrite(spaced(prose.strip()), lambda mark: self.resolve(mark, place, as_html))
        fences = _FENCES.findall(text) if "```" in text or "~~~" in text else []
        # An unclosed fence would turn the entries after it into code.
        return f"{text}\n{fences[-1]}" if len(fences) % 2 else text

    def html(self, prose: str, place: Place) -> Markup:
        """One or more paragraphs."""
        text = self._resolved(prose, place, as_html=True)
        if _MARKDOWN.search(_OURS.sub("", text)):
            return Markup(self._markdown.reset().convert(text))
        return Markup(f"<p>{text}</p>" if text else "")

    def inline(self, prose: str, place: Place) -> Markup:
        """Without a paragraph round it. A cell such as `> 5` or `1. Roll` stays as typed."""
        if _PLAIN.fullmatch(prose):
            return Markup(prose)
        prose = _BLOCK_START.sub(
            lambda start: f"&#{ord(start[0][0])};{start[0][1:]}", prose.strip()
        )
        html = str(self.html(prose, place))
        if html.startswith("<p>") and html.endswith("</p>"):
            html = html[3:-4].replace("</p>\n<p>", "<br>")
        return Markup(html)

    def words(self, prose: str, place: Place) -> str:
        """For search: HTML with the right words, without the cost of rendering it."""
        if _PLAIN.fullmatch(prose):
            return prose
        text = rewrite(prose, lambda mark: self.resolve(mark, place))
        return _BULLET.sub(" ", "\n" + _LINKED_WORDS.sub(r"\1", text).translate(_FORMATTING))

    def resolve(self, mark: Mark, within: Place | None, as_html: bool = True) -> str:
        if mark["target"] is not None:
            link = self.catalog.link(mark["target"], within)
            given = (mark["words"] or "").strip()
            words = rewrite(given, lambda m: self.resolve(m, within)) or literal(link.words)
            return self._anchor("cc-tool-link" if link.tool else "cc-rule", link.address, words)
        if mark["field"]:
            owner, _, prose = self.catalog.cite(mark["field"], within)
            return rewrite(prose, lambda inner: self.resolve(inner, owner, as_html))
        if mark["url"]:
            return mark["lead"] + in_markdown(self._from_docs(mark["url"].strip("<>"), as_html))
        return literal(mark[0])

    def _from_docs(self, url: str, as_html: bool) -> str:
        """A rule can be shown on any page, so the paths in it start at docs/."""
        path, _, fragment = url.partition("#")
        if not is_local(url):
            return url
        if not as_html and "." in path:
            return "../" * self.page.count("/") + url
        if path.endswith(SUFFIXES):
            return self.href(Address(unquote(path), fragment))
        return self.root + url
