"""Declared checks, as the generator sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign_widgets.dice.asking import Term
from campaign_widgets.model.engine import AsProse, EntryEngine, Grid, Surroundings, TableUse
from campaign_widgets.reading.words import percent, signed

from .entries import DeclaredCheck, Modifier, margin_chances, success_chance

SCREEN_BONUSES = (0, 3, 6, 9, 12)


class CheckEngine(EntryEngine[DeclaredCheck]):
    entry_type = DeclaredCheck
    menu_title = "Check calculators"
    hint = "The odds of this check"

    def tables_used(self, entry: DeclaredCheck) -> Iterator[TableUse]:
        if entry.dc_table:
            yield TableUse(("dc_table",), entry.dc_table, entry.dc_column)
        for index, modifier in enumerate(entry.modifiers):
            if modifier.table:
                yield TableUse(("modifiers", index, "table"), modifier.table, modifier.column)

    def standalone(self, entry: DeclaredCheck, around: Surroundings) -> DeclaredCheck:
        modifiers = tuple(
            replace(m, table="", options=around.numbers(m.table, m.column)) if m.table else m
            for m in entry.modifiers
        )
        outcomes = tuple(replace(o, text=around.plain(o.text)) for o in entry.outcomes)
        dcs = around.numbers(entry.dc_table, entry.dc_column) if entry.dc_table else entry.dcs
        return replace(entry, dc_table="", dcs=dcs, modifiers=modifiers, outcomes=outcomes)

    def stat_lines(self, entry: DeclaredCheck, literal: AsProse) -> list[tuple[str, str]]:
        lines = [("Ties", entry.tie_rule)] if entry.opposed_by else []
        if entry.attack:
            lines.append(("Natural rolls", "A 20 always succeeds, and a 1 always fails."))
        return lines + [(m.name, _described(m, literal)) for m in entry.modifiers]

    def grids(self, entry: DeclaredCheck, literal: AsProse) -> tuple[Grid, ...]:
        if not entry.outcomes:
            return ()
        titles = ["Outcome", "Roll"]
        if any(outcome.text for outcome in entry.outcomes):
            titles.append("What happens")
        bands = zip(entry.bands(), entry.spans(), strict=True)
        rows = [(literal(band.name), span, band.text)[: len(titles)] for band, span in bands]
        return (Grid(f"Outcomes of {entry.name}", tuple(titles), tuple(reversed(rows))),)

    def screen(self, entries: Sequence[DeclaredCheck]) -> tuple[Grid, ...]:
        rows = tuple(_row(check, *target) for check in entries for target in _targets(check))
        note = "The chance of success, by total modifier."
        if any(check.opposed_by for check in entries):
            note += " For an opposed check, take away the opponent's."
        return (Grid("Odds of each check", ("Check", *map(signed, SCREEN_BONUSES)), rows, note),)


def _described(modifier: Modifier, literal: AsProse) -> str:
    if modifier.table:
        return f"[[{modifier.table}]]"
    if modifier.bonus is None:
        return ", ".join(f"{literal(name)} {signed(n)}" for name, n in modifier.options.items())
    return signed(modifier.bonus) + (f" each, up to {modifier.up_to}" if modifier.up_to > 1 else "")


def _targets(check: DeclaredCheck) -> list[tuple[str, int]]:
    if check.opposed_by:
        return [(f"{check.name} (opposed)", 0)]
    if check.dc is not None:
        return [(f"{check.name} (DC {check.dc})", check.dc)]
    return [(f"{check.name}: {name} (DC {dc})", dc) for name, dc in check.dcs.items()]


def _row(check: DeclaredCheck, label: str, against: int) -> tuple[str, ...]:
    margins = (margin_chances(check, (Term("", bonus),), against) for bonus in SCREEN_BONUSES)
    return label, *(percent(success_chance(chances)) for chances in margins)


ENGINE = CheckEngine()
