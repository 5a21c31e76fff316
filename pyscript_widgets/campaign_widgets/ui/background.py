"""Slow parts of a view, worked out between taps and patched in when done."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import CompanionError


class BackgroundJob:
    """Work whose result is HTML, or a named tuple of HTML for several places on the page."""

    def __init__(self, element_id: str, key: object, work: Callable[[], Slow[Any]] | None) -> None:
        self.element_id, self.key = element_id, key
        self.result: Any = None
        self._steps = self._run(work) if work else None
        self._parts: list[str] = []

    def _run(self, work: Callable[[], Slow[Any]]) -> Slow[None]:
        try:
            self.result = yield from work()
        except CompanionError as error:
            self.fail(str(error))

    def fail(self, message: str) -> None:
        self._steps = None
        self.result = Markup('<p class="cc-notice cc-warn">{}</p>').format(message)

    @property
    def running(self) -> bool:
        return self._steps is not None

    def advance(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        for _ in self._steps or ():
            if perf_counter() > deadline:
                return
        self._steps = None

    def part(self, name: str = "") -> Markup:
        """One place's HTML. Until there is a result, the page keeps what it has there."""
        if name not in self._parts:
            self._parts.append(name)
        start = f'<div id="{self.element_id}-{name}" class="cc-later"'
        if self.result is None:
            waiting = '<p class="cc-hint">Working it out…</p>' if self.running else ""
            return Markup(f"{start} data-keep>{waiting}</div>")
        if isinstance(self.result, str):
            html = self.result if name == self._parts[0] else ""
        else:
            html = getattr(self.result, name)
        return Markup(start + ">{}</div>").format(html)

    def parts(self) -> list[str]:
        return [self.part(name) for name in self._parts]

    def __html__(self) -> Markup:
        return self.part()
