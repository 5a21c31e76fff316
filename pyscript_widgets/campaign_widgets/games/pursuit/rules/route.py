"""The route as one line of positions, with the marks that the quarry leaves on it."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal, NamedTuple

from campaign_widgets.dice.asking import Term

from .rules import Rules
from .scenario import Segment, length

Marking = Literal["obscured", "hardships"]
MARKINGS: tuple[Marking, ...] = ("obscured", "hardships")


Trails = tuple[int, ...]
"""The groups of the quarry on whose trails something lies. With none named, it is on them all."""


class Mark(NamedTuple):
    """A tactic that holds from `start` up to, but not at, `end`."""

    tactic: Marking
    start: int
    end: int
    trails: Trails = ()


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


def lies_on(trails: Trails, group: int) -> bool:
    return not trails or group in trails


def marked(marks: tuple[Mark, ...], mark: Mark, every: Trails) -> tuple[Mark, ...]:
    """With one more mark, which replaces any of its kind on that stretch of its trails."""
    if mark.start >= mark.end:
        return marks
    return tuple(sorted((*unmarked(marks, mark, every), mark)))


def unmarked(marks: tuple[Mark, ...], gap: Mark, every: Trails) -> tuple[Mark, ...]:
    """With one tactic's marks cut out of a stretch. `every` is all the trails that there are."""
    kept = []
    for mark in marks:
        trails = mark.trails or every
        others = tuple(trail for trail in trails if not lies_on(gap.trails, trail))
        if mark.tactic != gap.tactic or gap.start >= gap.end or others == trails:
            kept.append(mark)
            continue
        pieces = [
            mark._replace(end=min(mark.end, gap.start)),
            mark._replace(start=max(mark.start, gap.end)),
        ]
        if others:
            start, end = max(mark.start, gap.start), min(mark.end, gap.end)
            pieces.append(Mark(mark.tactic, start, end, others))
        kept += [piece for piece in pieces if piece.start < piece.end]
    return tuple(sorted(kept))


def joined(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Marks of one kind and the same trails that touch, as one."""
    found: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: (mark.tactic, mark.trails, mark.start)):
        last = found[-1] if found else None
        alike = last and (last.tactic, last.trails) == (mark.tactic, mark.trails)
        if last and alike and mark.start <= last.end:
            found[-1] = last._replace(end=max(last.end, mark.end))
        else:
            found.append(mark)
    return tuple(sorted(found))
