"""Checks across a campaign's rules: ids, tables, rulings, links, placeholders and secrets."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from campaign_widgets.games.registry import engine_named, repeated_ids
from campaign_widgets.model.roles import role_problems
from campaign_widgets.model.rule_set import RuleSet, Ruling, Section, Table
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.words import quoted, unknown

from ..editions.rules import is_public
from ..reading.campaign import Campaign
from ..reading.catalog import (
    TOOLS,
    Catalog,
    Place,
    Unresolved,
    is_declared,
    secret_fields,
    set_and_places,
)
from ..reading.faults import CampaignError, Fault
from ..reading.fields import mentions
from ..reading.loading import read_campaign
from ..reading.markdown.reader import read_prose
from ..reading.markdown.tree import CITE, EMBED, LINK, UNCLOSED, Node
from .chase_tables import chase_table_faults
from .declared import declared_problems
from .labels import idle_labels
from .secrets import mark_problems, public_play_faults, secret_message
from .tables import MOST_LISTED_ROWS, listed_rows, table_problems

MOST_PROBLEMS = 200
"""Finding the nearest name is slow in a large campaign, and nobody reads further."""

LONGEST_ID = 200
"""An id may name a folder."""

_DEVICE = re.compile(r"con|prn|aux|nul|com[1-9]|lpt[1-9]")


def load_campaign(folder: Path) -> Campaign:
    """Read and check everything in the folder's `rules_data`, or raise `CampaignError`."""
    campaign = read_campaign(folder)
    if faults := rules_faults(campaign):
        raise CampaignError(faults)
    return campaign


def rules_faults(campaign: Campaign) -> list[Fault]:
    rule_sets, catalog = campaign.rule_sets, Catalog(campaign.rule_sets)
    own = ((name, p) for name in rule_sets for p in _set_problems(rule_sets[name], catalog))
    faults = [*campaign.faults, *islice(idle_labels(campaign), MOST_PROBLEMS)]
    for found in (own, declared_problems(rule_sets)):
        for name, problem in islice(found, MOST_PROBLEMS):
            in_gap = name in campaign.drafts and campaign.drafts[name].excuses(problem)
            if not (in_gap or campaign.excuses(problem.message)):
                faults.append(campaign.sources[name].fault(problem))
    faults += islice(chase_table_faults(campaign, catalog), MOST_PROBLEMS)
    return [*faults, *public_play_faults(campaign)]


def rule_problem(node: Node, catalog: Catalog, within: Place | None, public: bool) -> str:
    """What is wrong with a link to a rule, or with a placeholder, if anything."""
    try:
        if node.tag == UNCLOSED:
            return "this [[ has no ]] to close it; write \\[ for a plain bracket"
        if node.tag == LINK:
            place = catalog.link(node.text, within).place
            if public and place.secret:
                raise Unresolved(secret_message(place.item.id))
        elif node.tag == CITE:
            place, field, _ = catalog.cite(node.text, within)
            if public and (place.secret or field.path in secret_fields(place.item)):
                raise Unresolved(secret_message(node.text))
    except Unresolved as error:
        return f"{node.typed}: {error}"
    return ""


def _set_problems(rule_set: RuleSet, catalog: Catalog) -> Iterator[Problem]:
    if rule_set.id == "rulings":
        yield Problem(("id",), 'the Rulings page has the id "rulings"; choose another')
    if (rows := listed_rows(rule_set)) > MOST_LISTED_ROWS:
        cause = (
            f"tables with `of` may list {MOST_LISTED_ROWS:,} rows in all, and these list {rows:,}"
        )
        yield Problem(("sections",), cause)
        return
    yield from islice(repeated_ids(rule_set), MOST_PROBLEMS)
    roles = tuple(engine_named(rule_set.engine).roles) if rule_set.engine else ()
    yield from islice(role_problems(rule_set, roles), MOST_PROBLEMS)
    switches: set[str] = set()
    for place in set_and_places(rule_set):
        item = place.item
        found = [*_id_problems(place), *mark_problems(place)]
        if isinstance(item, Table):
            found += table_problems(item, rule_set)
        elif isinstance(item, Ruling):
            found += _ruling_problems(item, rule_set, switches)
        found += islice(_mention_problems(place, catalog), MOST_PROBLEMS)
        for problem in found:
            yield problem.under(*place.path)


def _id_problems(place: Place) -> Iterator[Problem]:
    item = place.item
    if not item.id:
        yield Problem(("name",), "this name has no letters or digits to link by; add an `id`")
    elif isinstance(item, Section) and item.id in TOOLS:
        yield Problem(("name",), f"the {item.id} page has this id; give the section another `id`")
    elif len(item.id.encode()) > LONGEST_ID:
        yield Problem(("name",), f"an id's limit is {LONGEST_ID} bytes; give this a shorter `id`")
    elif _DEVICE.fullmatch(item.id) and (isinstance(item, RuleSet | Section) or is_declared(item)):
        yield Problem(("name",), f"Windows allows no folder named {item.id}; give it another `id`")


def _ruling_problems(ruling: Ruling, rule_set: RuleSet, switches: set[str]) -> Iterator[Problem]:
    for index, name in enumerate(ruling.about):
        if name not in rule_set.by_id or isinstance(rule_set.by_id[name], Ruling):
            valid = (key for key, item in rule_set.by_id.items() if not isinstance(item, Ruling))
            yield Problem(("about", index), unknown("rule", name, valid))
    if ruling.choice and ruling.choice not in ruling.options:
        yield Problem(("choice",), unknown("option", ruling.choice, ruling.options))
    if ruling.switch and len(ruling.options) < 2:
        yield Problem(("switch",), "a switch needs two or more `options`")
    if ruling.switch in switches:
        yield Problem(("switch",), f"another ruling is already the switch {quoted(ruling.switch)}")
    if ruling.switch:
        switches.add(ruling.switch)


def _mention_problems(place: Place, catalog: Catalog) -> Iterator[Problem]:
    neighbors = catalog.places[place.rule_set.id]
    for path, kind, text in mentions(place.item):
        if kind == "id":
            names_a_rule = path[0] not in ("example", "switch", "choice", "options")
            secret = names_a_rule and text in neighbors and neighbors[text].secret
            if secret and is_public(place, path):
                yield Problem(path, secret_message(text))
        elif kind == "prose" and ("[[" in text or "{" in text):
            for node in read_prose(text).walk():
                if node.tag == EMBED:
                    cause = "only pages can embed; to link, put \\ before !"
                    yield Problem(path, f"{node.typed}: {cause}")
                elif message := rule_problem(node, catalog, place, is_public(place, path)):
                    yield Problem(path, message)
