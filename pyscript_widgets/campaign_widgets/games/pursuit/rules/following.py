"""A split quarry's trails: who follows which, and what a fork or a merge does to them."""

from collections.abc import Callable

from .pace import rate
from .route import Route, Trails
from .rules import Rules
from .state import Group, Pursuit


def hindmost(rules: Rules, state: Pursuit) -> Group | None:
    """Of level groups the slowest, then the largest. The order of the list never decides."""

    def lag(group: Group) -> tuple[int, int, int, list[str]]:
        slowest = min(rate(rules, member) for member in group.members)
        return group.position, slowest, -group.size, sorted(m.name for m in group.members)

    running = state.running("quarry")
    return running[0] if len(running) == 1 else min(running, key=lag, default=None)


def followed(rules: Rules, state: Pursuit, group: Group) -> Group | None:
    """The group of the quarry whose trail this one is on. Each of those is on its own."""
    if group.side == "quarry":
        return group
    if state.race:
        return state.foremost("quarry")
    picked = (quarry for quarry in state.running("quarry") if quarry.id == group.follows)
    return next(picked, None) or hindmost(rules, state)


def followers(rules: Rules, state: Pursuit, quarry: Group) -> list[Group]:
    return [g for g in state.running("pursuers") if followed(rules, state, g) == quarry]


def rival_of(rules: Rules, state: Pursuit, group: Group) -> Group | None:
    """The group of the other side that matters most to this one."""
    if group.side == "pursuers":
        return followed(rules, state, group)
    behind = followers(rules, state, group) or state.running("pursuers")
    return max(behind, key=lambda other: other.position, default=None)


def met_by(rules: Rules, state: Pursuit, group: Group) -> Pursuit:
    """With only the marks and traps in this group's way."""
    quarry = followed(rules, state, group)
    return state.along(quarry) if quarry else state


def route_of(rules: Rules, state: Pursuit, group: Group) -> Route:
    return met_by(rules, state, group).laid_out(rules)


def forked(before: Pursuit, after: Pursuit, old: int, new: int) -> Pursuit:
    """The new group's trail starts as a copy of the one that it leaves."""
    return _retraced(before, after, lambda trails: trails | {new} if old in trails else trails)


def rejoined(rules: Rules, before: Pursuit, after: Pursuit, group: Group, other: Group) -> Pursuit:
    """`other` has joined `group`. The trail that the leading pursuers are on is the one kept."""
    pair = {group.id, other.id}
    behind = [(g.position, q.id) for q in (group, other) for g in followers(rules, before, q)]
    _, kept = max(behind, key=lambda found: found[0], default=(0, group.id))
    groups = (g._replace(follows=group.id) if g.follows in pair else g for g in after.groups)
    return _retraced(
        before,
        after._replace(groups=tuple(groups)),
        lambda trails: (trails - pair) | ({group.id} if kept in trails else set()),
    )


def _retraced(before: Pursuit, after: Pursuit, change: Callable[[set[int]], set[int]]) -> Pursuit:
    def moved(trails: Trails) -> list[Trails]:
        """Nothing, if no trail is left for it to lie on."""
        now = tuple(sorted(change(set(trails or before.trails))))
        if not now:
            return []
        return [() if now == after.trails else now]

    return after._replace(
        marks=tuple(m._replace(trails=now) for m in after.marks for now in moved(m.trails)),
        traps=tuple(t._replace(trails=now) for t in after.traps for now in moved(t.trails)),
    )
