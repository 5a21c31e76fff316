"""Markdown links and images whose file is not there."""

import posixpath
import re
from collections.abc import Iterator
from difflib import get_close_matches

from campaign_widgets.engine.errors import Problem
from campaign_widgets.engine.words import quoted

from ..campaign import Campaign, Fault
from .catalog import FOLDER
from .documents import Library, linked_files, named_secret, page_key
from .edition import files_in_rules
from .syntax import Mark, is_local, line_of

_BUILT = ("assets/images/", "companion/", "sitemap.xml")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def missing_files(campaign: Campaign, library: Library, generated: set[str]) -> Iterator[Fault]:
    """MkDocs sees only some of the rules' links, and gives the line of none."""
    paths = [*library.documents, *library.others]
    known = {".", *generated, *map(page_key, paths)}
    # A rule set with mistakes has pages that we do not know of.
    built = (*_BUILT, f"{FOLDER}/") if campaign.unread else _BUILT

    def is_missing(mark: Mark, key: str) -> bool:
        if not (mark["url"] and mark["lead"].startswith("](") and is_local(_url(mark))):
            return False
        # A GM may keep the gm-only folder out of the repository that is built.
        return not ("#" in key or key in known or key.startswith(built) or named_secret(key))

    for place, field, mark, key in files_in_rules(campaign):
        if is_missing(mark, key):
            problem = Problem(field, _cause(mark, key, paths, "docs/")).under(*place.path)
            yield campaign.sources[place.rule_set.id].fault(problem, mark[0])
    for path, page in library.documents.items():
        comments = [range(*found.span()) for found in _COMMENT.finditer(page.source)]
        for mark, key in linked_files(page.source, path):
            # A link by address, with no ending, may lead to a page that another plugin makes.
            by_file = is_missing(mark, key) and posixpath.splitext(_url(mark))[1]
            if by_file and page.shows(mark) and not any(mark.start() in c for c in comments):
                yield Fault(page.file, line_of(mark), _cause(mark, key, paths, "this page"))


def _url(mark: Mark) -> str:
    return str(mark["url"].strip("<>").partition("#")[0] or "#")


def _cause(mark: Mark, key: str, paths: list[str], start: str) -> str:
    url = _url(mark)
    if url.startswith("www."):
        return f"put https:// before {quoted(url)}"
    cause = f"there is no file {quoted(url)}; its path starts from {start}"
    close = get_close_matches(key[:200], paths, n=1)
    return f"{cause}, and the nearest is docs/{close[0]}" if close else cause
