"""The YAML of a stat block, where colons, quotes and [[links]] in a value are only text."""

import json
import re
from dataclasses import dataclass

import yaml

from .comments import STAND_IN

_LINE = re.compile(
    r"""( *(?:-(?: +|$)){0,3})(?:("[^"]*"|[^\W_][\w '’/()+.-]{0,60}):(?: +|$|(?=["\[])))?(.*)"""
)
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"|\'((?:[^\']|\'\')*+)\'')
_REMARK = re.compile(rf"(?:{STAND_IN.pattern} *)*+(?:# .*)?")
_BLOCK = re.compile(r"[|>][+-]?\d?")
_NOT_FLOW = re.compile(r"\[\[[^\[\],]*\]\]|[\[{,:?] *[&*!]|\A(?:[^\[{]*+[\[{]){40}")
_DEEPEST = 80  # Columns of indentation.


@dataclass(slots=True)
class Text:
    words: str
    row: int


Value = Text | list["Value"] | dict[str, "Value"]


def read_loosely(source: str) -> tuple[dict[str, Value], list[str]]:
    """The settings, which are none if it cannot be read, and the comments between them."""
    lines = source.replace("\xa0", " ").expandtabs(4).split("\n")
    tidy: list[str] = []
    remarks: list[str] = []
    while (row := len(tidy)) < len(lines):
        line = lines[row].strip()
        if line in ("", "---") or line[0] == "#" or _REMARK.fullmatch(line):
            remarks += [line] if line.strip("-") else []
            tidy.append("")
            continue
        found = _LINE.match(lines[row].rstrip())
        assert found
        lead, key, value = found.groups("")
        if len(lead) > _DEEPEST:
            return {}, []
        if value and _REMARK.fullmatch(value):
            remarks.append(value)
            value = ""
        more = _continued(lines, row, len(lead) - (not key), value) if value else []
        tidy += [f"{lead}{key and key + ': '}{value and _as_yaml(value, more)}", *[""] * len(more)]
    try:
        settings = _value(yaml.compose("\n".join(tidy), yaml.CBaseLoader))
    except yaml.YAMLError:
        return {}, []
    return (settings, remarks) if isinstance(settings, dict) else ({}, [])


def _continued(lines: list[str], row: int, column: int, value: str) -> list[str]:
    """The further lines of a value."""
    last = row
    for number in range(row + 1, len(lines)):
        if words := lines[number].lstrip():
            if len(lines[number]) - len(words) <= column:
                break
            if words.startswith("desc:") and not _BLOCK.fullmatch(value):
                break  # Indented too far.
            last = number
    return lines[row + 1 : last + 1]


def _as_yaml(value: str, more: list[str]) -> str:
    if _BLOCK.fullmatch(value):
        text = "\n".join(line.strip() for line in more)
        return _quote(text if value[0] == "|" else re.sub(r"(?<=.)\n(?=.)", " ", text))
    value = " ".join([value, *map(str.strip, more)])
    quoted = _QUOTED.match(value)
    if quoted and _REMARK.fullmatch(rest := value[quoted.end() :].strip()):
        if "\\" in quoted[0] or "''" in quoted[0]:
            return _quote(_unquoted(quoted[0]) + _as_comment(f" {rest}"))
        return _quote(value[1 : quoted.end() - 1] + _as_comment(f" {rest}")) if rest else quoted[0]
    if value[0] in "[{" and not _NOT_FLOW.search(value):
        try:
            yaml.compose(value, yaml.CBaseLoader)
        except yaml.YAMLError:
            return _quote(_as_comment(value))
        return value
    return _quote(_as_comment(value[1:-1] if value[0] == value[-1] == '"' else value))


def _unquoted(quoted: str) -> str:
    try:
        return str(yaml.load(quoted, yaml.CBaseLoader))
    except yaml.YAMLError:
        return quoted[1:-1]


def _as_comment(value: str) -> str:
    """A YAML comment becomes a Markdown one, since it may label the words beside it."""
    words, sign, remark = value.partition(" # ")
    return f"{words} <!--{remark}" if sign else words


def _quote(text: str) -> str:
    return json.dumps(text.strip(), ensure_ascii=False)


def _value(node: yaml.Node | None) -> Value:
    if isinstance(node, yaml.MappingNode):
        return {str(key.value): _value(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [_value(item) for item in node.value]
    return Text(node.value, node.start_mark.line) if node else Text("", 0)
