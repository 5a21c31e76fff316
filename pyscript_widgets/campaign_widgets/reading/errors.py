"""The one family of errors that a user can cause. Anything else is a bug."""

from collections.abc import Iterable
from typing import NamedTuple

Path = tuple[str | int, ...]


class CompanionError(Exception):
    """Its message is written for the GM."""


class RuleError(CompanionError):
    """The rules do not allow this. `rule` is the id of the entry that says so."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


class Problem(NamedTuple):
    """A bad value. Its path leads to a line of a file or a field of a form."""

    path: Path
    message: str

    def under(self, *parents: str | int) -> "Problem":
        return Problem((*parents, *self.path), self.message)

    @property
    def field(self) -> str:
        return ".".join(map(str, self.path))

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.path else self.message


class Invalid(CompanionError):
    """Every problem found in one input."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("; ".join(map(str, self.problems[:5])))


def refuse(problems: Iterable[Problem]) -> None:
    """Raise `Invalid` if there is any problem."""
    if found := tuple(problems):
        raise Invalid(found)
