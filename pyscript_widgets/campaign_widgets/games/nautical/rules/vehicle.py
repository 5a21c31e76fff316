"""What a rule set's chases are run in, if not ships."""

from typing import Literal, NamedTuple

from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.records import record, spec
from campaign_widgets.reading.words import capitalised

Picture = Literal["ship", "airship", "sledge", "wagon", "car", "rocket", "arrow"]


class FateWords(NamedTuple):
    mark: str  # On the board.
    now: str  # After her name, as it happens.
    past: str  # After her name, in an ending.
    since: str  # After her name, in a recap.


_AT_SEA = {
    "sunk": FateWords("Sunk", "sinks", "sank", "has sunk"),
    "struck": FateWords(
        "Struck her colors", "strikes her colors", "struck her colors", "has struck her colors"
    ),
}
_ELSEWHERE = {
    "sunk": FateWords("Wrecked", "is wrecked", "was wrecked", "is wrecked"),
    "struck": FateWords("Surrendered", "surrenders", "surrendered", "has surrendered"),
}
_ANYWHERE = {
    "out": FateWords("Out of the chase", "drops out", "dropped out", "is out of the chase"),
    "escaped": FateWords("Escaped", "escapes", "escaped", "has escaped"),
}


@record
class Vehicle(Entry):
    """What the calculator and the tracker call a ship, and how they draw one."""

    kind: Literal["vehicle"] = "vehicle"
    singular: str = spec(
        "The word for one, as in the middle of a sentence. By default, the name in small letters.",
        default="",
        title="One",
        max_length=40,
    )
    plural: str = spec(
        "The word for several. By default, the word for one with an s.",
        default="",
        title="Several",
        max_length=40,
    )
    picture: Picture = spec("How the board draws one.", default="arrow", title="Picture")

    @property
    def one(self) -> str:
        return self.singular.strip() or self.name.strip().lower()[:40] or "ship"

    @property
    def many(self) -> str:
        return self.plural.strip() or f"{self.one}s"

    @property
    def any(self) -> str:
        """With "a" or "an", going by its first letter."""
        return f"{'an' if self.one[0].lower() in 'aeiou' else 'a'} {self.one}"

    @property
    def fates(self) -> dict[str, FateWords]:
        """For each status but being in the chase. Only what is drawn as a ship can sink."""
        return _ANYWHERE | (_AT_SEA if self.picture == "ship" else _ELSEWHERE)

    @property
    def statuses(self) -> dict[str, str]:
        return {"in": "In the chase"} | {status: fate.mark for status, fate in self.fates.items()}

    def numbered(self, number: int) -> str:
        """The name of one that has none."""
        return f"{capitalised(self.one)} {number}"


SHIP = Vehicle(name="Ship", picture="ship")
