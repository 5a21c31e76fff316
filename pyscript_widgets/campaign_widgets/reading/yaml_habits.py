"""What word processors and web pages put into a GM's YAML, made harmless before it is parsed."""

import re

MOST_TABS = 100_000

_LINE_END = re.compile("\r\n?")
# These patterns start with the rare character and then look behind, which makes them fast.
_LOOKS_LIKE_SPACE = re.compile(
    r"[\t\xa0\x85\u2028\u2029](?:"
    r"(?<=[\x85\u2028\u2029])"  # A word processor's soft line break.
    r"|(?<=[\n :,-]\xa0)[ \xa0]*"  # Indentation copied from a web page.
    r"|(?<=[:,-]\t)\t*"
    r"|(?<=\t)[ \t]*+(?P<inside>(?=[^\n]))?)"  # Only at the end of a line are these spaces.
)
_CURLY_VALUE = re.compile(
    r"[“‘](?:(?<=[:,-] .)|(?<=[\[,].))(?:(?<=“)[^“”\n]*”|(?<=‘)[^‘\n]*?’)(?= *(?:[,\]}#\n]|\Z))"
)
WHOLLY_CURLY = re.compile("“[^“”]*”|‘[^‘]*’")
# Inside curly quotes, YAML's punctuation hides behind Unicode's noncharacters until it is parsed.
_PUNCTUATION, _STAND_INS = ":#,[]{}?", "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5\ufdd6\ufdd7"
_HIDE, SHOW = str.maketrans(_PUNCTUATION, _STAND_INS), str.maketrans(_STAND_INS, _PUNCTUATION)


def tidied(text: str) -> str | None:
    """The same lines, as YAML can read them, or None if they have over `MOST_TABS` odd spaces."""
    text, found = _LOOKS_LIKE_SPACE.subn(_spaces, _LINE_END.sub("\n", text), MOST_TABS + 1)
    if found > MOST_TABS:
        return None
    return _CURLY_VALUE.sub(lambda match: match[0].translate(_HIDE), text)


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0]) if match["inside"] is None else match[0]
