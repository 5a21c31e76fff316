"""The nautical engine, as the generator and the widgets see it."""

from collections.abc import Iterator
from typing import Any

from campaign_widgets.model.casting import Casting
from campaign_widgets.model.characters import SkillCheck
from campaign_widgets.model.engine import BaseScenario, Engine, Grid, Report, TableUse
from campaign_widgets.model.rule_set import Entry, RuleSet
from campaign_widgets.reading.errors import refuse

from . import characters
from . import report as reports
from .attempt import attempt, missing
from .entries import ENTRY_TYPES, Maneuver
from .events import named
from .roles import Role
from .rules import rule_problems, rules_for
from .scenario import Scenario, read_scenario
from .setting import Round


class NauticalEngine(Engine):
    entry_types = ENTRY_TYPES
    scenario_type = Scenario
    roles = Role

    def check_rules(self, rule_set: RuleSet) -> None:
        refuse(rule_problems(rule_set))

    def read_scenario(self, rule_set: RuleSet, data: Any) -> Scenario:
        rules = rules_for(rule_set)
        scenario = read_scenario(rules, data)
        if scenario.maneuver:
            refuse(missing(rules, scenario))
        return scenario

    def sample(self, rule_set: RuleSet) -> dict[str, Any]:
        rules = rules_for(rule_set)
        ranges = rules.ranges
        return {
            "rules": rule_set.id,
            "name": f"Two {rules.vehicle.many}",
            "ship": {"name": "Runner", "seamanship": 6},
            "opponents": [
                {"name": "Hunter", "seamanship": 6, "range": ranges[len(ranges) // 2].id}
            ],
        }

    def odds(self, rule_set: RuleSet, scenario: Scenario) -> Report:
        rules = rules_for(rule_set)
        refuse(missing(rules, scenario))
        return reports.report(attempt(rules, scenario))

    def with_characters(self, rule_set: RuleSet, data: Any, casting: Casting) -> Any:
        return characters.with_characters(rules_for(rule_set), data, casting)

    def people_in(self, rule_set: RuleSet, party: Any) -> Iterator[dict[str, Any]]:
        return characters.people_in(rules_for(rule_set), party)

    def skill_checks(self, rule_set: RuleSet, entry: Entry) -> Iterator[SkillCheck]:
        return characters.skill_checks(rules_for(rule_set), entry)

    def screen(self, rule_set: RuleSet) -> tuple[Grid, ...]:
        return reports.screen()

    def tables_used(self, item: Entry | BaseScenario) -> Iterator[TableUse]:
        if isinstance(item, Round) and item.table.strip():
            yield TableUse(("table",), item.table.strip())
        if isinstance(item, Scenario) and named(item.table):
            yield TableUse(("table",), named(item.table))

    def calculator_link(self, entry: Entry) -> dict[str, str] | None:
        return {"maneuver": entry.id} if isinstance(entry, Maneuver) else None


ENGINE = NauticalEngine()
