"""Dice and tables, compiled to the data that the shell draws from. It reads no notation.

A draw is a number, `[sign, draw, draw]`, or `{"n": 2, "of": runs}`: that many picks from `runs`,
which are triples of a lowest value, a highest value and the weight of each. `keep` is a slice of
the sorted picks, and with `count` they are counted if they are within it, instead of added.
"""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from campaign_widgets.dice.expression import Expression, Pool
from campaign_widgets.dice.one_die import die_weights

from ..reading.dice_text import dice_in
from ..reading.markdown.escaping import literal
from ..reading.ranges import Rolling, expression_of, odds_of

MOST_RUNS = 400
"""A table whose dice have more different chances than this does not carry them."""


def _json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _runs(weights: Mapping[int, float]) -> list[float]:
    """Like neighbours share a triple, so that d1000 is as small as d6."""
    least = min(weights.values())
    runs: list[float] = []
    for value in sorted(weights):
        weight = float(f"{weights[value] / least:.12g}")
        if runs[-2:] == [value - 1, weight]:
            runs[-2] = value
        else:
            runs += (value, value, int(weight) if weight.is_integer() and weight < 1e9 else weight)
    return runs


def _draw(dice: Expression) -> Any:
    if isinstance(dice, int):
        return dice
    if not isinstance(dice, Pool):
        return [dice.sign, _draw(dice.left), _draw(dice.right)]
    weights = die_weights(dice.die)
    draw: dict[str, Any] = {"n": dice.dice, "of": _runs(weights)}
    if dice.kept < dice.dice:
        draw["keep"] = [dice.drop_low, dice.drop_low + dice.kept]
    if dice.success:
        passing = [value for value in weights if dice.success.holds(value)]
        draw["count"] = [min(passing, default=1), max(passing, default=0)]
    return draw


@lru_cache(maxsize=4096)
def dice_button(words: str, dice: Expression) -> str:
    data = _json(_draw(dice))
    return f'<button type="button" class="cc-dice" data-draw=\'{data}\'>{literal(words)}</button>'


def with_dice(text: str, escaped: Callable[[str], str]) -> str:
    html, done = "", 0
    for start, end, dice in dice_in(text):
        html += escaped(text[done:start]) + dice_button(text[start:end], dice)
        done = end
    return html + escaped(text[done:])


def table_data(rolling: Rolling) -> dict[str, str]:
    """The attributes of a table or a list that rolls."""
    odds = _runs(odds_of(rolling.read_as))
    evenly = rolling.zero or not rolling.named
    draw = {"n": 1, "of": odds} if evenly else _draw(expression_of(rolling.dice))
    data = {"data-roll": rolling.dice if rolling.named else "", "data-draw": _json(draw)}
    if len(odds) <= 3 * MOST_RUNS:
        data["data-odds"] = _json(odds)
    return data | ({"data-numbered": ""} if rolling.numbered else {})


def row_data(rolling: Rolling) -> list[dict[str, str]]:
    """Each row's attributes: pairs of a lowest and a highest total, with null for an open end."""
    return [
        {"data-totals": _json([end for span in spans for end in (span.low, span.high)])}
        for spans in rolling.spans()
    ]
