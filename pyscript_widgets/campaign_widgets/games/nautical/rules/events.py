"""The table that is rolled as each round ends. It changes no odds."""

from campaign_widgets.dice.asking import Dice
from campaign_widgets.dice.tables import roll_event
from campaign_widgets.reading.errors import Problem, refuse
from campaign_widgets.reading.words import unknown

from .rules import Rules
from .state import ShipChase

EVENTS = "events"
"""The secret that a table's rolls and results are logged under."""

NO_TABLE = "none"


def named(table: str) -> str:
    """The table that a scenario's `table` names, if any."""
    return "" if table.strip().casefold() == NO_TABLE else table.strip()


def round_table(rules: Rules, chase: ShipChase) -> str:
    if chase.table:
        return named(chase.table)
    return rules.round.table.strip() if rules.round else ""


def check_table(rules: Rules, table: str) -> None:
    known = [each.id for each in rules.rule_set.built_tables]
    if named(table) and named(table) not in known:
        refuse([Problem(("table",), unknown("table", table, known))])


def roll_round(rules: Rules, chase: ShipChase, dice: Dice) -> None:
    if dice.explains and (table := round_table(rules, chase)):
        roll_event(rules.rule_set.built_tables, table, dice, EVENTS)
