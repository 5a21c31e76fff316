"""What the GM keeps from the players. It is taken out once, before anything is rendered."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from campaign_widgets.engine.errors import Path, Problem
from campaign_widgets.engine.model import Entry, Named, RuleSet, Ruling, Section, Table
from campaign_widgets.engine.words import quoted, slug, unknown

from .catalog import Place, secret_fields
from .fields import field_named, fields, flavor
from .secret_marks import labelled_secret, titled_secret

N = TypeVar("N", bound=Named)

NAME_HIDES_NOTHING = "a name does not hide it; add `gm_only: true`, or rename it if it is public"

_LISTS = ("aliases", "credits")


def secret_message(name: str) -> str:
    return f"{quoted(name)} is GM-only, so nothing public may refer to it"


def secret_columns(item: Named) -> set[int]:
    if not isinstance(item, Table):
        return set()
    names = {slug(name) for name in item.gm_fields}
    return {index for index, title in enumerate(item.columns) if slug(title) in names}


def is_public(place: Place, path: Path) -> bool:
    """Whether the value at this path inside an item gets published."""
    if place.secret or path == ("gm_notes",):
        return False
    if not place.item.gm_fields:
        return True
    if path[0] == "rows":
        return path[2] not in secret_columns(place.item)
    return not {path[:1], path[:2]} & secret_fields(place.item)


def secret_problems(place: Place) -> Iterator[Problem]:
    """A mark that hides nothing must be an error: the GM believes that it hides something."""
    item = place.item
    if isinstance(item, Ruling) and item.switch and item.gm_only and not place.rule_set.gm_only:
        yield Problem(("gm_only",), "a switch changes the public odds, so it cannot be GM-only")
    if titled_secret(item.name) and not place.secret:
        yield Problem(("name",), NAME_HIDES_NOTHING)
    for index, title in enumerate(item.columns if isinstance(item, Table) and not item.of else ()):
        if titled_secret(title) and not (place.secret or index in secret_columns(item)):
            cause = f"players would see {quoted(title)}; list it in the table's `gm_fields`"
            yield Problem(("columns", index), cause)
    for index, name in enumerate(item.gm_fields):
        if message := _why_not_secret(item, name):
            yield Problem(("gm_fields", index), message)


def misplaced_mark(path: Path, text: str) -> bool:
    """Whether `gm_only` or its kin was indented so far that it became a stat or part of a text."""
    as_a_key = len(path) > 1 and titled_secret(str(path[-1]))
    return as_a_key or labelled_secret(text)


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
    if flavor(field.shape) != "prose" and field.key not in _LISTS:
        return (
            f"{quoted(name)} cannot be hidden by itself, since links or calculators need it; "
            "mark the whole entry `gm_only: true`"
        )
    return ""


def public_rule_set(rule_set: RuleSet) -> RuleSet:
    return _public(
        rule_set,
        sections=tuple(_public_section(s) for s in rule_set.sections if not s.gm_only),
        rulings=_each_public(rule_set.rulings),
    )


def _public_section(section: Section) -> Section:
    return _public(
        section, tables=_each_public(section.tables), entries=_each_public(section.entries)
    )


def _each_public(items: tuple[N, ...]) -> tuple[N, ...]:
    return tuple(
        _public(item) if item.gm_fields or item.gm_notes else item
        for item in items
        if not item.gm_only
    )


def _public(item: N, **changes: Any) -> N:
    hidden = secret_fields(item)
    for name in (str(path[0]) for path in hidden if len(path) == 1):
        changes[name] = () if isinstance(getattr(item, name), tuple) else ""
    if isinstance(item, Entry):
        changes["stats"] = {k: v for k, v in item.stats.items() if ("stats", k) not in hidden}
    if isinstance(item, Table) and (columns := secret_columns(item)):
        kept = [
            tuple(cell for index, cell in enumerate(row) if index not in columns)
            for row in (item.columns, *item.rows)
        ]
        changes.update(columns=kept[0], rows=tuple(kept[1:]))
    return replace(item, gm_fields=(), **changes)
