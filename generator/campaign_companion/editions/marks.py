"""Front matter that withholds a page: our own mark, and those of other tools."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid
from campaign_widgets.reading.scalars import YES_NO, blank
from campaign_widgets.reading.words import quoted, slug

from ..reading.front_matter import FrontMatter
from ..reading.labels import in_mark, in_name, only_a_label

_SHOWS = ("publish", "published", "dg-publish")
_HIDES = ("draft", "private", "hidden")
_AUDIENCE = ("visibility", "audience")


def answer(value: Any) -> bool | None:
    return YES_NO.get(value.strip().lower()) if isinstance(value, str) else None


def is_our_key(key: str) -> bool:
    """`gm_only`, however it is typed."""
    return only_a_label(key) and slug(key).endswith("only")


def made_public(front: FrontMatter) -> bool:
    """Whether it says `gm_only: false`, and nothing to the contrary."""
    said = [answer(value) for key, value in front.settings.items() if is_our_key(key)]
    return bool(said) and all(value is False for value in said)


def asks_to_publish(front: FrontMatter) -> bool:
    """Whether it opts in, where notes are private by default. `published` may be about a book."""
    said = (v for key, v in front.settings.items() if slug(key) in ("publish", "dg-publish"))
    return made_public(front) or any(map(answer, said))


def hiding_mark(front: FrontMatter) -> tuple[int, str] | None:
    """The line and the words of the first mark that withholds it."""
    for key, value in front.settings.items():
        if _hides(key, value):
            return front.lines[key], f"{key}: {value}" if isinstance(value, str) else key
    return None


def _hides(key: str, value: Any) -> bool:
    """An answer that is neither yes nor no is taken the safe way."""
    name = slug(key)
    if is_our_key(key) or _nearly_ours(key):
        return answer(value) is not False
    if isinstance(value, dict):  # The mark was indented by a slip.
        return any(is_our_key(inner) and _hides(inner, value[inner]) for inner in value)
    if blank(value):
        return False
    if name in _SHOWS:
        # `published: 2026-05-01` is a date.
        return answer(value) is False if name == "published" else not answer(value)
    if name in _HIDES:
        return answer(value) is not False
    items = re.split(r"[,/]", value) if isinstance(value, str) else value
    names = [item for item in items if isinstance(item, str)]
    if name in _AUDIENCE:
        return any(in_mark(item) or slug(item) in _HIDES for item in names)
    if name in ("tags", "tag", "cssclass", "cssclasses"):
        return any(only_a_label(part) for item in names for part in (item, *re.split("[ /]", item)))
    return (
        bool(in_name(str(value))) if name == "title" else only_a_label(key) and bool(answer(value))
    )


def is_mark(key: str, value: str) -> bool:
    """For a `key: value` line below the front matter, where `Hidden: yes` is only a stat."""
    if is_our_key(key):
        return answer(value) is True
    said = answer(value) is False or slug(key) == "visibility"
    return slug(key) in ("publish", "dg-publish", "visibility") and said and _hides(key, value)


def _nearly_ours(key: str) -> bool:
    typed = slug(key).replace("-", "")
    near = 4 < len(typed) < 9 and typed[0] in "gm"
    return near and SequenceMatcher(None, "gmonly", typed).ratio() >= 0.8


def unclear_marks(front: FrontMatter) -> Iterator[tuple[int, str]]:
    for key, value in front.settings.items():
        if is_our_key(key):
            try:
                decode(bool, value)
            except Invalid as error:
                yield front.lines[key], f"gm_only: {error}"
        elif _nearly_ours(key):
            yield front.lines[key], f'unknown key {quoted(key)}; did you mean "gm_only"?'
