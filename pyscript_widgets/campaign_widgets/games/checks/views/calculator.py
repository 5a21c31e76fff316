"""The calculator of a declared check. Its rule set holds that one check, tables and all."""

from functools import partial
from random import Random
from typing import Any

from markupsafe import Markup

from campaign_widgets.dice.asking import Check
from campaign_widgets.dice.attempts import Attempt, written
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.dice.slow import Slow
from campaign_widgets.ui.calculator import Answer, Calculator
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.party_actions import picked_me
from campaign_widgets.ui.protocol import Memory, Request

from ..rules import wording
from ..rules.characters import as_roller, joined
from ..rules.entries import DeclaredCheck
from ..rules.groups import IN_WORDS, passes
from ..rules.inputs import EDGES, Inputs, Rolls, key_of, read_inputs, usual_inputs, usual_option
from . import rolling


def _check(ctx: Context) -> DeclaredCheck:
    return ctx.rule_set.all(DeclaredCheck)[0]


def _as_me(ctx: Context, inputs: Tree) -> Tree:
    check, me = _check(ctx), ctx.party.me
    if me and check.group:
        return {**inputs, "rollers": joined(check, inputs.get("rollers"), me)}
    return {**inputs, **as_roller(check, me)} if me else inputs


def _needed(attempt: Attempt) -> int | None:
    """The lowest face that succeeds, if one d20 settles it."""
    check = attempt.check
    natural = check.step_up or check.step_down or any(o.natural for o in check.outcomes)
    unusual = natural or any(outcome.success is not None for outcome in check.outcomes)
    plain = attempt.dice == read_dice("d20") and not (attempt.dice_terms or unusual)
    if not (plain and attempt.target) or check.opposed_by:
        return None
    return Check("", attempt.terms, attempt.target, attack=check.attack).needed


class CheckCalculator(Calculator[Rolls]):
    def shape(self, ctx: Context) -> Any:
        return Inputs

    def example(self, ctx: Context) -> Tree:
        return _as_me(ctx, usual_inputs(_check(ctx)))

    def acted(self, ctx: Context, memory: Memory, request: Request) -> Memory:
        """A link keeps its own figures. Otherwise they are those of the player's character."""
        action = request["action"]
        arrived = action["do"] == "open" and not action.get("link")
        if arrived or picked_me(request):
            return {**memory, "in": _as_me(ctx, memory["in"])}
        return memory

    def kept_as(self, ctx: Context) -> str:
        return f"{ctx.rule_set.id}/{_check(ctx).id}"

    def read(self, ctx: Context, inputs: Tree) -> Rolls:
        return read_inputs(_check(ctx), inputs)

    def inputs(self, ctx: Context, form: Form) -> Markup:
        check = _check(ctx)
        return ctx.render(
            "checks/inputs.html",
            form=form,
            check=check,
            joined=partial(joined, check, form.data.get("rollers")),
            as_roller=partial(as_roller, check),
            situations=[(name, f"{name} (DC {dc})") for name, dc in check.dcs.items()],
            modifiers=[
                (
                    modifier,
                    key_of(modifier),
                    [(n, f"{n} ({wording.adds(v)})") for n, v in modifier.options.items()],
                    usual_option(modifier) or wording.each_adds(modifier),
                )
                for modifier in check.modifiers
            ],
            rolls=[(name, name.capitalize()) for name in EDGES],
            usually=IN_WORDS.get(check.group),
        )

    def answer(self, ctx: Context, scenario: Rolls) -> Slow[Answer]:
        check, first = _check(ctx), scenario.attempts[0]
        each = [first.success]
        for attempt in scenario.attempts[1:]:
            yield
            each.append(attempt.success)
        by_passes = passes(each)
        values = {
            "check": check,
            "rolls": scenario,
            "attempt": first,
            "success": sum(by_passes[scenario.must_pass :]),
            "by_passes": by_passes,
            "needed": _needed(first),
            "chances": first.chances(),
            "bands": wording.bands(check),
            "natural_rule": wording.natural_rule(check),
            "written": written,
        }
        return Answer(
            ctx.render("checks/headline.html", **values),
            ctx.render("checks/details.html", **values),
        )

    def roll(self, ctx: Context, scenario: Rolls, memory: Memory, random: Random) -> Memory:
        return rolling.roll(ctx, _check(ctx), scenario, memory, random)

    def at_hand(self, ctx: Context, scenario: Rolls, form: Form) -> Markup:
        return rolling.latest(ctx, scenario, form)

    def advice(self, ctx: Context, scenario: Rolls, form: Form) -> Markup:
        return rolling.recent(ctx, form)


CALCULATOR = CheckCalculator()
