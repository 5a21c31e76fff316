"""The shape of each expression's odds, on a square of 100 by 100 that the page stretches."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from campaign_widgets.dice.spread import Spread, chart_rows, figure

MOST_COLUMNS = 110
MOST_TICKS = 7


class Chart(NamedTuple):
    outlines: list[str]  # An SVG path for each expression.
    bars: str  # For one alone: the totals below the target.
    bars_reached: str
    ticks: list[tuple[float, str]]
    tallest: float
    width: int  # How many totals share a column.


def chart(spreads: Sequence[Spread], target: int) -> Chart:
    columns = chart_rows(spreads, MOST_COLUMNS)
    heights = [[spread.within(column) for column in columns] for spread in spreads]
    tallest, step = max(map(max, heights)), 100 / len(columns)
    tops = [[100 - 98 * chance / tallest for chance in each] for each in heights]
    bars = [
        f"M{(place + 0.08) * step:.2f} 100V{top:.1f}h{0.84 * step:.2f}V100z"
        for place, top in enumerate(tops[0])
    ]
    below = sum(column.start < target for column in columns)
    across = f"h{step:.3f}"
    outlines = [f"M0 100{''.join(f'V{top:.1f}{across}' for top in each)}V100" for each in tops]
    longest = max(len(figure(column.start)) for column in (columns[0], columns[-1]))
    most_ticks = 12 if longest <= 2 else max(2, min(MOST_TICKS, 30 // longest))
    every = ceil(len(columns) / most_ticks)
    ticks = [
        ((place + 0.5) * step, figure(columns[place].start))
        for place in range(every // 2, len(columns) - every // 3, every)
    ]
    drawn = "".join(bars[:below]), "".join(bars[below:])
    return Chart(outlines, *drawn, ticks, tallest, len(columns[0]))
