"""Odds found the slow way: the tracker's own phase, played once for every fall of the dice."""

from functools import cache

from campaign_widgets.dice.odds import outcomes
from campaign_widgets.games.pursuit.rules.phase import play_phase
from campaign_widgets.games.pursuit.rules.rules import Rules
from campaign_widgets.games.registry import read_rule_set
from tests.support.pursuit.table import rules_data

SHORT_DAY = 3


@cache
def short_days():
    """The pursuit rules with three phases a day, so that small pursuits have nights."""

    def shortened(data):
        if isinstance(data, list):
            return [shortened(item) for item in data]
        if not isinstance(data, dict):
            return data
        if data.get("kind") == "procedure":
            return {**data, "phases": SHORT_DAY}
        return {key: shortened(value) for key, value in data.items()}

    rule_set = read_rule_set(shortened(rules_data()))
    assert Rules(rule_set).procedure.phases == SHORT_DAY
    return rule_set


def _stepper(rules):
    @cache
    def ways(state):
        return outcomes(lambda dice: play_phase(rules, state, dice)).items()

    def following(state):
        """Each next state and its chance. The day and the hour change no roll."""
        phase = state.phase if state.phase > rules.procedure.phases else 1
        for after, chance in ways(state._replace(day=0, phase=phase)):
            groups = tuple(group._replace(settled=False) for group in after.groups)
            hour = 1 if after.day else state.phase + 1
            yield after._replace(groups=groups, day=state.day + after.day, phase=hour), chance

    return following


def plain_best(rules, start, side, allowed):
    """The chance of each first move, by (Hustle, march), for the group at index `side`."""
    following, usual = _stepper(rules), rules.procedure.phases
    wins = ("caught", "won") if side == 0 else ("escaped", "beaten")

    def worst(state):
        return max((member.exhaustion for member in state.groups[side].members), default=99)

    def moves(state):
        group, found = state.groups[side], {}
        efforts = [(False, False)]
        if state.phase <= usual:
            efforts += [(True, False)]
        elif state.phase == usual + 1:
            efforts += [(False, True), (True, True)]
        for hustle, march in efforts:
            if hustle and group.status.errand:
                continue
            ordered = group._replace(hustle=hustle, forced_march=march, hustles_per_day=0)
            ways = list(following(state.with_group(ordered)))
            if worst(ways[0][0]) <= max(allowed, worst(state)):
                found[hustle, march] = sum(chance * value(calm(after)) for after, chance in ways)
        return found

    def calm(state):
        return state.with_group(state.groups[side]._replace(hustle=None, forced_march=False))

    @cache
    def value(state):
        if state.ending:
            return float(state.ending in wins)
        if state.day >= start.day + start.days:
            return float(side == 1 and not state.race)
        return max(moves(state).values())

    return moves(start)


def plain_anyone(rules, start):
    """The chance of any catch. Pursuers whose own quarry has escaped go home."""
    following = _stepper(rules)
    trail = {group.id: group.follows for group in start.running("pursuers")}

    @cache
    def value(state):
        if any(group.fate == "caught" for group in state.groups):
            return 1.0
        running = {group.id for group in state.running("quarry")}
        left = tuple(g for g in state.groups if g.id not in trail or trail[g.id] in running)
        state = state._replace(groups=left)
        if not state.running("pursuers") or state.day >= start.day + start.days:
            return 0.0
        return sum(chance * value(after) for after, chance in following(state))

    return value(start)
