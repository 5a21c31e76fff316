"""What a game tells the frame about its next step and its past ones."""

from typing import Any, NamedTuple


class Routine(NamedTuple):
    """The step that the table takes most often, as the GM's choices on the form now have it.

    `command` is a command, or its plain data with the `kind`, as typed. Mistakes in it are shown
    on the form that is named `form`. With a `why`, it is unavailable for that reason.
    """

    label: str
    command: Any
    form: str = "do"
    why: str = ""


class Passage(NamedTuple):
    """An entry's part in a recap. Those that follow each other in a chapter share its heading."""

    chapter: str
    text: str
