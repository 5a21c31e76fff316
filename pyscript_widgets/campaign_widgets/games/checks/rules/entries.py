"""The entry of a check that a GM declares in YAML."""

from collections.abc import Iterator
from typing import Literal

from campaign_widgets.dice.checks import CheckFields
from campaign_widgets.model.rule_set import DeclaredEntry
from campaign_widgets.reading.errors import Problem
from campaign_widgets.reading.records import record, spec


@record
class DeclaredCheck(CheckFields, DeclaredEntry):
    """A roll with its own calculator, which gives its odds and rolls it."""

    kind: Literal["check"] = "check"
    group: Literal["", "one", "half", "most", "all"] = spec(
        "Makes it a group check: how many of the rollers must succeed.", default=""
    )

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.group and self.opposed_by:
            yield Problem(("group",), "a group check cannot be opposed; give it a DC")
        elif self.group and not self.can_succeed:
            yield Problem(("group",), "this needs a DC, or `success: true` on an outcome")
