"""A GM's YAML as plain text, lists and mappings, with the line of each.

Every value stays text until the codec knows its type, so `No`, `010` and `3:2` mean what they say.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import yaml

from .codec import MOST_PROBLEMS
from .errors import CompanionError, Path
from .scalars import AfterComma, Cut, comma_cuts
from .words import quoted, slug
from .yaml_errors import DEEPEST, TOO_DEEP, explain
from .yaml_habits import MOST_TABS, SHOW, WHOLLY_CURLY, tidied

RULES_BYTES = 10_000_000
SCENARIO_BYTES = 200_000
MOST_REPEATED = 1_000_000
"""The characters that all of a file's aliases may add to it."""
MOST_ITEMS = 20_000
"""In one list, or one group of keys."""

# Pyodide's PyYAML has no libyaml.
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader

_COMMENT = re.compile(r"( *)(#.*)|[ ]*\n( +)(#.*)")
_COLON = re.compile(r"\s*:")
_NO_COLON = re.compile(r".* (?P<sign>[-+]?)[0-9]+")
_TIGHT = re.compile(r"([^\W\d]+):(.+)")
_NEXT_CLAUSE = re.compile(r"(?:and|but|so|unless|which|who) ")
_THOUSANDS = re.compile(r"(?<=\d,)\d{3}(?!\d)")
_INDENTED = re.compile(r"[|>][1-9]")


class Mistake(NamedTuple):
    line: int
    cause: str


class Document(NamedTuple):
    """A file's values, and for each list or mapping in them (by `id`), the lines of its items."""

    data: Any
    lines: dict[int, dict[Any, int]]
    text: str

    def line(self, path: Path, words: str = "") -> int:
        """The line of the value at `path`, or of the nearest thing around it that is written.

        In a text of several lines, it is the first that has `words`.
        """
        line, value = 1, self.data
        for step in path:
            lines = self.lines.get(id(value), {})
            if step not in lines:
                step = next((key for key in lines if slug(str(key)) == slug(str(step))), "")
            if step not in lines:
                break
            line, value = lines[step], value[step]
        if words and isinstance(value, str) and words in value:
            rest = self.text.split("\n", line - 1)[-1]
            line += rest.count("\n", 0, max(rest.find(words, 0, 4 * len(value) + 200), 0))
        return line


class BadYaml(CompanionError):
    """The file's mistakes. `document` is there if they left the rest of it readable."""

    def __init__(self, mistakes: Iterable[Mistake], document: Document | None = None) -> None:
        self.mistakes, self.document = tuple(mistakes), document
        super().__init__("; ".join(f"line {line}: {cause}" for line, cause in self.mistakes[:5]))


def read_yaml(data: bytes, limit: int = SCENARIO_BYTES) -> Document:
    """Read a file of at most `limit` bytes, or raise `BadYaml`."""
    text = _text_of(data, limit)
    builder = _Builder(text)
    try:
        document = builder.document()
    except yaml.YAMLError as error:
        raise BadYaml([*builder.mistakes, Mistake(*explain(error, text))]) from None
    if builder.mistakes:
        raise BadYaml(builder.mistakes, document)
    return document


def _text_of(data: bytes, limit: int) -> str:
    if len(data) > limit:
        cause = f"the file is over the limit of {limit:,} bytes; split it or shorten it"
        raise BadYaml([Mistake(1, cause)])
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        cause = "this is not UTF-8 text; save the file again with the encoding UTF-8"
        raise BadYaml([Mistake(data.count(b"\n", 0, error.start) + 1, cause)]) from None
    if (tidy := tidied(text)) is None:
        cause = f"the file is over the limit of {MOST_TABS:,} tabs and odd spaces; use plain spaces"
        raise BadYaml([Mistake(1, cause)])
    return tidy


class _Anchor(NamedTuple):
    value: Any
    size: int
    height: int


