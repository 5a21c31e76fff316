"""The route as one line of positions, with the marks that the quarry leaves on it."""

from bisect import bisect_right
from itertools import accumulate
from typing import Literal, NamedTuple

from ..dice import Term
from .rules import Rules
from .scenario import Segment, length

Marking = Literal["obscured", "hardships"]
MARKINGS: tuple[Marking, ...] = ("obscured", "hardships")


class Mark(NamedTuple):
    """A tactic that holds from `start` up to, but not at, `end`."""

    tactic: Marking
    start: int
    end: int


class Place(NamedTuple):
    """What a phase is played by, from where it begins."""

    terrain: str
    ground: Term
    cap: int
    obscured: bool
    hardships: bool


class Route:
    def __init__(
        self, rules: Rules, segments: tuple[Segment, ...], marks: tuple[Mark, ...] = ()
    ) -> None:
        self.rules, self.segments, self.marks = rules, segments, marks
        self.starts = [0, *accumulate(length(rules, segment) for segment in segments)]
        self.end = self.starts[-1]

    def index(self, position: int) -> int:
        """The segment that holds a position. A border belongs to the later one."""
        return min(bisect_right(self.starts, position), len(self.segments)) - 1

    def span(self, index: int) -> tuple[int, int]:
        return self.starts[index], self.starts[index + 1]

    def name(self, index: int) -> str:
        return self.rules.terrains[self.segments[index].terrain].name

    def where(self, position: int) -> str:
        if position >= self.end:
            return "the route’s end"
        index = self.index(position)
        first, last = self.span(index)
        return f"{self.name(index)} {position - first} of {last - first}"

    def marked(self, tactic: Marking, position: int) -> bool:
        return any(m.tactic == tactic and m.start <= position < m.end for m in self.marks)

    def place(self, position: int) -> Place:
        segment = self.segments[self.index(position)]
        terrain = self.rules.terrains[segment.terrain]
        if segment.dc is None:
            ground = self.rules.grounds[segment.ground or terrain.grounds[0]]
            base = Term(f"{terrain.name}, {ground.name.lower()} ground", ground.dc, ground.id)
        else:
            base = Term(f"{terrain.name}, as the GM set it", segment.dc, terrain.id)
        return Place(
            terrain.id,
            base,
            (terrain.advantages or 0) if segment.advantages is None else segment.advantages,
            self.marked("obscured", position),
            self.marked("hardships", position),
        )

    def borders(self) -> set[int]:
        """Every position whose place may differ from that of the one before."""
        return {*self.starts, *(m.start for m in self.marks), *(m.end for m in self.marks)}


def marked(marks: tuple[Mark, ...], mark: Mark) -> tuple[Mark, ...]:
    """With one more mark, which replaces any of its kind on that stretch."""
    return tuple(sorted((*unmarked(marks, mark), mark))) if mark.start < mark.end else marks


def unmarked(marks: tuple[Mark, ...], gap: Mark) -> tuple[Mark, ...]:
    """With one tactic's marks cut out of a stretch."""
    kept = []
    for mark in marks:
        if mark.tactic != gap.tactic or gap.start >= gap.end:
            kept.append(mark)
            continue
        before = mark._replace(end=min(mark.end, gap.start))
        after = mark._replace(start=max(mark.start, gap.end))
        kept += [piece for piece in (before, after) if piece.start < piece.end]
    return tuple(kept)
