"""Links, pictures, embeds and placeholders that lead nowhere, or that would show a secret rule."""

import posixpath
from collections.abc import Iterator
from difflib import get_close_matches
from urllib.parse import unquote

from campaign_widgets.engine.errors import Problem
from campaign_widgets.engine.words import quoted

from ..editions.rules import is_public
from ..editions.secrets import Secrets
from ..reading.addresses import HOME, is_elsewhere, page_key
from ..reading.catalog import FOLDER, Unresolved
from ..reading.embeds import Widget, read_embed
from ..reading.faults import Fault
from ..reading.labels import in_path
from ..reading.manuscript import Manuscript
from ..reading.markdown.tree import EMBED, LINK, Node
from ..reading.references import main_attribute
from .rules import rule_problem
from .secrets import secret_message

_BUILT = ("assets/images/", "companion/", "sitemap.xml")


def link_faults(secrets: Secrets) -> Iterator[Fault]:
    manuscript = secrets.manuscript
    for path, page in manuscript.library.documents.items():
        for node in page.references:
            if cause := _on_a_page(node, path, manuscript, not secrets.hides(path, node)):
                yield Fault(page.file, node.line, cause)
    for place, field, node in manuscript.links_in_rules:
        url, target = node.attrs[main_attribute(node)], manuscript.target(node, HOME)
        secret = secrets.is_secret(target) if target else in_path(url) and not is_elsewhere(url)
        if secret and is_public(place, field):
            cause = secret_message(unquote(url))
        elif not (secret or target) and _should_exist(url, HOME, manuscript):
            cause = _no_file(url, "docs/", manuscript)
        else:
            continue
        problem = Problem(field, cause).under(*place.path)
        yield manuscript.campaign.sources[place.rule_set.id].fault(problem, url)


def _on_a_page(node: Node, path: str, manuscript: Manuscript, public: bool) -> str:
    by_name = node.tag in (LINK, EMBED) and not manuscript.means_a_rule(node)
    if by_name and (manuscript.target(node, path) or in_path(node.text)):
        return ""
    if node.tag == EMBED:
        return _embed_problem(node, manuscript, public)
    if (main := main_attribute(node)) and not node.html:
        url = node.attrs[main]
        # A link by address, with no ending, may lead to a page that another plugin makes.
        by_file = posixpath.splitext(url.partition("#")[0])[1].strip(".")
        if by_file and not manuscript.target(node, path) and _should_exist(url, path, manuscript):
            return _no_file(url, "this page", manuscript)
    return rule_problem(node, manuscript.catalog, None, public)


def _embed_problem(node: Node, manuscript: Manuscript, public: bool) -> str:
    scenarios = manuscript.campaign.scenarios
    try:
        embed = read_embed(node, manuscript.catalog, scenarios)
    except Unresolved as error:
        return f"{node.typed}: {error}"
    if not public or embed is None:
        return ""
    place = embed.place if isinstance(embed, Widget) else embed
    scenario = scenarios.get(embed.scenario) if isinstance(embed, Widget) else None
    if scenario and scenario.scenario.gm_only:
        return f"{node.typed}: {secret_message(scenario.id)}"
    return f"{node.typed}: {secret_message(place.item.id)}" if place.secret else ""


def _should_exist(url: str, page: str, manuscript: Manuscript) -> bool:
    """A path from the root may lead to something else on the host, and a secret may be absent."""
    if not url or is_elsewhere(url) or url.startswith("/") or in_path(unquote(url)):
        return False
    # A rule set with mistakes has pages that we do not know of.
    built = (*_BUILT, f"{FOLDER}/") if manuscript.campaign.unread else _BUILT
    key = page_key(posixpath.join(posixpath.dirname(page), url.partition("#")[0]))
    return key != "." and not key.startswith(built)


def _no_file(url: str, start: str, manuscript: Manuscript) -> str:
    url = url.partition("#")[0]
    if url.startswith("www."):
        return f"put https:// before {quoted(url)}"
    cause = f"there is no file {quoted(url)}; its path starts from {start}"
    finder = manuscript.finder
    namesake = finder.by_name(posixpath.basename(unquote(url)), HOME)
    close = [namesake] if namesake else get_close_matches(url[:200], finder.paths, n=1)
    return f"{cause}, and the nearest is docs/{close[0]}" if close else cause
