"""The one recogniser of "GM only", in the names of things and in passages of text.

It works on words, so emoji, numbering, case and punctuation make no difference.
"""

import posixpath
import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from campaign_widgets.reading.words import slug


class Label(IntEnum):
    NONE = 0
    DOUBTFUL = 1  # Withheld, unless the GM writes `gm_only: false`.
    SURE = 2


_GAP = r"[\s_.'’*‐‑-]{0,3}"
_WHO = rf"(?:[gd]\.?m|keeper|referee|(?:game|dungeon){_GAP}master)(?:['’]?s)?"
_NOTES = r"(?:notes?|info|information|stuff|material)"
_WHAT = (
    rf"(?:only|eyes|{_NOTES}|secrets?|spoilers?|private|fields?|prep|section|background"
    r"|tips?|advice|guidance|maps?|version|copy)"
)
_FULL = (
    rf"(?:for{_GAP}(?:the{_GAP})?)?{_WHO}(?:{_GAP}{_WHAT})+"
    rf"|(?:{_WHAT}{_GAP}(?:to|for)|(?P<addressed>for))[\s_-](?:the{_GAP})?{_WHO}"
    rf"|(?:private|secret){_GAP}{_NOTES}|not{_GAP}for{_GAP}(?:the{_GAP})?players"
)
# In 13th Age a spoiler is a kind of monster.
_SHORT = r"[gd]\.?ms?|private|secrets?|spoiler(?:s|(?=[*_]*:))"
_LETTER = r"[^\W\d_]"
_ANY = re.compile(rf"(?<!{_LETTER})(?:(?P<full>{_FULL})|{_SHORT})(?!{_LETTER})", re.I)
_MARK = re.compile(rf"{_WHO}|hidden|spoiler")
_HINTS = (
    *("gm", "dm", "g.m", "d.m", "keeper", "referee", "master"),
    *("private", "spoiler", "secret", "not for"),
)

_NUMBERING = re.compile(r"\W*(?:[a-z]?[\d.]+[a-z]?\b|[a-z][.)]|[ivx]+[.):])?[\W\d_]*", re.I)
_JOINS = re.compile(r"""[\s*_"'“”‘’]*|[-‐‑/]""")
"""What can stand between two words of one phrase."""
_WORD_AFTER = re.compile(rf"([\W\d_]*)({_LETTER}*)")
_LEADS_ON = {"a", "the", "my", "your", "and", "or", "as", "of", "to", "see", "not"}
_LEADS_ON |= {"is", "are", "be", "was", "were", "made", "marked", "kept", "stays", "becomes"}
_TURNED_OFF = re.compile(r"""["']?\s*:\s*["']?(?:false|no)\s*(?:$|#|["',}])""", re.I | re.M)
_SETS_OFF = re.compile(r"[*_\s]*(?:[:—–\])]|[-.!]\W)")


def may_have_label(text: str) -> bool:
    """A quick test that nearly all text fails."""
    text = _plain(text).lower()
    hints = (
        found.start()
        for hint in _HINTS
        if hint in text
        for found in re.finditer(re.escape(hint), text)
    )
    return any(_ANY.search(text, max(0, at - 20), at + 40) for at in hints)


