"""The rules without what is marked GM-only in their YAML."""

from dataclasses import replace
from typing import Any, TypeVar

from campaign_widgets.model.rule_set import Entry, Named, RuleSet, Section, Table
from campaign_widgets.reading.errors import Path
from campaign_widgets.reading.words import slug

from ..reading.campaign import Campaign
from ..reading.catalog import Place, secret_fields

N = TypeVar("N", bound=Named)


def secret_columns(item: Named) -> set[int]:
    if not isinstance(item, Table):
        return set()
    names = {slug(name) for name in item.gm_fields}
    return {index for index, title in enumerate(item.columns) if slug(title) in names}


def is_public(place: Place, path: Path) -> bool:
    """Whether the value at this path inside an item gets published."""
    if place.secret or path == ("gm_notes",):
        return False
    in_a_row = path[0] == "rows" and len(path) > 1
    if in_a_row and isinstance(place.item, Table) and int(path[1]) + 1 in place.item.gm_rows:
        return False
    if not place.item.gm_fields:
        return True
    if path[0] in ("rows", "columns"):
        return path[-1] not in secret_columns(place.item)
    return not {path[:1], path[:2]} & secret_fields(place.item)


def public_rule_sets(campaign: Campaign) -> dict[str, RuleSet]:
    return {name: public_rule_set(s) for name, s in campaign.rule_sets.items() if not s.gm_only}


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
        _public(item) if _has_secrets(item) else item for item in items if not item.gm_only
    )


def _has_secrets(item: Named) -> bool:
    return bool(item.gm_fields or item.gm_notes or isinstance(item, Table))


def _public(item: N, **changes: Any) -> N:
    hidden = secret_fields(item)
    for name in (str(path[0]) for path in hidden if len(path) == 1):
        changes[name] = () if isinstance(getattr(item, name), tuple) else ""
    if isinstance(item, Entry):
        changes["stats"] = {k: v for k, v in item.stats.items() if ("stats", k) not in hidden}
    if isinstance(item, Section):
        changes["entries_from"] = None
    if isinstance(item, Table):
        columns, secret_rows = secret_columns(item), set(item.gm_rows)
        rows = (row for number, row in enumerate(item.rows, 1) if number not in secret_rows)
        kept = [
            tuple(cell for index, cell in enumerate(row) if index not in columns)
            for row in (item.columns, *rows)
        ]
        changes.update(columns=kept[0], rows=tuple(kept[1:]), gm_rows=(), rows_from=None)
    return replace(item, gm_fields=(), **changes)
