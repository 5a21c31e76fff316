"""The Material settings that a campaign gets unless its mkdocs.yml says otherwise."""

from pathlib import Path
from typing import Any

from .text import PERMALINK

OVERRIDES = Path(__file__).parent.parent / "theme"
LONG_MENU = OVERRIDES.with_name("theme-long-menu")

MOST_PAGES_IN_FULL_MENU = 100

EXTENSIONS: dict[str, dict[str, Any]] = {
    "admonition": {},
    "attr_list": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "sane_lists": {},
    "toc": PERMALINK,
}


def features(pages: int) -> list[str]:
    """Not `navigation.tracking`: it would overwrite a calculator's inputs in the address."""
    pruned = ["navigation.prune"] if pages > MOST_PAGES_IN_FULL_MENU else []
    return ["navigation.instant", *pruned]


def theme(assets_folder: str) -> dict[str, Any]:
    return {
        # Material would fetch its fonts from Google.
        "font": False,
        "favicon": f"{assets_folder}/icon.svg",
        "logo": f"{assets_folder}/icon.svg",
        # Material stores the palette of the first visit, so the first is the one that follows.
        "palette": [
            _palette("", "default", "brightness-auto", "Switch to dark"),
            _palette(": dark", "slate", "weather-night", "Switch to light"),
            _palette(": light", "default", "weather-sunny", "Follow the device"),
        ],
    }


def _palette(preference: str, scheme: str, icon: str, label: str) -> dict[str, Any]:
    return {
        "media": f"(prefers-color-scheme{preference})",
        "scheme": scheme,
        "primary": "custom",
        "accent": "custom",
        "toggle": {"icon": f"material/{icon}", "name": label},
    }
