"""What one build may show. Pages, search and widgets are made from an edition and nothing else."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign_widgets.engine.errors import Path
from campaign_widgets.engine.model import RuleSet
from campaign_widgets.engine.words import slug

from ..campaign import Campaign, ScenarioFile
from .catalog import TOOLS, Place, page_in, places_in, split_tool
from .documents import Document, Library, linked_files, page_key
from .fields import mentions
from .secrets import is_public, public_rule_set
from .syntax import Mark, marks


class Edition(NamedTuple):
    """`withheld` is every path under docs/ that must not be published."""

    rule_sets: dict[str, RuleSet]
    scenarios: dict[str, ScenarioFile]
    documents: dict[str, Document]
    withheld: frozenset[str] = frozenset()
    secret_keys: frozenset[str] = frozenset()


def gm_edition(campaign: Campaign, library: Library) -> Edition:
    return Edition(campaign.rule_sets, campaign.scenarios, library.documents)


def public_edition(campaign: Campaign, library: Library) -> Edition:
    rule_sets = public_rule_sets(campaign)
    prepared = _embedded_only_by_secrets(library) - {s.example for s in rule_sets.values()}
    return Edition(
        rule_sets,
        {
            name: file
            for name, file in campaign.scenarios.items()
            if not file.scenario.gm_only
            and file.scenario.rules in rule_sets
            and name not in prepared
        },
        {path: page for path, page in library.documents.items() if not page.secret},
        frozenset((*library.secret, *_used_only_by_secrets(campaign, library))),
        secret_keys(campaign, library),
    )


def public_rule_sets(campaign: Campaign) -> dict[str, RuleSet]:
    return {name: public_rule_set(s) for name, s in campaign.rule_sets.items() if not s.gm_only}


def secret_keys(campaign: Campaign, library: Library) -> frozenset[str]:
    """The `page_key` of each secret page and file, and `key#anchor` for each secret entry."""
    keys = set(map(page_key, library.secret))
    for rule_set in campaign.rule_sets.values():
        if rule_set.gm_only:
            keys.update(page_key(page_in(rule_set, tool)) for tool in TOOLS)
        for place in (Place(rule_set, rule_set), *places_in(rule_set)):
            if place.secret:
                keys.add(f"{page_key(place.address.page)}#{place.anchor}".removesuffix("#"))
                keys.add(page_key(page_in(rule_set, "calculator", place.item.id)))
    return frozenset(keys)


def files_in_rules(campaign: Campaign) -> Iterator[tuple[Place, Path, Mark, str]]:
    """Each link from the rules' prose to a file or page, with that one's `page_key`."""
    for rule_set in campaign.rule_sets.values():
        for place in (Place(rule_set, rule_set), *places_in(rule_set)):
            for path, kind, text in mentions(place.item):
                if kind == "prose" and ("](" in text or "]:" in text):
                    for mark, key in linked_files(text, "index.md"):
                        yield place, path, mark, key


def _embedded_only_by_secrets(library: Library) -> set[str]:
    """A tracker offers every scenario, which would include the ambush on a secret page."""
    embedded: dict[bool, set[str]] = {True: set(), False: set()}
    for page in library.documents.values():
        tools = (split_tool(m["target"]) for m in marks(page.source) if m["bang"] and page.has(m))
        embedded[page.secret].update(slug(subject) for tool, subject in tools if tool)
    return embedded[True] - embedded[False]


def _used_only_by_secrets(campaign: Campaign, library: Library) -> list[str]:
    """The map on a secret page is as secret as the page."""
    if not library.others:
        return []
    public: set[str] = set()
    secret: set[str] = set()
    for path, page in library.documents.items():
        (secret if page.secret else public).update(k for _, k in linked_files(page.source, path))
    for place, field, _, key in files_in_rules(campaign):
        (public if is_public(place, field) else secret).add(key)
    secret -= public
    return [path for path in library.others if page_key(path) in secret]