class _Builder:
    """Builds values from the parser's events, so that limits apply before anything grows."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.lines: dict[int, dict[Any, int]] = {}
        self.mistakes: list[Mistake] = []
        self.anchors: dict[str, _Anchor] = {}
        self.unused: dict[str, Any] = {}
        self.repeated = 0
        self.deepest = 0

    def document(self) -> Document:
        data = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                if data is not None:
                    raise self.stop(event, "a second document starts after `---`; give it a file")
                data = self.node(event, 0, 0)
        if data is None:
            raise BadYaml([Mistake(1, "the file is empty; fill it in or delete it")])
        for name, event in self.unused.items():
            self.note(event, f"YAML drops {quoted('&' + name)} from this text; put it in quotes")
        return Document(data, self.lines, self.text)

    def note(self, event: Any, cause: str) -> None:
        self.mistakes.append(Mistake(event.start_mark.line + 1, cause))
        if len(self.mistakes) >= MOST_PROBLEMS:
            raise BadYaml(self.mistakes)

    def stop(self, event: Any, cause: str) -> BadYaml:
        self.note(event, cause)
        return BadYaml(self.mistakes)

    def reach(self, event: Any, depth: int) -> None:
        if depth > DEEPEST:
            raise self.stop(event, TOO_DEEP)
        self.deepest = max(self.deepest, depth)

    def make_room(self, start: Any, items: int) -> None:
        if items >= MOST_ITEMS:
            raise self.stop(start, f"this is over the limit of {MOST_ITEMS:,} items; split it")

    def node(self, event: Any, depth: int, indent: int) -> Any:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth)
        if event.tag:
            self.note(event, "text that starts with ! must be in quotes")
        if event.anchor:
            return self.anchored(event, depth, indent)
        if kind is yaml.ScalarEvent:
            return self.scalar(event, indent)
        self.reach(event, depth + 1)
        build = self.mapping if kind is yaml.MappingStartEvent else self.sequence
        return build(event, depth + 1)

    def anchored(self, event: Any, depth: int, indent: int) -> Any:
        name, event.anchor, event.tag = event.anchor, None, None
        deepest, self.deepest = self.deepest, depth
        value = self.node(event, depth, indent)
        self.anchors[name] = _Anchor(value, _size(value), self.deepest - depth)
        self.deepest = max(deepest, self.deepest)
        if type(event) is yaml.ScalarEvent and not event.style:
            self.unused[name] = event
        return value

    def alias(self, event: Any, depth: int) -> Any:
        if (anchor := self.anchors.get(event.anchor)) is None:
            raise self.stop(event, "text that starts with * must be in quotes")
        self.unused.pop(event.anchor, None)
        self.reach(event, depth + anchor.height)
        self.repeated += anchor.size
        if self.repeated > MOST_REPEATED:
            cause = f"aliases repeat more than the limit of {MOST_REPEATED:,} characters"
            raise self.stop(event, cause)
        return anchor.value

    def scalar(self, event: Any, indent: int) -> str:
        value: str = event.value
        if (
            event.style in ("|", ">")
            and not value
            and _INDENTED.match(self.text, event.start_mark.index)
        ):
            self.note(event, f"text that starts with {event.style} must be in quotes")
        if not value.isascii():
            value = value.translate(SHOW)
            if not event.style and WHOLLY_CURLY.fullmatch(value):
                return value[1:-1]
        if not event.style and (comment := _COMMENT.match(self.text, event.end_mark.index)):
            gap, beside, margin, below = comment.groups()
            # Two spaces, a hash and a space are a comment by anyone's reading.
            if beside and not (len(gap) > 1 and beside[1:2] in " #"):
                return Cut(value, beside.translate(SHOW))
            if below and len(margin) > indent and value and below[1:2] not in " #":
                return Cut(value, below.translate(SHOW))
        return value

    def sequence(self, start: Any, depth: int) -> list[Any]:
        items: list[Any] = []
        lines = {}
        after_words = False
        while type(event := next(self.events)) is not yaml.SequenceEndEvent:
            self.make_room(start, len(items))
            lines[len(items)] = event.start_mark.line + 1
            item = self.node(event, depth, start.start_mark.column)
            words = bool(start.flow_style) and self.is_unquoted(event)
            if words and after_words and type(item) is str:
                item = AfterComma(item)
                if self.goes_on(start, event, items[-1]):
                    self.note(event, comma_cuts(item))
            after_words = words
            items.append(item)
        self.lines[id(items)] = lines
        return items

    def is_unquoted(self, event: Any) -> bool:
        plain = type(event) is yaml.ScalarEvent and not event.style
        return plain and not WHOLLY_CURLY.fullmatch(event.value)

    def goes_on(self, start: Any, event: Any, before: str) -> bool:
        """Whether an item is the rest of the one before: `1,000 gp`, `(a, b)`, `a, but b`."""
        closes = before.count("(") > before.count(")") and ")" in event.value
        if closes or _NEXT_CLAUSE.match(event.value):
            return True
        at = event.start_mark.index
        if not _THOUSANDS.match(self.text, at):
            return False
        # `[100,200]` is two numbers, unless the list's other commas have a space after them.
        earlier = self.text[max(start.start_mark.index, at - 200) : at]
        later = self.text[at : at + 200].partition("]")[0]
        return self.text[at] == "0" or ", " in earlier + later

    def mapping(self, start: Any, depth: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        lines: dict[str, int] = {}
        while type(event := next(self.events)) is not yaml.MappingEndEvent:
            self.make_room(start, len(found))
            if not hasattr(event, "value"):
                raise self.stop(event, "text that starts with { or [ must be in quotes")
            indent = event.start_mark.column
            key = str(self.node(event, depth, indent))
            value = self.node(next(self.events), depth, indent)
            if (
                start.flow_style
                and value == ""
                and not _COLON.match(self.text, event.end_mark.index)
            ):
                self.note(event, _stray(key, after_comma=bool(found)))
                if tight := _TIGHT.fullmatch(key):  # Or the key would be missed as well.
                    found[tight[1]], lines[tight[1]] = tight[2], self.mistakes[-1].line
            elif key in found:
                self.note(event, f"{quoted(key)} is already given on line {lines[key]}; keep one")
            else:
                found[key], lines[key] = value, event.start_mark.line + 1
        self.merge(start, found, lines)
        self.lines[id(found)] = lines
        return found

    def merge(self, start: Any, found: dict[str, Any], lines: dict[str, int]) -> None:
        """Apply `<<: *anchor`. A key of the mapping's own wins."""
        if "<<" not in found:
            return
        bases, line = found.pop("<<"), lines.pop("<<")
        for base in bases if isinstance(bases, list) else [bases]:
            if not isinstance(base, dict):
                raise self.stop(start, "`<<` needs an alias of `key: value` lines")
            for key in base:
                if key not in found:
                    found[key], lines[key] = base[key], line


def _stray(key: str, after_comma: bool) -> str:
    if _TIGHT.fullmatch(key):
        return f"put a space after the colon in {quoted(key)}"
    if (figure := _NO_COLON.fullmatch(key)) and (figure["sign"] or not after_comma):
        return f"put a colon before the number in {quoted(key)}"
    if after_comma:
        return comma_cuts(key)
    return "text that starts with { must be in quotes"


def _size(value: Any) -> int:
    """About as many characters as the value would take to write out."""
    if isinstance(value, dict):
        return 2 + sum(len(key) + _size(item) for key, item in value.items())
    return 2 + (len(value) if isinstance(value, str) else sum(map(_size, value)))
