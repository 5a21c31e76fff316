"""What a GM asks of each row of a list: a column, a nested field, or a pattern of them."""

import re
from collections.abc import Iterator
from typing import Any

from .fields import key_of
from .labels import in_name, only_a_label

Steps = tuple[str, ...]

_FIELD = re.compile(r"\{([^{}]+)\}")
_FOR_EACH = re.compile(r"([^{}:]+)\[\]: *(.*\{.*)", re.S)
_BRACKETED = re.compile(r" ?\([^()]*\{[^()]*\)")
# Emphasis, lists and tables still work. Links and placeholders do not, so no cell can fail.
_AS_TEXT = str.maketrans({c: f"&#{ord(c)};" for c in "[]{}\\`"})
_LINE_BREAK = re.compile(r"(\|?)(?<! ) *\n\s*(\|?)")
_YES = {"yes", "y", "true", "x", "1", "✓", "✔", "✔️", "☑", "✅", "ja", "oui", "sí", "wahr", "vrai"}
_NO = {"", "no", "n", "false", "0", "-", "–", "—", "nein", "non", "falsch", "faux"}


def is_no(value: Any) -> bool:
    return not value or str(value).lower() in _NO


def marked_secret(cells: dict[str, Any]) -> bool:
    """A tick under a label, a cell that is only a label, or a labelled name."""
    if any(key_of(column) == "gm-only" and value is False for column, value in cells.items()):
        return False
    for column, value in cells.items():
        if in_name(column) and str(value).lower() in _YES:
            return True
        for text in value if isinstance(value, list) else [value]:
            short = isinstance(text, str) and len(text) < 40 and not in_name(column)
            if short and in_name(text) and only_a_label(text):
                return True
    return False


def values_at(value: Any, steps: Steps) -> Iterator[Any]:
    """A step into a list is a step into each of its items."""
    if isinstance(value, list):
        for item in value:
            if not (isinstance(item, dict) and marked_secret(item)):
                yield from values_at(item, steps)
    elif not steps:
        yield value
    elif isinstance(value, dict):
        wanted = key_of(steps[0])
        name = steps[0] if steps[0] in value else None
        name = name or next((key for key in value if wanted and key_of(key) == wanted), None)
        if name is not None:
            yield from values_at([value[name]], steps[1:])  # As an item, it may be secret.


def _words(value: Any) -> str:
    """An object is its name, or else its keys and values: `walk 30 ft., swim 40 ft.`"""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if value is None:
        return ""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_words, values_at(value, ()))))
    if not isinstance(value, dict):
        return str(value).strip().encode(errors="replace").decode().translate(_AS_TEXT)
    if "name" in value:
        return _words(value["name"])
    pairs = ((key, _words([item])) for key, item in value.items() if not in_name(key))
    return ", ".join(f"{_words(key.replace('_', ' '))} {text}" for key, text in pairs if text)


def _paragraphs(text: str) -> str:
    """Each line is one, but for the rows of a table."""
    return _LINE_BREAK.sub(
        lambda found: "|\n|" if found[1] and found[2] else f"{found[1]}\n\n{found[2]}", text
    )


class Pattern:
    """`school.name`, `{hit_points} ({hit_dice})` or `actions[]: **{name}.** {desc}`."""

    def __init__(self, typed: str, columns: list[str]) -> None:
        self.columns = columns
        self.each: Steps = ()
        self.text = ""
        if typed in columns or not _FIELD.search(typed):
            self.each = self._steps(typed)
        elif repeated := _FOR_EACH.fullmatch(typed):
            self.each, self.text = self._steps(repeated[1]), repeated[2]
        else:
            self.text = typed
        inner = [(*self.each, *self._steps(name)) for name in _FIELD.findall(self.text)]
        self.fields = inner or [self.each]

    def _steps(self, name: str) -> Steps:
        whole = name in self.columns
        return (name,) if whole else tuple(name.strip().replace("[]", "").split("."))

    def line(self, cells: dict[str, Any]) -> str:
        return _paragraphs(", ".join(self._pieces(cells)))

    def paragraphs(self, cells: dict[str, Any]) -> str:
        return _paragraphs("\n".join(self._pieces(cells)))

    def name(self, cells: dict[str, Any]) -> str:
        """Not Markdown, so nothing is escaped."""
        text = ", ".join(self._pieces(cells))
        for character, entity in _AS_TEXT.items():
            text = text.replace(entity, chr(character))
        return " ".join(text.split())

    def _pieces(self, cells: dict[str, Any]) -> Iterator[str]:
        items = values_at(cells, self.each)
        return filter(None, map(self._filled if self.text else _words, items))

    def _filled(self, item: Any) -> str:
        """Brackets go if their fields are blank, and so does the whole."""
        names = _FIELD.findall(self.text)
        found = {name: _words(list(values_at(item, self._steps(name)))) for name in names}

        def kept(text: str) -> str:
            return text if any(found.get(name) for name in _FIELD.findall(text)) else ""

        text = kept(_BRACKETED.sub(lambda part: kept(part[0]), self.text))
        text = _FIELD.sub(lambda field: found.get(field[1], ""), text)
        return re.sub(r"(?<=[( ]) +| +(?=\))", "", text).strip()
