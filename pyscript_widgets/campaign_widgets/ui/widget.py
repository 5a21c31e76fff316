"""What every kind of widget does."""

from abc import ABC, abstractmethod

from .context import Context, Tree
from .trees import with_fields


class Widget(ABC):
    def changed(self, ctx: Context, inputs: Tree, names: list[str]) -> Tree:
        """A chance to adjust a scenario's other inputs after the GM has edited `names`."""
        return inputs

    def with_edits(self, ctx: Context, memory: Tree, edits: Tree) -> Tree:
        edited: Tree = with_fields(memory, edits)
        if names := [name.removeprefix("in.") for name in edits if name.startswith("in.")]:
            edited["in"] = self.changed(ctx, edited["in"], names)
        return edited

    @abstractmethod
    def respond(self, ctx: Context, request: Tree) -> Tree:
        """The reply: `html`, the `memory` to send back next time, and the page's `link`."""
