"""What the theme is told about one of the GM's pages."""

from collections.abc import Callable
from typing import Any

import yaml

from campaign_widgets.reading.words import capitalised

from ..editions.edition import OwnPage
from ..reading.addresses import page_key, stem
from ..reading.front_matter import FrontMatter

_READ_BY_THE_THEME = (
    "hide",
    "icon",
    "status",
    "template",
    "title",
    "subtitle",
    "description",
    "author",
)
_HIDEABLE = ("navigation", "toc", "path", "footer", "tags", "feedback")


class _Typed(yaml.SafeLoader):
    """A campaign's calendar may well have a 30th of February."""

    def date_or_text(self, node: yaml.ScalarNode) -> Any:
        try:
            return self.construct_yaml_timestamp(node)
        except ValueError:
            return node.value


_Typed.add_constructor("tag:yaml.org,2002:timestamp", _Typed.date_or_text)


def name_of(path: str) -> str:
    """The title of a page that gives itself none."""
    name = page_key(path).rpartition("/")[2] if stem(path) in ("index", "README") else stem(path)
    if name == ".":
        return "Home"
    words = name if " " in name else name.replace("-", " ").replace("_", " ")
    return capitalised(words) if words.islower() else words


def settings_of(
    page: OwnPage, for_plugins: bool, offers: Callable[[str, str], bool]
) -> dict[str, Any]:
    """Front matter is never printed, so the theme gets only what shapes the page.

    Other tools use the theme's keys too, as in `icon: 🏰`, so each must be one that it `offers`.
    """
    front = page.front
    typed = _typed(front) if for_plugins else {}
    settings = {key: value for key, value in typed.items() if key not in _READ_BY_THE_THEME}
    if "tags" in settings:
        settings["tags"] = front.words("tags")
    for key in ("icon", "status", "template"):
        if isinstance(value := front.settings.get(key), str) and offers(key, value):
            settings[key] = value
    if hidden := [part for part in front.words("hide") if part in _HIDEABLE]:
        settings["hide"] = hidden
    return settings


def _typed(front: FrontMatter) -> dict[str, Any]:
    """Other plugins expect dates and numbers."""
    try:
        typed = yaml.load(front.text, _Typed) or {}
    except (yaml.YAMLError, ValueError):
        typed = {}
    return {key: typed.get(key, text) for key, text in front.settings.items()}
