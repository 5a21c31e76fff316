"""The frame of every calculator: inputs, their errors, a link to share and the answer."""

from abc import abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import CompanionError, Invalid, Problem, RuleError

from .context import Context, Tree
from .controls import button
from .forms import Form, errors_by_field
from .links import link_to, read_link
from .trees import edited, with_fields
from .widget import Widget

S = TypeVar("S")
INLINE_SECONDS = 0.002  # Any longer answer is worked out while the page draws the inputs.


class Answer(NamedTuple):
    headline: Markup  # Stays on screen while the inputs are edited, and is read aloud.
    details: Markup


class Calculator(Widget, Generic[S]):
    def shape(self, ctx: Context) -> Any:
        """The type that the inputs fill."""
        return ctx.engine.scenario_type

    def tidy(self, ctx: Context, data: Tree) -> Tree:
        """A scenario file's data as this calculator's inputs."""
        return ctx.tidy(data)

    def example(self, ctx: Context) -> Tree:
        return self.tidy(ctx, ctx.example())

    def linked(self, ctx: Context, inputs: Tree, fields: dict[str, str]) -> Tree:
        """The inputs for a link that names single fields, such as `#maneuver=ram`."""
        tree: Tree = with_fields(inputs, fields)
        return tree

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

    def respond(self, ctx: Context, request: Tree) -> Tree:
        tree, notice = self._tree(ctx, request)
        form = Form(ctx, tree, {}).at("in", shape=self.shape(ctx))
        try:
            scenario = self.read(ctx, tree["in"])
        except (Invalid, RuleError) as error:
            problems = error.problems if isinstance(error, Invalid) else [Problem((), str(error))]
            form.errors.update(errors_by_field(problems, "in"))
            answer, advice, mistakes = (
                ctx.in_background("answer", None, None),
                Markup(),
                len(problems),
            )
        else:
            answer = ctx.in_background("answer", tree["in"], lambda: self.answer(ctx, scenario))
            answer.advance(request.get("patience", INLINE_SECONDS))
            advice, mistakes = self.advice(ctx, scenario, form), 0
        link = link_to(tree["in"])
        tracker = ctx.pages.get(ctx.kind.replace("-odds", "-tracker"))
        html = ctx.render(
            "calculator.html",
            inputs=self.inputs(ctx, form),
            form=form,
            answer=answer,
            advice=advice,
            mistakes=mistakes,
            notice=notice,
            tracker=f"{ctx.root}{tracker}#{link}" if tracker else "",
            button=button,
        )
        return {"html": html, "memory": tree, "link": link}

    def _tree(self, ctx: Context, request: Tree) -> tuple[Tree, str]:
        """The inputs (`in`) and open panels, after this request's link, edits and tap."""
        action, notice = request["action"], ""
        tree = request.get("memory") or {"in": self.example(ctx)}
        if action["do"] == "open":
            try:
                inputs, fields = read_link(action.get("link", ""))
                inputs = tree["in"] if inputs is None else inputs
                tree = {"in": self.linked(ctx, inputs, fields) if fields else inputs}
                # After a reload, open panels and fields that no link holds come back too.
                if (left := action.get("left")) and left.get("in") == tree["in"]:
                    tree = left
            except CompanionError as error:
                notice = str(error)
        tree = self.with_edits(ctx, tree, request.get("edits", {}))
        if action["do"] == "reset":
            tree = {"in": self.example(ctx)}
        return edited(tree, action), notice
