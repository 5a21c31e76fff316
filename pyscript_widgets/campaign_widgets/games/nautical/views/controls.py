"""The acting ship's turn: choosing a maneuver, filling in its order, and the odds of each."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import Invalid, Path, RuleError
from campaign_widgets.reading.words import percent
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.controls import button
from campaign_widgets.ui.forms import errors_by_field
from campaign_widgets.ui.tracker.commands import CommandForm
from campaign_widgets.ui.tracker.moves import Routine

from ..rules import captain, commands, endings, entries, options
from ..rules.effects import listed
from ..rules.entries import Maneuver
from ..rules.figures import Unknown
from ..rules.moves import Move, Odds, Order
from ..rules.obstacles import hazard_name
from ..rules.rules import Rules, rules_for
from ..rules.state import ShipChase
from . import fields
from .order_form import OrderForm

MOVES_LISTED = 3
"""For each maneuver, the advice lists this many targets or ways, nearest first."""


class Advice(NamedTuple):
    move: Move[Any]
    odds: Odds | None
    wanting: str = ""  # The figure that the odds need.


class Offer(NamedTuple):
    """A way to end the chase, or one ship's part in it."""

    why: str
    label: str
    command: commands.Command


@lru_cache(maxsize=32)
def _advice(move: Move[Any]) -> Advice:
    try:
        return Advice(move, move.odds())
    except Unknown as unknown:
        return Advice(move, None, unknown.need.question.label)


# Every part of the screen asks for the same move.
_allowed = lru_cache(maxsize=2)(options.allowed)


class Helm:
    """The maneuver on the form, its fields, and its odds or the reason that it is refused."""

    def __init__(self, rules: Rules, chase: ShipChase, form: CommandForm) -> None:
        self.form, self.legal = form, captain.legal(rules, chase)
        self.move = self.legal.get(form.get("maneuver")) or captain.usual(rules, chase)
        self.awaits_initiative = captain.awaits_initiative(chase) and not form.get("maneuver")
        self.advice: Advice | None = None
        self.refusal = ""
        self.errors: dict[Path, str] = {}
        if self.move is None:
            return
        own = form.command(Order, f"order-{self.move.maneuver.id}")
        self.order_form = OrderForm(rules, chase, self.move, own)
        try:
            self.advice = _advice(_allowed(rules, chase, self.order_form.order()))
        except Invalid as error:
            self.errors = errors_by_field(error.problems, *own.path)
            self.refusal = "Fix the marked value."
        except RuleError as error:
            self.refusal = str(error)

    def maneuver_field(self) -> Markup:
        assert self.move
        choices = []
        for each in self.legal.values():
            # The chosen one's chance is in the headline, and would not fit its box.
            odds = None if each is self.move else _advice(each).odds
            chance = f" · {percent(odds.chance)}" if odds and odds.goal != "no roll" else ""
            choices.append(fields.maneuver_option(each.maneuver, chance))
        chosen = self.move.maneuver.id
        return self.form.select("maneuver", "Maneuver", choices, chosen, style="cc-full")


def routine(ctx: Context, chase: ShipChase, form: CommandForm) -> Routine | None:
    if chase.ending:
        return None
    helm = Helm(rules_for(ctx.rule_set), chase, form)
    if helm.awaits_initiative:
        return Routine("Roll initiative", commands.RollInitiative())
    if helm.move is None:
        if chase.hazard:
            return Routine("Collide", commands.Collide(ship=chase.acting))
        return Routine("End turn", commands.EndTurn(ship=chase.acting))
    order = helm.order_form
    label = (helm.advice.move if helm.advice else helm.move).title()
    command = {"kind": "maneuver", **order.given, **order.values}
    return Routine(label, command, order.form.name, helm.refusal)


def chance(ctx: Context, chase: ShipChase, form: CommandForm) -> Markup:
    """The routine action's own chance, as one figure."""
    helm = Helm(rules_for(ctx.rule_set), chase, form)
    if helm.awaits_initiative or not helm.advice:
        return Markup()
    if (odds := helm.advice.odds) is None:
        return ctx.figure(f"needs {helm.advice.wanting}", "?")
    if odds.goal == "no roll":
        return Markup()
    return ctx.figure(odds.goal, percent(odds.chance), "accent")


