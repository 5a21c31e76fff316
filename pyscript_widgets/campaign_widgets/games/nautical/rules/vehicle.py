"""What a rule set's chases are run in, if not ships."""

from typing import Literal

from campaign_widgets.model.rule_set import Entry
from campaign_widgets.reading.records import record, spec
from campaign_widgets.reading.words import capitalised

Picture = Literal["ship", "airship", "sledge", "wagon", "car", "rocket", "arrow"]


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

    def numbered(self, number: int) -> str:
        """The name of one that has none."""
        return f"{capitalised(self.one)} {number}"


SHIP = Vehicle(name="Ship", picture="ship")
