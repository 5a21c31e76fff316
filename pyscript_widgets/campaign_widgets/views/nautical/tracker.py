"""The nautical tracker, on the shared frame."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from ...engine.codec import decode, parts
from ...engine.dice import Dice, Line
from ...engine.errors import Invalid
from ...engine.nautical import commands, play, solver
from ...engine.nautical.chase import Chase
from ...engine.nautical.commands import Command
from ...engine.nautical.maneuvers import move_for
from ...engine.nautical.moves import Order
from ...engine.nautical.rules import rules_of
from ...engine.nautical.scenario import MOST_ROUNDS, USUAL_ROUNDS, read_scenario
from ...engine.nautical.sheets import Sheet
from ...engine.nautical.soundness import check_chase
from ..context import Context, Tree
from ..forms import Form
from ..tracker.commands import CommandForm
from ..tracker.game import Game
from ..tracker.log import SUMS
from ..tracker.parties import Parties
from ..trees import look_up
from . import board, fields, helm, odds, tools

_SET_UP_FIRST = ("aim", "side", "seamanship", "maneuver_modifier", "speed_factor", "spot")


def _sheet_of(party: Any) -> Tree:
    """A saved ship, without the side or the place that she had in the chase she was saved from."""
    kept = {part.name for part in parts(Sheet)} - {"side", "aim"}
    return (
        {key: value for key, value in party.items() if key in kept}
        if isinstance(party, Mapping)
        else {}
    )


class NauticalGame(Game[Chase, Command]):
    state_type = Chase
    command_type = Command
    party_noun = "ship"
    secrets = {SUMS: "The modifiers behind each roll"}  # noqa: RUF012

    def tidy(self, ctx: Context, data: Any) -> Tree:
        # A chase needs nothing that only one maneuver's odds would.
        if isinstance(data, Mapping):
            data = {key: value for key, value in data.items() if key != "maneuver"}
        setup = ctx.tidy(data)
        setup.pop("maneuver", None)
        return setup

    def setup(self, ctx: Context, form: Form, parties: Parties) -> Markup:
        rules = rules_of(ctx.rule_set)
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
            saved=[(party.name, _sheet_of(party.data)) for party in parties.saved.values()],
        )

    def with_party(self, setup: Tree, party: Tree) -> Tree:
        role = {key: held for key in ("side", "aim") if (held := look_up(setup, ("ship", key)))}
        return {**setup, "ship": _sheet_of(party) | role}

    def start(self, ctx: Context, setup: Tree) -> Chase:
        rules = rules_of(ctx.rule_set)
        return play.start(rules, read_scenario(rules, setup))

    def check(self, ctx: Context, state: Chase) -> None:
        check_chase(rules_of(ctx.rule_set), state)

    def play(self, ctx: Context, state: Chase, command: Command, dice: Dice) -> Chase:
        return play.play(rules_of(ctx.rule_set), state, command, dice)

    def title(self, ctx: Context, state: Chase, command: Command, after: Chase) -> Line:
        match command:
            case Order():
                move = move_for(rules_of(ctx.rule_set), state, command)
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
                ending = command.ending.strip()
                return Line(f"The chase is over: {ending}" if ending else "The chase goes on")
            case commands.SetShip():
                return Line(f"Override: {state.name(command.ship)}")
        return Line(f"Override: {tools.TOOLS[_TOOL_FOR[type(command)]]}")

    def status(self, ctx: Context, state: Chase) -> str:
        if state.ending:
            return f"Ended in round {state.round}"
        return f"Round {state.round}, {state.name(state.turn)}’s turn"

    def board(self, ctx: Context, state: Chase, hidden: frozenset[str]) -> Markup:
        return board.board(ctx, state)

    def controls(self, ctx: Context, state: Chase, form: CommandForm) -> Markup:
        return helm.controls(ctx, state, form)

    def advice(self, ctx: Context, state: Chase, form: CommandForm) -> Markup:
        if state.ending:
            return Markup()
        moves = ctx.later("moves", state, lambda: helm.every_maneuver(ctx, state, form))
        if solver.why_unsolvable(state):
            return moves.part()
        horizon = form.lasting("horizon")
        try:
            rounds = decode(int, horizon.get("rounds", USUAL_ROUNDS))
        except Invalid:
            rounds = 0
        if not 1 <= rounds <= MOST_ROUNDS:
            form.errors["horizon", "rounds"] = f"enter 1 to {MOST_ROUNDS}"
            best = ctx.later("best", None, None)
        else:
            best = ctx.later(
                "best", (state, rounds), lambda: odds.best_play(ctx, state, rounds, form)
            )
        field = horizon.number("rounds", "Rounds ahead", USUAL_ROUNDS, keypad=True)
        return ctx.render("nautical/best-card.html", best=best, rounds=field) + moves.part()

    def tools(self, ctx: Context, state: Chase, form: CommandForm, parties: Parties) -> Markup:
        # A latecomer most likely still wants what she did.
        saved = [
            (party.name, _sheet_of(party.data) | {"aim": look_up(party.data, ("aim",))})
            for party in parties.saved.values()
        ]
        return tools.tools(ctx, state, form, saved)


_TOOL_FOR: dict[type, str] = {
    commands.SetPair: "pair",
    commands.SetPerson: "person",
    commands.SetConditions: "conditions",
    commands.SetFigure: "figures",
    commands.SetSheet: "sheet",
}

GAME = NauticalGame()
