"""What we add to Markdown: `[[links]]`, `![[embeds]]` and `{placeholders}`, none inside code."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

_ENTITIES = {c: f"&#{ord(c)};" for c in "*_`[]{}|\\~^"}
_LITERAL = str.maketrans(
    {**_ENTITIES, "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": " ", "\r": " "}
)

_FENCE = re.compile(r"[ \t>]*(`{3,}(?=[^`]*$)|~{3,})")
_HOLDS_INDENTED_TEXT = re.compile(r" {0,3}([-*+:]\s|\d+[.)]\s|!!!|\?\?\?|===|\[\^|<)")

_LIST_OR_TABLE = r"(?:[-*+] |1\. |(?=.*\|).*+\n\|? ?:?-++:? ?\|[-:| ]*+$)"
_LEAD_IN = re.compile(
    rf"(?:\A|(?<=\A\n)|(?<=\n\n))(?:(?!{_LIST_OR_TABLE}|\d+\. |!!!|\?\?\?|[\s<>|:]).+\n)++"
    rf"(?={_LIST_OR_TABLE})",
    re.MULTILINE,
)

VERBATIM = re.compile(r"^<(pre|script|style)\b.*?(?:</\1>|\Z)|<code>[^<]*</code>", re.S | re.M)
"""HTML code elements."""

_MARK_START = re.compile(r"[\\`!\[\]{}<*]")
_MARK = re.compile(
    r"""
    (?P<code> \\[\\`\[\]{}!]
      | (?<!`)(?P<ticks>`{1,9})(?!`)(?:[^\n]|\n(?!\s*\n)){1,2000}?(?<!`)(?P=ticks)(?!`) )
    | (?P<bang>!)? \[\[ (?P<target>[^\[\]|]{0,300}?) (?:\\?\|(?P<words>[^\[\]]{0,500}))? \]\]
    | (?P<unclosed> \[\[ (?=[^\W\d][^\[\]\n]{0,300}(?:\](?![\](\[]|,[ ]?\[)|$)) )
    | (?P<times> (?<=[^\W_]|\))\*(?=\d) | (?<=\d)\*(?=[^\W_]|\() )  # 1d4*10 is not emphasis.
    | (?P<braces> \{\{ | \}\} )
    | \{ [ ]? (?P<field>[^\W\d][\w'’!/. -]{0,200}) \}
    | (?P<lead> \]\(\s{0,9}
              | (?:^|(?<=^[ ])|(?<=^[ ]{2})|(?<=^[ ]{3}))\[[^\]^\n]{1,200}\]:[ ]{0,9} )
      (?P<url> <[^<>\n]{1,999}>
             | (?: [^\s()<>]++ | \([^()<>\n]{0,99}\)  # As in: maps/the mayor's house (1).png
                 | [ ](?![\s"')])(?=(?:[^()\n]|\([^()\n]{0,99}\)){1,300}+\)) )+ )
    | (?P<tag> < (?!https?://[^\s<>]+>) )
    """,
    re.VERBOSE | re.MULTILINE,
)

Mark = re.Match[str]
"""One match. The group that it fills, such as `target`, `field` or `url`, says which kind."""


def literal(text: str) -> str:
    """Text that stays text, in Markdown and in HTML alike."""
    return text.translate(_LITERAL)


def marks(text: str) -> Iterator[Mark]:
    """Everything outside code that may need resolving, in order."""
    return (mark for mark in _scan(text) if not mark["code"])


def without_code(text: str) -> str:
    """The same lines, with dots in place of all code."""
    code = [mark.span() for mark in _scan(text) if mark["ticks"]]
    code += (element.span() for element in VERBATIM.finditer(text))
    edges = [0, *chain.from_iterable(outside_code_blocks(text)), len(text)]
    letters = list(text)
    for start, end in (*code, *zip(edges[::2], edges[1::2], strict=True)):
        letters[start:end] = re.sub(".", "…", text[start:end])
    return "".join(letters)


def _scan(text: str) -> Iterator[Mark]:
    if not _MARK_START.search(text):
        return
    for position, end in outside_code_blocks(text):
        # Skipping to a sign is many times faster than trying every pattern at every letter.
        while sign := _MARK_START.search(text, position, end):
            mark = _MARK.match(text, sign.start(), end)
            position = (mark or sign).end()
            if mark:
                yield mark


def rewrite(text: str, replace: Callable[[Mark], str]) -> str:
    pieces: list[str] = []
    done = 0
    for mark in marks(text):
        pieces += text[done : mark.start()], replace(mark)
        done = mark.end()
    return "".join(pieces) + text[done:]


def spaced(text: str) -> str:
    """With the blank line that Python-Markdown, unlike GitHub, needs above a list or a table."""
    if "\n" not in text:
        return text
    pieces: list[str] = []
    done = 0
    for start, end in outside_code_blocks(text):
        pieces += text[done:start], _LEAD_IN.sub("\\g<0>\n", text[start:end])
        done = end
    return "".join(pieces) + text[done:]


def line_of(mark: Mark) -> int:
    return mark.string.count("\n", 0, mark.start()) + 1


def stands_alone(mark: Mark) -> bool:
    """Whether it is all of its line, and not indented."""
    text, start = mark.string, mark.start()
    rest = text[mark.end() : mark.end() + 200].partition("\n")[0]
    return (start == 0 or text[start - 1] == "\n") and not rest.strip()


def outside_code_blocks(text: str) -> Iterator[tuple[int, int]]:
    if not any(sign in text for sign in ("```", "~~~", "    ", "\t")):
        yield 0, len(text)
        return
    start = position = 0
    fence = ""
    after_gap, nested = True, False
    for line in text.split("\n"):
        found = _FENCE.match(line)
        indented = line.startswith(("    ", "\t"))
        if fence:
            code = True
            if found and found[1].startswith(fence) and not line[found.end() :].strip():
                fence = ""
        elif indented and after_gap and not nested:
            code = True
        else:
            code = bool(found)
            fence = found[1] if found else ""
            if line.strip() and not indented:
                nested = bool(_HOLDS_INDENTED_TEXT.match(line)) or (nested and not after_gap)
        after_gap = code or not line.strip()
        if code:
            if start < position:
                yield start, position
            start = position + len(line) + 1
        position += len(line) + 1
    if start < len(text):
        yield start, len(text)


def in_markdown(url: str) -> str:
    """Markdown would take an apostrophe in it for the start of the link's title."""
    return url.replace("'", "%27")


def is_local(url: str) -> bool:
    """Whether a link is a path from its page to another file of the site."""
    return not re.match(r"[a-zA-Z][\w+.-]*:|[/#?]", url)
