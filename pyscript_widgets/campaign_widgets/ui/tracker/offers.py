"""Rolls from the players' phones: which are asked for, and taking those that are offered."""

from typing import Any
from zlib import crc32

from campaign_widgets.dice.asking import SUMS
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.dice.rolling import Wanted
from campaign_widgets.dice.throwing import throw
from campaign_widgets.reading.codec import decode

from ..protocol import Ask, Memory, Offer
from .exchange import Exchange, Position
from .moves import roll_words
from .real_dice import awaited, box_text, offer_key, offered


def for_phones(
    exchange: Exchange, position: Position, hidden: frozenset[str], command: Any
) -> list[int]:
    """The places in `awaited` of the players' rolls that give no secret away."""
    tracker, (ctx, _, state) = exchange.tracker, position
    if "draft" not in exchange.memory and not tracker.routine_is_public(ctx, state, hidden):
        return []
    if tracker.title(ctx, state, decode(tracker.command_type, command), state).secret in hidden:
        return []
    rolls = awaited(exchange.memory)
    secrets = hidden - {SUMS}  # A player knows what their own roll adds.
    return [at for at, roll in enumerate(rolls) if roll.who.players and roll.secret not in secrets]


def _asked(memory: Memory) -> dict[str, tuple[int, Wanted]]:
    """By the ask's id. It is new once the GM has typed over an offer, so a repeat stays out."""
    rolls, found = awaited(memory), {}
    for at in memory.get("asked", []):
        name = offer_key(rolls[at])
        made = f"{memory['playing']} {memory.get('moment')} {name}"
        made += f" {memory.get('overruled', {}).get(name, 0)}"
        found[f"{crc32(made.encode()):08x}"] = at, rolls[at]
    return found


def asks(memory: Memory, seats: list[str]) -> list[Ask]:
    return [
        Ask(
            id=ask,
            who=roll.who.name if roll.who.name in seats else "",
            label=roll.key,
            dice=roll_words(roll.dice, roll.bonus),
            low=roll.low,
            high=roll.high,
            boxes=roll.boxes,
            filled=_filled(memory, at, roll),
        )
        for ask, (at, roll) in _asked(memory).items()
    ]


def _filled(memory: Memory, at: int, roll: Wanted) -> str:
    """Only numbers are passed on, whatever the GM has typed."""
    if offer := offered(memory, roll):
        return " and ".join(map(str, offer["faces"]))
    typed = box_text(memory, at)
    return " and ".join(text if text.lstrip("-−").isdecimal() else "?" for text in typed)


def take(exchange: Exchange, offer: Offer, seats: list[str]) -> None:
    """Keep an offer for a box that is awaited and empty. Any other is dropped without a word."""
    memory, ask = exchange.memory, offer.get("ask")
    if not isinstance(ask, str) or "faces" not in offer or ask not in (asked := _asked(memory)):
        return
    at, roll = asked[ask]
    if _filled(memory, at, roll):
        return
    if (faces := offer["faces"]) is None:
        dice = read_dice("d20" if roll.edge else roll.dice)
        faces = [throw(dice, exchange.random).total for _ in range(roll.boxes)]
    if _fit(faces, roll):
        seat = next((name for name in (offer.get("seat"), roll.who.name) if name in seats), "")
        memory.setdefault("offers", {})[offer_key(roll)] = {"faces": faces, "seat": seat or ""}


def _fit(faces: object, roll: Wanted) -> bool:
    return (
        isinstance(faces, list)
        and len(faces) == roll.boxes
        and all(type(face) is int and roll.low <= face <= roll.high for face in faces)
    )
