"""The tables that the players' side rolls on as it travels and camps. They change no odds."""

from collections.abc import Iterator

from campaign_widgets.dice.asking import Dice
from campaign_widgets.dice.tables import roll_event

from .route import Route
from .rules import Rules
from .state import Group, Pursuit

EVENTS = "events"
"""The secret that a table's rolls and results are logged under."""


def roll_events(rules: Rules, before: Pursuit, after: Pursuit, dice: Dice) -> Pursuit:
    """After a phase or a night."""
    if after.ending or not (tables := rules.rule_set.built_tables):
        return after
    route, groups = after.laid_out(rules), after.running(after.players)
    began, rolled = {group.id: group for group in before.groups}, set(after.rolled)
    for group in groups:
        start = route.index(began[group.id].position)
        terrain = rules.terrains[route.segments[start].terrain]
        if after.day > before.day:
            due = [terrain.night_table or rules.procedure.night_table]
        elif before.phase <= rules.procedure.phases or group.forced_march:
            due = [terrain.table, *_reached(route, start, group, rolled)]
        else:
            continue
        for table in filter(None, due):
            roll_event(tables, table, dice, EVENTS, group.name if len(groups) > 1 else "")
    return after._replace(rolled=tuple(sorted(rolled)))


def _reached(route: Route, start: int, group: Group, rolled: set[int]) -> Iterator[str]:
    """The tables of the segments that it is first to set foot in, which join `rolled`."""
    for index in range(start, route.index(group.position) + 1):
        if (table := route.segments[index].table) and index not in rolled:
            rolled.add(index)
            yield table
