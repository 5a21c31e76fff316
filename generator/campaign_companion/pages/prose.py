"""Checks across a campaign's rules: ids, tables, rulings, links, placeholders and secrets."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from campaign_widgets.engine.engines import repeated_ids
from campaign_widgets.engine.errors import Problem
from campaign_widgets.engine.model import RuleSet, Ruling, Section, Table
from campaign_widgets.engine.words import quoted, unknown

from .catalog import TOOLS, Catalog, Place, Unresolved, is_check, secret_fields, set_and_places
from .fields import mentions
from .secrets import is_public, misplaced_mark, secret_message, secret_problems
from .syntax import Mark, marks
from .tables import MOST_LISTED_ROWS, listed_rows, table_problems

MOST_PROBLEMS = 200
"""Finding the nearest name is slow in a large campaign, and nobody reads further."""

LONGEST_ID = 200
"""An id may name a folder."""

_DEVICE = re.compile(r"con|prn|aux|nul|com[1-9]|lpt[1-9]")


def prose_problems(rule_sets: Mapping[str, RuleSet]) -> Iterator[tuple[str, Problem]]:
    """Each mistake, with the id of the rule set that has it."""
    catalog = Catalog(rule_sets)
    found = (
        (name, problem)
        for name, rule_set in rule_sets.items()
        for problem in _set_problems(rule_set, catalog)
    )
    return islice(found, MOST_PROBLEMS)


def mark_problem(mark: Mark, catalog: Catalog, within: Place | None, public: bool) -> str:
    """What is wrong with a link or a placeholder, if anything."""
    try:
        if mark["unclosed"]:
            return "this [[ has no ]] to close it; write \\[ for a plain bracket"
        if mark["target"] is not None:
            place = catalog.link(mark["target"], within).place
            if public and place.secret:
                raise Unresolved(secret_message(place.item.id))
            for inner in marks(mark["words"] or ""):
                if message := mark_problem(inner, catalog, within, public):
                    return message
        elif mark["field"]:
            place, field, _ = catalog.cite(mark["field"], within)
            if public and (place.secret or field.path in secret_fields(place.item)):
                raise Unresolved(secret_message(mark["field"]))
    except Unresolved as error:
        return f"{' '.join(mark[0].split())}: {error}"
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
    switches: set[str] = set()
    for place in set_and_places(rule_set):
        item = place.item
        found = [*_id_problems(place), *secret_problems(place)]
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
    elif _DEVICE.fullmatch(item.id) and (isinstance(item, RuleSet | Section) or is_check(item)):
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
            continue
        if misplaced_mark(path, text) and is_public(place, path):
            cause = (
                "a GM-only mark hides nothing in here; "
                "write `gm_only` or `gm_notes` as a key, indented as far as the `name` above"
            )
            yield Problem(path, cause)
        for mark in marks(text):
            if mark["bang"]:
                yield Problem(path, f"{mark[0]}: only pages can embed; to link, put \\ before !")
            elif message := mark_problem(mark, catalog, place, is_public(place, path)):
                yield Problem(path, message)
