"""What the calculator and the tracker both show: the rulings on a maneuver, and best play."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.model.rule_set import Ruling
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.forms import Form

from ..rules.entries import Maneuver
from ..rules.rules import rules_for
from ..rules.state import ShipChase

if TYPE_CHECKING:
    from ..rules.solver import Solution


def rulings_on(ctx: Context, maneuver: Maneuver) -> list[Ruling]:
    return [ruling for ruling in ctx.rule_set.rulings if maneuver.id in ruling.about]


def best_play(
    ctx: Context,
    chase: ShipChase,
    rounds: int,
    asked: tuple[str, ...] = (),
) -> Slow[Markup]:
    """`asked` holds the titles of choices to tell apart."""
    from ..rules import solver  # The answer is on screen before this is needed.

    solution = yield from solver.best_play(rules_for(ctx.rule_set), chase, rounds)
    return solved(ctx, chase, solution, rounds, asked=asked)


def solved(
    ctx: Context,
    chase: ShipChase,
    solution: "Solution",
    rounds: int,
    form: Form | None = None,
    asked: tuple[str, ...] = (),
) -> Markup:
    """With a tracker's `form`, each choice has a button that plays it."""
    now = form is not None and solution.ship == chase.turn and not chase.hazard
    return ctx.render(
        "nautical/best.html",
        name=chase.name(solution.ship),
        flees=chase.sheets[solution.ship].aim == "flee",
        quarry=next(chase.name(n) for n in chase.afloat() if chase.sheets[n].aim == "flee"),
        waiting_for=chase.name(chase.turn) if solution.ship != chase.turn else "",
        solution=solution,
        rounds=rounds,
        asked=asked,
        form=form if now else None,
    )
