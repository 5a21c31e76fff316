"""The blocks that we add to CommonMark: callouts, admonitions, tabs and fenced blocks."""

import re

from markdown_it.rules_block import StateBlock, html_block

from .comments import STAND_IN
from .html import TAG, is_tag
from .plugins import TEMPLATER
from .tree import CALLOUT, FENCED, LEFT_OUT, TAB, TITLE

_CALLOUT = re.compile(r"(?:%%\d+%% *)*\[!([^\[\]]{1,100})\]([+-]?)(.*)")
_ADMONITION = re.compile(r"""(!!!|\?\?\?\+?) ?([\w-]+(?: +[\w-]+)*)(?: +["“](.*)["”])? *""")
_TAB = re.compile(r"""(===)[!+]{0,2}() +["“](.*)["”] *""")
_FENCED = re.compile(r"(:{3,}|/{3,}) *[^\s:/].*")
_BLOCK_ID = re.compile(r"(\^[A-Za-z0-9-]+)\s*")
_FOLDS = {"???": "-", "???+": "+"}
_ONLY_COMMENTS = re.compile(rf"(?:{STAND_IN.pattern}\s*)+")


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _words(state: StateBlock, tag: str, words: str, line: int) -> None:
    state.push("block_open", tag, 1).map = [line, line + 1]
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = words.strip(), [line, line + 1], []
    state.push("block_close", tag, -1)


def callout_title(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[!kind] Title` on a quote's first line makes it a callout."""
    quote = state.tokens[-1] if state.tokens else None
    if not quote or quote.type != "blockquote_open":
        return False
    if not (found := _CALLOUT.fullmatch(_line(state, start))):
        return False
    quote.tag, quote.content, quote.attrs = CALLOUT, found[1].lower(), {"fold": found[2]}
    _words(state, TITLE, found[3], start)
    state.line = start + 1
    return True


def admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`!!! kind "Title"`, `??? kind` or `=== "Tab"`, over indented blocks."""
    line = _line(state, start)
    found = line[:1] in "!?=" and (_ADMONITION.fullmatch(line) or _TAB.fullmatch(line))
    if not found or state.is_code_block(start):
        return False
    if silent:
        return True
    sign, kind, title = found.groups()
    token = state.push("block_open", TAB if sign == "===" else CALLOUT, 1)
    token.content, token.map = kind.lower(), [start, start + 1]
    token.attrs = {"fold": _FOLDS.get(sign, ""), **({"untitled": ""} if title == "" else {})}
    _words(state, TITLE, title or "", start)
    body = state.skipEmptyLines(start + 1)
    state.line = start + 1
    if body < end and state.sCount[body] > state.sCount[start]:
        outer, state.blkIndent = state.blkIndent, min(state.sCount[body], state.sCount[start] + 4)
        state.md.block.tokenize(state, body, end)
        state.blkIndent = outer
    state.push("block_close", token.tag, -1)
    return True


def fenced(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`/// kind | Title` or `::: kind`, down to the same sign on a line of its own."""
    found = _FENCED.fullmatch(_line(state, start))
    if not found or state.is_code_block(start):
        return False
    depth, last = 1, start
    # With no bound, each of many that are never closed would read to the end of the page.
    while 0 < depth <= state.md.options["maxNesting"] and (last := last + 1) < end:
        line = _line(state, last).rstrip()
        opener = _FENCED.fullmatch(line)
        depth += 1 if opener and opener[1] == found[1] else -(line == found[1])
    if depth or silent:
        return not depth
    body = start + 1
    while body < last and state.sCount[body] >= state.blkIndent + 4:  # Its options.
        body += 1
    token = state.push("block_open", FENCED, 1)
    token.content = state.getLines(start, body, state.blkIndent, False)
    token.map, token.attrs = [start, last + 1], {"closer": found[1]}
    outer, state.lineMax = state.lineMax, last
    state.md.block.tokenize(state, body, last)
    state.lineMax, state.line = outer, last + 1
    state.push("block_close", FENCED, -1)
    return True


def comment_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A comment above a block is no part of it."""
    if not _ONLY_COMMENTS.fullmatch(line := _line(state, start)):
        return False
    _words(state, "p", line, start)
    state.line = start + 1
    return True


def block_id(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`^name` on a line of its own names the block above."""
    if not (found := _BLOCK_ID.fullmatch(_line(state, start))):
        return False
    if not silent:
        token = state.push("block_id", "", 0)
        token.content, token.map, state.line = found[1], [start, start + 1], start + 1
    return True


def templater(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A Templater script, which may have blank lines in it."""
    position = state.bMarks[start] + state.tShift[start]
    if not (found := TEMPLATER.match(state.src, position, state.eMarks[end - 1])):
        return False
    last = start + found[0].count("\n")
    if state.src[found.end() : state.eMarks[last]].strip():
        return False
    token = state.push(LEFT_OUT, "", 0)
    token.content, token.map, state.line = found[0], [start, last + 1], last + 1
    return True


def real_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """CommonMark's HTML block, unless the line starts with a typed word such as `<name>`."""
    if not state.src.startswith("<", position := state.bMarks[start] + state.tShift[start]):
        return False
    tag = TAG.match(state.src, position)
    typed_word = tag and not is_tag(tag, state.env["closed"])
    return not typed_word and html_block(state, start, end, silent)
