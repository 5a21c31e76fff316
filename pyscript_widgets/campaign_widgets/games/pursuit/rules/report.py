"""A pursuit's odds as plain tables, for the terminal and the GM screen."""

from typing import Any

from campaign_widgets.dice.asking import Check, Term, total
from campaign_widgets.dice.slow import finish
from campaign_widgets.model.engine import Grid, Report
from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import percent, signed

from .best_play import BUDGET, best_play
from .forecast import forecast
from .outlook import outlook
from .rules import Rules
from .scenario import Scenario
from .state import Pursuit, start

SCREEN_BONUSES = (0, 2, 4, 6, 8, 10)
TERMINAL_BUDGET = 25 * BUDGET


def report(rule_set: RuleSet, scenario: Scenario) -> Report:
    rules = Rules(rule_set, scenario.rulings)
    state = start(rules, scenario)
    odds = finish(forecast(rules, state, *state.groups))
    figures: dict[str, Any] = {
        "caught": odds.last.caught,
        "escaped": odds.last.escaped,
        "running": odds.last.running,
        "caught_by_day": [night.caught for night in odds.nights()],
    }
    columns = {"caught": "Caught", "escaped": "Escaped"}
    if state.race:
        figures["tied"] = odds.last.tied
        columns = {"caught": "Pursuers win", "escaped": "Quarry wins", "tied": "Dead heat"}
    columns["running"] = "Still running"
    rows = tuple(
        (f"Day {night.day}", *(percent(getattr(night, name)) for name in columns))
        for night in odds.nights()
    )
    switches = ", ".join(f"{name}: {choice}" for name, choice in rules.choices.items())
    days = Grid("How it ends", ("By the end of", *columns.values()), rows, f"Rulings: {switches}.")
    return Report(figures, (days, _first_phase(rules, state)))


def with_best_play(found: Report, rule_set: RuleSet, scenario: Scenario, allowed: int) -> Report:
    rules = Rules(rule_set, scenario.rulings)
    state = start(rules, scenario)
    pursuers, quarry = state.groups
    advice = finish(best_play(rules, state, pursuers, quarry, allowed, TERMINAL_BUDGET))
    if advice.cut_short:
        raise RuleError(f"best play would take too long; set days to {advice.last_day} or fewer")
    hustle = rules.hustle.name if rules.hustle else "Hustle"
    rows = tuple(
        (hustle if move.hustle else f"No {hustle}", percent(move.chance)) for move in advice.moves
    )
    columns = ("In the first hour", "Pursuers win" if state.race else "Caught")
    note = f"Each chance assumes the best choices afterwards, with exhaustion up to {allowed}."
    figures = {**found.figures, "best_play": max(move.chance for move in advice.moves)}
    return Report(figures, (*found.grids, Grid("Best play", columns, rows, note)))


def _first_phase(rules: Rules, state: Pursuit) -> Grid:
    rows = []
    for group in state.groups:
        ahead = outlook(rules, state, group)
        if check := ahead.check:
            edge = {1: ", with advantage", 0: "", -1: ", with disadvantage"}[check.edge]
            rows += [
                (f"{rules.tracking.skill} DC", str(total(check.dc)), _sum(check.dc)),
                ("Hold the trail", percent(check.chance), _sum(check.terms) + edge),
            ]
        rows.append((f"{group.name}: progress", str(total(ahead.terms)), _sum(ahead.terms)))
        if ahead.attempts:
            rows.append((f"{group.name}: with advantages", f"{ahead.mean:.1f}", "on average"))
    return Grid("The first phase", ("What", "Figure", "From"), tuple(rows))


def _sum(terms: tuple[Term, ...]) -> str:
    return "; ".join(f"{signed(term.value)} {term.label}" for term in terms)


def screen(rules: Rules) -> tuple[Grid, ...]:
    def chance(bonus: int, dc: int, edge: int) -> str:
        check = Check("", (Term("", bonus),), (Term("", dc),), edge=edge)
        return f"{check.chance * 100 + 1e-9:.0f}"

    dcs = {ground.dc for ground in rules.grounds.values()} or {10, 15, 20}
    if rules.obscure_trail:
        dcs.add(max(dcs) + rules.obscure_trail.dc)
    rows = tuple(
        (f"DC {dc}", *(f"{chance(b, dc, 0)} / {chance(b, dc, 1)}" for b in SCREEN_BONUSES))
        for dc in sorted(dcs)
    )
    columns = (rules.tracking.skill, *map(signed, SCREEN_BONUSES))
    return (Grid("Chance to hold the trail", columns, rows, "Percent, alone / with a helper."),)
