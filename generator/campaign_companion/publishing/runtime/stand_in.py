"""Takes the place of each module that a library imports at start-up, but that no widget runs."""

from collections.abc import Callable
from typing import NoReturn


def init_loaded_packages() -> None:
    """Pyodide calls this as it starts. There are no packages."""


def __getattr__(name: str) -> Callable[..., NoReturn]:
    if name.startswith("__"):
        raise AttributeError(name)

    def refuse(*args: object, **keywords: object) -> NoReturn:
        raise NotImplementedError(f"{__name__}.{name} is left out of the browser's Python")

    return refuse
