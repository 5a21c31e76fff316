"""Best play in the tracker: the headline, the move that is offered, and the whole card."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid, RuleError
from campaign_widgets.ui.background import BackgroundJob
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.tracker.commands import CommandForm

from ..rules import captain, commands, entries, options, solver
from ..rules.rules import Rules, rules_for
from ..rules.scenario import MOST_ROUNDS
from ..rules.state import ShipChase
from . import odds


class Parts(NamedTuple):
    headline: Markup
    move: Markup
    card: Markup


def _rounds(chase: ShipChase, form: CommandForm) -> int | None:
    try:
        rounds: int = decode(int, form.lasting("horizon").get("rounds", chase.rounds_ahead))
    except Invalid:
        return None
    return rounds if 1 <= rounds <= MOST_ROUNDS else None


def job(ctx: Context, chase: ShipChase, form: CommandForm) -> BackgroundJob | None:
    """None if there is nothing to solve. With more than two ships, it solves the nearest pair."""
    if "best" in ctx.jobs:
        return ctx.jobs["best"]
    duel = None if chase.ending else captain.duel(rules_for(ctx.rule_set), chase)
    if duel is None or solver.why_unsolvable(duel):
        return None
    if (rounds := _rounds(chase, form)) is None:
        return ctx.in_background("best", None, None)
    return ctx.in_background(
        "best", (chase, rounds), lambda: _parts(ctx, chase, duel, rounds, form)
    )


def card(ctx: Context, chase: ShipChase, form: CommandForm) -> Markup:
    if (best := job(ctx, chase, form)) is None:
        return Markup()
    if _rounds(chase, form) is None:
        form.errors["horizon", "rounds"] = f"enter 1 to {MOST_ROUNDS}"
    horizon = form.lasting("horizon")
    field = horizon.number("rounds", "Rounds ahead", chase.rounds_ahead, keypad=True)
    return ctx.render("nautical/best-card.html", best=best.part("card"), rounds=field)


def _offer(
    rules: Rules, chase: ShipChase, solution: solver.Solution
) -> tuple[str, commands.Command] | None:
    """The best choice that is legal among all the ships. A change of range is tried on them all."""
    for prospect in solution.prospects:
        if (order := prospect.order) is None:
            return prospect.title, commands.EndTurn(ship=solution.ship)
        maneuver = rules.find(entries.Maneuver, order.maneuver)
        if isinstance(maneuver, entries.CloseLengthen):
            alike = options.orders(rules, chase, maneuver)
            everyone = next((o.targets for o in alike if o.direction == order.direction), ())
            order = replace(order, targets=everyone or order.targets)
        try:
            return options.allowed(rules, chase, order).title(), order
        except RuleError:
            continue
    return None


def _parts(
    ctx: Context, chase: ShipChase, duel: ShipChase, rounds: int, form: CommandForm
) -> Slow[Parts]:
    rules = rules_for(ctx.rule_set)
    solution = yield from solver.best_play(rules, duel, rounds)
    two = sorted(duel.afloat(), key=lambda ship: duel.sheets[ship].aim != "flee")
    quarry, pursuer = map(chase.name, two)
    alone = len(chase.afloat()) > 2
    headline = ctx.render(
        "nautical/outlook.html",
        best=solution.prospects[0],
        quarry=quarry,
        pursuer=pursuer if alone else "",
    )
    move = Markup()
    now = solution.ship == chase.turn and not chase.hazard
    if now and (offer := _offer(rules, chase, solution)):
        rival = pursuer if solution.ship == two[0] else quarry
        label = f"Best against {rival} alone" if alone else "Best"
        move = form.play(f"{label}: {offer[0]}", offer[1], "cc-quiet cc-best-offer")
    whole = odds.solved(ctx, duel, solution, rounds, None if alone else form)
    if alone:
        whole = ctx.notice(f"As if {quarry} and {pursuer} were alone.", "neutral") + whole
    return Parts(headline, move, whole)
