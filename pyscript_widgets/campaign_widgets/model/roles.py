"""Explanations cite a role, and the rules file says which entry or ruling fills it."""

from collections.abc import Collection, Iterator

from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.words import quoted, unknown

from .rule_set import RuleSet, role_of


def role_problems(rule_set: RuleSet, roles: Collection[str]) -> Iterator[Problem]:
    """`roles` are the engine's. One that nothing fills is no mistake: it shows no link."""
    filled: dict[str, str] = {}
    for path, item in rule_set.walk():
        if not (role := role_of(item)):
            continue
        namesake = rule_set.by_id.get(role, item)
        if not rule_set.engine:
            message = "only a rule set with an `engine` has roles; remove this line"
        elif role not in roles:
            message = unknown("role", role, roles)
        elif role in filled:
            message = f"{quoted(filled[role])} already explains {quoted(role)}; keep one"
        elif namesake is not item and role_of(namesake) != role:
            message = f"{quoted(role)} is also the id of {quoted(namesake.name)}; change that `id`"
        else:
            filled[role] = item.name
            continue
        yield Problem((*path, "explains"), message)
