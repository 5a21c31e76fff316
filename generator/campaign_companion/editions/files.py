"""The allow-list. A file is published only if something public asks for it."""

import posixpath
from collections.abc import Iterator
from urllib.parse import quote

from ..reading.addresses import HOME
from ..reading.references import main_attribute, urls_in_markup
from .rules import is_public
from .secrets import Secrets

_FOR_THE_HOST = (
    "CNAME",
    "robots.txt",
    "favicon.ico",
    "404.html",
    ".nojekyll",
    "_headers",
    "_redirects",
)
_HOST_FOLDER = ".well-known"
_MARKUP = (".html", ".htm", ".css", ".svg")


def public_files(secrets: Secrets) -> set[str]:
    manuscript = secrets.manuscript
    config, finder, files = manuscript.config, manuscript.finder, set(manuscript.library.files)
    used: dict[bool, set[str]] = {True: set(), False: set()}
    for path, secret in _uses(secrets):
        used[secret].add(path)
    folders = tuple(
        f"{posixpath.normpath(folder).strip('/')}/".removeprefix("./")
        for folder in (*config.public_files, _HOST_FOLDER)
    )
    named = (finder.by_url(quote(text, safe="/?#"), HOME) for text in config.mentions())
    waiting = [
        *used[False],
        *_FOR_THE_HOST,
        *(address.page for address in named if address),
        # The map on a secret page is as secret as the page, wherever it is kept.
        *(path for path in files if path.startswith(folders) and path not in used[True]),
    ]
    allowed: set[str] = set()
    while waiting:
        path = waiting.pop()
        if path in files and path not in allowed and not secrets.is_marked(path):
            allowed.add(path)
            if path.lower().endswith(_MARKUP):
                text = (manuscript.library.docs / path).read_text("utf-8", errors="replace")
                found = (finder.by_url(url, path) for url in urls_in_markup(text))
                waiting += (address.page for address in found if address)
    return allowed


def _uses(secrets: Secrets) -> Iterator[tuple[str, bool]]:
    """Each path that a page or a rule names, and whether it does so in secret."""
    manuscript = secrets.manuscript
    library = manuscript.library
    for page, document in (library.documents | library.left_out).items():
        for node in document.references:
            secret = page in library.left_out or secrets.hides(page, node)
            yield from ((path, secret) for path in manuscript.uses(node, page))
    for place, field, node in manuscript.links_in_rules:
        if to := manuscript.finder.by_url(node.attrs[main_attribute(node)], HOME):
            yield to.page, not is_public(place, field)
