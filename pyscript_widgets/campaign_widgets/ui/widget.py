"""What a game supplies to either frame, the calculator's or the tracker's."""

from typing import Any, cast

from .context import Context, Tree
from .protocol import Memory, Request
from .trees import edited, with_fields


class Widget:
    """A game of single entries has no scenarios, so it supplies the first three methods itself."""

    def shape(self, ctx: Context) -> Any:
        """The type that the inputs fill."""
        return ctx.engine.scenario_type

    def example_data(self, ctx: Context) -> Tree:
        """The scenario to open with, as a file would have it."""
        return ctx.example()

    def tidy(self, ctx: Context, data: Any) -> Tree:
        """A scenario file's or a link's data as this widget's inputs, or `Invalid`."""
        return ctx.tidy(data)

    def changed(self, ctx: Context, inputs: Tree, names: list[str]) -> Tree:
        """A chance to adjust a scenario's other inputs after the GM has edited `names`."""
        return inputs

    def with_edits(self, ctx: Context, memory: Tree, edits: Tree) -> Tree:
        typed: Tree = with_fields(memory, edits)
        if names := [name.removeprefix("in.") for name in edits if name.startswith("in.")]:
            typed["in"] = self.changed(ctx, typed["in"], names)
        return typed


def after_typing(widget: Widget, ctx: Context, memory: Memory, request: Request) -> Memory:
    """A new memory, with this request's typing and any tap on a form's own buttons."""
    typed = widget.with_edits(ctx, dict(memory), request.get("edits", {}))
    # Fields are named by dotted text, which no type checker can follow.
    return cast(Memory, edited(typed, request["action"]))
