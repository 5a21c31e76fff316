"""Single values as people type them: text, ids, numbers, yes or no, and choices."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from .errors import Invalid, Problem
from .words import quoted, slug, unknown

LARGEST = 999_999_999

_WHOLE = re.compile(r"([+-]?)\s*(\d{1,30}|[1-9]\d{0,2}(?:,\d{3}){1,9})")
_SIGNS = str.maketrans("−–—‐‑－＋", "------+")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_BLANKS = ("", "~", "null")


class Cut(str):
    """Unquoted YAML before a `#`. After a number that starts a comment; in text, it may not."""

    rest: str

    def __new__(cls, text: str, rest: str = "") -> "Cut":
        cut = super().__new__(cls, text)
        cut.rest = rest
        return cut


class AfterComma(str):
    """Unquoted YAML in `[ ]` that follows more of the same. The two may be one text."""


def fail(message: str) -> NoReturn:
    raise Invalid([Problem((), message)])


def described(data: Any) -> str:
    if isinstance(data, Mapping):
        return "a group of `key: value` lines"
    if isinstance(data, list | tuple):
        return "a list"
    return "nothing" if data is None or data == "" else quoted(data)


def blank(data: Any) -> bool:
    if type(data) is Cut and data.rest[1:2].strip():
        return False  # As in `aliases: #1 gun`.
    return data is None or (isinstance(data, str) and data.strip() in _BLANKS)


def text(data: Any) -> str:
    if type(data) is Cut:
        fail(
            f"YAML drops {quoted(data.rest)} as a comment; "
            "put the text in quotes, or the comment on a line of its own"
        )
    return _word(data)


def comma_cuts(rest: str) -> str:
    return f"a comma cuts the text short before {quoted(rest)}; put the whole text in quotes"


def _word(data: Any) -> str:
    if type(data) is int:
        return str(data)
    if isinstance(data, Mapping):
        fail("text with a colon in it, or that starts with {, must be in quotes")
    if not isinstance(data, str):
        fail(f"expected text, found {described(data)}; put the text in quotes")
    if not data.isascii() and _HALF_CHARACTER.search(data):
        fail("this text has half of a character in it; type it again")
    return str(data)


def an_id(data: Any) -> str:
    name = slug(_word(data))
    if not name and not blank(data):
        text(data)
        fail(f"{quoted(data)} needs a letter or a digit")
    return name


def whole(data: Any) -> int:
    if isinstance(data, str) and (match := _WHOLE.fullmatch(data.translate(_SIGNS).strip())):
        data = int(match[1] + match[2].replace(",", ""))
    if type(data) is int:
        if abs(data) > LARGEST:
            fail(f"the limit is {LARGEST:,}")
        return data
    fail("enter a whole number" + (f", not {described(data)}" if data not in ("", None) else ""))


def whole_or_word(data: Any) -> int | str:
    """Such as `+2` or `d4`."""
    if isinstance(data, str) and data.strip():
        return whole(data) if _WHOLE.fullmatch(data.translate(_SIGNS).strip()) else _word(data)
    return whole(data)


def yes_no(data: Any) -> bool:
    if isinstance(data, bool):
        return data
    if isinstance(data, str) and (answer := YES_NO.get(data.strip().lower())) is not None:
        return answer
    fail(f"expected true or false, found {described(data)}")


def one_of(values: tuple[Any, ...], what: str = "choice") -> Callable[[Any], Any]:
    exact = {str(value): value for value in values}
    by_id = {slug(value): value for value in values if isinstance(value, str) and value}

    def read(data: Any) -> Any:
        word = _word(data)
        if word in exact:
            return exact[word]
        if (name := slug(word)) not in by_id:
            fail(unknown(what, word, filter(None, exact)))
        return by_id[name]

    return read
