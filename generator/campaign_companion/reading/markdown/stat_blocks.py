"""A `statblock` fence of the Fantasy Statblocks plugin as ordinary nodes, whatever its game.

Each fact and trait is a list item, and each group has a title, so a label withholds just that.
"""

import re
from collections.abc import Callable

from . import tree
from .loose_yaml import Text, Value
from .tree import Node

Read = Callable[[Text], list[Node]]
"""Markdown as blocks, of which words on one line are a single RUN."""

_SETTINGS = {"layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render"}
_SETTINGS |= {"bestiary", "statblock", "export", "levelordinal", "cssclass", "cssclasses"}
_NAMES = ("name", "monster", "creature", "extends")
_KIND = ("size", "role", "type", "subtype", "alignment")
_ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_INITIALS = {"ac", "hp", "pd", "md", "cr", "xp", "dc", "atk", "gm", "dm"}
_LABELS = {"skillsaves": "Skills", "abilitymods": "Modifiers", "feats": "Features"}
_BONUSES = ("saves", "skillsaves")
_NUMBER = re.compile(r"[+-]?\d{1,4}")
_WORD_GAP = re.compile(r"[_\s]+|(?<=[a-z])(?=[A-Z])")


class StatBlock:
    def __init__(self, read: Read, line: int) -> None:
        self.read, self.line = read, line

    def node(self, tag: str, children: list[Node], part: str = "") -> Node:
        return Node(tag, self.line, "", children, {"class": f"cc-sb-{part}"} if part else {})

    def plain(self, tag: str, words: str) -> Node:
        return self.node(tag, [Node(tree.TEXT, self.line, words)])

    def words(self, value: Value) -> list[Node]:
        """On one line: `[{dex: 5}, {con: 3}]` is "Dex 5, Con 3"."""
        if isinstance(value, Text):
            blocks = self.read(value)
            return blocks[0].children if [n.tag for n in blocks] == [tree.RUN] else blocks
        if isinstance(value, list):
            parts = [self.words(item) for item in value]
        else:
            parts = [
                [Node(tree.TEXT, self.line, f"{_label(key)} "), *self.words(item)]
                for key, item in value.items()
            ]
        comma = Node(tree.TEXT, self.line, ", ")
        return [node for part in parts if part for node in (comma, *part)][1:]

    def draw(self, settings: dict[str, Value]) -> Node:
        rest = {k: v for k, v in settings.items() if k.lower() not in _SETTINGS and _is_given(v)}
        parts: list[Node] = []
        if name := _take(rest, *_NAMES):
            parts.append(self.node(tree.TITLE, self.words(name), "name"))
        if kind := [value for key in _KIND if (value := _take(rest, key))]:
            parts.append(self.node("ul", [self.node("li", self.words(kind))], "kind"))
        if isinstance(image := _take(rest, "image"), Text):
            target = image.words.strip("![]")
            typed = f"![]({target})" if "://" in target else f"![[{target}]]"
            parts.append(self.node("div", self.read(Text(typed, image.row)), "image"))
        numbers, facts, groups = [], [], []
        for key, value in rest.items():
            if abilities := self.abilities(key, value):
                facts.append(abilities)
            elif key == "spells" or _has_traits(value):
                title = self.plain(tree.TITLE, _label(key))
                groups.append(self.node("div", [title, self.traits(value)], "group"))
            elif isinstance(value, Text) and _NUMBER.fullmatch(value.words):
                numbers.append(self.item(self.label(key), value))
            else:
                shown = _signed(value) if key.lower() in _BONUSES else value
                facts.append(self.item(self.label(key), shown))
        lists = {"numbers": numbers, "facts": facts}
        parts += [self.node("ul", items, part) for part, items in lists.items() if items]
        block = self.node("section", parts + groups, "block")
        block.attrs |= _flags(settings)
        return block

    def label(self, key: str) -> list[Node]:
        return [Node(tree.TEXT, self.line, f"{_label(key)}:")]

    def item(self, name: list[Node], value: Value) -> Node:
        lead = [self.node("strong", name), Node(tree.TEXT, self.line, " ")] if name else []
        words = self.words(value)
        if words and words[0].tag == "p":
            return self.node("li", [self.node("p", lead + words[0].children), *words[1:]])
        inline = next((n for n, node in enumerate(words) if node.tag in tree.BLOCKS), len(words))
        return self.node("li", [self.node(tree.RUN, lead + words[:inline]), *words[inline:]])

    def traits(self, value: Value) -> Node:
        items = [self.trait(item) for item in (value if isinstance(value, list) else [value])]
        return self.node("ul", items, "traits")

    def trait(self, value: Value) -> Node:
        if isinstance(value, list) and len(value) == 2:
            value = {"name": value[0], "desc": value[1]}
        if not isinstance(value, dict):
            return self.item([], value)
        # A lone key with no value is a sentence that ends in a colon.
        rest = {key: item for key, item in value.items() if _is_given(item) or len(value) == 1}
        name = self.words(_take(rest, "name") or [])
        text = _take(rest, "desc", "text", "description")
        if not (name or text) and rest:
            key = next(iter(rest))
            name, text = self.label(key), rest.pop(key)
        elif name and text and not name[-1].words().endswith((".", ":", "!", "?")):
            name.append(Node(tree.TEXT, self.line, ":"))
        item = self.item(name, text or [])
        item.attrs |= _flags(value)
        for key, more in rest.items():
            is_own = key == "traits" and _has_traits(more)
            item.children.append(self.traits(more if is_own else {key: more}))
        return item

    def abilities(self, key: str, value: Value) -> Node | None:
        """The six scores of a d20 game, with their modifiers."""
        if key != "stats" or not isinstance(value, list):
            return None
        scores = [int(v.words) for v in value if isinstance(v, Text) and _NUMBER.fullmatch(v.words)]
        if not len(scores) == len(value) == len(_ABILITIES):
            return None
        cells = [
            self.item(self.label(name), Text(f"{score} ({(score - 10) // 2:+})", 0))
            for name, score in zip(_ABILITIES, scores, strict=True)
        ]
        return self.node("li", [self.node("ul", cells, "numbers")], "abilities")


