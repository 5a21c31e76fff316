"""Real dice: how the GM enters them, the rolls that are awaited, and what has been typed."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from campaign_widgets.dice.rolling import Roll, Wanted
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError, Invalid, Problem, refuse
from campaign_widgets.reading.records import record, spec
from campaign_widgets.saves.journal import Header, from_text, read_saved, to_text
from campaign_widgets.saves.storage import Storage

from ..protocol import Memory, Offered
from ..trees import look_up, put

LARGEST_MODIFIER = 999
HABITS_KEY = "habits/dice"
HABITS_SPAN = (HABITS_KEY, HABITS_KEY)  # Read with the screens that start a chase, to save a trip.
FACES = ("face", "second")


@record
class Habits:
    """The dice settings that were chosen last, in any tracker. A new chase starts with them."""

    typed_dice: bool = False
    totals: bool = False
    page_rolls_others: bool = False


def keep_habits(storage: Storage, header: Header) -> None:
    habits = Habits(
        typed_dice=header.typed_dice,
        totals=header.totals,
        page_rolls_others=header.page_rolls_others,
    )
    storage.put(HABITS_KEY, to_text(encode(habits)))


def with_habits(storage: Storage, header: Header) -> Header:
    try:
        habits: Habits = read_saved(Habits, from_text(storage.get(HABITS_KEY) or "{}"))
    except CompanionError:
        return header
    return replace(
        header,
        typed_dice=habits.typed_dice,
        totals=habits.totals,
        page_rolls_others=habits.page_rolls_others,
    )


@record
class TypedRoll:
    face: int | None = None  # Or the total, if the box takes one.
    second: int | None = spec(default=None, ge=0)
    modifier: int = spec(default=0, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)


class Box(NamedTuple):
    """How an awaited roll is typed. With nothing to add or to choose, a total is just the dice."""

    wanted: Wanted
    takes_total: bool
    low: int
    high: int
    offer: Offered | None = None

    @classmethod
    def of(cls, wanted: Wanted, totals: bool) -> "Box":
        takes_total = totals and (wanted.bonus != 0 or wanted.boxes > 1)
        bonus = wanted.bonus if takes_total else 0
        return cls(wanted, takes_total, wanted.low + bonus, wanted.high + bonus)


def awaited(memory: Memory) -> tuple[Wanted, ...]:
    """The rolls on show. What has been typed for each is at the same place in `rolls`."""
    wanted: tuple[Wanted, ...] = decode(tuple[Wanted, ...], memory.get("awaited", []))
    return wanted


def offer_key(wanted: Wanted) -> str:
    """What an offer is kept under. It waits there while the GM tries other choices."""
    return f"{wanted.key}: {wanted.dice}"


def offered(memory: Memory, wanted: Wanted) -> Offered | None:
    return memory.get("offers", {}).get(offer_key(wanted))


def box_text(memory: Memory, index: int) -> list[str]:
    """What is in the boxes for one roll's dice, without the blanks."""
    typed = (str(look_up(memory, ("rolls", index, name)) or "").strip() for name in FACES)
    return [text for text in typed if text]


def overrule_offers(memory: Memory, edited: Container[str]) -> None:
    """A box that the GM types in is the GM's."""
    if not (offers := memory.get("offers")):
        return
    for index, wanted in enumerate(awaited(memory)):
        typed_over = any(f"rolls.{index}.{name}" in edited for name in FACES)
        if typed_over and offer_key(wanted) in offers:
            del offers[offer_key(wanted)]
            overruled = memory.setdefault("overruled", {})
            overruled[offer_key(wanted)] = overruled.get(offer_key(wanted), 0) + 1


def show_offers(memory: Memory, totals: bool) -> None:
    """Write each offered roll in its box, as the GM would have typed it."""
    for index, wanted in enumerate(awaited(memory) if memory.get("offers") else ()):
        if offer := offered(memory, wanted):
            numbers, extra = offer["faces"], look_up(memory, ("rolls", index, "modifier"))
            if Box.of(wanted, totals).takes_total:
                numbers = [(max if wanted.edge > 0 else min)(numbers) + wanted.bonus]
                with suppress(Invalid):
                    numbers[0] += decode(TypedRoll, {"modifier": extra}).modifier
            row = {"modifier": extra, **dict(zip(FACES, map(str, numbers), strict=False))}
            memory["rolls"] = put(memory.get("rolls"), (index,), row)


def await_rolls(memory: Memory, wanted: tuple[Wanted, ...]) -> None:
    """List the rolls whose boxes are on show. A typed number follows its own roll, or goes."""
    typed = {
        (look_up(roll, ("key",)), look_up(roll, ("dice",))): look_up(memory, ("rolls", index))
        for index, roll in enumerate(memory.pop("awaited", []))
    }
    memory.pop("rolls", None)
    memory.pop("asked", None)
    if wanted:
        memory["awaited"] = encode(wanted)
        memory["rolls"] = [typed.get((roll.key, roll.dice)) or {} for roll in wanted]


def typed_rolls(wanted: tuple[Wanted, ...], memory: Memory, totals: bool) -> dict[str, Roll]:
    """A roll for each that is wanted. One that was left blank has no faces."""
    rolls, problems = {}, []
    for index, roll in enumerate(wanted):
        try:
            given = decode(TypedRoll, look_up(memory, ("rolls", index)) or {})
            if offer := offered(memory, roll):  # Its dice are known, even if its box has a total.
                rolls[roll.key] = Roll(tuple(offer["faces"]), given.modifier)
            else:
                rolls[roll.key] = _roll(Box.of(roll, totals), given)
        except Invalid as error:
            problems += [problem.under("rolls", index) for problem in error.problems]
    refuse(problems)
    return rolls


def _roll(box: Box, given: TypedRoll) -> Roll:
    if box.takes_total and given.face is not None:
        low, high = box.low + given.modifier, box.high + given.modifier
        if not low <= given.face <= high:
            raise Invalid([Problem(("face",), f"enter {low} to {high}, or use Extra")])
        return Roll((given.face - low + box.wanted.low,), given.modifier, called=given.face)
    boxes = {"face": given.face, "second": given.second}
    faces = {name: face for name, face in boxes.items() if face is not None}
    refuse(
        Problem((name,), f"enter {box.low} to {box.high}")
        for name, face in faces.items()
        if not box.low <= face <= box.high
    )
    return Roll(tuple(faces.values()), given.modifier)


def seems_natural(wanted: Wanted, roll: Roll) -> bool:
    """A total that points to a 1 or a 20, unless it holds a bonus that the page was not told of."""
    d20 = (wanted.low, wanted.high) == (1, 20)
    return d20 and roll.called is not None and wanted.bonus != 0 and roll.faces[0] in (1, 20)


def not_natural(roll: Roll) -> Roll:
    """The same total, from the nearest face that is neither a 1 nor a 20."""
    shift = 1 if roll.faces[0] == 1 else -1
    return roll._replace(faces=(roll.faces[0] + shift,), modifier=roll.modifier - shift)
