"""The browser's side of a site: Pyodide, our bytecode, the JavaScript shell, the offline cache."""

from .node import SetupError
from .offline import make_offline
from .publish import Assets, assets

__all__ = ["Assets", "SetupError", "assets", "make_offline"]
