"""Best play: the next move in a line, and a card with the chance of each way to play it."""

from functools import partial

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.tracker.commands import CommandForm

from ..rules.best_play import Advice, Move, best_play
from ..rules.commands import PlayPhase
from ..rules.effort import hustling, worst_exhaustion
from ..rules.following import rival_of
from ..rules.rules import Rules
from ..rules.state import Group, Pursuit

MOST_ALLOWED = 5
INLINE_SECONDS = 0.005  # Enough to read a later hour from the day's solution.


def best_move(ctx: Context, rules: Rules, state: Pursuit, form: CommandForm) -> Markup:
    """For the players' foremost group. `state` has the choices on the form in force."""
    group, allowed = state.foremost(state.players), _allowed(rules, form)
    if group is None or not (rules.hustle or rules.forced_march):
        return Markup()
    work = partial(_drawn, "best_move", ctx, rules, state, group, allowed, form)
    job = ctx.in_background("best-move", (state, allowed), work)
    job.advance(INLINE_SECONDS)
    if state.phase > rules.procedure.phases:
        ctx.in_background("tomorrow", (state, allowed), lambda: _dawn(rules, state, group, allowed))
    return job.part()


def best_play_card(ctx: Context, rules: Rules, state: Pursuit, form: Form) -> Markup:
    """A panel for each group, the players' first. Only open ones are worked out."""
    if not (rules.hustle or rules.forced_march):
        return Markup()
    allowed = _allowed(rules, form)
    groups = [*state.running("pursuers"), *state.running("quarry")]
    panels: list[Markup] = []
    for group in sorted(groups, key=lambda group: group.side != state.players):
        name, first = f"best-{group.id}", not panels
        panels.append(form.toggle(name, f"Best play: {group.name}", first))
        if form.is_open(name, first):
            work = partial(_drawn, "best_moves", ctx, rules, state, group, allowed, form)
            panels.append(ctx.in_background(name, (state, allowed), work).part())
    setting = Markup()
    if rules.exhaustion:
        label = f"{rules.exhaustion.name} that you allow"
        setting = _settings(form).choice("exhaustion", label, _levels(rules), allowed)
    return ctx.render("pursuit/best_play.html", panels=panels, setting=setting)


def _settings(form: Form) -> Form:
    """Beside the inputs and the commands, so that it is in no link and outlasts each hour."""
    return Form(form.ctx, form.tree, form.errors, ("best",))


def _levels(rules: Rules) -> list[tuple[int, str]]:
    most = min(MOST_ALLOWED, rules.exhaustion.death_at - 1) if rules.exhaustion else 0
    return [(level, str(level) if level else "None") for level in range(most + 1)]


def _allowed(rules: Rules, form: Form) -> int:
    return _settings(form).picked("exhaustion", _levels(rules))


def _advice(rules: Rules, state: Pursuit, group: Group, allowed: int) -> Slow[Advice]:
    rival = rival_of(rules, state, group)
    assert rival
    return best_play(rules, state, group, rival, allowed)


def _dawn(rules: Rules, state: Pursuit, group: Group, allowed: int) -> Slow[Markup]:
    """Tomorrow looks a day further. Solving that in the evening has its first hour ready."""
    yield from _advice(rules, state._replace(days=state.days + 1), group, allowed)
    return Markup()


def _drawn(
    template: str,
    ctx: Context,
    rules: Rules,
    state: Pursuit,
    group: Group,
    allowed: int,
    form: Form,
) -> Slow[Markup]:
    advice = yield from _advice(rules, state, group, allowed)
    march = advice.evening and group.forced_march
    hustle = hustling(rules, group) and (march or not advice.evening)
    chosen = next((m for m in advice.moves if (m.hustle, m.march) == (hustle, march)), None)

    def take(move: Move, label: str) -> Markup:
        """In a tracker, a button that sets the move's ticks."""
        if not isinstance(form, CommandForm) or move == chosen or advice.night:
            return Markup()
        ticks = {"hustle": move.hustle} | ({"forced_march": move.march} if advice.evening else {})
        return form.command(PlayPhase).at("groups", state.groups.index(group)).set(label, ticks)

    return ctx.render(
        f"pursuit/{template}.html",
        rules=rules,
        state=state,
        group=group,
        rival=rival_of(rules, state, group),
        advice=advice,
        chosen=chosen,
        limit=_limit(rules, state, group, allowed),
        in_play=isinstance(form, CommandForm),
        named=partial(_named, rules, advice),
        take=take,
    )


def _limit(rules: Rules, state: Pursuit, group: Group, allowed: int) -> str:
    """Named when the present plan tires more than is allowed, since it may then beat the best."""
    planned = max(worst_exhaustion(rules, group, state.phase, state.days))
    if not rules.exhaustion or planned <= max(allowed, *(m.exhaustion for m in group.members)):
        return ""
    return f" within exhaustion {allowed}" if allowed else " without tiring"


def _named(rules: Rules, advice: Advice, move: Move) -> str:
    hustle = rules.hustle.name if rules.hustle else ""
    if move.march:
        return f"March on and {hustle}" if move.hustle else "March on"
    if advice.evening or advice.night:
        return "Rest"
    if move.hustle:
        return f"{hustle} now"
    return f"No {hustle}" if hustle else "Carry on"
