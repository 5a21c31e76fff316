"""A challenge on the shared frame. Its rule set holds that one challenge, tables and all."""

from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from campaign_widgets.dice.asking import SUMS, Dice, Line
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import RuleError, refuse
from campaign_widgets.reading.words import numeral, slug
from campaign_widgets.saves.journal import LogEntry
from campaign_widgets.ui.background import BackgroundJob
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.controls import button
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.tracker.commands import CommandForm
from campaign_widgets.ui.tracker.log import for_players
from campaign_widgets.ui.tracker.moves import Routine, Seat
from campaign_widgets.ui.tracker.parties import Parties
from campaign_widgets.ui.tracker.tracker import Tracker

from ..rules import play
from ..rules.characters import as_actor
from ..rules.entries import Challenge
from ..rules.procedure import Procedure, procedure_for
from ..rules.state import Act, Command, Override, Setup, State, as_written, key_of, state_problems
from . import board, controls, seats
from .seats import HIDDEN_ACTIONS


def _challenge(ctx: Context) -> Challenge:
    if len(found := ctx.rule_set.all(Challenge)) != 1:
        raise RuleError("its rules are not those of one challenge")
    return found[0]


def _procedure(ctx: Context, state: State) -> Procedure:
    return procedure_for(_challenge(ctx), state.actors)


def _odds(ctx: Context, state: State, part: str) -> Markup:
    if state.ending:
        return Markup()
    return controls.forecast(ctx, _procedure(ctx, state), state).part(part)


class ChallengeTracker(Tracker[State, Command]):
    state_type = State
    command_type = Command
    noun = "challenge"
    start_label = "Start"

    def new_title(self, ctx: Context) -> str:
        """In a note, nothing else says which challenge this is."""
        return _challenge(ctx).name

    def secrets_in(self, ctx: Context) -> dict[str, str]:
        challenge = _challenge(ctx)
        secrets = {key_of(c.name): c.name for c in challenge.counters if c.hidden}
        if any(action.hidden for action in challenge.actions):
            secrets[HIDDEN_ACTIONS] = "Hidden actions"
        return secrets | {SUMS: "The modifiers behind each roll"}

    def preview(self, ctx: Context) -> BackgroundJob:
        """Solving it here also leaves nothing to work out once play starts."""
        challenge = _challenge(ctx)
        state = play.start(challenge, as_written(challenge))
        return controls.forecast(ctx, procedure_for(challenge, state.actors), state)

    def shape(self, ctx: Context) -> Any:
        return Setup

    def example_data(self, ctx: Context) -> Tree:
        data: Tree = encode(as_written(_challenge(ctx)))
        return data

    def tidy(self, ctx: Context, data: Any) -> Tree:
        setup: Tree = encode(decode(Setup, data))
        return setup

    def setup(self, ctx: Context, form: Form, parties: Parties) -> Markup:
        return ctx.render(
            "challenge/setup.html",
            challenge=_challenge(ctx),
            form=form,
            key_of=key_of,
            slug=slug,
            as_actor=partial(as_actor, _challenge(ctx).skills),
        )

    def with_party(self, setup: Tree, party: Tree) -> Tree:
        return {**setup, **party}

    def start(self, ctx: Context, setup: Tree) -> State:
        return play.start(_challenge(ctx), decode(Setup, setup))

    def check(self, ctx: Context, state: State) -> None:
        refuse(state_problems(_challenge(ctx), state))

    def adopted(self, old: Context, ctx: Context, state: State) -> State:
        return play.adopted(_challenge(ctx), state)

    def play(self, ctx: Context, state: State, command: Command, dice: Dice) -> State:
        return play.play(_challenge(ctx), state, command, dice)

    def title(self, ctx: Context, state: State, command: Command, after: State) -> Line:
        if not isinstance(command, Act):
            return Line("Override")
        challenge = _challenge(ctx)
        procedure = procedure_for(challenge, state.actors)
        option = play.option_for(procedure, state, command)
        hidden = option.action is not None and challenge.actions[option.action].hidden
        text = f"{challenge.round_name} {state.round}, {procedure.label(option)}"
        return Line(text, secret=HIDDEN_ACTIONS if hidden else "")

    def status(self, ctx: Context, state: State) -> str:
        if state.ending:
            return f"Ended: {state.ending}"
        challenge = _challenge(ctx)
        when = f"{challenge.round_name} {state.round}"
        if procedure_for(challenge, state.actors).turns == 1:
            return when
        return f"{when}, {state.actors[state.turn].name} to act"

    def board(self, ctx: Context, state: State, hidden: frozenset[str]) -> Markup:
        return board.board(ctx, _challenge(ctx), state, hidden)

    def gist(self, entry: LogEntry) -> str:
        """An action has few lines, so all are told. An ending comes first."""
        lines = sorted(entry.lines, key=lambda line: not line.news)
        return " ".join(line.text for line in lines) or f"{entry.title.text}."

    def told(self, state: State, hidden: frozenset[str], entry: LogEntry) -> LogEntry | None:
        if entry.command is None:  # A list of changed rules may describe a hidden counter.
            return for_players(replace(entry, lines=()), hidden)
        # A counter's lines cite it. One that newer rules lack may have been hidden.
        shown = {"", *state.counters} - hidden
        seen = for_players(entry, hidden)
        lines = (
            tuple(line for line in seen.lines if {line.rule, line.secret} <= shown) if seen else ()
        )
        # What an action did to a hidden counter must not decide whether it is listed.
        listed = seen and (lines or entry.command["kind"] == "act")
        return replace(seen, lines=lines) if seen and listed else None

    def standing(self, ctx: Context, state: State, hidden: frozenset[str]) -> list[str]:
        dials = board.dials(_challenge(ctx), state, hidden)
        return [f"{dial.name}: {numeral(dial.value)}." for dial in dials]

    def seats(
        self, ctx: Context, state: State, hidden: frozenset[str], form: CommandForm
    ) -> list[Seat]:
        return seats.seats(_procedure(ctx, state), state, hidden)

    def routine_is_public(self, ctx: Context, state: State, hidden: frozenset[str]) -> bool:
        return seats.routine_is_public(_procedure(ctx, state), state, hidden)

    def routine(self, ctx: Context, state: State, form: CommandForm) -> Routine | None:
        return None if state.ending else controls.routine(ctx, _procedure(ctx, state), state, form)

    def choices(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        if state.ending:
            return Markup()
        return controls.choices(ctx, _procedure(ctx, state), state, form)

    def controls(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        return button("Start another", {"do": "home"}) if state.ending else Markup()

    def headline(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        return _odds(ctx, state, "headline")

    def best_move(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        return _odds(ctx, state, "best")

    def advice(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        return _odds(ctx, state, "details")

    def tools(self, ctx: Context, state: State, form: CommandForm, parties: Parties) -> Markup:
        challenge = _challenge(ctx)
        in_turn = procedure_for(challenge, state.actors).turns > 1
        endings = [(ending.name, ending.name) for ending in challenge.endings]
        return ctx.render(
            "challenge/tools.html",
            challenge=challenge,
            state=state,
            form=form.command(Override),
            key_of=key_of,
            turns=[(i, actor.name) for i, actor in enumerate(state.actors) if in_turn],
            endings=[("", "As the counters say"), *endings],
        )


TRACKER = ChallengeTracker()
