"""A site's menu, in Material's markup.

Material's template draws each item anew for each page, which takes half of a large build; here a
closed item is drawn once for each depth.
"""

from typing import Any
from urllib.parse import urlsplit

from mkdocs.structure.pages import Page

_ARROW = '<span class="md-nav__icon md-icon"></span>'


def _words(item: Any) -> str:
    return f'<span class="md-ellipsis">{item.title}</span>'


class LongMenu:
    """In a `pruned` menu, a page carries only the sections that lead to it."""

    def __init__(self, pruned: bool) -> None:
        self._pruned = pruned
        self._closed: dict[tuple[int, str], str] = {}

    def __call__(self, item: Any, name: str, base_url: str, contents: str) -> str:
        """`contents` is the page's table of contents, which a phone shows inside the menu."""
        root = "" if base_url == "." else base_url.removesuffix("/") + "/"
        return self._item(item, name, root, contents)

    def _item(self, item: Any, name: str, root: str, contents: str) -> str:
        if item.active and item.children:
            return self._section(item, name, root, contents)
        if item.active:
            return _current(item, root, contents)
        if (id(item), root) not in self._closed:
            whole = item.children and not self._pruned
            drawn = self._section(item, name, root, "") if whole else _closed(item, root)
            self._closed[id(item), root] = drawn
        return self._closed[id(item), root]

    def _section(self, item: Any, name: str, root: str, contents: str) -> str:
        style, checked = (" md-nav__item--active", " checked") if item.active else ("", "")
        inside = "\n".join(
            [
                self._item(child, f"{name}_{n}", root, contents)
                for n, child in enumerate(item.children, 1)
            ]
        )
        return (
            f'<li class="md-nav__item{style} md-nav__item--nested">\n'
            f'<input class="md-nav__toggle md-toggle" type="checkbox" id="{name}"{checked}>\n'
            f'<label class="md-nav__link" for="{name}" id="{name}_label" tabindex="0">'
            f"{_words(item)}{_ARROW}</label>\n"
            f'<nav class="md-nav" data-md-level="{name.count("_") - 2}" '
            f'aria-labelledby="{name}_label" aria-expanded="{str(item.active).lower()}">\n'
            f'<label class="md-nav__title" for="{name}">{_ARROW}{item.title}</label>\n'
            f'<ul class="md-nav__list" data-md-scrollfix>\n{inside}\n</ul></nav></li>'
        )


def _closed(item: Any, root: str) -> str:
    """A closed section leads to its first page."""
    first = item
    while first.children:
        first = first.children[0]
    url = getattr(first, "url", "")  # An empty section has none.
    if not (url.startswith(("/", "#")) or urlsplit(url).scheme):
        url = root + url or "./"
    style, arrow = (
        (" md-nav__item--pruned md-nav__item--nested", _ARROW) if item.children else ("", "")
    )
    link = f'<a href="{url}" class="md-nav__link">{_words(item)}{arrow}</a>'
    return f'<li class="md-nav__item{style}">{link}</li>'


def _current(page: Page, root: str, contents: str) -> str:
    style = 'class="md-nav__link md-nav__link--active"'
    if "<li" not in contents:
        contents = ""
    label = f'<label {style} for="__toc">{_words(page)}{_ARROW}</label>' if contents else ""
    return (
        '<li class="md-nav__item md-nav__item--active">'
        f'<input class="md-nav__toggle md-toggle" type="checkbox" id="__toc">{label}'
        f'<a href="{root + page.url or "./"}" {style}>{_words(page)}</a>{contents}</li>'
    )
