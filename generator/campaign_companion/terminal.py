"""Tables as plain text."""

import re
import textwrap

from campaign_widgets.model.engine import Grid

WIDTH = 100
_FIGURE = re.compile(r"[<>+−–—-]?[\d.,]*[%+]?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def grid_text(grid: Grid) -> str:
    """Figures line up on the right. A long last column wraps."""
    table = [[_CONTROL.sub(" ", cell) for cell in row] for row in (grid.columns, *grid.rows)]
    columns = list(zip(*table, strict=True))
    widths = [max(map(len, column)) for column in columns]
    figures = [all(map(_FIGURE.fullmatch, column[1:])) for column in columns]
    indent = sum(widths[:-1]) + 2 * len(widths[:-1])
    room = max(WIDTH - indent, 30)
    if any(grid.columns):
        table.insert(1, ["-" * width for width in (*widths[:-1], min(widths[-1], room))])
    lines = [_CONTROL.sub(" ", grid.title)]
    for row in table:
        first, *more = textwrap.wrap(row[-1], room) or [""]
        cells = zip((*row[:-1], first), widths, figures, strict=True)
        lines.append("  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in cells))
        lines += (" " * indent + line for line in more)
    lines += textwrap.wrap(_CONTROL.sub(" ", grid.note), WIDTH)
    return "\n".join(line.rstrip() for line in lines if line.strip())
