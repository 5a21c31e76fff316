"""Under `mkdocs serve`, the pages that an edit left alone need not go through the theme again."""

from collections.abc import Mapping

TEMPLATE = "unchanged.html"


class Unchanged:
    def __init__(self) -> None:
        self._frame: object = None
        self._bodies: Mapping[str, str] = {}
        self.pages: dict[str, str] = {}
        """Finished pages, by path, that still hold."""

    def start(self, frame: object, bodies: Mapping[str, str]) -> None:
        """`frame` is all else that a page shows, such as settings and menus. None is unknown."""
        same = frame is not None and frame == self._frame
        self.pages = {
            path: html
            for path, html in self.pages.items()
            if same and bodies.get(path) == self._bodies[path]
        }
        self._frame, self._bodies = frame, bodies

    def keep(self, path: str, html: str) -> str:
        """The finished page: `html`, unless that is only the stand-in."""
        if self._frame is None or path not in self._bodies:
            return html
        return self.pages.setdefault(path, html)
