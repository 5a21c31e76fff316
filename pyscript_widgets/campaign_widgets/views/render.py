"""The widgets' Jinja2 templates."""

import sys
from functools import cache
from typing import Any

from jinja2 import BaseLoader, Environment, ModuleLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..engine.dice import total
from ..engine.words import capitalised, percent, plural, signed


def _loader() -> BaseLoader:
    if sys.platform == "emscripten":  # The browser gets its templates compiled.
        return ModuleLoader(f"{sys.modules[__package__].__path__[0]}/templates")
    return PackageLoader(__package__)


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
