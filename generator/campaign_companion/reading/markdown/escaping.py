"""Text that must stay text when it is read as Markdown."""

import re

_ENTITIES = {c: f"&#{ord(c)};" for c in "*_`[]{}|\\~^%="}
_LITERAL = str.maketrans(
    {**_ENTITIES, "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": " ", "\r": " "}
)
_BLOCK_START = re.compile(r"\A(?:[-+](?:\s|$)|[>#]|\d+[.)](?:\s|$)|-{3,}$|\*$)")


def literal(text: str) -> str:
    """The same in Markdown and in HTML."""
    return text.translate(_LITERAL)


def as_one_line(prose: str) -> str:
    """A cell such as `> 5` or `1. Roll` stays as typed."""
    return _BLOCK_START.sub(lambda start: f"&#{ord(start[0][0])};{start[0][1:]}", prose.strip())
