"""In the browser, imports modules from packs, which the worker adds as they arrive.

`zipimport` cannot spread a package over several zips, and it reads each module twice.
"""

import marshal
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

TYPE_CHECKING = False  # `typing` is better imported after this has taken over.
if TYPE_CHECKING:
    from typing import Any

HOME = __file__.rpartition("/")[0]
"""The zip that Python starts from. Every module has its address there, whatever its pack."""

_GAMES = "campaign_widgets.games."
_files: dict[str, memoryview] = {}
_games: set[str] = set()


class GameNotHere(BaseException):
    """The worker must add this game's pack and ask again. No widget may take it for a fault."""


def expect(games: str) -> None:
    """Name the site's games, each of which has a pack."""
    _games.update(_GAMES + game for game in games.split())


def arrived(buffer: "Any") -> None:
    """Take a pack from JavaScript."""
    _add(buffer.to_bytes())


def _add(pack: bytes) -> None:
    """Each file of an uncompressed zip follows a header of 30 bytes, and its name."""
    data, at = memoryview(pack), 0
    while pack[at : at + 4] == b"PK\3\4":
        start = at + 30 + int.from_bytes(data[at + 26 : at + 28], "little")
        end = start + int.from_bytes(data[at + 22 : at + 26], "little")
        _files[f"{HOME}/{str(data[at + 30 : start], 'utf-8')}"] = data[start:end]
        at = end


class _Importer:
    def find_spec(
        self, name: str, path: list[str] | None, target: object = None
    ) -> ModuleSpec | None:
        stem = f"{path[0] if path else HOME}/{name.rpartition('.')[2]}"
        for file, is_package in ((f"{stem}.pyc", False), (f"{stem}/__init__.pyc", True)):
            if file in _files:
                spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
                spec.submodule_search_locations = [stem] if is_package else None
                return spec
        if name in _games:
            raise GameNotHere(name.removeprefix(_GAMES))
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        module.__file__ = module.__spec__.origin
        exec(marshal.loads(_files[module.__file__][16:]), vars(module))


def install() -> None:
    with open(HOME, "rb") as first:
        _add(first.read())
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Importer())  # type: ignore[arg-type]
