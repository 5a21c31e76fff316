"""The nautical tracker, on the shared frame."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from campaign_widgets.dice.asking import SUMS, Dice, Line
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import Invalid
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.tracker.commands import CommandForm
from campaign_widgets.ui.tracker.parties import Parties
from campaign_widgets.ui.tracker.tracker import Tracker

from ..rules import commands, endings, play, solver
from ..rules.checking import check_state
from ..rules.commands import Command
from ..rules.maneuvers import move_for
from ..rules.moves import Order
from ..rules.rules import rules_for
from ..rules.scenario import MOST_ROUNDS, read_scenario, starts_out
from ..rules.state import ShipChase
from . import board, controls, fields, odds, tools
from .setup import sheet_of, with_first_ship, with_ranges_renamed

_SET_UP_FIRST = ("aim", "side", "seamanship", "maneuver_modifier", "speed_factor", "spot")


class NauticalTracker(Tracker[ShipChase, Command]):
    state_type = ShipChase
    command_type = Command
    party_noun = "ship"
    secrets = {SUMS: "The modifiers behind each roll"}  # noqa: RUF012

    def tidy(self, ctx: Context, data: Any) -> Tree:
        # A chase needs nothing that only one maneuver's odds would.
        rules = rules_for(ctx.rule_set)
        scenario = read_scenario(rules, data)
        joining = starts_out(rules, scenario)
        setup: Tree = encode(replace(scenario, maneuver="", joining=joining))
        return setup

    def blank(self, ctx: Context) -> Tree:
        """Two ships, with none of the example's figures."""
        ranges = rules_for(ctx.rule_set).ranges
        opponent = {"range": ranges[len(ranges) // 2].id}
        return {"rules": ctx.rule_set.id, "ship": {}, "opponents": [opponent]}

    def with_edits(self, ctx: Context, memory: Tree, edits: Tree) -> Tree:
        edited = super().with_edits(ctx, memory, edits)
        if "in" in memory:
            vehicle = rules_for(ctx.rule_set).vehicle
            edited = {**edited, "in": with_ranges_renamed(memory["in"], edited["in"], vehicle)}
        return edited

    def setup(self, ctx: Context, form: Form, parties: Parties) -> Markup:
        rules = rules_for(ctx.rule_set)
        usual = {
            "terrain": rules.usual_terrain(),
            "surface": rules.usual_surface(),
            "speed_category": rules.usual_speed(),
        }
        return ctx.render(
            "nautical/setup.html",
            rules=rules,
            form=form,
            fields=fields,
            usual=usual,
            shown=_SET_UP_FIRST,
            parties=parties,
            with_party=self.with_party,
            saved=[(party.name, sheet_of(party.data)) for party in parties.saved.values()],
        )

    def with_party(self, setup: Tree, party: Tree) -> Tree:
        return with_first_ship(setup, party)

    def start(self, ctx: Context, setup: Tree) -> ShipChase:
        rules = rules_for(ctx.rule_set)
        return play.start(rules, read_scenario(rules, setup))

    def check(self, ctx: Context, state: ShipChase) -> None:
        check_state(rules_for(ctx.rule_set), state)

    def play(self, ctx: Context, state: ShipChase, command: Command, dice: Dice) -> ShipChase:
        return play.play(rules_for(ctx.rule_set), state, command, dice)

    def title(self, ctx: Context, state: ShipChase, command: Command, after: ShipChase) -> Line:
        match command:
            case Order():
                move = move_for(rules_for(ctx.rule_set), state, command)
                return Line(f"Round {state.round}, {move.heading()}", move.maneuver.id)
            case commands.EndTurn():
                return Line(f"Round {state.round}, {state.name(command.ship)}: End of turn")
            case commands.RollInitiative():
                return Line("Initiative")
            case commands.PlaceObstacle():
                return Line(f"Round {state.round}: An obstacle")
            case commands.Collide():
                result = "The obstacle is not in her way" if command.spared else "A collision"
                return Line(f"Round {state.round}, {state.name(command.ship)}: {result}")
            case commands.End():
                ending = command.reason
                return Line(f"The chase is over: {ending}" if ending else "The chase goes on")
            case commands.TakeOut():
                return Line(f"Round {state.round}: {endings.words(state, command)}")
            case commands.Harm():
                what = "Repairs" if command.repair else "Damage"
                return Line(f"Round {state.round}, {state.name(command.ship)}: {what}")
            case commands.SetShip():
                return Line(f"Override: {state.name(command.ship)}")
            case commands.SetFigure():
                return Line(f"Override: {tools.TOOLS['figures']}", secret=SUMS)
        return Line(f"Override: {tools.TOOLS[_TOOL_FOR[type(command)]]}")

    def status(self, ctx: Context, state: ShipChase) -> str:
        if state.ending:
            return f"Ended in round {state.round}"
        return f"Round {state.round}, {state.name(state.turn)}’s turn"

    def board(self, ctx: Context, state: ShipChase, hidden: frozenset[str]) -> Markup:
        return board.board(ctx, state, hidden)

    def controls(self, ctx: Context, state: ShipChase, form: CommandForm) -> Markup:
        return controls.controls(ctx, state, form)

    def advice(self, ctx: Context, state: ShipChase, form: CommandForm) -> Markup:
        if state.ending:
            return Markup()
        moves = ctx.in_background("moves", state, lambda: controls.every_maneuver(ctx, state, form))
        if solver.why_unsolvable(state):
            return moves.part()
        horizon = form.lasting("horizon")
        try:
            rounds = decode(int, horizon.get("rounds", state.rounds_ahead))
        except Invalid:
            rounds = 0
        if not 1 <= rounds <= MOST_ROUNDS:
            form.errors["horizon", "rounds"] = f"enter 1 to {MOST_ROUNDS}"
            best = ctx.in_background("best", None, None)
        else:
            best = ctx.in_background(
                "best", (state, rounds), lambda: odds.best_play(ctx, state, rounds, form)
            )
        field = horizon.number("rounds", "Rounds ahead", state.rounds_ahead, keypad=True)
        return ctx.render("nautical/best-card.html", best=best, rounds=field) + moves.part()

    def tools(self, ctx: Context, state: ShipChase, form: CommandForm, parties: Parties) -> Markup:
        saved = [(party.name, sheet_of(party.data)) for party in parties.saved.values()]
        # From a side that this chase lacks, she joins the one that wants what she does.
        sides = [sheet.side for sheet in state.sheets]
        saved = [(n, s if s.get("side") in sides else s | {"side": ""}) for n, s in saved]
        return tools.tools(ctx, state, form, saved)


_TOOL_FOR: dict[type, str] = {
    commands.SetPair: "pair",
    commands.SetPerson: "person",
    commands.SetConditions: "conditions",
    commands.SetSheet: "sheet",
}

TRACKER = NauticalTracker()
