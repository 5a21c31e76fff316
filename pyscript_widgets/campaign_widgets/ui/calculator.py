"""The frame of every calculator: inputs, their errors, a link to share and the answer."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import CompanionError, Invalid, Problem, RuleError

from .context import Context, Tree
from .controls import button
from .forms import Form, errors_by_field
from .links import link_to, read_link
from .protocol import Memory, Open, Request, View
from .trees import look_up, with_fields
from .widget import Widget, after_typing

S = TypeVar("S")
INLINE_SECONDS = 0.002  # Any longer answer is worked out while the page draws the inputs.


class Answer(NamedTuple):
    headline: Markup  # Stays on screen while the inputs are edited, and is read aloud.
    details: Markup


class Calculator(Widget, ABC, Generic[S]):
    links_add_to_kept = False
    """Whether a link that names single fields starts from the inputs of the last visit."""

    def example(self, ctx: Context) -> Tree:
        return self.tidy(ctx, self.example_data(ctx))

    def linked(self, ctx: Context, inputs: Tree, fields: dict[str, str]) -> Tree:
        """The inputs for a link that names single fields, such as `#maneuver=ram`."""
        tree: Tree = with_fields(inputs, fields)
        return tree

    def acted(self, ctx: Context, memory: Memory, request: Request) -> Memory:
        """A chance to answer a tap, such as by rolling, before the view is drawn."""
        return memory

    def read(self, ctx: Context, inputs: Tree) -> S:
        """The checked scenario, or `Invalid`."""
        scenario: Any = ctx.engine.read_scenario(ctx.rule_set, inputs)
        return scenario  # type: ignore[no-any-return]

    @abstractmethod
    def inputs(self, ctx: Context, form: Form) -> Markup:
        """The form. It must draw whatever has been typed, valid or not."""

    @abstractmethod
    def answer(self, ctx: Context, scenario: S) -> Slow[Answer]:
        """The result. A `CompanionError` is shown in its place."""

    def advice(self, ctx: Context, scenario: S, form: Form) -> Markup:
        """Anything more, under the answer. Slow parts go through `ctx.in_background`."""
        return Markup()

    def kept_as(self, ctx: Context) -> str:
        """The name to keep its inputs under for the next visit, if it keeps them."""
        return ""

    def can_keep(self, ctx: Context, inputs: Tree) -> bool:
        return _valid(self, ctx, inputs) is not None

    def roll(self, ctx: Context, scenario: S, memory: Memory, random: Random) -> Memory:
        """The memory after a tap on a Roll button, if it has one."""
        return memory

    def at_hand(self, ctx: Context, scenario: S, form: Form) -> Markup:
        """Anything that stays on screen under the headline, such as that button."""
        return Markup()


def respond(calculator: Calculator[Any], ctx: Context, request: Request) -> View:
    action, notice = request["action"], ""
    memory: Memory = request.get("memory") or {"in": calculator.example(ctx)}
    if action["do"] == "open":
        try:
            memory = _opened(calculator, ctx, memory, action, not request.get("memory"))
        except CompanionError as error:
            notice = str(error)
    memory = calculator.acted(ctx, after_typing(calculator, ctx, memory, request), request)
    if action["do"] == "reset":
        memory = {"in": calculator.example(ctx)}
    if action["do"] == "roll-dice" and (scenario := _valid(calculator, ctx, memory["in"])):
        memory = calculator.roll(ctx, scenario, memory, Random(request.get("seed")))
    link = link_to(memory["in"])
    patience = request.get("patience", INLINE_SECONDS)
    html, valid = _draw(calculator, ctx, memory, link, notice, patience)
    view: View = {"html": html, "memory": memory, "link": link, "working": ctx.working}
    # Only looking at somebody's link leaves the GM's own inputs as they were.
    used = request.get("edits") or action["do"] not in ("show", "open", "redraw")
    name = calculator.kept_as(ctx)
    if used and name and (valid or calculator.can_keep(ctx, memory["in"])):
        view["keep"] = {name: memory["in"]}
    return view


def _valid(calculator: Calculator[S], ctx: Context, inputs: Tree) -> S | None:
    try:
        return calculator.read(ctx, inputs)
    except CompanionError:
        return None


def _opened(
    calculator: Calculator[Any], ctx: Context, memory: Memory, action: Open, arriving: bool
) -> Memory:
    inputs, fields = read_link(action.get("link", ""))
    if inputs is None:
        kept = look_up(action.get("kept"), (calculator.kept_as(ctx),))
        wanted = not fields or (arriving and calculator.links_add_to_kept)
        # The rules may have changed since the last visit.
        fits = kept and wanted and calculator.can_keep(ctx, kept)
        inputs = kept if fits else memory["in"]
    if fields:
        inputs = calculator.linked(ctx, inputs, fields)
    # After a reload, open panels and fields that no link holds come back too.
    left = action.get("left")
    return left if left and left.get("in") == inputs else {"in": inputs}


def _draw(
    calculator: Calculator[S], ctx: Context, memory: Memory, link: str, notice: str, patience: float
) -> tuple[Markup, bool]:
    """The view, and whether the inputs have no mistakes."""
    form = Form(ctx, memory, {}).at("in", shape=calculator.shape(ctx))
    try:
        scenario = calculator.read(ctx, memory["in"])
    except (Invalid, RuleError) as error:
        problems = error.problems if isinstance(error, Invalid) else [Problem((), str(error))]
        form.errors.update(errors_by_field(problems, "in"))
        answer = ctx.in_background("answer", None, None)
        at_hand, advice, mistakes = Markup(), Markup(), len(problems)
    else:
        answer = ctx.in_background("answer", memory["in"], lambda: calculator.answer(ctx, scenario))
        answer.advance(patience)
        advice, mistakes = calculator.advice(ctx, scenario, form), 0
        at_hand = calculator.at_hand(ctx, scenario, form)
    tracker = ctx.pages.get(ctx.tracker_kind)
    html = ctx.render(
        "calculator.html",
        inputs=calculator.inputs(ctx, form),
        form=form,
        answer=answer,
        at_hand=at_hand,
        advice=advice,
        mistakes=mistakes,
        notice=notice,
        tracker=f"{ctx.root}{tracker}#{link}" if tracker else "",
        button=button,
    )
    return html, not mistakes
