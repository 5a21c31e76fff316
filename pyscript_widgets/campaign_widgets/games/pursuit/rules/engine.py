"""The pursuit engine, as the generator and the widgets see it."""

from collections.abc import Iterator
from typing import Any

from campaign_widgets.model.casting import Casting
from campaign_widgets.model.characters import SkillCheck
from campaign_widgets.model.engine import BaseScenario, Engine, Grid, Report, TableUse
from campaign_widgets.model.rule_set import Entry, RuleSet
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Problem, refuse

from . import characters
from .effort import fatal_day
from .entries import ENTRY_TYPES, Procedure, Terrain
from .roles import Role
from .rules import Rules, Switches, rule_problems, rules_for
from .scenario import Scenario, scenario_problems
from .state import start


class PursuitEngine(Engine):
    entry_types = ENTRY_TYPES
    scenario_type = Scenario
    roles = Role

    def check_rules(self, rule_set: RuleSet) -> None:
        refuse(rule_problems(rule_set))

    def read_scenario(self, rule_set: RuleSet, data: Any) -> Scenario:
        scenario: Scenario = decode(Scenario, data)
        rules = rules_for(rule_set, scenario.rulings)
        refuse(scenario_problems(rules, scenario))
        refuse(_fatal_plans(rules, scenario))
        return scenario

    def tables_used(self, item: Entry | BaseScenario) -> Iterator[TableUse]:
        if isinstance(item, Terrain) and item.table:
            yield TableUse(("table",), item.table)
        if isinstance(item, Terrain | Procedure) and item.night_table:
            yield TableUse(("night_table",), item.night_table)
        for index, segment in enumerate(item.route if isinstance(item, Scenario) else ()):
            if segment.table:
                yield TableUse(("route", index, "table"), segment.table)

    def sample(self, rule_set: RuleSet) -> dict[str, Any]:
        rules = Rules(rule_set)
        terrain = next(iter(rules.terrains.values()))
        segment: dict[str, Any] = {"terrain": terrain.id}
        if (terrain.progress or 0) < 2:
            segment["progress"] = 12
        if not terrain.grounds:
            segment["dc"] = 15
        if terrain.advantages is None:
            segment["advantages"] = 0
        step = rules.procedure.feet_per_progress
        tracker = {"name": "Tracker", "speed": 3 * step, "survival": 7, "role": "tracker"}
        return {
            "rules": rule_set.id,
            "days": 2,
            "lead": 2,
            "route": [dict(segment) for _ in range(3)],
            "pursuers": {"members": [{**tracker, "fast_track": bool(rules.fast_track)}]},
            "quarry": {"members": [{"name": "Fugitive", "speed": 2 * step}]},
        }

    def odds(self, rule_set: RuleSet, scenario: Any) -> Report:
        from .report import report  # Only the command line and the build need tables.

        return report(rule_set, scenario)

    def with_characters(self, rule_set: RuleSet, data: Any, casting: Casting) -> Any:
        return characters.with_characters(rules_for(rule_set, Switches()), data, casting)

    def people_in(self, rule_set: RuleSet, party: Any) -> Iterator[dict[str, Any]]:
        return characters.people_in(rules_for(rule_set, Switches()), party)

    def skill_checks(self, rule_set: RuleSet, entry: Entry) -> Iterator[SkillCheck]:
        return characters.skill_checks(rules_for(rule_set, Switches()), entry)

    def best_play(self, rule_set: RuleSet, scenario: Any, exhaustion: int) -> Report:
        from .report import with_best_play

        return with_best_play(self.odds(rule_set, scenario), rule_set, scenario, exhaustion)

    def screen(self, rule_set: RuleSet) -> tuple[Grid, ...]:
        from .report import screen

        return screen(Rules(rule_set))


def _fatal_plans(rules: Rules, scenario: Scenario) -> Iterator[Problem]:
    for group in start(rules, scenario).groups:
        if day := fatal_day(rules, group, 1, scenario.days):
            field = "hustles_per_day" if group.hustles_per_day else "forced_march"
            message = f"exhaustion would kill someone on day {day}; ease the pace, or cut the days"
            yield Problem((group.side, field), message)


ENGINE = PursuitEngine()
