"""The acting ship's turn: choosing a maneuver, filling in its order, and the odds of each."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import Invalid, RuleError
from campaign_widgets.reading.words import percent
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.controls import button
from campaign_widgets.ui.forms import errors_by_field
from campaign_widgets.ui.tracker.commands import CommandForm

from ..rules import commands, entries, options
from ..rules.entries import Maneuver
from ..rules.figures import Unknown
from ..rules.moves import Move, Odds, Order
from ..rules.obstacles import hazard_name
from ..rules.passengers import at_hand
from ..rules.play import round_is_fresh
from ..rules.rules import Rules, rules_for
from ..rules.state import ShipChase
from . import fields
from .order_form import OrderForm

MOVES_LISTED = 3
"""For each maneuver, the advice lists this many targets or ways, nearest first."""

_USUAL = {
    "flee": (entries.Escape, entries.CloseLengthen, entries.Grapple),
    "close": (entries.Grapple, entries.CloseLengthen),
}
_OTHERWISE = (entries.Swerve, entries.Join, entries.CannonAttack, entries.RangedAttack)


class Advice(NamedTuple):
    move: Move[Any]
    odds: Odds | None
    wanting: str = ""  # The figure that the odds need.


def _advice(move: Move[Any]) -> Advice:
    try:
        return Advice(move, move.odds())
    except Unknown as unknown:
        return Advice(move, None, unknown.need.question.label)


def _usual(chase: ShipChase, legal: list[Move[Any]]) -> Move[Any]:
    """The move that the captain most likely wants."""
    ship = chase.acting
    aim = chase.sheets[ship].aim or "flee"
    liked: tuple[type[Maneuver], ...] = (*_USUAL[aim], *_OTHERWISE)
    if chase.locked_to(ship):
        liked = (entries.Grapple,) if aim == "flee" else (entries.LeapAboard, entries.RangedAttack)
    if any(chase.people[person].half_done for person in at_hand(chase, ship)):
        liked += (entries.HalfAction,)
    liked += (entries.LeapAboard, entries.Swerve, entries.ObstacleManeuver, Maneuver)
    return next(move for kind in liked for move in legal if isinstance(move.maneuver, kind))


def controls(ctx: Context, chase: ShipChase, form: CommandForm) -> Markup:
    rules = rules_for(ctx.rule_set)
    values = {"rules": rules, "chase": chase, "form": form, "commands": commands, "fields": fields}
    if chase.ending:
        return ctx.render("nautical/over.html", **values)
    legal = {}
    for maneuver in rules.maneuvers:
        try:
            legal[maneuver.id] = options.legal_moves(rules, chase, maneuver)[0]
        except RuleError:
            continue
    chosen = _chosen(rules, chase, form, legal) if legal else {"move": None, "advice": None}
    unrolled = all(ship.initiative is None for ship in chase.ships)
    first = unrolled and chase.round == 1 and round_is_fresh(chase)
    return ctx.render(
        "nautical/controls.html",
        first=first,
        hazard=hazard_name(rules, chase.hazard) if chase.hazard else "",
        ending=_natural_ending(chase),
        boardings=list(_boardings(chase)),
        **values,
        **chosen,
    )


def _natural_ending(chase: ShipChase) -> str:
    """How the chase would end now, if no opponents are in contact."""
    if chase.contested():
        return ""
    fates = {"sunk": "sank", "struck": "struck her colors", "escaped": "escaped"}
    gone = [
        f"{chase.name(n)} {fates[s.status]}" for n, s in enumerate(chase.ships) if s.status in fates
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


def _chosen(
    rules: Rules, chase: ShipChase, form: CommandForm, legal: dict[str, Move[Any]]
) -> dict[str, Any]:
    """The maneuver on the form, its fields, and its odds or the reason that it is refused."""
    move = legal.get(form.get("maneuver")) or _usual(chase, list(legal.values()))
    own = form.command(Order, f"order-{move.maneuver.id}")
    order_form = OrderForm(rules, chase, move, own)
    advice, refusal = None, ""
    try:
        advice = _advice(options.allowed(rules, chase, order_form.order()))
    except Invalid as error:
        form.errors.update(errors_by_field(error.problems, *own.path))
        refusal = "Fix the marked value."
    except RuleError as error:
        refusal = str(error)
    choices = []
    for each in legal.values():
        odds = (advice if each is move and advice else _advice(each)).odds
        chance = f" · {percent(odds.chance)}" if odds and odds.goal != "no roll" else ""
        choices.append(fields.maneuver_option(each.maneuver, chance))
    return {
        "move": move,
        "choices": choices,
        "order_form": order_form,
        "advice": advice,
        "refusal": refusal,
    }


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
        # On a phone, the fields that this brings up are a long way above the advice.
        return button("Choose", {"do": "set", "fields": chosen}, data_jump=f"{ctx.id}-controls")

    return ctx.render(
        "nautical/advice.html",
        name=chase.name(chase.acting),
        legal=legal,
        illegal=illegal,
        to_fill_in=to_fill_in,
        choose=choose,
        form=form,
    )
