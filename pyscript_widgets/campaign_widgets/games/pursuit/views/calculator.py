"""The pursuit calculator."""

from functools import partial
from typing import Any

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.codec import parts
from campaign_widgets.ui.calculator import Answer, Calculator
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form

from ..rules.advice import Ranked
from ..rules.forecast import forecast
from ..rules.outlook import along_the_route, outlook, stalls
from ..rules.route import MARKINGS
from ..rules.rules import Rules, rules_for
from ..rules.scenario import Member, Scenario
from ..rules.state import Pursuit, start
from .best_play import best_play_card
from .chart import chart
from .inputs import changed, inputs
from .leads import lead_card
from .plans import plans


class PursuitCalculator(Calculator[Scenario]):
    def inputs(self, ctx: Context, form: Form) -> Markup:
        return inputs(ctx, form)

    def changed(self, ctx: Context, inputs: Tree, names: list[str]) -> Tree:
        return changed(inputs, names)

    def answer(self, ctx: Context, scenario: Scenario) -> Slow[Answer]:
        rules = rules_for(ctx.rule_set, scenario.rulings)
        state = start(rules, scenario)
        odds = yield from forecast(rules, state, *state.groups)
        stretches = yield from along_the_route(rules, state)
        values = {"rules": rules, "state": state, "odds": odds}
        details = ctx.render(
            "pursuit/details.html",
            chart=chart(odds),
            outlooks=[(group, outlook(rules, state, group)) for group in state.groups],
            stalls=[warning for group in state.groups for warning in stalls(rules, state, group)],
            stretches=stretches,
            **values,
        )
        return Answer(ctx.render("pursuit/headline.html", **values), details)

    def advice(self, ctx: Context, scenario: Scenario, form: Form) -> Markup:
        rules = rules_for(ctx.rule_set, scenario.rulings)
        state = start(rules, scenario)
        best = best_play_card(ctx, rules, state, form)
        ranking = plans(ctx, rules, state, form, partial(_apply, rules, state, form))
        return best + ranking + lead_card(ctx, rules, state, form)


def _apply(rules: Rules, state: Pursuit, form: Form, plan: Ranked) -> Markup:
    """A button that fills in the fields that the plan changes."""
    fields: dict[str, Any] = {}
    for old, new in zip(state.groups, plan.state.groups, strict=True):
        pairs: list[tuple[str, object, object, list[str]]] = [
            (old.side, old, new, ["hustles_per_day", "forced_march"])
        ]
        pairs += [
            (f"{old.side}.members.{row}", was, now, [part.name for part in parts(Member)])
            for row, (was, now) in enumerate(zip(old.members, new.members, strict=True))
            if was is not now
        ]
        for path, before, after, names in pairs:
            for name in names:
                if (value := getattr(after, name)) != getattr(before, name):
                    fields[f"{path}.{name}"] = "" if value is None else value
    was_laid, now_laid = state.laid_out(rules), plan.state.laid_out(rules)
    for index, position in enumerate(was_laid.starts[:-1]):
        for marking in MARKINGS:
            if (on := now_laid.marked(marking, position)) != was_laid.marked(marking, position):
                fields[f"route.{index}.{marking}"] = on
    return form.set("Apply", fields)


CALCULATOR = PursuitCalculator()
