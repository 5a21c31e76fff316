"""Declared challenges, as the generator sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from campaign_widgets.model.casting import Casting
from campaign_widgets.model.characters import SkillCheck
from campaign_widgets.model.engine import (
    AsProse,
    EntryEngine,
    Grid,
    Report,
    Surroundings,
    TableUse,
)
from campaign_widgets.reading.errors import Path, Problem

from . import characters
from .entries import Challenge
from .parts import Action
from .tables import table_faults


class ChallengeEngine(EntryEngine[Challenge]):
    entry_type = Challenge
    menu_title = "Challenges"
    hint = "Run it, with exact odds"

    def tables_used(self, entry: Challenge) -> Iterator[TableUse]:
        for path, effects in entry.effects():
            if effects.table:
                yield TableUse((*path, "table"), effects.table)

    def table_problems(
        self, entry: Challenge, around: Surroundings, public: Surroundings | None
    ) -> Iterator[Problem]:
        for path, table, _ in self.tables_used(entry):
            published = public.roll_tables(table)[0] if public else None
            for fault in table_faults(entry, around.roll_tables(table), published):
                yield Problem(path, fault)

    def standalone(self, entry: Challenge, around: Surroundings) -> Challenge:
        def plain(action: Action) -> Action:
            outcomes = tuple(replace(o, text=around.plain(o.text)) for o in action.outcomes)
            return replace(action, outcomes=outcomes)

        tables = {t.id: t for use in self.tables_used(entry) for t in around.roll_tables(use.table)}
        return replace(
            entry,
            actions=tuple(map(plain, entry.actions)),
            endings=tuple(replace(e, text=around.plain(e.text)) for e in entry.endings),
            built_tables=tuple(tables.values()),
        )

    def with_characters(self, data: Any, casting: Casting, path: Path) -> Any:
        return characters.with_characters(data, casting, path)

    def skill_checks(self, entry: Challenge) -> Iterator[SkillCheck]:
        return characters.skill_checks(entry)

    # A tracker's page has no use for `report`, so it is imported on demand.

    def stat_lines(self, entry: Challenge, literal: AsProse) -> list[tuple[str, str]]:
        from . import report

        return report.stat_lines(entry, literal)

    def grids(self, entry: Challenge, literal: AsProse) -> tuple[Grid, ...]:
        from . import report

        return report.grids(entry, literal)

    def screen(self, entries: Sequence[Challenge]) -> tuple[Grid, ...]:
        from . import report

        return (report.screen(entries),)

    def odds(self, entry: Challenge) -> Report:
        from . import report

        return report.report(entry)


ENGINE = ChallengeEngine()
