"""`%% Comments %%` and `<!-- comments -->`, which may start and end anywhere outside code.

Each is lifted out before the page is parsed, so that what is in it cannot shape the page.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it.token import Token

STAND_IN = re.compile(r"%%(\d{1,9})%%")

_CLOSERS = {"%%": "%%", "<!--": "-->"}
_SIGN = re.compile(r"%%|<!--|\\[\\`<%]|`+")


class Lifted(NamedTuple):
    """`source` has `%%N%%` in place of `comments[N]`. `lines` holds each line's first number."""

    source: str
    comments: list[str]
    lines: Sequence[int]


def has_comment(source: str) -> bool:
    return "%%" in source or "<!--" in source


def lift_comments(source: str, blocks: list[Token], first_line: int) -> Lifted:
    """`blocks` is the parser's word on where code can be. An open comment runs to the end."""
    starts = [0, *(found.end() for found in re.finditer("\n", source)), len(source) + 1]
    spans = [
        (starts[token.map[0]], starts[token.map[1]], token.type == "fence")
        for token in blocks
        if token.map and token.type in ("fence", "inline")
    ]
    pieces: list[str] = []
    comments: list[str] = []
    inside: set[int] = set()
    done = position = 0
    while sign := _SIGN.search(source, position):
        position = sign.end()
        end, fenced = _span_at(spans, sign.start())
        if fenced:
            position = end
        elif sign[0][0] == "`":
            closer = re.compile(f"(?<!`){sign[0]}(?!`)").search(source, position, end)
            position = closer.end() if closer else position
        elif sign[0] in _CLOSERS:
            closing = _CLOSERS[sign[0]]
            stop = source.find(closing, position)
            text = source[position:stop] if stop >= 0 else source[position:]
            pieces += source[done : sign.start()], f"%%{len(comments)}%%"
            comments.append(text.strip())
            done = position = min(position + len(text) + len(closing), len(source))
            inside.update(range(bisect_right(starts, sign.start()), bisect_right(starts, done)))
            if _span_at(spans, done - 1)[1]:
                # The comment left a fence open, so the parser is wrong about code from here on.
                spans = []
    lines = [first_line + index for index in range(len(starts)) if index not in inside]
    return Lifted("".join(pieces) + source[done:], comments, lines)


def _span_at(spans: list[tuple[int, int, bool]], position: int) -> tuple[int, bool]:
    """Where the block at this position ends, and whether it is a fence."""
    index = bisect_right(spans, position, key=lambda span: span[0]) - 1
    _, end, fenced = spans[index] if index >= 0 else (0, 0, False)
    return (end, fenced) if position < end else (position, False)
