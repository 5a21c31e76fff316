"""The manual's field reference, from the records that the codec reads.

To write it again: python -m campaign_companion.field_reference > docs/manual/fields.md
"""

from collections.abc import Iterator
from dataclasses import MISSING, is_dataclass
from inspect import getdoc
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from campaign_widgets.games.registry import ENGINE_NAME, ENGINES, declared_types, engine_named
from campaign_widgets.model.characters import CharactersFile
from campaign_widgets.model.engine import BaseScenario
from campaign_widgets.model.rule_set import DeclaredEntry, Entry, Named, RuleSet
from campaign_widgets.reading.codec import Part, parts
from campaign_widgets.reading.records import Bonus, Id, Prose

_START = """\
# Field reference

<!-- Generated: python -m campaign_companion.field_reference > docs/manual/fields.md -->

This page lists every key that you can write in a rules file or a scenario. Look things up here,
after the examples in [Writing rules](writing-rules.md). You must give the keys in **bold**.
*Prose* is Markdown with links and placeholders. You may type an *id* as a name, so `Point Blank`
means `point-blank`.
"""
_WORDS = {str: "text", int: "number", bool: "true or false", Id: "id", Prose: "prose"}
_WORDS[Bonus] = "signed number"


def field_reference() -> str:
    page = _Page()
    page.chapter("Rules files", RuleSet, *declared_types())
    for name in ENGINES:
        page.chapter(f"Entries for `engine: {name}`", *engine_named(name).entry_types)
    page.chapter("Characters", CharactersFile)
    page.chapter("Every scenario", BaseScenario)
    for name in ENGINES:
        page.chapter(f"{name.capitalize()} scenarios", engine_named(name).scenario_type)
    return "\n".join(page.lines)


class _Page:
    def __init__(self) -> None:
        self.lines = [_START]
        self.done: set[type] = set()

    def chapter(self, title: str, *records: type) -> None:
        self.lines.append(f"## {title}\n")
        for record in records:
            self.describe(record)

    def describe(self, record: type) -> None:
        """A record's own fields, after those that it inherits and before the records in them."""
        if record in self.done:
            return
        self.done.add(record)
        # `DeclaredEntry` adds nothing that a GM types.
        bases = [Entry if b is DeclaredEntry else b for b in record.__bases__ if is_dataclass(b)]
        inherited = [part for base in bases for part in parts(base)]
        for base in bases:
            self.describe(base)
        own = [part for part in parts(record) if part not in inherited and _is_typed(part)]
        titles = " and ".join(f"*{_title(base)}*" for base in bases)
        also = f" It also has the keys of {titles}." if bases else ""
        self.lines.append(f"### {_title(record)}\n\n{_summary(record)}{also}\n")
        if own:
            rows = ["| Key | Value | Meaning |", "| --- | --- | --- |", *map(_row, own)]
            self.lines.append("\n".join(rows) + "\n")
        for part in own:
            for inner in _records_in(part.shape):
                self.describe(inner)


def _is_typed(part: Part) -> bool:
    """A tag is in its record's title, and the build fills in a `built_` field."""
    return not part.tag and not part.name.startswith("built_")


def _title(record: type) -> str:
    if tag := next((part for part in parts(record) if part.tag), None):
        return f"`{tag.name}: {tag.tag}`"
    if record in (Named, BaseScenario):
        return "Anything with a name" if record is Named else "Any scenario"
    words = "".join(f" {c.lower()}" if c.isupper() else c for c in record.__name__).strip()
    return words.capitalize()


def _summary(record: type) -> str:
    text = getdoc(record) or ""
    return "" if text.startswith(f"{record.__name__}(") else " ".join(text.split())


def _records_in(shape: Any) -> Iterator[type]:
    if isinstance(shape, type) and is_dataclass(shape):
        yield shape
    for inner in get_args(shape):
        yield from _records_in(inner)


def _row(part: Part) -> str:
    key = f"**`{part.name}`**" if part.default is MISSING else f"`{part.name}`"
    meaning = part.metadata.get("description", "")
    if isinstance(part.default, int | str) and part.default not in ("", False):
        default = "true" if part.default is True else part.default
        meaning += f" Default: `{default}`."
    # The model cannot name the games, which are built on it.
    shape = ENGINE_NAME if part.name == "engine" else part.shape
    cells = (key, _kind(shape) + _limits(part), meaning.strip())
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _kind(shape: Any) -> str:
    origin, args = get_origin(shape), get_args(shape)
    if shape in _WORDS:
        return _WORDS[shape]
    if origin in (Union, UnionType):
        return " or ".join(_kind(arg) for arg in args if arg is not NoneType)
    if origin is Literal:
        return " or ".join(f"`{value}`" for value in args if value != "")
    if origin in (tuple, frozenset):
        return f"list of {_kind(args[0])}"
    if origin is dict:
        return f"{_kind(args[0])}: {_kind(args[1])} pairs"
    return f"*{_title(shape)}*"


def _limits(part: Part) -> str:
    low, high, longest = (part.metadata.get(key) for key in ("ge", "le", "max_length"))
    if longest:
        return f", up to {longest:,}" + (" characters" if part.shape is str else "")
    if low is not None and high is not None:
        return f", {low:,} to {high:,}".replace("-", "−") if low != high else f", {low}"
    if high is not None:
        return f", up to {high:,}"
    return "" if low is None else f", {low:,} or more".replace("-", "−")


if __name__ == "__main__":
    import sys

    sys.stdout.buffer.write(field_reference().encode())
