"""The browser's `sitecustomize`, which Python runs before Pyodide imports anything."""

import gc
import sys
from importlib import import_module
from types import ModuleType

# Nearly all that start-up makes is kept, so not looking for garbage in it saves 6%.
# `app.work` turns the collector back on.
gc.disable()

import_module("_packs").install()


class _Colorize(ModuleType):
    """`traceback` imports `_colorize`, which is slow to load and idle until there is an error.

    Waiting until then saves 5% of start-up.
    """

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules[self.__name__] is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


sys.modules["_colorize"] = _Colorize("_colorize")
