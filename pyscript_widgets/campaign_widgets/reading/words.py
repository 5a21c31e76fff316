"""Names as people type them, and numbers as people read them."""

import re
import unicodedata
from collections.abc import Iterable

APOSTROPHES = "'`´‘’‛ʻʼʹ′＇"
"""All that people type for an apostrophe. A test holds search's JavaScript to this list."""

SILENT_IN_IDS = re.sub("[‛ʻʹ]", "", APOSTROPHES)
"""Dropping those three too would move published addresses, such as `hawaiʻi`."""

_SILENT = re.compile(f"[{SILENT_IN_IDS}\u0300-\u036f]")
_SEPARATORS = re.compile(r"[\W_]+")


def slug(name: str) -> str:
    """The id for a name: `Lose ’Em` gives `lose-em`."""
    bare = _SILENT.sub("", unicodedata.normalize("NFKD", name.replace("´", "")))
    return _SEPARATORS.sub("-", unicodedata.normalize("NFC", bare).casefold()).strip("-")


def quoted(text: object) -> str:
    """A user's value inside a message, on one line and cut to a readable length."""
    text = str(text).replace("\n", " ")
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'


def unknown(what: str, name: str, valid: Iterable[str]) -> str:
    """The message for a name that does not exist, with the nearest one that does."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    names = list(valid)
    start = f"unknown {what} {quoted(name)}"
    if close := get_close_matches(name[:60].casefold(), names, n=1):
        return f'{start}; did you mean "{close[0]}"?'
    if not names:
        return f"{start}; there are none"
    if len(names) <= 24:
        return f"{start}; choose from {', '.join(names)}"
    nearest = get_close_matches(name[:60].casefold(), names, n=1, cutoff=0)[0]
    return f'{start}; the nearest is "{nearest}"'


def numeral(number: int) -> str:
    """With a real minus sign, and no plus."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def percent(chance: float) -> str:
    """A chance that reads as 0% or 100% only when it is."""
    if chance < 1e-12:
        return "0%"
    if chance > 1 - 1e-12:
        return "100%"
    if chance < 0.001:
        return "<0.1%"
    if chance > 0.999:
        return ">99.9%"
    tenths = round(chance * 1000, 6)
    # Exactly half way, as d20s often are, neither way of rounding is fair to its opposite.
    if tenths % 1 != 0.5:
        tenths = round(tenths)
    return f"{tenths / 10:g}%"


def plural(count: int, one: str, many: str = "") -> str:
    many = many or f"{one}s"
    return f"{count} {one if count == 1 else many}"


def shown(value: object, blank: str = "none") -> str:
    """A setting, as a list of changes words it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return blank if value in (None, "") else str(value)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
