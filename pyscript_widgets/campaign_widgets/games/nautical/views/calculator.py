"""The nautical calculator: one maneuver's odds, and best play for two ships."""

from typing import Any, NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import plural, slug
from campaign_widgets.ui.calculator import Answer, Calculator
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.trees import look_up, with_fields

from ..rules import entries
from ..rules.attempt import attempt, maneuver_of
from ..rules.entries import Maneuver
from ..rules.maneuvers import rule_for
from ..rules.rules import Rules, rules_for
from ..rules.scenario import Scenario, opening, read_scenario
from ..rules.state import ShipChase
from . import fields, odds


class Inputs(NamedTuple):
    """The fields that bear on a maneuver: of the scenario, the acting ship and each opponent."""

    conditions: str = ""
    own: str = ""
    theirs: str | None = None


SAILING = "seamanship handling crew_penalty"
REACTING = f"range {SAILING} wind_bonus reacts"
SPEED = "speed_ac_modifier speed_roll_modifier"

INPUTS: dict[type[Maneuver], Inputs] = {
    entries.Breakaway: Inputs("crash_dc", SAILING, REACTING),
    entries.CloseLengthen: Inputs("direction", SAILING, REACTING),
    entries.Grapple: Inputs("", SAILING, f"{REACTING} locked"),
    entries.Escape: Inputs("", SAILING, "range spot wind_bonus reacts"),
    entries.Evasion: Inputs("evasion_penalty crash_dc speed_roll_modifier", SAILING),
    entries.SeaAnchor: Inputs("", SAILING, f"{REACTING} ahead"),
    entries.Join: Inputs("speed_category rounds_out", SAILING),
    entries.LoseEm: Inputs(
        "terrain",
        "seamanship handling bluff_ranks hide_ranks crew_penalty",
        "range spot sense_motive_ranks wind_bonus reacts",
    ),
    entries.Pace: Inputs("", SAILING, REACTING),
    entries.Ram: Inputs("speed_ac_modifier", f"{SAILING} ram_damage", "range ac"),
    entries.Broadside: Inputs("", SAILING, f"{REACTING} aim"),
    entries.CannonAttack: Inputs(
        SPEED, "crew_quality attack_bonus handling", "range ac wind_bonus pacing"
    ),
    entries.JumpClear: Inputs("cover speed_roll_modifier", "height handling"),
    entries.HalfAction: Inputs(),
    entries.RangedAttack: Inputs(
        f"weapon {SPEED}", "handling", "range crew_ac wind_bonus locked pacing"
    ),
    entries.LeapAboard: Inputs(
        "speed_roll_modifier", "height handling", "range speed_factor locked pacing"
    ),
    entries.HardBrake: Inputs("obstacle speed_category crash_dc", SAILING),
    entries.Swerve: Inputs("obstacle size crash_dc", SAILING),
    entries.WhiteKnuckle: Inputs("obstacle crash_dc", "seamanship crew_penalty"),
}


def _names(listed: str, maneuver: Maneuver) -> list[str]:
    handling = [name for name in ("maneuver_modifier", "speed_factor") if getattr(maneuver, name)]
    return listed.replace("handling", " ".join(handling)).split()


def _conditions(rules: Rules, listed: str) -> list[str]:
    """With those by which the rules look up a listed figure."""
    names, by = listed.split(), []
    if "speed_" in listed and any(s.ac_modifier or s.roll_modifier for s in rules.speeds):
        by.append("speed_category")
    for name, books in (("crash_dc", rules.crashes), ("obstacle", rules.collisions)):
        if name in names:
            by += [
                condition
                for condition in ("size", "terrain", "surface", "speed_category")
                if any(getattr(entry, condition, "") for entry in books)
            ]
    return list(dict.fromkeys((*names, *by)))


def _chosen(rules: Rules, inputs: Any) -> Maneuver:
    try:
        return rules.find(Maneuver, slug(str(look_up(inputs, ("maneuver",)))))
    except CompanionError:
        return rules.usual_maneuver()


def _list_needed(maneuver: Maneuver) -> str:
    """The list on the sheet from which this maneuver takes its guns or its character."""
    if isinstance(maneuver, entries.CannonAttack):
        return "guns"
    return "passengers" if rule_for(maneuver).group == "passenger" else ""


