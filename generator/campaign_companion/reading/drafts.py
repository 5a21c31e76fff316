"""What is sound in a rules file with mistakes, so that its links are checked in the same run."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from campaign_widgets.games.registry import decode_rule_set
from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.reading.codec import given
from campaign_widgets.reading.errors import Invalid, Path, Problem

# Problems of these fields depend on other entries, which may be among the gaps.
_DEPENDENT = {"columns", "dc_table", "table"}


class Draft(NamedTuple):
    """Each entry, table or ruling at one of the `gaps` has only its name and id."""

    rule_set: RuleSet
    gaps: set[Path]

    def excuses(self, problem: Problem) -> bool:
        path = problem.path
        return _item(path) in self.gaps or bool(self.gaps and _DEPENDENT.intersection(path))


def draft_of(data: Any, problems: Iterable[Problem]) -> Draft | None:
    try:
        return Draft(decode_rule_set(data), set())
    except Invalid:
        gaps = {_item(problem.path) for problem in problems}
    try:
        return Draft(decode_rule_set(_without(data, gaps, ())), gaps)
    except Invalid:
        return None


def _item(path: Path) -> Path:
    """The entry, table or ruling that a path leads into, or else the path itself."""
    return path[:2] if path[:1] == ("rulings",) else path[:4]


def _without(data: Any, gaps: set[Path], path: Path) -> Any:
    if path in gaps and path and isinstance(path[-1], int):
        names = {key: given(data, key) for key in ("name", "id")}
        return {"name": "-", **{k: v[:200] for k, v in names.items() if isinstance(v, str) and v}}
    if len(path) == 4 or not isinstance(data, dict | list):
        return data
    if isinstance(data, list):
        return [_without(item, gaps, (*path, index)) for index, item in enumerate(data)]
    # A misspelt key that holds a list stays, and fails: without it, good links would be blamed.
    return {
        key: _without(item, gaps, (*path, key))
        for key, item in data.items()
        if (*path, key) not in gaps or not isinstance(item, str)
    }
