"""What we add to CommonMark inside a line: links, placeholders, attributes and dice."""

import re
import shlex
from collections.abc import Callable
from typing import Any

from markdown_it import rules_inline
from markdown_it.helpers import parseLinkDestination
from markdown_it.rules_inline import StateInline

from .comments import STAND_IN
from .html import RAW_ELEMENT, TAG, is_tag
from .plugins import TEMPLATER
from .tree import CITE, COMMENT, EMBED, LEFT_OUT, LINK, RAW, UNCLOSED
from .tree import TAG as HASHTAG

BAR = "\ufdd8"
"""Stands for the bar of a link while a table's row is cut into cells."""

WIKI_LINK = re.compile(
    rf"(!?)\[\[([^\[\]|{BAR}]{{0,300}}?)(?:\\?[|{BAR}]((?:[^\[\]]|\[[^\[\]]*\]){{0,500}}))?\]\]"
)
_UNCLOSED = re.compile(r"\[\[(?=[^\W\d][^\[\]\n]{0,300}(?:\](?![\](\[]|, ?\[)|$))", re.M)
_CITE = re.compile(r"\{ ?([^\W\d][\w'’!/. -]{0,200})\}")
TIMES = re.compile(r"(?<=[^\W_]|\))\*(?=\d)|(?<=\d)\*(?=[^\W_]|\()")
_HASHTAG = re.compile(
    r"(?<![^\s*])#(?!/)((?:[\w/\u0300-\u036f\u2600-\u27bf\U0001f000-\U0001faff-][\ufe0f\u200d]*)+)"
)
_CODE_ELEMENT = re.compile(r"<code>[^<]*</code>")
_SETTING = (
    r"(?:[#.][^\W\d]|(?:width|height|align|target|rel|loading|download|title|alt|style|class|id"
    r"|lang|role|type|colspan|rowspan|gm[_-]only|data-[\w-]+|aria-\w+)=)"
)
_ATTRIBUTES = re.compile(rf"\{{(?::| *(?={_SETTING}))([^{{}}\n]{{1,500}})\}}")
_SPACED_PATH = re.compile(
    r"(?:[^()<>\n\"]|\([^()\n]*\)){1,300}?\.\w{1,8}(?:#[^()\n\"]*?)?(?= *[)\"])"
)


_FIELD = re.compile(
    r"\[([^\W\d][\w '’/-]{0,60})::((?:[^\[\]\n]|\[\[[^\[\]]*\]\]){0,500})\](?![(\[])"
)
_COLONS = re.compile(r"(?<=[^\s:])::(?=\s|$)")
SIGN = re.compile(r"[\n\\`*_\[\]<&{#]|[!^]\[|==|~~|%%|::")
"""Where some rule may start. Text with none of these needs no parser."""


def text(state: StateInline, silent: bool) -> bool:
    """The parser's own rule also stops at every colon, dash and plus sign."""
    sign = SIGN.search(state.src, state.pos, state.posMax)
    end = sign.start() if sign else state.posMax
    if end == state.pos:
        return False
    if not silent:
        state.pending += state.src[state.pos : end]
    state.pos = end
    return True


def link(state: StateInline, silent: bool) -> bool:
    """The parser's rule, which is slow to give up on brackets that lead nowhere."""
    may_link = "references" in state.env or state.src.find("](", state.pos, state.pos + 5000) >= 0
    return may_link and rules_inline.link(state, silent)


def addition(state: StateInline, silent: bool) -> bool:
    """One rule for all of them, since the parser tries every rule at every sign."""
    reader = _READERS.get(state.src[state.pos])
    found = reader(state) if reader else None
    if not found:
        return False
    kind, match = found
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = match[0], {"match": match}
    state.pos = match.end()
    return True


Found = tuple[str, re.Match[str]] | None


def _first(state: StateInline, *ways: tuple[str, re.Pattern[str]]) -> Found:
    for kind, pattern in ways:
        if match := pattern.match(state.src, state.pos, state.posMax):
            return kind, match
    return None


def _tag(state: StateInline) -> Found:
    if not state.md.options["html"]:
        return None
    if found := _first(state, (LEFT_OUT, TEMPLATER)):
        return found
    closed = state.env["closed"]
    tag = TAG.match(state.src, state.pos, state.posMax)
    if tag and is_tag(tag, closed):
        return _first(state, (RAW, RAW_ELEMENT), (RAW, _CODE_ELEMENT)) or ("tag", tag)
    return None


def _hashtag(state: StateInline) -> Found:
    found = _first(state, (HASHTAG, _HASHTAG))
    return found if found and not found[1][1].isdigit() else None


_BRACES = re.compile(r"\{\{")
# Comments are lifted out before this. Should one be left, it takes the rest of its paragraph.
_LEFT_OPEN = re.compile(r"(?:%%|<!--).*", re.S)

_READERS: dict[str, Callable[[StateInline], Found]] = {
    "[": lambda state: _first(state, (LINK, WIKI_LINK), (UNCLOSED, _UNCLOSED), ("field", _FIELD)),
    ":": lambda state: _first(state, ("colons", _COLONS)),
    "!": lambda state: _first(state, (EMBED, WIKI_LINK)),
    "{": lambda state: _first(state, ("text", _BRACES), ("attrs", _ATTRIBUTES), (CITE, _CITE)),
    "*": lambda state: _first(state, ("text_special", TIMES)),  # 1d4*10 is not emphasis.
    "#": _hashtag,
    "%": lambda state: _first(state, (COMMENT, STAND_IN), (COMMENT, _LEFT_OPEN)),
    "<": lambda state: _first(state, (COMMENT, _LEFT_OPEN)) or _tag(state),
}


def attributes(listed: str) -> dict[str, str]:
    """What `#id .class key=value` sets."""
    try:
        items = shlex.split(listed)
    except ValueError:
        items = listed.split()
    attrs: dict[str, str] = {}
    for item in filter(None, items):
        if item[0] == ".":
            attrs["class"] = f"{attrs.get('class', '')} {item[1:]}".lstrip()
        else:
            key, _, value = ("id", "", item[1:]) if item[0] == "#" else item.partition("=")
            attrs[re.sub(r"[^\w-]", "_", key.lower()) or "_"] = value
    return attrs


def destination(source: str, start: int, end: int) -> Any:
    """CommonMark's, or else a file's name with spaces: `(maps/the mayor's bay (1).png)`."""
    result = parseLinkDestination(source, start, end)
    cut_short = not result.ok or source[result.pos : result.pos + 1] == " "
    spaced = _SPACED_PATH.match(source, start, end) if cut_short else None
    if spaced and spaced.end() > result.pos:
        result.ok, result.pos, result.str = True, spaced.end(), spaced[0]
    return result