class NauticalCalculator(Calculator[Scenario]):
    links_add_to_kept = True

    def kept_as(self, ctx: Context) -> str:
        """A page that chose its own scenario always opens on it."""
        return "" if ctx.prepared else ctx.rule_set.id

    def can_keep(self, ctx: Context, inputs: Tree) -> bool:
        """The ships are worth keeping even while a maneuver's odds lack a figure."""
        try:
            read_scenario(rules_for(ctx.rule_set), inputs)
        except CompanionError:
            return False
        return True

    def tidy(self, ctx: Context, data: Tree) -> Tree:
        rules, inputs = rules_for(ctx.rule_set), ctx.tidy(data)
        scenario = read_scenario(rules, inputs)
        chase = attempt(rules, scenario).chase if scenario.maneuver else opening(rules, scenario)
        usual = {
            "maneuver": rules.usual_maneuver().id,
            "terrain": chase.terrain,
            "speed_category": chase.speed,
            "size": rules.usual_size(),
        }
        lists = {"weapon": rules.weapons, "cover": rules.covers, "obstacle": rules.obstacles}
        usual |= {name: options[0].id for name, options in lists.items() if options}
        ranges = {
            f"opponents.{n - 1}.range": chase.pair(0, n).range for n in range(1, len(chase.ships))
        }
        # They name ships that the GM may rename here, and change no odds.
        inputs.pop("ranges", None)
        tree: Tree = with_fields({k: v for k, v in usual.items() if v} | inputs, ranges)
        return tree

    def changed(self, ctx: Context, inputs: Tree, names: list[str]) -> Tree:
        if "direction" in names:
            inputs = with_fields(inputs, _aims_for_direction(inputs))
        needed = _list_needed(_chosen(rules_for(ctx.rule_set), inputs))
        if "maneuver" not in names or not needed or look_up(inputs, ("ship", needed)):
            return inputs
        item = fields.NEW_GUNS if needed == "guns" else {"name": "Captain"}
        tree: Tree = with_fields(inputs, {f"ship.{needed}": [item]})
        return tree

    def linked(self, ctx: Context, inputs: Tree, fields: dict[str, str]) -> Tree:
        """A link from a maneuver's entry opens on a range at which it is legal."""
        inputs = self.changed(ctx, with_fields(inputs, fields), list(fields))
        tree: Tree = with_fields(inputs, _to_legal_range(rules_for(ctx.rule_set), inputs) | fields)
        return tree

    def inputs(self, ctx: Context, form: Form) -> Markup:
        rules = rules_for(ctx.rule_set)
        maneuver = _chosen(rules, form.data)
        conditions, own, theirs = INPUTS[type(maneuver)]
        return ctx.render(
            "nautical/inputs.html",
            rules=rules,
            form=form,
            fields=fields,
            maneuver=maneuver,
            options=[fields.maneuver_option(each) for each in rules.maneuvers],
            conditions=_conditions(rules, conditions),
            surface=rules.usual_surface(),
            own=_names(own, maneuver),
            theirs=_names(theirs or "range", maneuver),
            opposed=theirs is not None,
            needed=_list_needed(maneuver),
            standing=fields.STANDING,
            to_legal_range=_to_legal_range(rules, form.data),
        )

    def answer(self, ctx: Context, scenario: Scenario) -> Slow[Answer]:
        tried = attempt(rules_for(ctx.rule_set), scenario)
        answers = [(move, move.odds()) for move in tried.moves]
        yield
        values = {"tried": tried, "answers": answers}
        return Answer(
            ctx.render("nautical/headline.html", **values),
            ctx.render(
                "nautical/details.html", rulings=odds.rulings_on(ctx, tried.maneuver), **values
            ),
        )

    def advice(self, ctx: Context, scenario: Scenario, form: Form) -> Markup:
        if len(scenario.opponents) != 1:
            return Markup()
        rules = rules_for(ctx.rule_set)
        chase = opening(rules, scenario, rules.legal_ranges(maneuver_of(rules, scenario))[0])
        asked = tuple(move.title() for move in attempt(rules, scenario).moves)
        key, rounds = (chase, asked), scenario.rounds
        best = ctx.in_background(
            "best", key, lambda: odds.best_play(ctx, chase, rounds, asked=asked)
        )
        chart = ctx.in_background(
            "ranges", (chase, rounds), lambda: _range_chart(ctx, form, chase, rounds)
        )
        return ctx.render("nautical/best-card.html", best=best, rounds="") + chart.part()


def _range_chart(ctx: Context, form: Form, chase: ShipChase, rounds: int) -> Slow[Markup]:
    # The answer is on screen before these are needed.
    from campaign_widgets.ui.even_odds import even_odds

    from ..rules import solver

    if solver.why_unsolvable(chase) or len(chase.in_chase()) < 2:
        return Markup()
    rules = rules_for(ctx.rule_set)
    chances = yield from solver.catch_by_range(rules, chase, rounds)
    chart = even_odds(
        ctx,
        form,
        "opponents.0.range",
        dict(enumerate(chances)),
        rules.steps[chase.pair(0, 1).range],
        what=f"Chance of a grapple within {plural(rounds, 'round')}, with best play",
        against="starting range",
        scale=rules.ranges,
    )
    return ctx.render("nautical/ranges.html", chart=chart)


def _aims_for_direction(inputs: Tree) -> dict[str, str]:
    """Of two ships, the one that is told to close is the pursuer."""
    aims = {"close": ("close", "flee"), "lengthen": ("flee", "close")}.get(str(inputs["direction"]))
    if not aims or look_up(inputs, ("opponents", 1)) or not look_up(inputs, ("opponents", 0)):
        return {}
    return {"ship.aim": aims[0], "opponents.0.aim": aims[1]}


def _to_legal_range(rules: Rules, inputs: Any) -> dict[str, str]:
    """For each opponent at a range that the maneuver forbids, the nearest one that it allows."""
    legal, moves = rules.legal_ranges(_chosen(rules, inputs)), {}
    opponents = look_up(inputs, ("opponents",))
    for index, opponent in enumerate(opponents if isinstance(opponents, list) else ()):
        at = str(look_up(opponent, ("range",)))
        if at in rules.steps and at not in legal:
            distances = {other: abs(rules.steps[other] - rules.steps[at]) for other in legal}
            moves[f"opponents.{index}.range"] = min(distances, key=distances.__getitem__)
            if look_up(opponent, ("locked",)):
                moves[f"opponents.{index}.locked"] = "no"
    return moves


CALCULATOR = NauticalCalculator()
