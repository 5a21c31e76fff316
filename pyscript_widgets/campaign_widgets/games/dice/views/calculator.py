"""The dice page's calculator: one expression's odds, or several side by side."""

from random import Random
from typing import Any, NamedTuple, cast

from markupsafe import Markup

from campaign_widgets.dice.expression import Expression
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.dice.size import check_size
from campaign_widgets.dice.slow import Slow
from campaign_widgets.dice.spread import against, chart_rows, figure, row_name, spread_of
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Problem, RuleError, refuse
from campaign_widgets.reading.records import record, spec
from campaign_widgets.ui.calculator import Answer, Calculator
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.protocol import Memory, Request

from .chart import chart
from .rows import Row, real_dice, rows_of, with_roll

MOST_COMPARED = 6
MOST_ROWS = 50
EXAMPLES = {
    "2d6+3": "Add, subtract, multiply (*) or divide (/)",
    "2d20kh1": "Keep the highest; kl keeps the lowest",
    "4d6dl1": "Drop the lowest; dh drops the highest",
    "d6!": "Roll again and add on the top face",
    "2d6ro<3": "Reroll once; rr rerolls until it misses",
    "8d6min2": "Each die counts as at least 2",
    "5d10>=8": "Count the dice that show 8 or more",
    "4dF": "Fudge dice; d% and d66 work too",
}


@record
class Typed:
    dice: str = ""


@record
class Inputs:
    rolls: tuple[Typed, ...] = spec(default=(), max_length=MOST_COMPARED)
    at_least: int | None = None


class Asked(NamedTuple):
    expressions: tuple[Expression, ...]
    at_least: int | None


class DiceCalculator(Calculator[Asked]):
    def shape(self, ctx: Context) -> Any:
        return Inputs

    def example(self, ctx: Context) -> Tree:
        return {"rolls": [{"dice": "2d6"}]}

    def acted(self, ctx: Context, memory: Memory, request: Request) -> Memory:
        return cast(Memory, with_roll(dict(memory), Random(request.get("seed"))))

    def read(self, ctx: Context, inputs: Tree) -> Asked:
        typed: Inputs = decode(Inputs, inputs)
        expressions, problems = [], []
        for index, row in enumerate(typed.rolls):
            try:
                if row.dice.strip():
                    expressions.append(read_dice(row.dice))
                    check_size(expressions[-1])
            except RuleError as error:
                problems.append(Problem(("rolls", index, "dice"), str(error)))
        if not (expressions or problems):
            problems.append(Problem(("rolls", 0, "dice"), "type some dice, such as 3d6+2"))
        refuse(problems)
        return Asked(tuple(expressions), typed.at_least)

    def inputs(self, ctx: Context, form: Form) -> Markup:
        rows = rows_of(form)
        return ctx.render(
            "dice/inputs.html",
            form=form,
            rows=rows,
            real=_real_dice(ctx, form, rows),
            examples=EXAMPLES,
            figure=figure,
        )

    def answer(self, ctx: Context, scenario: Asked) -> Slow[Answer]:
        spreads, contests = [], []
        for expression in scenario.expressions:
            spreads.append((yield from spread_of(expression)))
        for other in spreads[1:]:
            contests.append((other, (yield from against(spreads[0], other))))
        target = spreads[0].reached(0.5) if scenario.at_least is None else scenario.at_least
        values = {"spreads": spreads, "target": target, "figure": figure}
        return Answer(
            ctx.render("dice/headline.html", **values),
            ctx.render(
                "dice/details.html",
                chart=chart(spreads, target),
                contests=contests,
                rows=chart_rows(spreads, MOST_ROWS),
                row_name=row_name,
                **values,
            ),
        )


def _real_dice(ctx: Context, form: Form, rows: list[Row]) -> Markup:
    expressions = [row.expression for row in rows if row.expression is not None]
    if not (expressions and form.is_open("real")):
        return Markup()
    real = Form(ctx, form.tree, {}).at("real")
    choices = list(enumerate(map(str, expressions)))
    thrown, hint = real_dice(expressions[real.picked("which", choices)], real)
    return ctx.render(
        "dice/real.html", form=real, choices=choices, thrown=thrown, hint=hint, figure=figure
    )


CALCULATOR = DiceCalculator()
