"""What the theme is told about one of the GM's pages."""

from typing import Any

import yaml

from campaign_widgets.engine.words import capitalised

from ..editions.edition import OwnPage
from ..reading.addresses import page_key, stem
from ..reading.front_matter import FrontMatter

_FOR_THE_THEME = ("hide", "icon", "status", "template")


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


def settings_of(page: OwnPage, for_plugins: bool) -> dict[str, Any]:
    """Front matter is never printed, so the theme gets only what shapes the page."""
    front = page.front
    settings = _typed(front) if for_plugins else {}
    settings.pop("description", None)
    settings.pop("author", None)
    return settings | {key: front.settings[key] for key in _FOR_THE_THEME if key in front.settings}


def _typed(front: FrontMatter) -> dict[str, Any]:
    """Other plugins expect dates and numbers."""
    try:
        typed = yaml.load(front.text, _Typed) or {}
    except (yaml.YAMLError, ValueError):
        typed = {}
    return {key: typed.get(key, text) for key, text in front.settings.items()}
