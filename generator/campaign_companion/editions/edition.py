"""What one build may show. Pages, search and widgets are made from an edition and nothing else."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from campaign_widgets.model.characters import Character
from campaign_widgets.model.rule_set import RuleSet

from ..reading.campaign import ScenarioFile
from ..reading.front_matter import FrontMatter
from ..reading.labels import in_name
from ..reading.markdown.tree import BLOCKS, COMMENT, FOOTNOTE, RAW, RUN, TAB, TABS, Node, rebuilt
from .anchors import Slugify, heading_id, with_ids
from .files import public_files
from .links import Linker
from .parts import Parts
from .rules import public_rule_sets
from .secrets import Secrets

GM_PART = "#gm"
"""In the GM edition, it holds blocks that players do not see."""

_DIRECTIVES = {"blog": re.compile("more"), "tags": re.compile(r"material/tags(?: \{[^<>]*\})?")}
"""The comments that are orders to one of Material's plugins."""

_IN_FIXED_PLACES = ("li", "tr", "td", "th", "dt", "dd", "thead", "tbody", "summary", FOOTNOTE, TAB)
_NOTHING_WHEN_EMPTY = ("ul", "ol", "dl", "li", "blockquote", "p", "tr", TABS)


class OwnPage(NamedTuple):
    """One of the GM's pages. Only in the GM edition can it be `secret`."""

    front: FrontMatter
    tree: Node
    secret: bool = False

    @property
    def aliases(self) -> list[str]:
        return [name for name in self.front.words("aliases", "alias") if not in_name(name)]


class Edition(NamedTuple):
    """`secret_keys` tells the menu what to leave out. The GM edition has none."""

    rule_sets: dict[str, RuleSet]
    scenarios: dict[str, ScenarioFile]
    pages: dict[str, OwnPage]
    files: set[str]
    secret_keys: frozenset[str] | None = None
    characters: tuple[Character, ...] = ()


def gm_edition(secrets: Secrets, slugify: Slugify = heading_id) -> Edition:
    campaign, library = secrets.manuscript.campaign, secrets.manuscript.library
    documents = {path: page for path, page in library.documents.items() if not page.unread}
    trees = {
        path: with_ids(_labelled(page.tree, secrets.parts.get(path, {})), slugify)
        for path, page in documents.items()
    }
    linker = Linker(secrets, trees, set(library.files), gm=True)
    pages = {
        path: OwnPage(documents[path].front, linker.page(path), path in secrets.marked)
        for path in trees
    }
    return Edition(
        campaign.rule_sets,
        campaign.scenarios,
        pages,
        set(library.files),
        characters=campaign.everyone,
    )


def public_edition(secrets: Secrets, slugify: Slugify = heading_id) -> Edition:
    campaign, library = secrets.manuscript.campaign, secrets.manuscript.library
    rule_sets, files = public_rule_sets(campaign), public_files(secrets)
    scenarios = {
        name: file
        for name, file in campaign.scenarios.items()
        if not file.scenario.gm_only and file.scenario.rules in rule_sets
    }
    directives = [
        d for name, d in _DIRECTIVES.items() if secrets.manuscript.config.has_plugin(name)
    ]
    trees = {
        path: with_ids(without(page.tree, secrets.parts.get(path, {}), directives), slugify)
        for path, page in library.documents.items()
        if path not in secrets.marked
    }
    linker = Linker(secrets, trees, files, gm=False)
    pages = {
        path: OwnPage(_public_settings(library.documents[path].front), linker.page(path))
        for path in trees
    }
    characters = tuple(each for each in campaign.everyone if not each.gm_only)
    return Edition(rule_sets, scenarios, pages, files, secrets.keys, characters)


def _public_settings(front: FrontMatter) -> FrontMatter:
    return front._replace(settings={k: v for k, v in front.settings.items() if not in_name(k)})


def without(root: Node, parts: Parts, directives: Iterable[re.Pattern[str]] = ()) -> Node:
    def public(node: Node) -> list[Node] | None:
        if (
            parts.get(node)
            and node.tag == COMMENT
            and any(d.fullmatch(node.text) for d in directives)
        ):
            return [Node(RAW, node.line, f"<!-- {node.text} -->")]
        if node in parts:
            return []
        kept = rebuilt(node, public)
        emptied = kept is not node and all(map(_is_empty, kept.children))
        return [] if emptied and node.tag in _NOTHING_WHEN_EMPTY else [kept]

    return rebuilt(root, public) if parts else root


def _is_empty(node: Node) -> bool:
    return node.is_blank or (node.tag in ("td", RUN) and all(map(_is_empty, node.children)))


def _labelled(node: Node, parts: Parts) -> Node:
    if not (parts and node.children):
        return node
    children: list[Node] = []
    runs = groupby(
        node.children, lambda n: (n in parts and n.tag != COMMENT, n.tag in _IN_FIXED_PLACES)
    )
    for (secret, fixed), group in runs:
        nodes = list(group)
        if not secret:
            children += (_labelled(child, parts) for child in nodes)
        elif not fixed and any(n.tag in BLOCKS for n in nodes):
            children.append(Node(GM_PART, children=nodes))
        else:
            for child in nodes:
                style = f"{child.attrs.get('class', '')} cc-secret".lstrip()
                children.append(replace(child, attrs={**child.attrs, "class": style}))
    return replace(node, children=children)
