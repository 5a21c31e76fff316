"""Saved parties and ship sheets, in a set-up form."""

from collections.abc import Mapping

from markupsafe import Markup

from campaign_widgets.saves.journal import SavedParty

from ..controls import button
from ..forms import Form
from ..protocol import SaveParty


class Parties:
    def __init__(self, saved: Mapping[str, SavedParty], noun: str) -> None:
        self.saved, self.noun = saved, noun

    def save(self, form: Form, name: str = "", usual: Mapping[str, str] | None = None) -> Markup:
        """A button that saves the data at `form`. Without a name, it asks for one.

        `usual` holds what the form shows in fields that were left alone.
        """
        action = SaveParty(do="save-party", at=form.name, name=name, usual=usual or {})
        naming = form.top().at("party")
        field = Markup() if name else naming.text(form.name.replace(".", "-"), "Save as")
        return field + button(f"Save {self.noun}", action, "cc-quiet")

    def load(self, form: Form) -> Markup:
        """A button for each saved one, which replaces the data at `form`."""
        return Markup().join(
            button(
                f"Use {party.name}", {"do": "set", "fields": {form.name: party.data}}, "cc-quiet"
            )
            for party in self.saved.values()
        )
