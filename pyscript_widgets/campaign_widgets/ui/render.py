"""The widgets' Jinja2 templates."""

import sys
from functools import cache
from typing import Any

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FunctionLoader,
    ModuleLoader,
    PackageLoader,
    StrictUndefined,
)
from markupsafe import Markup

from campaign_widgets.dice.asking import total
from campaign_widgets.reading.words import capitalised, percent, plural, signed


def _loader() -> BaseLoader:
    if sys.platform == "emscripten":  # The browser gets them all compiled, in one folder.
        return ModuleLoader(f"{sys.modules[__package__].__path__[0]}/templates")
    return ChoiceLoader([PackageLoader(__package__), FunctionLoader(_game_template)])


def _game_template(name: str) -> str:
    """`pursuit/board.html` is `board.html` in that game's own `templates`."""
    game, _, file = name.partition("/")
    loader = PackageLoader(f"campaign_widgets.games.{game}")
    return loader.get_source(environment(), file)[0]


@cache
def environment() -> Environment:
    env = Environment(
        loader=_loader(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.filters.update(
        capitalised=capitalised, percent=percent, plural=plural, signed=signed, total=total
    )
    return env


def render(template: str, /, **values: Any) -> Markup:
    return Markup(environment().get_template(template).render(values))
