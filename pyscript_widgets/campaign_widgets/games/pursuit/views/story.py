"""A pursuit in words: the last result, the recap without its dice, and where everyone stands."""

import re
from dataclasses import replace

from campaign_widgets.dice.asking import Line
from campaign_widgets.reading.words import capitalised
from campaign_widgets.saves.journal import LogEntry
from campaign_widgets.ui.tracker.log import gist
from campaign_widgets.ui.tracker.moves import Passage

from ..rules.events import EVENTS
from ..rules.following import followed
from ..rules.roles import Role
from ..rules.rules import Rules
from ..rules.state import Group, Pursuit
from ..rules.tactics import BUSY
from .players import OTHER_SIDE, seen

_DETAIL = (Role.ORDER_OF_PROGRESS, Role.ADVANTAGE_CHECK)


def last_result(entry: LogEntry) -> str:
    """Without the new positions, which are on the board just above."""
    lines = (
        line._replace(text=re.sub(r"(?<=\d progress), to \d+ \(.*\)", "", line.text))
        for line in entry.lines
    )
    return gist(replace(entry, lines=tuple(lines)))


def story(entry: LogEntry) -> Passage | None:
    day, _, time = entry.title.text.partition(", ")
    if not day.startswith("Day "):
        day = time = ""
    if not (lines := list(filter(_worth_telling, entry.lines))):
        return None
    text = " ".join(line.story or line.text for line in lines)
    if time.startswith("hour") and lines[0].story:
        text = f"In {time}, {re.sub('^The ', 'the ', text)}"
    elif time.startswith("hour"):
        text = f"{capitalised(time)}. {text}"
    return Passage(day, text)


def _worth_telling(line: Line) -> bool:
    routine = line.roll or line.secret == EVENTS or line.rule in _DETAIL
    return bool(line.story or line.news) or not routine


def standing(rules: Rules, state: Pursuit, hidden: frozenset[str]) -> list[str]:
    state = seen(rules, state, hidden)
    return [_stands(rules, state, group, hidden) for group in state.groups]


def _stands(rules: Rules, state: Pursuit, group: Group, hidden: frozenset[str]) -> str:
    where = f"at {group.position} ({state.laid_out(rules).where(group.position)})"
    notes = [f"{group.fate} {where}" if group.fate else where]
    chasing = group.side == "pursuers" and not (group.fate or state.ending or OTHER_SIDE in hidden)
    if chasing and (rival := followed(rules, state, group)):
        gap = rival.position - group.position
        relation = f"{gap} behind" if gap > 0 else f"{-gap} ahead of" if gap else "level with"
        notes.append(f"{relation} {rival.name}")
    if group.status.lost:
        notes.append("off the trail")
    if group.status.errand:
        notes.append(BUSY[group.status.errand.task])
    if level := max((member.exhaustion for member in group.members), default=0):
        notes.append(f"with exhaustion {level}")
    return f"{group.name}: {', '.join(notes)}."
