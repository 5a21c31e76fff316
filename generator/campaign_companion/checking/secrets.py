"""Marks that cannot do what they ask, and public rules that depend on secret ones."""

from collections.abc import Iterator

from campaign_widgets.games.registry import engine_named
from campaign_widgets.model.rule_set import Named, Ruling, Table
from campaign_widgets.reading.errors import Invalid, Problem
from campaign_widgets.reading.words import quoted, slug, unknown

from ..editions.rules import public_rule_sets, secret_columns
from ..editions.secrets import Secrets
from ..reading.campaign import Campaign
from ..reading.catalog import Place, split_tool
from ..reading.faults import Fault
from ..reading.fields import field_named, fields, flavor
from ..reading.markdown.tree import EMBED

_CAN_BE_EMPTY = ("aliases", "credits", "table", "night-table")


def secret_message(name: str) -> str:
    return f"{quoted(name)} is GM-only, so nothing public may refer to it"


def mark_problems(place: Place) -> Iterator[Problem]:
    item = place.item
    if isinstance(item, Ruling) and item.switch and item.gm_only and not place.rule_set.gm_only:
        yield Problem(("gm_only",), "a switch changes the public odds, so it cannot be GM-only")
    for index, name in enumerate(item.gm_fields):
        if message := _why_not_secret(item, name):
            yield Problem(("gm_fields", index), message)


def _why_not_secret(item: Named, name: str) -> str:
    columns = [slug(title) for title in item.columns] if isinstance(item, Table) else []
    if isinstance(item, Table) and slug(name) in columns:
        if item.of:
            return "this column comes from entries; list it in their `gm_fields` instead"
        if len(secret_columns(item)) == len(columns) or (item.roll and slug(name) == columns[0]):
            return "the table cannot do without this column; mark all of it `gm_only: true`"
        return ""
    field = field_named(item, name)
    if field is None:
        valid = [f.key.replace("-", "_") for f in fields(item)]
        return unknown("field", name, [*columns, *valid])
    if flavor(field.shape) != "prose" and field.key not in _CAN_BE_EMPTY:
        return (
            f"{quoted(name)} cannot be hidden by itself, since links or calculators need it; "
            "mark the whole entry `gm_only: true`"
        )
    return ""


def unmarked_scenarios(secrets: Secrets) -> Iterator[Fault]:
    """A tracker offers every scenario, which would include the ambush on a secret page.

    The scenario needs a mark of its own, since that page may be missing where the site is built.
    """
    campaign, library = secrets.manuscript.campaign, secrets.manuscript.library
    embedded: dict[bool, dict[str, str]] = {True: {}, False: {}}
    for path, page in (library.documents | library.left_out).items():
        for node in page.references:
            tool, subject = split_tool(node.text) if node.tag == EMBED else ("", "")
            if tool:
                embedded[secrets.hides(path, node)][slug(subject)] = page.file
    for name, file in campaign.scenarios.items():
        rule_set = campaign.rule_sets[file.scenario.rules]
        public = not (file.scenario.gm_only or rule_set.gm_only)
        only_in_secrets = name in embedded[True] and name not in embedded[False]
        if public and only_in_secrets and name != rule_set.example:
            cause = (
                f"only GM-only pages or parts, as in {embedded[True][name]}, embed this scenario; "
                "add `gm_only: true`, or embed it in public too"
            )
            yield Fault(file.source.file, 1, cause)


def public_play_faults(campaign: Campaign) -> Iterator[Fault]:
    """The public widgets must work without the secrets, and so must their scenarios."""
    for name, public in public_rule_sets(campaign).items():
        source = campaign.sources[name]
        example = campaign.scenarios.get(public.example)
        if example and example.scenario.gm_only:
            yield source.fault(Problem(("example",), secret_message(example.id)))
        if not public.engine or name in campaign.unread or public == campaign.rule_sets[name]:
            continue
        engine = engine_named(public.engine)
        try:
            engine.check_rules(public)
        except Invalid as error:
            # Its paths count public entries only, so they do not fit the file.
            for problem in error.problems:
                cause = f"without its GM-only entries, {problem.message}"
                yield source.fault(Problem(("engine",), cause))
            continue
        for file in campaign.scenarios.values():
            if file.scenario.rules == name and not file.scenario.gm_only:
                try:
                    engine.read_scenario(public, file.data)
                except Invalid as error:
                    cause = "this uses a GM-only entry; give the scenario `gm_only: true` too"
                    yield from (file.source.fault(Problem(p.path, cause)) for p in error.problems)
