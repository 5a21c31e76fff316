"""The odds tables of a rule set's GM screen."""

from campaign_widgets.engine.checks import DeclaredCheck, margin_chances, success_chance
from campaign_widgets.engine.dice import Term
from campaign_widgets.engine.engines import Grid, engine_named
from campaign_widgets.engine.words import percent, signed

from ..reading.catalog import Catalog, Place, is_check
from ..reading.declared_checks import widget_rules

MODIFIERS = (0, 3, 6, 9, 12)


def odds_grids(top: Place, catalog: Catalog) -> list[Grid]:
    rule_set = top.rule_set
    grids = list(engine_named(rule_set.engine).screen(rule_set)) if rule_set.engine else []
    checks = [
        widget_rules(place, catalog).all(DeclaredCheck)[0]
        for place in catalog.places[rule_set.id].values()
        if is_check(place.item)
    ]
    if checks:
        rows = tuple(_row(check, *target) for check in checks for target in _targets(check))
        note = "The chance of success, by total modifier."
        if any(check.opposed_by for check in checks):
            note += " For an opposed check, take away the opponent's."
        grids.append(Grid("Odds of each check", ("Check", *map(signed, MODIFIERS)), rows, note))
    return grids


def _targets(check: DeclaredCheck) -> list[tuple[str, int]]:
    if check.opposed_by:
        return [(f"{check.name} (opposed)", 0)]
    if check.dc is not None:
        return [(f"{check.name} (DC {check.dc})", check.dc)]
    return [(f"{check.name}: {name} (DC {dc})", dc) for name, dc in check.dcs.items()]


def _row(check: DeclaredCheck, label: str, against: int) -> tuple[str, ...]:
    margins = (margin_chances(check, (Term("", bonus),), against) for bonus in MODIFIERS)
    return label, *(percent(success_chance(chances)) for chances in margins)
