"""A check's Roll button, its boxes for real dice, and its latest rolls."""

from contextlib import suppress
from random import Random
from zlib import crc32

from markupsafe import Markup

from campaign_widgets.dice.asking import Line
from campaign_widgets.dice.rolling import RandomDice, Roll, TypedDice, Wanted
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError, Invalid, Problem, refuse
from campaign_widgets.reading.records import record
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.controls import button
from campaign_widgets.ui.forms import Form, errors_by_field
from campaign_widgets.ui.links import link_to
from campaign_widgets.ui.protocol import Memory

from ..rules.entries import DeclaredCheck
from ..rules.inputs import Rolls

ROLLS_SHOWN = 5
_PANEL = "real"


@record
class Rolled:
    number: int
    link: str  # The inputs that it was rolled with.
    result: Line
    before: tuple[Line, ...] = ()  # Each roller of a group, or the ties that were rolled again.
    happens: str = ""


def _boxes(rolls: Rolls) -> dict[str, Wanted]:
    """Named after its dice, so that what was typed for one is never taken for another."""
    dice = TypedDice(Random())
    with suppress(CompanionError):  # A tie waits for real dice.
        for attempt in rolls.attempts:
            attempt.play(dice)
    return {f"d{crc32(f'{w.key} {w.dice}'.encode())}": w for w in dice.wanted}


def _typed(form: Form, boxes: dict[str, Wanted]) -> dict[str, Roll]:
    rolls, problems = {}, []
    for name, wanted in boxes.items():
        with suppress(Invalid):
            face = decode(int | None, form.get(name))
            if face is None or wanted.low <= face <= wanted.high:
                rolls[wanted.key] = Roll(() if face is None else (face,))
        if wanted.key not in rolls:
            problems.append(Problem((name,), f"enter {wanted.low} to {wanted.high}"))
    refuse(problems)
    return rolls


def _earlier(memory: Memory) -> tuple[Rolled, ...]:
    rolled: tuple[Rolled, ...] = decode(tuple[Rolled, ...], memory.get("rolled", []))
    return rolled


def roll(
    ctx: Context, check: DeclaredCheck, rolls: Rolls, memory: Memory, random: Random
) -> Memory:
    form = Form(ctx, memory, {})
    try:
        typed = _typed(form.at("rolls"), _boxes(rolls)) if form.is_open(_PANEL) else {}
    except Invalid:
        return memory  # The box at fault says so already.
    dice = RandomDice(random, typed)
    verdicts = [attempt.play(dice) for attempt in rolls.attempts]
    happens = check.results[verdicts[0].outcome].text
    if check.group:
        passed, happens = sum(verdict.passed for verdict in verdicts), ""
        enough = passed >= rolls.must_pass
        count = f"{passed} of {len(verdicts)} succeeded, and it takes {rolls.must_pass}."
        said = f"{count} The group {'succeeds' if enough else 'fails'}."
        dice.say(Line(said, tone="good" if enough else "bad"))
    earlier = _earlier(memory)
    rolled = Rolled(
        number=earlier[0].number + 1 if earlier else 1,
        link=link_to(memory["in"]),
        result=dice.lines[-1],
        before=tuple(dice.lines[:-1]),
        happens=happens,
    )
    after: Memory = {**memory, "rolled": encode((rolled, *earlier)[:ROLLS_SHOWN])}
    after.pop("rolls", None)
    return after


def latest(ctx: Context, rolls: Rolls, form: Form) -> Markup:
    top = Form(ctx, form.tree, {})
    boxes = _boxes(rolls) if top.is_open(_PANEL) else {}
    try:
        _typed(top.at("rolls"), boxes)
    except Invalid as error:
        top.errors.update(errors_by_field(error.problems, "rolls"))
    link = link_to(form.data)
    return ctx.render(
        "checks/roll.html",
        button=button("Roll", {"do": "roll-dice"}, "cc-primary", data_enter="rolls."),
        toggle=top.toggle(_PANEL, "Real dice"),
        boxes=boxes,
        prefix=f"{rolls.attempts[0].label}, " if len(rolls.attempts) == 1 else "",
        typed=top.at("rolls"),
        rolled=next((rolled for rolled in _earlier(form.tree)[:1] if rolled.link == link), None),
    )


def recent(ctx: Context, form: Form) -> Markup:
    return ctx.render("checks/recent.html", recent=_earlier(form.tree))
