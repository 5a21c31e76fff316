"""The odds from where a pursuit stands, and what they take for granted."""

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.words import percent
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.tracker.commands import CommandForm

from ..rules.commands import AllOrders
from ..rules.effort import hustling
from ..rules.following import followed
from ..rules.forecast import forecast
from ..rules.rules import Rules
from ..rules.state import Group, Pursuit
from .chart import chart


def headline(
    ctx: Context, rules: Rules, state: Pursuit, form: CommandForm, orders: AllOrders
) -> Markup:
    """The odds in a line, with the best move. `orders` and `state` are those of `pending`."""
    return ctx.in_background("headline", state, lambda: _headline(rules, state)).part()


def _headline(rules: Rules, state: Pursuit) -> Slow[Markup]:
    group = state.running("pursuers")[0]
    rival = followed(rules, state, group)
    assert rival
    odds = yield from forecast(rules, state, group, rival)
    return Markup("<p>Catch <b>{}</b></p>").format(percent(odds.last.caught))


def live_odds(ctx: Context, rules: Rules, state: Pursuit) -> Slow[Markup]:
    pairs = []
    for group in state.running("pursuers"):
        rival = followed(rules, state, group)
        assert rival
        pairs.append((group, rival, (yield from forecast(rules, state, group, rival))))
    group, rival, odds = max(pairs, key=lambda pair: pair[2].last.caught)
    return ctx.render(
        "pursuit/odds.html",
        rules=rules,
        state=state,
        pairs=pairs,
        group=group,
        rival=rival,
        odds=odds,
        chart=chart(odds),
        assumed=[_effort(rules, group), _effort(rules, rival), *_caveats(state, group, rival)],
    )


def _effort(rules: Rules, group: Group) -> str:
    efforts = []
    if rules.hustle:
        if group.hustle is not None:
            efforts.append(
                f"{rules.hustle.name} next phase"
                if hustling(rules, group)
                else f"no more {rules.hustle.name} today"
            )
        if group.hustles_per_day:
            efforts.append(
                f"{rules.hustle.name} {group.hustles_per_day}× a day, as early as they can"
            )
    if group.forced_march and rules.forced_march:
        efforts.append(f"{rules.forced_march.name} every day")
    return f"{group.name}: {'; '.join(efforts) or 'an ordinary pace'}."


def _caveats(state: Pursuit, group: Group, rival: Group) -> list[str]:
    found = [
        "Everyone keeps their role and tries the same advantage, up to the cap.",
        "The marks and traps on the route are all that there will be.",
    ]
    if group.dc is not None or group.days_behind is not None:
        found.append("Your override of the DC or the days behind stays in force.")
    if any(trap.builder is not None for trap in state.traps):
        found.append("A trap that is being set is finished in time.")
    if len(state.running("pursuers")) > 1 or len(state.running("quarry")) > 1:
        found.append(
            f"The figures are for {group.name} against {rival.name}, as if each were alone, "
            "with the whole cap on advantages."
        )
    return found
