"""Ranked plans, as the calculator and the tracker both show them."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.forms import Form

from ..rules.advice import Ranked, ranked
from ..rules.following import rival_of
from ..rules.rules import Rules
from ..rules.state import Group, Pursuit

Apply = Callable[[Ranked], Markup]
"""Makes the button that applies a plan."""


def plans(ctx: Context, rules: Rules, state: Pursuit, form: Form, apply: Apply) -> Markup:
    """A panel for each group. Only open ones are worked out."""
    panels: list[Markup] = []
    for group in (*state.running("pursuers"), *state.running("quarry")):
        name, first = f"plans-{group.id}", not panels
        panels.append(form.toggle(name, f"Ranked plans: {group.name}", first))
        if form.is_open(name, first):
            work = partial(_ranking, ctx, rules, state, group, apply)
            panels.append(ctx.in_background(name, state, work).part())
    return ctx.render("pursuit/plans.html", panels=panels)


def _ranking(
    ctx: Context, rules: Rules, state: Pursuit, group: Group, apply: Apply
) -> Slow[Markup]:
    rival = rival_of(rules, state, group)
    assert rival
    found = yield from ranked(rules, state, group, rival)
    return ctx.render(
        "pursuit/ranking.html", plans=found, state=state, group=group, rival=rival, apply=apply
    )
