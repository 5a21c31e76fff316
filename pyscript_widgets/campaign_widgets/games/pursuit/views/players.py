"""What the players may know of a pursuit, on the board and in the log.

A log line's `secret` is the side that it tells of, `traps`, or `gap` if it tells of both sides.
"""

from dataclasses import replace

from campaign_widgets.saves.journal import LogEntry
from campaign_widgets.ui.tracker.log import for_players
from campaign_widgets.ui.trees import look_up

from ..rules.events import EVENTS
from ..rules.following import met_by
from ..rules.route import joined
from ..rules.rules import Rules
from ..rules.state import Pursuit

OTHER_SIDE = "quarry"  # Its name in saved chases, whichever side that is.
SECRETS = {
    OTHER_SIDE: "The other side",
    "traps": "Traps set for them",
    "route": "The route ahead",
    EVENTS: "What the tables roll",
}


def seen(rules: Rules, state: Pursuit, hidden: frozenset[str]) -> Pursuit:
    """The state with all that is hidden taken out, so that no template can leak it."""
    if "traps" in hidden and state.players == "pursuers":
        state = _without_traps(state)
    if OTHER_SIDE in hidden:
        state = _as_pursuers(rules, state) if state.players == "pursuers" else _as_quarry(state)
    return _so_far(rules, state) if "route" in hidden else state


def told(state: Pursuit, hidden: frozenset[str], entry: LogEntry) -> LogEntry | None:
    # What was played while the players had the other side was not theirs to see.
    if (look_up(entry.state, ("players",)) or "pursuers") != state.players:
        return None
    kind = look_up(entry.command, ("kind",))
    if (kind and not entry.lines) or (kind == "segment" and "route" in hidden):
        return None
    if state.players == "quarry":
        # A veiled tracking roll is for those who made it.
        entry = replace(entry, lines=tuple(line._replace(veiled="") for line in entry.lines))
        secrets = {"pursuers", "gap"} if OTHER_SIDE in hidden else set()
    else:
        # A line about a trap tells of its builders too. The board shows the trap once they go.
        secrets = {"quarry", "gap", "traps"} if OTHER_SIDE in hidden else {"traps"} & hidden
    return for_players(entry, frozenset(secrets) | hidden & {EVENTS})


def _without_traps(state: Pursuit) -> Pursuit:
    for group in state.groups:
        if group.status.errand and group.status.errand.task == "trap":
            state = state.with_group(group._replace(status=group.status._replace(errand=None)))
    return state._replace(traps=())


def _as_pursuers(rules: Rules, state: Pursuit) -> Pursuit:
    """They know only the trails that they are on, and as far as they have walked them."""
    ways = [(g.position, met_by(rules, state, g)) for g in state.groups if g.side == "pursuers"]
    marks = (
        mark._replace(end=min(mark.end, position + 1), trails=())
        for position, way in ways
        for mark in way.marks
        if mark.start <= position
    )
    # A trap would show where its builders stand until they move on.
    standing = {group.position for group in state.running("quarry")}
    traps = (
        trap._replace(trails=())
        for trap in state.traps
        if trap.builder is None
        and trap.position not in standing
        and any(trap in way.traps for _, way in ways)
    )
    groups = (
        group._replace(dc=None, days_behind=None, follows=None)
        for group in state.groups
        if group.side == "pursuers" or group.fate == "caught"
    )
    return state._replace(groups=tuple(groups), marks=joined(marks), traps=tuple(traps))


def _as_quarry(state: Pursuit) -> Pursuit:
    """A trap that is left behind would show, by going, that the pursuers had reached it."""
    at_hand = [
        trap
        for group in state.running("quarry")
        for trap in state.along(group).traps
        if trap.position == group.position
    ]
    return state._replace(
        groups=tuple(group for group in state.groups if group.side == "quarry"),
        traps=tuple(trap for trap in state.traps if trap in at_hand),
    )


def _so_far(rules: Rules, state: Pursuit) -> Pursuit:
    """The route stops with the furthest segment that a group on show has entered."""
    route = state.laid_out(rules)
    count = route.index(max(group.position for group in state.groups)) + 1
    end = route.starts[count]
    return state._replace(
        route=state.route[:count],
        marks=tuple(m._replace(end=min(m.end, end)) for m in state.marks if m.start < end),
        traps=tuple(trap for trap in state.traps if trap.position < end),
    )
