"""What differs between a saved chase's rules and the site's."""

from collections.abc import Iterator
from typing import Any

from campaign_widgets.model.rule_set import Named, RuleSet, Ruling, Section
from campaign_widgets.reading.codec import encode, parts
from campaign_widgets.reading.words import shown

_ONLY_FOR_LINKS = ("about", "explains")


def changes(old: RuleSet, new: RuleSet) -> list[str]:
    before, after = _playable(old), _playable(new)
    found = [f"{item.name} was removed." for name, item in before.items() if name not in after]
    for name, item in after.items():
        if type(before.get(name)) is type(item):
            found += _differences(before[name], item)
        else:
            found.append(f"{item.name} {'works differently' if name in before else 'is new'}.")
    for kind in dict.fromkeys(type(item) for item in after.values()):
        # Order is a rule for some kinds, such as ranges from nearest to farthest.
        then, now = (
            [name for name, item in side.items() if type(item) is kind and name in other]
            for side, other in ((before, after), (after, before))
        )
        if sorted(then) == sorted(now) and then != now:
            found.append(f"The order is now {', '.join(after[name].name for name in now)}.")
    return [*found, *_table_changes(old, new)]


def _table_changes(old: RuleSet, new: RuleSet) -> Iterator[str]:
    before = {table.id: table for table in old.built_tables}
    for table in new.built_tables:
        if (was := before.pop(table.id, None)) != table:
            yield f"The table {table.name} {'has changed' if was else 'is new'}."
    yield from (f"The table {table.name} was removed." for table in before.values())


def _playable(rule_set: RuleSet) -> dict[str, Named]:
    return {
        name: item
        for name, item in rule_set.by_id.items()
        if not isinstance(item, Section) and (not isinstance(item, Ruling) or item.switch)
    }


def _differences(old: Named, new: Named) -> Iterator[str]:
    kind: Any = type(new)
    for part in parts(kind):
        before, after = _value(old, part.name), _value(new, part.name)
        if before != after and part.name not in _ONLY_FOR_LINKS:
            label = part.metadata.get("title") or part.name.replace("_", " ")
            yield f"{new.name}: {label} was {_shown(before)}, now {_shown(after)}."


def _value(item: Named, name: str) -> Any:
    if isinstance(item, Ruling) and name == "choice":
        return item.choice or next(iter(item.options), "")
    return encode(getattr(item, name))


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{key} {_shown(item)}".strip() for key, item in value.items()]
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    return shown(value, "blank")
