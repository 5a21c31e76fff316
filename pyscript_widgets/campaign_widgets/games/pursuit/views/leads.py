"""The calculator's chart of the pursuers' chance against the lead."""

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.even_odds import even_odds
from campaign_widgets.ui.forms import Form

from ..rules.leads import by_lead
from ..rules.rules import Rules
from ..rules.state import Pursuit


def lead_card(ctx: Context, rules: Rules, state: Pursuit, form: Form) -> Markup:
    chart = Markup()
    if form.is_open("leads", True):
        chart = ctx.in_background("leads", state, lambda: _chart(ctx, rules, state, form)).part()
    toggle = form.toggle("leads", "How the lead matters", True)
    return ctx.render("pursuit/leads.html", toggle=toggle, chart=chart)


def _chart(ctx: Context, rules: Rules, state: Pursuit, form: Form) -> Slow[Markup]:
    chances = yield from by_lead(rules, state)
    what = "Chance that the pursuers win" if state.race else "Chance of a catch"
    what += f" by day {state.days}, if both sides keep to their plans"
    lead = state.groups[1].position
    return even_odds(ctx, form, "lead", chances, lead, what=what, against="lead")
