"""What `companion dice` prints."""

import json
from collections.abc import Iterator, Sequence

from campaign_widgets.dice.expression import Expression
from campaign_widgets.dice.notation import LONGEST, BadDice, read_dice
from campaign_widgets.dice.size import check_size
from campaign_widgets.dice.slow import finish
from campaign_widgets.dice.spread import Spread, against, chart_rows, figure, row_name, spread_of
from campaign_widgets.dice.wording import in_words
from campaign_widgets.model.engine import Grid
from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import capitalised, percent

from .terminal import grid_text

MOST_ROWS = 50
LONGEST_BAR = 40
_SIGNS = "+-−–*×/÷<>=≤≥"


def dice_report(arguments: Sequence[str], as_json: bool, at_least: int | None) -> str:
    """Raises `CompanionError` before any odds are worked out."""
    expressions = [_read(text, len(arguments) > 1) for text in _joined(arguments)]
    spreads = [finish(spread_of(expression)) for expression in expressions]
    if as_json:
        figures = [_figures(spread, at_least) for spread in spreads]
        return json.dumps(figures if len(figures) > 1 else figures[0], indent=2)
    parts = [_summary(spread, at_least) for spread in spreads]
    parts += _compared(spreads) if len(spreads) > 1 else [_chart(spreads[0])]
    return "\n\n".join(parts)


def _joined(arguments: Sequence[str]) -> list[str]:
    """A shell splits `2d6 + 3` and `4d6 kh 3` into words, so put them back together."""
    texts: list[str] = []
    for word in arguments:
        if texts and _carries_on(texts[-1].lower(), word.lower()):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def _carries_on(text: str, word: str) -> bool:
    return (
        word.startswith((*_SIGNS, *")!krm", "dh", "dl"))
        or text.endswith((*_SIGNS, "("))
        or (word.isdigit() and text.endswith(("d", "k", "h", "l", "ro", "rr", "min")))
        or (text.isdigit() and word.startswith("d"))
    )


def _read(text: str, among_others: bool) -> Expression:
    try:
        expression = read_dice(text)
    except BadDice as bad:
        if len(text) > LONGEST:
            raise
        shown = "".join(letter if letter.isprintable() else " " for letter in text)
        advice = 'Put each expression in quotes, such as "2d6*10": a shell changes * < > and !.'
        lines = (shown, f"{' ' * bad.at}^ {capitalised(bad.cause)}.")
        # An unquoted `*` arrives as the names of files.
        raise CompanionError("\n".join((*lines, advice) if among_others else lines)) from None
    check_size(expression)
    return expression


def _figures(spread: Spread, at_least: int | None) -> dict[str, object]:
    return {
        "expression": str(spread.expression),
        "words": in_words(spread.expression),
        "mean": spread.mean,
        **({} if at_least is None else {"at_least": spread.at_least(at_least)}),
        "chances": spread.chances,
    }


def _summary(spread: Spread, at_least: int | None) -> str:
    text = f"{spread.expression}: {in_words(spread.expression)}\n"
    text += f"Mean {figure(spread.mean)}. Totals: {spread.reach}."
    if at_least is not None:
        text += f" At least {figure(at_least)}: {percent(spread.at_least(at_least))}."
    return text


def _chart(spread: Spread) -> str:
    rows = chart_rows([spread], MOST_ROWS)
    tallest = max(map(spread.within, rows))
    cells = tuple(
        (
            row_name(row),
            percent(spread.within(row)),
            percent(spread.at_least(row.start)),
            "█" * round(LONGEST_BAR * spread.within(row) / tallest),
        )
        for row in rows
    )
    return grid_text(Grid("", ("Total", "Chance", "At least", "Chart"), cells))


def _compared(spreads: Sequence[Spread]) -> Iterator[str]:
    names = [str(spread.expression) for spread in spreads]
    cells = tuple(
        (figure(row.start), *(percent(spread.at_least(row.start)) for spread in spreads))
        for row in chart_rows(spreads, MOST_ROWS)
    )
    yield grid_text(Grid("", ("At least", *names), cells))
    contests = tuple(
        (name, *map(percent, finish(against(spreads[0], spread))))
        for name, spread in zip(names[1:], spreads[1:], strict=True)
    )
    yield grid_text(Grid("", (f"{names[0]} against", "Higher", "Tie", "Lower"), contests))
