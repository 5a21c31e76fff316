"""A forecast as a stacked chart: catches rise from the floor, and escapes hang from the top."""

from math import ceil
from typing import NamedTuple

from ..rules.forecast import Forecast

LEFT, RIGHT, TOP, BOTTOM = 32, 316, 8, 148
MOST_LABELS = 15


class Day(NamedTuple):
    label: str
    middle: float
    end: float


class Chart(NamedTuple):
    caught: str
    escaped: str
    days: list[Day]
    levels: list[tuple[str, float]]
    step: float  # The width of one hour.
    left: int = LEFT
    right: int = RIGHT
    top: int = TOP
    bottom: int = BOTTOM


def chart(odds: Forecast) -> Chart:
    step = (RIGHT - LEFT) / max(1, len(odds.hours) - 1)

    def y(chance: float) -> float:
        return round(BOTTOM - chance * (BOTTOM - TOP), 1)

    def line(chances: list[float]) -> str:
        return " ".join(f"{LEFT + i * step:.1f},{y(chance)}" for i, chance in enumerate(chances))

    ends = {hour.day: LEFT + index * step for index, hour in enumerate(odds.hours)}
    every = ceil(len(ends) / MOST_LABELS)
    days, start = [], float(LEFT)
    for day, end in ends.items():
        label = f"Day {day}" if len(ends) <= 6 else str(day)
        fits = end - start > 4 * len(label)
        if not fits or day % every != 0:
            label = ""
        days.append(Day(label, round((start + end) / 2, 1), round(end, 1)))
        start = end
    return Chart(
        line([hour.caught for hour in odds.hours]),
        line([1 - hour.escaped for hour in odds.hours]),
        days,
        [(f"{share}%", y(share / 100)) for share in (0, 25, 50, 75, 100)],
        step,
    )
