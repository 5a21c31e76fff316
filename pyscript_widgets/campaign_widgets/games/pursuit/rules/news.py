"""When playing on stops, since something has happened or the GM has a choice to make."""

from .phase import is_extra
from .route import MARKINGS
from .rules import Rules
from .state import Group, Pursuit


def needs_the_gm(rules: Rules, before: Pursuit, after: Pursuit) -> bool:
    """What the two states show. The log has the rest: a lost trail, a trap or a table's event."""
    if after.ending or (rules.forced_march and is_extra(rules, after)):
        return True
    pairs = zip(before.groups, after.groups, strict=True)
    return any(_changed(rules, after, then, now) for then, now in pairs if not then.fate)


def _changed(rules: Rules, state: Pursuit, then: Group, now: Group) -> bool:
    if now.fate or (then.status.errand and not now.status.errand):
        return True
    if max(m.exhaustion for m in now.members) > max(m.exhaustion for m in then.members):
        return True
    route = (state.along(now) if now.side == "quarry" else state).laid_out(rules)
    left, reached = route.place(then.position), route.place(now.position)
    # Where a mark ends, the quarry may want to declare it again.
    ends = any(getattr(left, mark) and not getattr(reached, mark) for mark in MARKINGS)
    return left.terrain != reached.terrain or (ends and now.side == "quarry")