def choices(ctx: Context, chase: ShipChase, form: CommandForm) -> Markup:
    if chase.ending:
        return Markup()
    rules = rules_for(ctx.rule_set)
    helm, offers = Helm(rules, chase, form), _offers(rules, chase)[:1]
    values = {"chase": chase, "form": form, "commands": commands}
    return ctx.render("nautical/choices.html", helm=helm, offers=offers, **values)


def controls(ctx: Context, chase: ShipChase, form: CommandForm) -> Markup:
    rules = rules_for(ctx.rule_set)
    values = {"rules": rules, "chase": chase, "form": form, "commands": commands, "fields": fields}
    if chase.ending:
        return ctx.render("nautical/over.html", **values)
    helm = Helm(rules, chase, form)
    form.errors.update(helm.errors)
    players = [chase.name(ship) for ship in range(len(chase.ships)) if chase.who(ship).players]
    return ctx.render(
        "nautical/controls.html",
        helm=helm,
        hazard=hazard_name(rules, chase.hazard) if chase.hazard else "",
        more_offers=_offers(rules, chase)[1:],
        players=listed(players),
        **values,
    )


def _offers(rules: Rules, chase: ShipChase) -> list[Offer]:
    """The most pressing first."""
    offers = [
        Offer(each.why, f"End the chase: {each.label}" if each.ends else each.label, each.command)
        for each in endings.offers(rules, chase)
    ]
    if ending := _natural_ending(rules, chase):
        offers.append(Offer("", f"End the chase: {ending}", commands.End(ending=ending)))
    for boarder, boarded in _boardings(chase):
        end = commands.End(ending=f"{boarder} boarded {boarded}")
        offers.append(Offer("", f"End the chase: {boarder} boards {boarded}", end))
    return offers


def _natural_ending(rules: Rules, chase: ShipChase) -> str:
    """How the chase would end now, if no opponents are in contact."""
    if chase.contested():
        return ""
    gone = [
        f"{chase.name(n)} {rules.vehicle.fates[ship.status].past}"
        for n, ship in enumerate(chase.ships)
        if n not in chase.afloat()
    ]
    if len({chase.sheets[n].side for n in chase.afloat()}) > 1 or not gone:
        return "Contact was lost"
    return ", ".join(gone) if len(gone) < 3 else "No opponent is left"


def _boardings(chase: ShipChase) -> Iterator[tuple[str, str]]:
    """Who may board whom. A pursuer need not wait for her own turn."""
    ship = chase.acting
    for other in chase.enemies(ship):
        if chase.pair(ship, other).locked:
            if chase.sheets[other].aim == "close":
                yield chase.name(other), chase.name(ship)
            yield chase.name(ship), chase.name(other)


def every_maneuver(ctx: Context, chase: ShipChase, form: CommandForm) -> Slow[Markup]:
    """Each legal maneuver with its odds, and each illegal one with the reason."""
    rules = rules_for(ctx.rule_set)
    legal: list[Advice] = []
    illegal: dict[str, list[Maneuver]] = {}
    for maneuver in rules.maneuvers:
        try:
            legal += map(_advice, options.legal_moves(rules, chase, maneuver, MOVES_LISTED))
        except RuleError as refusal:
            illegal.setdefault(str(refusal), []).append(maneuver)
        yield
    # These need a choice that only the GM can make.
    to_fill_in = {
        m.id for m in rules.maneuvers if isinstance(m, entries.Breakaway | entries.JumpClear)
    }

    def choose(maneuver: Maneuver) -> Markup:
        chosen = {f"{form.name}.maneuver": maneuver.id, f"{form.name}.obstacle_ahead": ""}
        # On a phone, the open panel covers the fields that this brings up.
        return button("Choose", {"do": "set", "fields": {**chosen, "panel": ""}})

    return ctx.render(
        "nautical/advice.html",
        name=chase.name(chase.acting),
        legal=legal,
        illegal=illegal,
        to_fill_in=to_fill_in,
        choose=choose,
        form=form,
    )
