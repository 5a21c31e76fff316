"""Pages placed so that every site generator reads their links alike.

We write links as HTML, relative to the page's address. Zensical takes them as relative to its
file instead, and the two agree only for an index.md. So `log.md` is exported as `log/index.md`,
which has the same address.
"""

import posixpath
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, unquote

from .links import page_key
from .syntax import Mark, is_local, rewrite


def moves(pages: Iterable[str]) -> dict[str, str]:
    return {
        page: f"{page_key(page)}/index.md"
        for page in pages
        if page_key(page) != (posixpath.dirname(page) or ".")
    }


def relinked(text: str, page: str, moved: Mapping[str, str]) -> str:
    """A page's Markdown, with its links to files following those that have moved."""

    def follow(mark: Mark) -> str:
        url = (mark["url"] or "").strip("<>")
        path, sign, anchor = url.partition("#")
        if not is_local(url) or not posixpath.splitext(path)[1]:
            return mark[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(path)))
        if page not in moved and target not in moved:
            return mark[0]
        folder = posixpath.dirname(f"/{moved.get(page, page)}")
        relative = posixpath.relpath(f"/{moved.get(target, target)}", folder)
        return mark["lead"] + quote(relative, safe="/?=&") + sign + anchor

    return rewrite(text, follow)


def relisted(nav: Any, moved: Mapping[str, str]) -> Any:
    if isinstance(nav, str):
        return moved.get(posixpath.normpath(nav), nav)
    if isinstance(nav, dict):
        return {title: relisted(item, moved) for title, item in nav.items()}
    return [relisted(item, moved) for item in nav]