def _plain(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def _neighbours(found: re.Match[str]) -> tuple[str, str, str, str]:
    """The word before it, what parts them, what follows it, and the word after that."""
    text, start = found.string, found.start()
    gap, word = re.split(rf"({_LETTER}+|$)", text[max(0, start - 80) : start][::-1], maxsplit=1)[:2]
    after = _WORD_AFTER.match(text, found.end())
    assert after
    return word[::-1], gap[::-1], after[1], after[2]


@lru_cache(maxsize=4096)
def in_name(name: str) -> Label:
    """For a folder, a file, a heading, a title or a class. `GM screen` and `Secret doors` pass."""
    name = _plain(name)
    numbering = _NUMBERING.match(name)
    assert numbering
    return max(
        (_in_name(found, numbering.end()) for found in _ANY.finditer(name)), default=Label.NONE
    )


def _in_name(found: re.Match[str], first_word: int) -> Label:
    before, gap_before, gap_after, after = _neighbours(found)
    starts = found.start() <= first_word or not _JOINS.fullmatch(gap_before)
    ends = not after or not _JOINS.fullmatch(gap_after.strip("0123456789"))
    if found["full"]:
        if found["addressed"] and not starts:
            return Label.NONE
        return Label.SURE if ends else Label.DOUBTFUL
    word = found[0].lower()
    if starts and ends and before.lower() != "master" and "," not in gap_before + gap_after:
        return Label.SURE
    opens_with_secrets = word == "secrets" and found.start() <= first_word
    tagged_on = word in ("gm", "dm") and gap_before in ("-", "_") and not after  # cave-dm.png
    return Label.DOUBTFUL if opens_with_secrets or tagged_on else Label.NONE


@lru_cache(maxsize=4096)
def in_mark(mark: str) -> Label:
    """For a class, a kind of box or an audience, where `keeper` cannot be a character's name."""
    return Label.SURE if _MARK.fullmatch(slug(mark)) else in_name(mark)


def in_path(path: str) -> str:
    """The first labelled name in a file's path, if any."""
    names = posixpath.splitext(path)[0].split("/")
    return next((name for name in names if in_name(name)), "")


def in_passage(text: str) -> Label:
    """For a sentence or more. A label stands apart from them; `the GM only rolls` does not."""
    if not may_have_label(text):
        return Label.NONE
    return max(map(_in_passage, _ANY.finditer(_plain(text))), default=Label.NONE)


def _in_passage(found: re.Match[str]) -> Label:
    before, gap_before, gap_after, after = _neighbours(found)
    joined = bool(before and _JOINS.fullmatch(gap_before))
    in_a_path = gap_after.startswith("/") or (joined and gap_before == "/")
    if in_a_path or (joined and before.lower() in _LEADS_ON):
        return Label.NONE
    if (
        after[:1].islower()
        and gap_after.strip() in ("", "-", ",")
        and gap_after != " - "
        and "\n" not in gap_after
    ):
        return Label.NONE
    if _TURNED_OFF.match(found.string, found.end()):
        return Label.NONE
    set_off = bool(_SETS_OFF.match(gap_after + (after[:1] or " ")))
    new_line = "\n" in gap_before and not found[0].islower()
    if found["full"]:
        if not joined or new_line:
            return Label.SURE
        stressed = "*" in gap_before or ":" in gap_after or found[0].lower().endswith("only")
        return Label.DOUBTFUL if stressed and not found[0].lower().startswith("for") else Label.NONE
    # A single word is a label only as "Secret: …", "… (secret)" or "#secret".
    heads = not before or new_line or bool(re.search(r"[.!?]\W*\s", gap_before))
    opened = gap_before.rstrip("*_!").endswith(("(", "["))
    bracketed = opened and gap_after.lstrip("*_").startswith((")", "]"))
    alone = not after or "\n" in gap_after or ("*" in gap_after and after[0].isupper())
    if gap_before.endswith("#") or (heads and (set_off or alone)):
        # A session has a GM, and an army has privates.
        everyday = found[0][-1] in "mM" or (found[0].lower() == "private" and not set_off)
        return Label.DOUBTFUL if everyday and not bracketed else Label.SURE
    trails = alone and (bracketed or bool(re.search(r"[—–]|\s-\s", gap_before)))
    return Label.DOUBTFUL if trails and before.lower() != "master" else Label.NONE


@lru_cache(maxsize=4096)
def only_a_label(text: str) -> bool:
    """Whether there is nothing to it but the label, which must then be for what follows."""
    rest, labels = _ANY.subn("", _plain(text))
    return bool(labels) and not re.search(_LETTER, rest)
