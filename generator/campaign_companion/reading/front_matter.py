"""The settings at the top of a page, or in a folder's .meta.yml."""

import re
from typing import Any, NamedTuple

from campaign_widgets.reading.yaml_text import BadYaml, Document, Mistake, read_yaml

from .labels import in_name

_FENCED = re.compile(r"(\s*-{3,}[ \t]*\n)(.*?)^(?:-{3,}|\.{3})[ \t]*$\n?", re.S | re.M)
_SETTING = r"""[ \t]*["']?[\w -]{1,40}["']?[ \t]*[:=]"""
_UNCLOSED = re.compile(rf"\s*(?:-{{2,}}|[—–]+-*|\+{{3}})[ \t]*\n\s*{_SETTING}")
_HEADING = re.compile(r"^#{2,6} (.*)", re.M)
_ONLY_COMMENTS = re.compile(r"(?:\s*+(?:#.*+)?)*+")


class FrontMatter(NamedTuple):
    """Every value is text, or a list or a mapping of text. `text` starts on the file's line 1."""

    settings: dict[str, Any]
    lines: dict[str, int]
    text: str

    def words(self, *keys: str) -> list[str]:
        """The values of these keys, whether each is one text, a list, or has commas."""
        values = (value for key, value in self.settings.items() if key.lower() in keys)
        items = (i for v in values for i in (v.split(",") if isinstance(v, str) else v))
        return [item.strip() for item in items if isinstance(item, str) and item.strip()]

    @property
    def searchable(self) -> bool:
        """Material's own way to keep a page out of search is `search: {exclude: true}`."""
        search = self.settings.get("search")
        return not (isinstance(search, dict) and str(search.get("exclude")).lower() == "true")

    @property
    def title(self) -> str:
        title = self.settings.get("title")
        return " ".join(title.split()) if isinstance(title, str) else ""


NO_FRONT_MATTER = FrontMatter({}, {}, "")


def split_page(source: str) -> tuple[FrontMatter, int]:
    """A page's front matter, and where its text starts. Raises `BadYaml`."""
    if fenced := _FENCED.match(source):
        # To YAML it is a comment, so the text that it labels would be published.
        if any(map(in_name, _HEADING.findall(fenced[2]))):
            cause = "a secret heading is inside the front matter; close that above it, with ---"
            raise BadYaml([Mistake(1, cause)])
        if ":" in fenced[2] or "=" in fenced[2] or _ONLY_COMMENTS.fullmatch(fenced[2]):
            return read_settings("\n" * fenced[1].count("\n") + fenced[2]), fenced.end()
    elif _UNCLOSED.match(source):
        raise BadYaml([Mistake(1, "front matter goes between two lines of three dashes, ---")])
    return NO_FRONT_MATTER, 0


def read_settings(text: str) -> FrontMatter:
    if _ONLY_COMMENTS.fullmatch(text):
        return NO_FRONT_MATTER
    document: Document = read_yaml(text.encode())
    if not isinstance(document.data, dict):
        line = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
        raise BadYaml([Mistake(line, "write each setting as `key: value`, with the space")])
    return FrontMatter(document.data, document.lines[id(document.data)], document.text)
