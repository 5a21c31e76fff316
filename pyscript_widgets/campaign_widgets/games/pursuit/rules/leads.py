"""The pursuers' chance for every lead that the quarry might start with."""

from campaign_widgets.dice.slow import Slow
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import plural

from .forecast import course_of, slots_ahead
from .induction import SECOND, Aim, Induction
from .movers import Mover, Option
from .rules import Rules
from .state import Pursuit

BUDGET = 2 * SECOND


def by_lead(rules: Rules, state: Pursuit) -> Slow[dict[int, float]]:
    """From the start of a pursuit, with both sides keeping to their plans."""
    pursuers, quarry = state.groups
    chaser, leader = Mover(rules, state, pursuers, quarry.size), Mover(rules, state, quarry)
    course = course_of(rules, state, pursuers, quarry, chaser)
    slots = list(slots_ahead(rules, state, pursuers.forced_march or quarry.forced_march))
    solved = Induction(course, chaser, leader, slots, Aim(True, state.race))
    leads = range(course.end)
    yield from solved.solve(leads, BUDGET, kept=1)
    if solved.slots != slots:
        days = plural(solved.slots[-1].day, "day")
        raise RuleError(f"This is too long to chart. Look ahead {days}, or shorten the route.")
    chances = {}
    for lead in leads:
        chances[lead] = solved.chance(0, Option(chaser.start), 0, Option(leader.start), lead)
        yield
    return chances
