"""A challenge in words and figures, for its page, the GM screen and `companion odds`."""

from collections.abc import Iterator, Sequence

from campaign_widgets.dice.slow import finish
from campaign_widgets.model.engine import AsProse, Grid, Report
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import numeral, percent, plural, signed

from . import play
from .entries import Challenge
from .moves import read_change
from .odds import Odds, odds
from .parts import Action, ActionOutcome, Actor, Counter, Effects, Ending
from .procedure import Procedure, procedure_for
from .state import as_written


def _from_the_start(challenge: Challenge) -> tuple[Procedure, Odds]:
    state = play.start(challenge, as_written(challenge))
    procedure = procedure_for(challenge, state.actors)
    return procedure, finish(odds(procedure, state))


def report(challenge: Challenge) -> Report:
    procedure, found = _from_the_start(challenge)
    options = {procedure.label(option): chance for option, chance in found.options.items()}
    figures: dict[str, object] = {"endings": found.listed()}
    grids = [Grid(challenge.name, ("Ending", "Chance"), _percents(found.listed()))]
    if len(options) > 1:
        figures |= {"best": next(iter(options)), "actions": options}
        note = "Each chance assumes the best choices afterwards."
        grids.append(Grid("The first action", ("Action", "Win"), _percents(options), note))
    return Report(figures, tuple(grids))


def _percents(chances: dict[str, float]) -> tuple[tuple[str, str], ...]:
    return tuple((name, percent(chance)) for name, chance in chances.items())


def screen(challenges: Sequence[Challenge]) -> Grid:
    rows = tuple((challenge.name, _summary(challenge)) for challenge in challenges)
    note = "From the start, with the best choices."
    return Grid("Odds of each challenge", ("Challenge", "Endings"), rows, note)


def _summary(challenge: Challenge) -> str:
    try:
        _, found = _from_the_start(challenge)
    except RuleError as error:
        return str(error)
    return ", ".join(f"{name} {percent(chance)}" for name, chance in found.listed().items())


def stat_lines(challenge: Challenge, literal: AsProse) -> list[tuple[str, str]]:
    counters = [_counter(challenge, counter) for counter in challenge.counters]
    lines = [("Counters", ", ".join(counters))] if counters else []
    if challenge.actors:
        order = "In turn" if challenge.turns == "in-order" else "Any one of"
        lines.append((order, ", ".join(map(_actor, challenge.actors))))
    return [(title, literal(text)) for title, text in lines]


def _counter(challenge: Challenge, counter: Counter) -> str:
    if counter.hidden:
        return f"{counter.name} (hidden)"
    span = f"{numeral(counter.min)} to {numeral(challenge.highest(counter))}"
    start = f", starts at {numeral(counter.start)}" if counter.start != counter.min else ""
    return f"{counter.name} ({span}{start})"


def _actor(actor: Actor) -> str:
    skills = ", ".join(f"{name} {signed(figure)}" for name, figure in actor.skills.items())
    notes = "; ".join(filter(None, (skills, " or ".join(actor.actions))))
    return f"{actor.name} ({notes})" if notes else actor.name


def grids(challenge: Challenge, literal: AsProse) -> tuple[Grid, ...]:
    actions = tuple(row for action in challenge.actions for row in _action_rows(action, literal))
    endings = tuple(
        (literal(ending.name), f"{literal(_when(challenge, ending))}. {ending.text}".strip())
        for ending in challenge.endings
    )
    return (
        Grid(f"Actions of {challenge.name}", ("Action", "What happens"), actions),
        Grid(f"Endings of {challenge.name}", ("Ending", "When"), endings),
    )


def _action_rows(action: Action, literal: AsProse) -> Iterator[tuple[str, str]]:
    said = [literal(f"Needs {name} of {least} or more.") for name, least in action.needs.items()]
    said += (literal(f"Spend {cost} of {name}.") for name, cost in action.spend.items())
    said += _effects(action, literal)
    if action.outcomes:
        said.append(literal(_check(action)))
    for outcome in action.outcomes:
        does = " ".join([*_effects(outcome, literal), outcome.text]).strip() or "No change."
        said.append(f"**{literal(outcome.name + _span(outcome))}:** {does}")
    yield literal(action.name), " ".join(said) or "No change."


def _check(action: Action) -> str:
    roll = f"Roll {action.roll or 'd20'}"
    if action.ability:
        roll += f", a die for each point of {action.pool}" if action.pool else f" + {action.skill}"
    if action.opposed_by:
        roll += f" against {action.opposed_by} {signed(action.opponent_bonus)}"
    elif action.dc is not None:
        roll += f" against DC {action.dc}"
    for naturals, way in ((action.step_up, "better"), (action.step_down, "worse")):
        if naturals:
            roll += f". A natural {' or '.join(map(str, naturals))} is one step {way}"
    return f"{roll}."


def _span(outcome: ActionOutcome) -> str:
    ways = []
    if outcome.margin:
        by = outcome.margin
        ways.append(f"beat it by {by} or more" if by > 0 else f"miss by up to {-by}")
    elif outcome.margin is None and outcome.lowest is not None:
        ways.append(f"{outcome.lowest} or more")
    if faces := " or ".join(map(str, outcome.natural)):
        ways.append(f"{outcome.count} dice show {faces}" if outcome.count else f"natural {faces}")
    return f" ({', or '.join(ways)})" if ways else ""


def _effects(effects: Effects, literal: AsProse) -> list[str]:
    said = [f"{name} goes to {numeral(value)}." for name, value in effects.set.items()]
    said += (f"{name} {read_change(str(value))}." for name, value in effects.add.items())
    if effects.ending:
        said.append(f"It ends: {effects.ending}.")
    prose = list(map(literal, said))
    if effects.table:
        prose.append(f"Roll on [[{effects.table}]].")
    return prose


def _when(challenge: Challenge, ending: Ending) -> str:
    parts = []
    if ending.after_rounds:
        parts.append(f"After {plural(ending.after_rounds, challenge.round_name.lower())}")
    limits = ((ending.at_least, "more"), (ending.at_most, "less"))
    if ranges := [f"{numeral(limit)} or {way}" for limit, way in limits if limit is not None]:
        parts.append(f"{ending.counter} at {' and '.join(ranges)}")
    return ", with ".join(parts) or "When an action says so"
