"""The actions on offer, and the odds that say which is best."""

from typing import NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.ui.background import BackgroundJob
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.tracker.commands import CommandForm
from campaign_widgets.ui.tracker.moves import Routine

from ..rules.odds import Odds, odds
from ..rules.play import command_for
from ..rules.procedure import Option, Procedure
from ..rules.state import State
from .board import TONES

PATIENCE_SECONDS = 0.02
"""Odds that take no longer arrive with the tap, in time to choose its routine action."""
MOST_HEADLINES = 4


class Forecast(NamedTuple):
    headline: Markup
    best: Markup
    details: Markup
    ranked: list[Option]


class Offer(NamedTuple):
    """Who can act, and what the one who is chosen can do."""

    actors: list[tuple[int, str]]
    routine: Option
    others: list[Option]


def forecast(ctx: Context, procedure: Procedure, state: State) -> BackgroundJob:
    if "odds" not in ctx.jobs:
        ctx.in_background("odds", state, lambda: _forecast(ctx, procedure, state))
        ctx.jobs["odds"].advance(PATIENCE_SECONDS)
    return ctx.jobs["odds"]


def _forecast(ctx: Context, procedure: Procedure, state: State) -> Slow[Forecast]:
    found: Odds = yield from odds(procedure, state)
    tones = {ending.name: TONES[ending.result] for ending in procedure.challenge.endings}
    endings = [(name, p, tones.get(name, "warn")) for name, p in found.listed().items()]
    likeliest = sorted(endings, key=lambda ending: -ending[1])[:MOST_HEADLINES]
    options = [(procedure.label(option), chance) for option, chance in found.options.items()]
    values = {
        "endings": endings,
        "headlines": [ending for ending in endings if ending in likeliest],
        "options": options if len(options) > 1 else [],
    }
    return Forecast(
        ctx.render("challenge/headline.html", **values),
        ctx.render("challenge/best.html", **values),
        ctx.render("challenge/details.html", **values),
        list(found.options),
    )


def _ranked(ctx: Context, procedure: Procedure, state: State, form: CommandForm) -> list[Option]:
    """The options, with the best first if the odds come in time.

    The order is kept until the next command, so that late odds never change what a tap plays.
    """
    options = procedure.options(procedure.position(state))
    chosen = form.tree.setdefault(form.name, {})
    if "order" not in chosen:
        found = forecast(ctx, procedure, state).result
        ranked = found.ranked if isinstance(found, Forecast) else []
        chosen["order"] = [options.index(option) for option in ranked]
    order = chosen["order"]
    return [options[at] for at in order] if len(order) == len(options) else list(options)


def _offer(ctx: Context, procedure: Procedure, state: State, form: CommandForm) -> Offer:
    ranked = _ranked(ctx, procedure, state, form)
    actors = sorted({(option.actor, state.actors[option.actor].name) for option in ranked})
    actor = form.picked("actor", actors, ranked[0].actor)
    routine = next(option for option in ranked if option.actor == actor)
    options = procedure.options(procedure.position(state))
    return Offer(actors, routine, [o for o in options if o.actor == actor and o != routine])


def routine(ctx: Context, procedure: Procedure, state: State, form: CommandForm) -> Routine:
    option = _offer(ctx, procedure, state, form).routine
    return Routine(procedure.label(option), command_for(procedure, option))


def choices(ctx: Context, procedure: Procedure, state: State, form: CommandForm) -> Markup:
    actors, _, others = _offer(ctx, procedure, state, form)
    if len(actors) == 1 and not others:
        return Markup()
    return ctx.render(
        "challenge/choices.html",
        form=form,
        actors=actors,
        others=[(procedure.name(option), command_for(procedure, option)) for option in others],
    )
