"""YAML's syntax errors in a GM's words: the line that is at fault, the cause and the fix."""

import re

import yaml

DEEPEST = 32
TOO_DEEP = f"this is nested deeper than the limit of {DEEPEST} levels"

_LEAD = r" *(?:- +)*"
_KEY = rf"{_LEAD}[^\s:#\"'\[{{][^:]*: +"
_OPENS_WITH_SIGN = re.compile(
    rf"(?:{_KEY}| *(?:- +)+)(\[\[|\[[^\]]*\]\(|\{{[\w./-]+\}}|[*&!%@`,?]|[|>][ =]*\w|- )"
)
_AFTER_QUOTE = re.compile(rf"""(?:{_KEY}|{_LEAD})(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*') *[^\s#:']""")
_SECOND_COLON = re.compile(rf"{_KEY}[^\s\"'\[{{].*:(?: |$)")
_TIGHT_COLON = re.compile(rf"{_LEAD}[\w-]+:\S")
_IN_BRACKETS = (
    (re.compile(r"[\[,] *,"), 'write "" for an empty item'),
    (re.compile(r"[^\s,:] #.*[\]}] *$"), "text with a # in it must be in quotes"),
    (re.compile(r"[^\s,:\[{-] *(?:\[|\{[^:]*?\})"), "text with [ or { in it must be in quotes"),
)
_QUOTED = re.compile(r'"[^"]*"')
_TIGHT_DASH = re.compile(r" *-[^\s-]")


def explain(error: yaml.YAMLError, text: str) -> tuple[int, str]:
    if isinstance(error, yaml.reader.ReaderError):
        above = text.count("\n", 0, text.find(chr(error.character)))
        return above + 1, f"delete the invisible character U+{error.character:04X}"
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
    lines = text.split("\n")
    at = min(error.problem_mark.line, len(lines) - 1)
    opened = min(error.context_mark.line, at) if error.context_mark else at
    before = next((n for n in range(at - 1, -1, -1) if lines[n].strip()[:1] not in "#"), at)
    context, problem = error.context or "", error.problem or ""

    if "nesting" in problem:  # libyaml reads ahead, and can meet its own limit before ours.
        return at + 1, TOO_DEEP
    if "\t" in lines[at][: error.problem_mark.column + 1]:
        return at + 1, "YAML does not allow a tab here; use spaces"
    if lines[at].startswith("```"):
        return at + 1, "delete the ``` lines: they mark an example in Markdown, and are not YAML"
    if "escape" in problem:
        return at + 1, "in double quotes a backslash is special; use single quotes"
    if "quoted scalar" in context:
        return opened + 1, "the quote that opens here is never closed"
    if "simple key" in context:
        at = opened
    for n in (opened, at) if "flow" in context else (at,):
        if sign := _OPENS_WITH_SIGN.match(lines[n][:2000]):
            return n + 1, f"text that starts with {sign[1][0]} must be in quotes"
    line = lines[at][:2000]
    if "flow" in context:
        for n in (opened, at):
            for pattern, fix in _IN_BRACKETS:
                if pattern.search(_QUOTED.sub('""', lines[n][:2000])):
                    return n + 1, fix
        bracket = "] or }"
        if "sequence" in context:
            bracket = "]"
        elif "mapping" in context:
            bracket = "}"
        return opened + 1, (
            f"a comma or a closing {bracket} is missing, or some text in the brackets needs quotes"
        )
    if _AFTER_QUOTE.match(line):
        return at + 1, (
            "the text goes on after its closing quote; "
            "write `>-` after the key, and the text, indented, on the next line"
        )
    if _SECOND_COLON.match(line):
        return at + 1, "text with a colon in it must be in quotes"
    for n in (at, before):
        if _TIGHT_COLON.match(lines[n][:2000]):
            return n + 1, "put a space after the colon"
        if _TIGHT_DASH.match(lines[n]):
            return n + 1, "put a space after the dash"
    if "simple key" in context:
        return at + 1, "expected `key: value`; add the colon, or indent text that carries on"
    if "mapping values" in problem:
        if ":" not in lines[before] and not re.search(r"^\s", lines[before]):
            return before + 1, "expected `key: value`; add the colon"
        return at + 1, (
            "line this key up with the keys around it; "
            "if it is text with a colon in it, put the text in quotes"
        )
    if "block" in context:
        return at + 1, "this line does not line up with those above it; check its indentation"
    return at + 1, f"this is not valid YAML: {problem}"
