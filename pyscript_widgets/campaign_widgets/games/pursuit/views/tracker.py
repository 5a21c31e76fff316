"""The pursuit tracker."""

from typing import Any

from markupsafe import Markup

from campaign_widgets.dice.asking import Dice, Line
from campaign_widgets.reading.errors import refuse
from campaign_widgets.saves.journal import LogEntry
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.tracker.commands import CommandForm
from campaign_widgets.ui.tracker.moves import Passage, Routine, Seat
from campaign_widgets.ui.tracker.parties import Parties
from campaign_widgets.ui.tracker.tracker import Tracker

from ..rules.advice import Ranked
from ..rules.checking import check_state, table_problems
from ..rules.commands import Adopt, Command, PlayPhase
from ..rules.endings import ENDINGS
from ..rules.news import needs_the_gm
from ..rules.play import play, title
from ..rules.rules import Rules, rules_for
from ..rules.state import Pursuit, relaid, start
from .best_play import best_move, best_play_card
from .board import board
from .controls import choices, controls, pending, routine
from .inputs import changed, inputs
from .live_odds import headline, live_odds
from .plans import plans
from .players import SECRETS, told
from .seats import seats
from .story import last_result, standing, story
from .tools import tools


def _rules(ctx: Context, state: Pursuit) -> Rules:
    return rules_for(ctx.rule_set, state.rulings)


class PursuitTracker(Tracker[Pursuit, Command]):
    state_type = Pursuit
    command_type = Command
    secrets = SECRETS

    def setup(self, ctx: Context, form: Form, parties: Parties) -> Markup:
        return inputs(ctx, form, parties)

    def changed(self, ctx: Context, setup: Tree, names: list[str]) -> Tree:
        return changed(setup, names)

    def with_edits(self, ctx: Context, memory: Tree, edits: Tree) -> Tree:
        overrides = [name for name in edits if name.startswith("do.segment-")]
        return changed(super().with_edits(ctx, memory, edits), overrides)

    def with_party(self, setup: Tree, party: Tree) -> Tree:
        return {**setup, "quarry" if setup.get("players") == "quarry" else "pursuers": party}

    def start(self, ctx: Context, setup: Tree) -> Pursuit:
        scenario: Any = ctx.engine.read_scenario(ctx.rule_set, setup)
        rules = rules_for(ctx.rule_set, scenario.rulings)
        refuse(table_problems(rules, scenario.route))
        return start(rules, scenario)

    def check(self, ctx: Context, state: Pursuit) -> None:
        check_state(_rules(ctx, state), state)

    def adopted(self, old: Context, ctx: Context, state: Pursuit) -> Pursuit:
        self.check(ctx, state)
        return relaid(state, state.laid_out(_rules(old, state)), state.laid_out(_rules(ctx, state)))

    def play(self, ctx: Context, state: Pursuit, command: Command, dice: Dice) -> Pursuit:
        return play(_rules(ctx, state), state, command, dice)

    def title(self, ctx: Context, state: Pursuit, command: Command, after: Pursuit) -> Line:
        return title(_rules(ctx, state), state, command, after)

    def status(self, ctx: Context, state: Pursuit) -> str:
        if state.ending:
            return f"Day {state.day}: {ENDINGS[state.ending].rstrip('.')}"
        late = state.phase > _rules(ctx, state).procedure.phases
        return f"Day {state.day}, " + ("evening" if late else f"hour {state.phase}")

    def board(self, ctx: Context, state: Pursuit, hidden: frozenset[str]) -> Markup:
        return board(ctx, _rules(ctx, state), state, hidden)

    def gist(self, entry: LogEntry) -> str:
        return last_result(entry)

    def told(self, state: Pursuit, hidden: frozenset[str], entry: LogEntry) -> LogEntry | None:
        return told(state, hidden, entry)

    def story(self, entry: LogEntry) -> Passage | None:
        return story(entry)

    def standing(self, ctx: Context, state: Pursuit, hidden: frozenset[str]) -> list[str]:
        return standing(_rules(ctx, state), state, hidden)

    def seats(
        self, ctx: Context, state: Pursuit, hidden: frozenset[str], form: CommandForm
    ) -> list[Seat]:
        rules = _rules(ctx, state)
        return seats(rules, pending(rules, state, form).state, hidden)

    def routine(self, ctx: Context, state: Pursuit, form: CommandForm) -> Routine | None:
        return routine(_rules(ctx, state), state, form)

    def choices(self, ctx: Context, state: Pursuit, form: CommandForm) -> Markup:
        return choices(ctx, _rules(ctx, state), state, form)

    def headline(self, ctx: Context, state: Pursuit, form: CommandForm) -> Markup:
        if state.ending:
            return Markup()
        rules = _rules(ctx, state)
        return headline(ctx, rules, pending(rules, state, form).state)

    def best_move(self, ctx: Context, state: Pursuit, form: CommandForm) -> Markup:
        if state.ending:
            return Markup()
        rules = _rules(ctx, state)
        return best_move(ctx, rules, pending(rules, state, form).state, form)

    def onward(self, ctx: Context, state: Pursuit) -> Command | None:
        stuck = not state.race and not all(group.tracker for group in state.running("pursuers"))
        return None if state.ending or stuck else PlayPhase()

    def is_news(self, ctx: Context, before: Pursuit, after: Pursuit, entry: LogEntry) -> bool:
        told = super().is_news(ctx, before, after, entry)
        return told or needs_the_gm(_rules(ctx, after), before, after)

    def controls(self, ctx: Context, state: Pursuit, form: CommandForm) -> Markup:
        return controls(ctx, _rules(ctx, state), state, form)

    def advice(self, ctx: Context, state: Pursuit, form: CommandForm) -> Markup:
        if state.ending:
            return Markup()
        rules = _rules(ctx, state)
        orders, ahead, _ = pending(rules, state, form)

        def apply(plan: Ranked) -> Markup:
            return form.play("Apply", Adopt(orders=orders, plan=plan.plan))

        odds = ctx.in_background("odds", ahead, lambda: live_odds(ctx, rules, ahead))
        best = best_play_card(ctx, rules, ahead, form)
        return odds.part() + best + plans(ctx, rules, ahead, form, apply)

    def tools(self, ctx: Context, state: Pursuit, form: CommandForm, parties: Parties) -> Markup:
        return tools(ctx, _rules(ctx, state), state, form)


TRACKER = PursuitTracker()
