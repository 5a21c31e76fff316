"""A pursuit's recap: what happened, without the dice, and where everyone stands."""

from campaign_widgets.dice.asking import Line
from campaign_widgets.reading.words import capitalised
from campaign_widgets.saves.journal import LogEntry
from campaign_widgets.ui.tracker.moves import Passage

from ..rules.endings import ENDINGS
from ..rules.events import EVENTS
from ..rules.following import followed
from ..rules.roles import Role
from ..rules.rules import Rules
from ..rules.state import Group, Pursuit
from ..rules.tactics import BUSY
from .players import OTHER_SIDE, seen


def story(entry: LogEntry) -> Passage | None:
    day, _, time = entry.title.text.partition(", ")
    if not day.startswith("Day "):
        day = time = ""
    if not (lines := list(filter(_worth_telling, entry.lines))):
        return None
    text = " ".join(line.story or line.text for line in lines)
    if time.startswith("hour"):
        text = f"In {time}, {text}" if lines[0].story else f"{capitalised(time)}. {text}"
    return Passage(day, text)


def _worth_telling(line: Line) -> bool:
    routine = line.roll or line.secret == EVENTS or line.rule == Role.ORDER_OF_PROGRESS
    return bool(line.story or line.news) or not routine


def standing(rules: Rules, state: Pursuit, hidden: frozenset[str]) -> list[str]:
    state = seen(rules, state, hidden)
    ending = [ENDINGS[state.ending]] if state.ending else []
    return [*ending, *(_stands(rules, state, group, hidden) for group in state.groups)]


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
