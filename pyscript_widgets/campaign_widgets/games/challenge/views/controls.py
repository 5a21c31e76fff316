"""The actions on offer, and the odds that say which is best."""

from typing import NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.ui.background import BackgroundJob
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.controls import button
from campaign_widgets.ui.tracker.commands import CommandForm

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
    details: Markup
    best: Option | None


def forecast(ctx: Context, procedure: Procedure, state: State) -> BackgroundJob:
    if "odds" not in ctx.jobs:
        ctx.in_background("odds", state, lambda: _forecast(ctx, procedure, state))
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
        ctx.render("challenge/details.html", **values),
        found.best,
    )


def controls(ctx: Context, procedure: Procedure, state: State, form: CommandForm) -> Markup:
    if state.ending:
        return button("Start another", {"do": "home"})
    job = forecast(ctx, procedure, state)
    job.advance(PATIENCE_SECONDS)
    options = procedure.options(procedure.position(state))
    best = job.result.best if isinstance(job.result, Forecast) else None
    actors = {option.actor: state.actors[option.actor].name for option in options}
    actor = form.picked("actor", list(actors.items()), best.actor if best else None)
    own = [option for option in options if option.actor == actor]
    routine = best if best in own else own[0]
    return ctx.render(
        "challenge/controls.html",
        form=form,
        headline=job.part("headline"),
        actors=list(actors.items()),
        routine=(procedure.label(routine), command_for(procedure, routine)),
        others=[(procedure.name(o), command_for(procedure, o)) for o in own if o != routine],
    )
