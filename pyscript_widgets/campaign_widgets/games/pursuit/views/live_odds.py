"""The odds from where a pursuit stands, and what they take for granted."""

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.words import percent
from campaign_widgets.ui.context import Context

from ..rules.anyone import anyone, pairs_of
from ..rules.effort import hustling
from ..rules.rules import Rules
from ..rules.state import Group, Pursuit
from .chart import chart


def headline(ctx: Context, rules: Rules, state: Pursuit) -> Markup:
    """The figures that are always in view. `state` has the choices on the form in force."""
    return ctx.in_background("headline", state, lambda: _drawn("glance", ctx, rules, state)).part()


def live_odds(ctx: Context, rules: Rules, state: Pursuit) -> Slow[Markup]:
    return _drawn("odds", ctx, rules, state)


def _drawn(template: str, ctx: Context, rules: Rules, state: Pursuit) -> Slow[Markup]:
    pairs = yield from pairs_of(rules, state)
    group, rival, odds = max(pairs, key=lambda pair: pair.odds.last.caught)
    bounds = (yield from anyone(rules, state, pairs)) if pairs[1:] and not state.race else None
    return ctx.render(
        f"pursuit/{template}.html",
        rules=rules,
        state=state,
        pairs=pairs,
        group=group,
        rival=rival,
        odds=odds,
        anyone=bounds,
        span=" to ".join(dict.fromkeys(map(percent, (bounds.low, bounds.high)))) if bounds else "",
        chart=chart,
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
