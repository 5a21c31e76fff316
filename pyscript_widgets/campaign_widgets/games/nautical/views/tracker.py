"""The nautical tracker, on the shared frame."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from campaign_widgets.dice.asking import SUMS, Dice, Line
from campaign_widgets.reading.codec import encode
from campaign_widgets.saves.journal import LogEntry
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.tracker.commands import CommandForm
from campaign_widgets.ui.tracker.moves import Passage, Routine, Seat
from campaign_widgets.ui.tracker.parties import Parties
from campaign_widgets.ui.tracker.tracker import Tracker

from ..rules import captain, commands, endings, play
from ..rules.checking import check_state
from ..rules.commands import Command
from ..rules.events import EVENTS
from ..rules.maneuvers import move_for
from ..rules.moves import Order
from ..rules.rules import rules_for
from ..rules.scenario import read_scenario, starts_out
from ..rules.state import ShipChase
from . import best, board, controls, fields, story, tools
from .seats import seats
from .setup import sheet_of, with_first_ship, with_ranges_renamed

_SET_UP_FIRST = (
    "aim",
    "side",
    "seamanship",
    "maneuver_modifier",
    "speed_factor",
    "spot",
    "players",
)


class NauticalTracker(Tracker[ShipChase, Command]):
    state_type = ShipChase
    command_type = Command
    secrets = {  # noqa: RUF012
        SUMS: "The modifiers behind each roll, and maxima such as hull",
        EVENTS: "What the tables roll",
    }

    def party_noun(self, ctx: Context) -> str:
        return rules_for(ctx.rule_set).vehicle.one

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
                fate = endings.words(rules_for(ctx.rule_set), state, command)
                return Line(f"Round {state.round}: {fate}")
            case commands.Harm():
                what = "Repairs" if command.repair else "Damage"
                return Line(f"Round {state.round}, {state.name(command.ship)}: {what}")
            case commands.StandingOrders():
                does = "steers for the players" if command.given else "stops at the players’ turns"
                return Line(f"Playing on {does}")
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

    def seats(
        self, ctx: Context, state: ShipChase, hidden: frozenset[str], form: CommandForm
    ) -> list[Seat]:
        return seats(rules_for(ctx.rule_set), state, SUMS in hidden)

    def routine(self, ctx: Context, state: ShipChase, form: CommandForm) -> Routine | None:
        return controls.routine(ctx, state, form)

    def choices(self, ctx: Context, state: ShipChase, form: CommandForm) -> Markup:
        return controls.choices(ctx, state, form)

    def headline(self, ctx: Context, state: ShipChase, form: CommandForm) -> Markup:
        job = best.job(ctx, state, form)
        figures = controls.chance(ctx, state, form) + (job.part("headline") if job else "")
        row = Markup('<div class="cc-figures cc-sea-figures">{}</div>')
        return figures and row.format(figures)

    def best_move(self, ctx: Context, state: ShipChase, form: CommandForm) -> Markup:
        waits = captain.awaits_initiative(state) and not form.get("maneuver")
        job = None if waits or state.hazard else best.job(ctx, state, form)
        return job.part("move") if job and not state.ships[state.turn].maneuvered else Markup()

    def onward(self, ctx: Context, state: ShipChase) -> Command | None:
        return captain.onward(rules_for(ctx.rule_set), state)

    def is_news(self, ctx: Context, before: ShipChase, after: ShipChase, entry: LogEntry) -> bool:
        noticed = captain.is_news(rules_for(ctx.rule_set), before, after)
        return noticed or super().is_news(ctx, before, after, entry)

    def story(self, entry: LogEntry) -> Passage | None:
        return story.passage(entry)

    def standing(self, ctx: Context, state: ShipChase, hidden: frozenset[str]) -> list[str]:
        return story.standing(rules_for(ctx.rule_set), state, hidden)

    def advice(self, ctx: Context, state: ShipChase, form: CommandForm) -> Markup:
        if state.ending:
            return Markup()
        card = best.card(ctx, state, form)
        moves = ctx.in_background("moves", state, lambda: controls.every_maneuver(ctx, state, form))
        return card + moves.part()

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
