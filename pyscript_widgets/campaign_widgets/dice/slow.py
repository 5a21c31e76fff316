"""Long sums that pause often, so that a tap never waits behind a forecast."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Slow = Generator[None, None, T]
"""Work that yields every few milliseconds and returns its answer."""


def finish(work: Slow[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            answer: T = end.value
            return answer
