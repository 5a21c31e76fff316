"""The calculator of a declared check. Its rule set holds that one check, tables and all."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.asking import Check, Term, total
from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid, Problem, refuse
from campaign_widgets.reading.records import record, spec
from campaign_widgets.reading.words import signed, slug, unknown
from campaign_widgets.ui.calculator import Answer, Calculator
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form

from ..rules.entries import DeclaredCheck, Modifier, margin_chances, outcome_chances, success_chance

EDGES = {"normal": 0, "advantage": 1, "disadvantage": -1}


@record
class Inputs:
    """Situations and modifiers go by name, so that a link outlives a reordering of the rules."""

    bonus: int = spec(default=0, ge=-999, le=999)
    extra: int = spec(default=0, ge=-999, le=999)
    opponent: int = spec(default=0, ge=-999, le=999)
    situation: str = ""
    roll: Literal["normal", "advantage", "disadvantage"] = "normal"
    modifiers: dict[str, Any] = spec(default_factory=dict, max_length=200)


class Attempt(NamedTuple):
    terms: tuple[Term, ...]
    against: tuple[Term, ...]
    edge: int


def _check(ctx: Context) -> DeclaredCheck:
    return ctx.rule_set.all(DeclaredCheck)[0]


def _key(modifier: Modifier) -> str:
    # The prefix keeps a name that is all digits from reading as an index.
    return f"if-{slug(modifier.name)}"


def _option(options: dict[str, int], chosen: Any) -> str:
    name: str = decode(str, chosen or next(iter(options)))
    if name not in options:
        raise Invalid([Problem((), unknown("option", name, options))])
    return name


def _term(modifier: Modifier, value: Any, rule: str) -> Term | None:
    if modifier.bonus is None:
        name = _option(modifier.options, value or _usual(modifier))
        return Term(f"{modifier.name}: {name}", modifier.options[name], rule)
    shape = bool if modifier.up_to == 1 else int
    times = decode(shape, value) if value else 0
    if not 0 <= times <= modifier.up_to:
        raise Invalid([Problem((), f"must be from 0 to {modifier.up_to}")])
    label = modifier.name + (f" × {times}" if times > 1 else "")
    return Term(label, modifier.bonus * times, rule) if times else None


def _usual(modifier: Modifier) -> str:
    """The option that a calculator opens on: the first that changes least."""
    return min(modifier.options, key=lambda name: abs(modifier.options[name]), default="")


def _tones(check: DeclaredCheck) -> Iterator[str]:
    for index, band in enumerate(check.bands()):
        if band.margin is not None and band.margin >= 0:
            yield "good"
        else:
            yield "bad" if index == 0 else "warn"


class CheckCalculator(Calculator[Attempt]):
    def shape(self, ctx: Context) -> Any:
        return Inputs

    def example(self, ctx: Context) -> Tree:
        return {}

    def read(self, ctx: Context, inputs: Tree) -> Attempt:
        check = _check(ctx)
        typed: Inputs = decode(Inputs, inputs)
        problems: list[Problem] = []
        terms = [Term(check.skill or "Bonus", typed.bonus)]
        for modifier in check.modifiers:
            try:
                if term := _term(modifier, typed.modifiers.get(_key(modifier)), check.id):
                    terms.append(term)
            except Invalid as error:
                problems += (p.under("modifiers", _key(modifier)) for p in error.problems)
        if typed.extra:
            terms.append(Term("Other modifier", typed.extra))
        against = Term(f"Opponent’s {check.opposed_by}", typed.opponent)
        if check.dc is not None:
            against = Term("DC", check.dc, check.id)
        elif check.dcs:
            try:
                name = _option(check.dcs, typed.situation)
                against = Term(f"DC: {name}", check.dcs[name], check.id)
            except Invalid as error:
                problems += (p.under("situation") for p in error.problems)
        refuse(problems)
        return Attempt(tuple(terms), (against,), EDGES[typed.roll])

    def inputs(self, ctx: Context, form: Form) -> Markup:
        check = _check(ctx)
        modifiers = [
            (m, _key(m), [(n, f"{n} ({signed(b)})") for n, b in m.options.items()], _usual(m))
            for m in check.modifiers
        ]
        return ctx.render(
            "checks/inputs.html",
            form=form,
            check=check,
            situations=[(name, f"{name} (DC {dc})") for name, dc in check.dcs.items()],
            modifiers=modifiers,
            rolls=[(name, name.capitalize()) for name in EDGES],
        )

    def answer(self, ctx: Context, scenario: Attempt) -> Slow[Answer]:
        check, (terms, against, edge) = _check(ctx), scenario
        margins = margin_chances(check, terms, total(against), edge)
        chances = outcome_chances(check, margins)
        bands = zip(check.bands(), check.spans(), chances, _tones(check), strict=True)
        values = {
            "check": check,
            "attempt": scenario,
            "success": success_chance(margins),
            "needed": Check("", terms, against, attack=check.attack).needed,
            "bands": list(bands)[::-1],
        }
        yield from ()
        return Answer(
            ctx.render("checks/headline.html", **values),
            ctx.render("checks/details.html", **values),
        )


CALCULATOR = CheckCalculator()
