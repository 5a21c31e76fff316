"""What one build may show. Pages, search and widgets are made from an edition and nothing else."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign_widgets.engine.errors import Path
from campaign_widgets.engine.model import RuleSet

from ..campaign import Campaign, ScenarioFile
from .catalog import TOOLS, Place, page_in, set_and_places
from .documents import Document, Library
from .fields import mentions
from .links import FileLink, linked_files, page_key
from .secrets import is_public, public_rule_set


class Edition(NamedTuple):
    """`withheld` is every path under docs/ that must not be published."""

    rule_sets: dict[str, RuleSet]
    scenarios: dict[str, ScenarioFile]
    documents: dict[str, Document]
    withheld: frozenset[str] = frozenset()
    secret_keys: frozenset[str] | None = None


def gm_edition(campaign: Campaign, library: Library) -> Edition:
    return Edition(campaign.rule_sets, campaign.scenarios, library.documents)


def public_edition(campaign: Campaign, library: Library) -> Edition:
    rule_sets = public_rule_sets(campaign)
    return Edition(
        rule_sets,
        {
            name: file
            for name, file in campaign.scenarios.items()
            if not file.scenario.gm_only and file.scenario.rules in rule_sets
        },
        {path: page for path, page in library.documents.items() if not page.secret},
        frozenset((*library.secret, *used_only_by_secrets(campaign, library))),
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
        for place in set_and_places(rule_set):
            if place.secret:
                keys.add(f"{page_key(place.address.page)}#{place.anchor}".removesuffix("#"))
                keys.add(page_key(page_in(rule_set, "calculator", place.item.id)))
    return frozenset(keys)


def files_in_rules(campaign: Campaign) -> Iterator[tuple[Place, Path, FileLink]]:
    """Each link from the rules' prose to a file or page."""
    for rule_set in campaign.rule_sets.values():
        for place in set_and_places(rule_set):
            for path, kind, text in mentions(place.item):
                if kind == "prose" and ("](" in text or "]:" in text):
                    for link in linked_files(text, "index.md"):
                        yield place, path, link


def used_only_by_secrets(campaign: Campaign, library: Library) -> list[str]:
    """The map on a secret page is as secret as the page."""
    if not library.others:
        return []
    linked: dict[bool, set[str]] = {True: set(), False: set()}
    for _, page, link in library.links():
        linked[page.secret].add(link.key)
    for place, field, link in files_in_rules(campaign):
        linked[not is_public(place, field)].add(link.key)
    secret = linked[True] - linked[False]
    return [path for path in library.others if page_key(path) in secret]
