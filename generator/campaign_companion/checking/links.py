"""References to rules, and from rules, that lead nowhere or that would show a secret."""

import posixpath
from collections.abc import Iterator
from difflib import get_close_matches
from urllib.parse import unquote

from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.words import quoted

from ..editions.rules import is_public
from ..editions.secrets import Secrets
from ..reading.addresses import HOME, is_elsewhere, page_key
from ..reading.catalog import FOLDER, Unresolved
from ..reading.embeds import Widget, read_embed
from ..reading.faults import Fault
from ..reading.labels import in_path
from ..reading.manuscript import Manuscript
from ..reading.markdown.tree import EMBED, Node
from ..reading.references import main_attribute
from .rules import rule_problem
from .secrets import secret_message

_BUILT = ("assets/images/", "companion/", "sitemap.xml")


def link_faults(secrets: Secrets) -> Iterator[Fault]:
    manuscript = secrets.manuscript
    for path, page in manuscript.library.documents.items():
        for node in filter(manuscript.means_a_rule, page.references):
            public = not secrets.hides(path, node)
            if node.tag == EMBED:
                cause = _embed_problem(node, manuscript, public)
            else:
                cause = rule_problem(node, manuscript.catalog, None, public)
            if cause:
                yield Fault(page.file, node.line, cause)
    for place, field, node in manuscript.links_in_rules:
        url = node.attrs[main_attribute(node)]
        target = manuscript.finder.by_url(url, HOME)
        secret = secrets.is_secret(target) if target else in_path(url) and not is_elsewhere(url)
        if secret and is_public(place, field):
            cause = secret_message(unquote(url))
        elif not (secret or target) and should_exist(url, HOME, manuscript):
            cause = _no_file(url, manuscript)
        else:
            continue
        problem = Problem(field, cause).under(*place.path)
        yield manuscript.campaign.sources[place.rule_set.id].fault(problem, url)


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


def should_exist(url: str, page: str, manuscript: Manuscript) -> bool:
    """A path from the root may lead to something else on the host, and a secret may be absent."""
    if not url or is_elsewhere(url) or url.startswith("/") or in_path(unquote(url)):
        return False
    # A rule set with mistakes has pages that we do not know of.
    built = (*_BUILT, f"{FOLDER}/") if manuscript.campaign.unread else _BUILT
    key = page_key(posixpath.join(posixpath.dirname(page), url.partition("#")[0]))
    return key != "." and not key.startswith(built)


def _no_file(url: str, manuscript: Manuscript) -> str:
    url = url.partition("#")[0]
    if url.startswith("www."):
        return f"put https:// before {quoted(url)}"
    cause = f"there is no file {quoted(url)}; its path starts from docs/"
    finder = manuscript.finder
    namesake = finder.by_name(posixpath.basename(unquote(url)), HOME)
    close = [namesake] if namesake else get_close_matches(url[:200], finder.paths, n=1)
    return f"{cause}, and the nearest is docs/{close[0]}" if close else cause
