"""Forms and buttons that play a command."""

from typing import Any, cast

from markupsafe import Markup

from campaign_widgets.reading.codec import encode, parts

from ..controls import button
from ..forms import Form
from ..protocol import Play


class CommandForm(Form):
    """Its typed values last until the next command, so defaults can come from the state."""

    def command(self, cls: Any, name: str = "") -> "CommandForm":
        """The fields of one command. Two forms for the same command need different names."""
        kind = next(part.tag for part in parts(cls) if part.tag)
        return cast(CommandForm, self.at(name or kind, shape=cls))

    def lasting(self, name: str) -> Form:
        """Fields that outlast a command, such as which group an override is for."""
        return self.top().at(name)

    def go(self, label: str, style: str = "cc-primary", why: str = "", **given: Any) -> Markup:
        """On a command's form, the button that plays it with the fields on show, and `given`."""
        kind = next(part.tag for part in parts(self.shape) if part.tag)
        action = Play(do="play", form=self.name, command={"kind": kind, **encode(given)})
        return button(label, action, style, why, data_enter=f"{self.name}.")

    def play(
        self, label: str, command: Any, style: str = "", why: str = "", **attributes: str
    ) -> Markup:
        """A button that plays a ready-made command."""
        return button(label, {"do": "play", "command": encode(command)}, style, why, **attributes)
