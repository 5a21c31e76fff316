"""Each typed expression: its words or its mistake, and its latest roll."""

import re
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.expression import Expression
from campaign_widgets.dice.notation import LONGEST, BadDice, read_dice
from campaign_widgets.dice.throwing import Throw, throw
from campaign_widgets.dice.wording import in_words
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid, RuleError
from campaign_widgets.ui.context import Tree
from campaign_widgets.ui.controls import Field, button, text_box
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.trees import look_up

RECENT = 8
_AS_TYPED = ' autocapitalize="off" autocorrect="off" spellcheck="false"'
_FACE = re.compile(r"[^\s,;]+")


class Row(NamedTuple):
    form: Form
    box: Markup
    roll: Markup
    mistake: tuple[str, str] | None  # The text before the mistake, and from it on.
    rolled: Tree | None
    expression: Expression | None


def rows_of(form: Form) -> list[Row]:
    forms = form.each("rolls") or [form.at("rolls", 0)]
    return [_row(each, index) for index, each in enumerate(forms)]


def _row(form: Form, index: int) -> Row:
    text, expression, mistake = form.get("dice"), None, None
    error = form.errors.pop((*form.path, "dice"), "")
    try:
        expression = read_dice(text)
    except BadDice as bad:
        if text.strip():
            error = bad.cause.replace("`", '"')
            mistake = (text[: bad.at], text[bad.at :]) if len(text) <= LONGEST else None
    words = "" if expression is None else in_words(expression)
    name, element_id = f"{form.name}.dice", f"{form.ctx.id}-dice-{index}"
    field = Field(element_id, name, "Against" if index else "Dice", words, error, "cc-dice-box")
    roll = button(
        "Roll",
        {"do": "set", "fields": {"to_roll": index}},
        "cc-primary",
        id=f"{element_id}-roll",
        data_enter=name,
        data_repeats="yes",
    )
    rolled = look_up(form.tree, ("rolled",))
    is_its_own = rolled and (rolled["row"], rolled["dice"]) == (index, text)
    box = text_box(field, text, "3d6+2", _AS_TYPED)
    return Row(form, box, roll, mistake, rolled if is_its_own else None, expression)


def with_roll(memory: Tree, random: Random) -> Tree:
    """The memory, with the roll that a Roll button asked for."""
    if (row := memory.pop("to_roll", None)) is None:
        return memory
    text = str(look_up(memory, ("in", "rolls", row, "dice")))
    try:
        thrown = throw(read_dice(text), random)
    except BadDice:
        return memory  # Its field says why.
    last = memory.get("rolled")
    earlier = [last["total"], *last["earlier"]][:RECENT] if last and last["dice"] == text else []
    told = {"total": thrown.total, "explained": thrown.explained, "earlier": earlier}
    return {**memory, "rolled": {"row": row, "dice": text, **told}}


def real_dice(expression: Expression, form: Form) -> tuple[Throw | None, str]:
    """The throw that the typed faces make, or else what to type."""
    try:
        faces = [decode(int, face) for face in _FACE.findall(form.get("faces"))]
        thrown = throw(expression, Random(0), faces)
    except Invalid:
        form.errors[(*form.path, "faces")] = "type whole numbers, with a space between them"
    except RuleError as error:
        form.errors[(*form.path, "faces")] = str(error)
    else:
        if len(thrown.faces) == len(faces):
            return thrown, ""
        if faces:
            return None, "Type the next die."
    return None, "In order, with each reroll or explosion straight after its die."
