"""The GM's overrides."""

from markupsafe import Markup

from campaign_widgets.ui.context import Context
from campaign_widgets.ui.tracker.commands import CommandForm

from ..rules import commands
from ..rules.rules import Rules
from ..rules.state import Pursuit
from .controls import member_options, pending
from .inputs import HELPERS


def tools(ctx: Context, rules: Rules, state: Pursuit, form: CommandForm) -> Markup:
    if state.ending:
        return Markup('<p class="cc-hint">It is over. Undo or resume it to make changes.</p>')
    orders, state, _ = pending(rules, state, form)
    route, pick = state.laid_out(rules), form.lasting("pick")
    running = {group.id: group for group in state.groups if not group.fate}
    groups = [(group.id, group.name) for group in running.values()]
    group = running[pick.picked("group", groups)]
    members = [*member_options(group), (len(group.members), "A new member")]
    count = len(state.route)
    segments = [(index, f"{index + 1}. {route.name(index)}") for index in range(count)]
    markings = (
        ("obscured", rules.obscure_trail),
        ("hardships", rules.hardships),
        ("trap", rules.set_trap),
    )
    return ctx.render(
        "pursuit/tools.html",
        rules=rules,
        state=state,
        route=route,
        orders=orders,
        form=form,
        pick=pick,
        commands=commands,
        groups=groups,
        group=group,
        trails=[("", "Every trail"), *((g.id, g.name) for g in state.running("quarry"))],
        members=members,
        row=pick.picked(f"member-{group.id}", members),
        segments=[*segments, (count, "A new one at the end")],
        index=pick.picked("segment", segments, count),
        markings=[(value, tactic.name) for value, tactic in markings if tactic],
        **HELPERS,
    )
