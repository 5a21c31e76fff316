"""Odds as plain tables, for the terminal and the GM screen."""

from collections.abc import Iterator
from typing import Any

from campaign_widgets.dice.asking import Check, Contest, Roller, Term, Ties, total
from campaign_widgets.model.engine import Grid, Report
from campaign_widgets.reading.words import percent, signed

from .attempt import Attempt
from .moves import Move, Odds, Throw, chance_of_all


def report(attempt: Attempt) -> Report:
    odds = [move.odds() for move in attempt.moves]
    grids = [grid for pair in zip(attempt.moves, odds, strict=True) for grid in _grids(*pair)]
    if attempt.refusals:
        reasons = [str(refusal) for refusal in attempt.refusals]
        illegal = Grid(
            f"{attempt.maneuver.name} is illegal", ("Why",), tuple((r,) for r in reasons)
        )
        return Report({"success": 0.0, "illegal": reasons}, (illegal, *grids))
    figures: dict[str, Any] = {"success": chance_of_all(odds)}
    if versus := sorted(each for one in odds for each in one.versus):
        figures["against"] = [each.chance for each in versus]
    figures["outcomes"] = [
        {"attempt": move.title(), "result": outcome.text, "chance": outcome.chance}
        for move, one in zip(attempt.moves, odds, strict=True)
        for outcome in one.outcomes
    ]
    return Report(figures, tuple(grids))


def _grids(move: Move[Any], odds: Odds) -> Iterator[Grid]:
    headline = [(odds.goal, percent(odds.chance)), *odds.extras]
    yield Grid(
        move.heading(),
        ("Outcome", "Chance"),
        tuple((outcome.text, percent(outcome.chance)) for outcome in odds.outcomes),
        "; ".join(f"{value} {label}" for label, value in headline if label != "no roll"),
    )
    if len(odds.versus) > 1:
        rows = tuple((each.result, percent(each.chance)) for each in odds.versus)
        yield Grid("One by one", ("Result", "Chance"), rows)
    yield from map(_sum, (*odds.throws, *(each.throw for each in odds.versus if each.throw)))
    yield from move.tables()


def _sum(throw: Throw) -> Grid:
    rows = [(term.label, signed(term.value)) for term in throw.terms]
    rows.append(("Total", signed(total(throw.terms))))
    if throw.dc:
        parts = ", ".join(f"{term.label} {term.value}" for term in throw.dc)
        rows.append(
            (f"Against ({parts})" if len(throw.dc) > 1 else "Against", str(total(throw.dc)))
        )
    return Grid(throw.label, ("Term", "Value"), tuple(rows), throw.needs)


def screen() -> tuple[Grid, ...]:
    leads, dcs, bonuses = (-8, -4, -2, 0, 2, 4, 8), (10, 15, 20, 25), (0, 4, 8, 12)

    def opposed(lead: int, ties: Ties) -> str:
        contest = Contest(Roller("", (Term("", lead),)), (Roller("", ()),), ties)
        return percent(sum(contest.by_face()[0]) / 20)

    def check(bonus: int, dc: int) -> str:
        return percent(Check("", (Term("", bonus),), (Term("", dc),)).chance)

    return (
        Grid(
            "Odds of an opposed maneuver",
            ("Your modifier less theirs", "Against a reaction", "Against Spot"),
            tuple(
                (signed(lead), opposed(lead, "modifier"), opposed(lead, "actor")) for lead in leads
            ),
        ),
        Grid(
            "Odds against a DC",
            ("Modifier", *(f"DC {dc}" for dc in dcs)),
            tuple((signed(bonus), *(check(bonus, dc) for dc in dcs)) for bonus in bonuses),
        ),
    )
