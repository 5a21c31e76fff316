"""A chart of one chance against one input, with a button that makes the odds even."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from markupsafe import Markup

from campaign_widgets.model.rule_set import Named

from .context import Context
from .forms import Form

LEFT, RIGHT, TOP, BOTTOM = 32, 296, 8, 128
MOST_LABELS = 8


def nearest_even(chances: Mapping[int, float], now: int) -> int:
    """The value whose chance is nearest to a half. Of equals, the one nearest to `now`."""
    return min(chances, key=lambda value: (round(abs(chances[value] - 0.5), 6), abs(value - now)))


def even_odds(
    ctx: Context,
    form: Form,
    field: str,
    chances: Mapping[int, float],
    now: int,
    *,
    what: str,
    against: str,
    unit: str = "",
    scale: Sequence[Named] = (),
) -> Markup:
    """`chances` is by the value of the form's `field`, which is `now` at present.

    `what` names the chance, such as "Chance of a catch", and `against` the input, such as "lead".
    With a `scale`, each value is the place of one of its entries.
    """
    values = sorted(chances)
    first, span = values[0], max(1, values[-1] - values[0])

    def x(value: int) -> float:
        return round(LEFT + (value - first) / span * (RIGHT - LEFT), 1)

    def y(chance: float) -> float:
        return round(BOTTOM - chance * (BOTTOM - TOP), 1)

    even, step = nearest_even(chances, now), _round_step(span)
    ticks = range(ceil(first / step) * step, values[-1] + 1, step)
    return ctx.render(
        "even_odds.html",
        chances=chances,
        values=values,
        ticks=ticks,
        named=lambda value: scale[value].name if scale else value,
        now=now,
        even=even,
        button=form.set("Make it 50%", {field: scale[even].id if scale else even}),
        what=what,
        against=against,
        unit=f" {unit}" if unit else "",
        x=x,
        y=y,
        left=LEFT,
        right=RIGHT,
    )


def _round_step(span: int) -> int:
    steps: Iterator[int] = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * MOST_LABELS)
