"""What is wrong with a campaign, and where."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign_widgets.reading.errors import CompanionError


class Fault(NamedTuple):
    """A mistake, and where the GM can fix it."""

    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class Note(NamedTuple):
    """Something that the GM may want to know, and that stops nothing. `kind` heads its group."""

    kind: str
    fault: Fault
    wanted: str = ""
    """A name that was not found. Its nearest is slow to find, so it waits until this is listed."""


class CampaignError(CompanionError):
    """Every mistake found, one `file:line: cause` to a line."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__("\n".join(map(str, self.faults)))