def _take(settings: dict[str, Value], *keys: str) -> Value | None:
    found = (given for key in keys for given in (key, key.title()) if given in settings)
    return settings.pop(next(found, ""), None)


def _signed(value: Value) -> Value:
    if isinstance(value, Text):
        return Text(f"+{value.words}", value.row) if value.words.isdecimal() else value
    if isinstance(value, list):
        return list(map(_signed, value))
    return {key: _signed(item) for key, item in value.items()}


def _is_given(value: Value) -> bool:
    return bool(value.words if isinstance(value, Text) else value)


def _has_traits(value: Value) -> bool:
    """Not so for a short list of languages, or of skills with their numbers."""
    if isinstance(value, dict):
        return "name" in value or "desc" in value
    return isinstance(value, list) and any(
        len(item.words) > 30 if isinstance(item, Text) else len(item) > 1 or _has_traits(item)
        for item in value
    )


def _flags(settings: dict[str, Value]) -> dict[str, str]:
    """`gm_only: true` labels the whole block or trait, as it would an HTML element."""
    said = {key: value.words.lower() for key, value in settings.items() if isinstance(value, Text)}
    flags = {key: "true" for key, words in said.items() if words.startswith(("true", "yes"))}
    flags |= {"visibility": said["visibility"]} if "visibility" in said else {}
    return {f"data-{re.sub(r'[^a-z]+', '-', key.lower())}": on for key, on in flags.items()}


def _label(key: str) -> str:
    if " " in key:  # Already in words.
        return key
    words = _WORD_GAP.sub(" ", _LABELS.get(key.lower(), key)).lower().split()
    label = " ".join(word.upper() if word in _INITIALS else word for word in words)
    return label[:1].upper() + label[1:]
