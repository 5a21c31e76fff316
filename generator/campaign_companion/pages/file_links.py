"""Links and images whose file is not there."""

import posixpath
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from campaign_widgets.engine.errors import Problem
from campaign_widgets.engine.words import quoted

from ..campaign import Campaign, Fault
from .catalog import FOLDER
from .documents import Library
from .edition import files_in_rules
from .links import FileLink, page_key
from .secret_marks import named_secret
from .secrets import is_public
from .syntax import is_local, line_of

_BUILT = ("assets/images/", "companion/", "sitemap.xml")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def missing_files(campaign: Campaign, library: Library, generated: set[str]) -> Iterator[Fault]:
    """MkDocs sees only some of the rules' links, and gives the line of none."""
    paths = [*library.documents, *library.others]
    known = {".", *generated, *map(page_key, (*paths, *library.left_out))}
    unmarked = {_name(path) for path in library.others if path not in library.secret}
    # A rule set with mistakes has pages that we do not know of.
    built = (*_BUILT, f"{FOLDER}/") if campaign.unread else _BUILT

    def is_missing(link: FileLink, secret: bool, left_out: bool = False) -> bool:
        if link.key in known or link.key.startswith(built):
            return False
        # A GM may keep the gm-only folder out of the repository that is built.
        if left_out or named_secret(link.key):
            return secret and _name(link.key) in unmarked
        # Public HTML, or a path from the root, may lead to something else on the same host.
        return secret or bool(link.mark["url"] and is_local(link.url))

    @cache
    def comments(source: str) -> list[range]:
        return [range(*found.span()) for found in _COMMENT.finditer(source)]

    for place, field, link in files_in_rules(campaign):
        # HTML in the rules is shown as text.
        if link.mark["url"] and is_missing(link, not is_public(place, field)):
            problem = Problem(field, _cause(link, paths, "docs/")).under(*place.path)
            yield campaign.sources[place.rule_set.id].fault(problem, link.mark[0])
    for path, page, link in library.links():
        # A link by address, with no ending, may lead to a page that another plugin makes.
        by_file = posixpath.splitext(link.url)[1].strip(".")
        if by_file and is_missing(link, page.secret, path in library.left_out):
            at = link.mark.start()
            if page.shows(link.mark) and not any(at in c for c in comments(page.source)):
                by_address = link.mark["tag"] and library.directory_urls
                start = f"this page's address, {page_key(path)}/" if by_address else "this page"
                yield Fault(page.file, line_of(link.mark), _cause(link, paths, start))


def _name(path: str) -> str:
    return posixpath.basename(path).lower()


def _cause(link: FileLink, paths: list[str], start: str) -> str:
    if link.url.startswith("www."):
        return f"put https:// before {quoted(link.url)}"
    start = "inside docs/" if link.url.startswith("/") else f"from {start}"
    cause = f"there is no file {quoted(link.url)}; its path starts {start}"
    namesakes = [path for path in paths if _name(path) == _name(link.key)]
    close = namesakes or get_close_matches(link.key[:200], paths, n=1)
    return f"{cause}, and the nearest is docs/{close[0]}" if close else cause
