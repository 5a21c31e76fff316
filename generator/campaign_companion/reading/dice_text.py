"""Where the dice are in a GM's words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from campaign_widgets.dice.expression import Expression, pools
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.reading.errors import RuleError

MAY_HAVE_DICE = re.compile(r"[0-9%F](?<=[dD].)")
"""Most words fail this at once. It seeks the digit, which is rarer than the d."""

_CHANGE = r"(?:[kd][hl][0-9]*|k[0-9]+|r[or](?:[<>]=?|=)?[0-9]+|min[0-9]+|!(?=\S*[0-9]| [a-z+−-]))"
_POOL = rf"(?:[0-9]*[dD](?:[0-9]+|%)|[0-9]+dF){_CHANGE}*(?:(?:[<>]=?|[≥≤])[0-9]+)?"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?![0-9%]|[.,/][0-9]|[dD][0-9]|st|nd|rd|th)"
_SIGN = r"[ \xa0]?[+−–*×-][ \xa0]?"
_TIMES = rf"[ \xa0]?x[ \xa0]?{_NUMBER}"
# "d4-d12" is a range of dice, and "d6/d8" a choice.
_MORE = rf"(?:(?! ?[-–] ?[dD]){_SIGN}(?:{_POOL}|{_NUMBER})|{_TIMES}|/{_NUMBER})"
_SUM = rf"{_POOL}{_MORE}{{0,20}}"
_SCALED = rf"\({_SUM}\)(?:[ \xa0]?[*×x/][ \xa0]?{_NUMBER})"
_DICE = re.compile(
    rf"(?<![\w#@$=\\])(?<![^\W\d][-./:])(?<![0-9][.,])"
    rf"(?:{_SCALED}|(?:[0-9]+ ?[+*×] ?)?{_SUM})(?![\w@]|[\w-]*\.[a-z0-9])"
)
_ROOM = re.compile(r"D[0-9]+")
_USUAL = {"D4", "D6", "D8", "D10", "D12", "D20", "D66", "D100", "D666"}
_PLACE = re.compile(r"(?:room|area|hex|square|cell|level|appendix|vitamin)s? $", re.IGNORECASE)
_ROLLER = re.compile(r"dice(?:[+-]|-mod)?: *([^|]+)(?:\|.*)?", re.IGNORECASE | re.DOTALL)
_HEADING = re.compile(r"(?:roll:? (?:an? )?)?(.+?)(?: (?:roll|result))?", re.IGNORECASE)


class Found(NamedTuple):
    start: int
    end: int
    dice: Expression


@lru_cache(maxsize=4096)
def as_dice(text: str) -> Expression | None:
    """None for a mistake, or for a plain number."""
    try:
        dice = read_dice(re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text).replace("x", "*"))
    except RuleError:
        return None
    return dice if any(pools(dice)) else None


def dice_in(text: str) -> Iterator[Found]:
    """Not inside a word, a file's name or an address, and not a map's key such as D3."""
    for found in _DICE.finditer(text) if MAY_HAVE_DICE.search(text) else ():
        start = found.start()
        if _ROOM.fullmatch(found[0]) and (
            found[0] not in _USUAL or _PLACE.search(text, max(0, start - 12), start)
        ):
            continue
        if dice := as_dice(found[0]):
            yield Found(start, found.end(), dice)


def roller_dice(code: str) -> str:
    """The dice of Obsidian's `dice: 2d6|nodice`, if that is what this code is."""
    found = _ROLLER.fullmatch(code.strip())
    return found[1].strip() if found and as_dice(found[1].strip()) else ""


def heading_dice(heading: str) -> str:
    """The dice of a first heading such as `d6`, `Roll 2d6`, `Roll (d8)` or `dice: 1d20`."""
    heading = " ".join(heading.split())
    if not MAY_HAVE_DICE.search(heading):
        return ""
    bare = _HEADING.fullmatch(heading)
    inner = heading.rpartition("(")[2].removesuffix(")")
    ways = (inner, bare[1] if bare else "", roller_dice(heading))
    return next((way for way in ways if way and as_dice(way)), "")
