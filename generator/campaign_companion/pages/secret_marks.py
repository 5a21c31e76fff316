"""Recognising "GM only" however it is typed, both where it hides something and where it cannot."""

import posixpath
import re
from collections.abc import Iterator

from campaign_widgets.engine.codec import decode
from campaign_widgets.engine.errors import Invalid
from campaign_widgets.engine.words import quoted, slug

from .syntax import without_code

SECRET_FOLDER = "gm-only"

_GM = r"[gd]m(?:['’]?s)?[ _-]?"
_ONLY = rf"{_GM}(?:eyes[ _-]?)?only"
_WORDS = rf"(?<![^\W_])(?:(?P<only>{_ONLY})|{_GM}(?:notes?|fields?))(?![^\W_])"

GM_MARK = re.compile(rf"""{_WORDS}[*_"'”)\]]{{0,4}}(?:</\w{{1,9}}>)?[ \t]*:""", re.I)
"""`gm_only:`, `**GM note**:` and their kin."""

_IS_ONLY = re.compile(_ONLY, re.I)
_ENDS_ONLY = re.compile(rf"(?:^|-){_ONLY}$")
_ANY_WORDS = re.compile(_WORDS, re.I)
_FOR = r"(?:for (?:the )?)?"
_IS_LABEL = re.compile(rf"{_FOR}{_WORDS}", re.I)
_TITLE_PARTS = re.compile(r"""<[^<>]*>|[()\[\]{}:,/|"“”–—]| - """)
_TRIMMINGS = " \t#*_.!'"

_SETTING = re.compile(r"""(?:^|[{,])[ \t"']*+([\w -]{1,20}+)["']?[ \t]*+[:=]([^#\n},]*)""", re.M)
_FIRST_PARAGRAPH = re.compile(r"\s*(?:[^\n]+\n?)*")
_OTHER_WORDS, _YES = ("gm", "dm", "secret", "private"), ("true", "yes")
_VALUE = re.compile(r"""[\s"']*+(?:(?P<yes>true|yes)|false|no)[\s"']*+(?:$|#|-->|[,}])""", re.I)
_MID_SENTENCE = re.compile(r"""[^\W_] [*_"'“‘]*$""")
_ADDRESSED = re.compile(r"\bfor (?:the )?$", re.I)
_TITLE_LINE = re.compile(r"^[ \t>]*+(?:#|!!!|\?\?\?|===|title:)|<(?:!--|summary|h\d|th|caption)")
_UNDERLINE = re.compile(r"[ \t>|:]*+[-=][-=|: \t]*$")

_NO_PARTS = "a page has no GM-only parts; move this to a page with `gm_only: true`"
_MISPLACED = "gm_only hides a whole page; put it at the very top, between --- lines"


def named_secret(path: str) -> bool:
    """Whether the file, or a folder that it is in, is called gm-only."""
    return in_secret_folder(f"{posixpath.splitext(path)[0]}/")


def in_secret_folder(path: str) -> bool:
    """`GM Only`, `GM notes`, `twist (GM only)` and `twist-gm-only` all count."""
    return any(
        titled_secret(name) or _ENDS_ONLY.search(slug(name.replace(".", "")))
        for name in path.split("/")[:-1]
    )


def titled_secret(title: str) -> bool:
    """True of `GM notes` and `Motive (GM only)`, but not of `GM-only rolls`, which is a topic."""
    parts = _TITLE_PARTS.split(title) if _ANY_WORDS.search(title) else ()
    return any(_IS_LABEL.fullmatch(part.strip(_TRIMMINGS)) for part in parts)


def labelled_secret(prose: str) -> bool:
    """YAML folds a key that is indented too far into a sentence, so a mark counts anywhere."""
    return bool(GM_MARK.search(prose) or ("\n" in prose.strip() and any(_idle_marks(prose))))


def page_marks(source: str, start: int) -> tuple[bool, dict[int, str]]:
    """Whether a page is secret and, by line, each mark that is unclear or hides nothing.

    Its front matter ends at `start`. MkDocs ignores that if it has a slip, so we read it loosely.
    """
    paragraph = _FIRST_PARAGRAPH.match(source)
    head = source[: start or (paragraph.end() if paragraph else 0)]
    secret, causes, settled = False, {}, set()
    for number, line in enumerate(head.split("\n"), 1):
        if start and line.lstrip().startswith("#"):
            settled.add(number)
        for name, value in _SETTING.findall(line):
            key = slug(name).replace("-", "")
            if _IS_ONLY.fullmatch(key):
                settled.add(number)
                try:
                    secret |= decode(bool, value.strip(" \t\"'“”"))
                except Invalid as error:
                    causes[number] = f"gm_only: {error}"
            elif _nearly("gmonly", key) or (key in _OTHER_WORDS and slug(value) in _YES):
                causes[number] = f'unknown key {quoted(name)}; did you mean "gm_only"?'
    idle = {} if secret else {n: cause for n, cause in _idle_marks(source) if n not in settled}
    return secret, idle | causes


def _nearly(word: str, typed: str) -> bool:
    from difflib import SequenceMatcher

    return typed != "only" and SequenceMatcher(None, word, typed).ratio() >= 0.8


def _idle_marks(source: str) -> Iterator[tuple[int, str]]:
    lines = without_code(source).split("\n") if _ANY_WORDS.search(source) else []
    for index, line in enumerate(lines):
        if not _ANY_WORDS.search(line):
            continue
        if cause := next(filter(None, map(_why_idle, GM_MARK.finditer(line))), ""):
            yield index + 1, cause
        elif not GM_MARK.search(line) and _has_secret_title(line, lines[index + 1 : index + 2]):
            yield index + 1, _NO_PARTS


def _why_idle(mark: re.Match[str]) -> str:
    if mark["only"] and (value := _VALUE.match(mark.string, mark.end())):
        return _MISPLACED if value["yes"] else ""
    # "These are GM-only: maps and plots" speaks of secrets, and labels none.
    before = _ADDRESSED.sub("", mark.string[max(0, mark.start() - 20) : mark.start()])
    return "" if _MID_SENTENCE.search(before) else _NO_PARTS


def _has_secret_title(line: str, below: list[str]) -> bool:
    """Only headings count: a table's cell may well say that an action is for the GM only."""
    if _TITLE_LINE.search(line) or any(map(_UNDERLINE.match, below)):
        return titled_secret(line.replace("<!--", "").replace("-->", ""))
    set_apart = line.lstrip().startswith(tuple("*_>(["))
    return set_apart and bool(_IS_LABEL.fullmatch(line.strip(f"{_TRIMMINGS}>()[]")))
