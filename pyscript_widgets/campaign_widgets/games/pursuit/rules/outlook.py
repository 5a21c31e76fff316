"""What a group faces in its next phase, before any dice are rolled."""

from typing import NamedTuple

from campaign_widgets.dice.asking import Check, Term
from campaign_widgets.dice.slow import Slow

from .following import followed, route_of
from .pace import Attempt, progress, progress_terms, stride
from .route import Place
from .rules import Rules
from .scenario import Member
from .state import Group, Pursuit
from .trail import days_behind, helped, tracking_check, tracking_dc
from .walker import progress_chances


class Outlook(NamedTuple):
    place: Place
    check: Check | None
    helped: bool
    slowest: Member
    terms: tuple[Term, ...]  # Its progress without advantages.
    attempts: tuple[Attempt, ...]
    chances: tuple[tuple[int, float], ...]  # Each figure for progress, if it moves.

    @property
    def mean(self) -> float:
        return sum(step * chance for step, chance in self.chances)


def outlook(rules: Rules, state: Pursuit, group: Group, place: Place | None = None) -> Outlook:
    place = place or place_of(rules, state, group)
    plan = stride(rules, state, group, place)
    slowest, terms = progress_terms(rules, state, group, place)
    check = next_check(rules, state, group, place)
    return Outlook(
        place, check, helped(group), slowest, terms, plan.attempts, progress_chances(plan)
    )


def next_check(rules: Rules, state: Pursuit, group: Group, place: Place) -> Check | None:
    quarry = followed(rules, state, group)
    if state.race or group.side == "quarry" or quarry is None:
        return None
    dc = tracking_dc(rules, group, place, days_behind(rules, group, quarry), quarry.size)
    return tracking_check(rules, group, dc)


def place_of(rules: Rules, state: Pursuit, group: Group) -> Place:
    """Its place, with as much of the cap as the side's earlier groups leave."""
    used = 0
    for other in state.running(group.side):
        place = route_of(rules, state, other).place(other.position)
        place = place._replace(cap=max(0, place.cap - used))
        if other.id == group.id:
            return place
        if not other.status.errand and not other.status.lost:
            used += len(stride(rules, state, other, place).attempts)
    return route_of(rules, state, group).place(group.position)


def stalls(rules: Rules, state: Pursuit, group: Group) -> list[str]:
    """A warning for each stretch ahead where the group makes 0 without a Hustle or advantage."""
    route, walking = route_of(rules, state, group), group._replace(hustle=False)
    warnings = []
    for position in sorted({group.position, *route.borders()}):
        place = route.place(position)._replace(cap=0)
        marked = (place.obscured or place.hardships) and group.position < position < route.end
        if marked or position == group.position:
            plan = stride(rules, state, walking, place)
            if progress(plan, plan.opening) == 0:
                where = route.name(route.index(position))
                warnings.append(f"{group.name} would stall at 0 progress in {where}.")
    return list(dict.fromkeys(warnings))


class Stretch(NamedTuple):
    name: str
    span: tuple[int, int]
    pursuers: Outlook
    quarry: Outlook


def along_the_route(rules: Rules, state: Pursuit) -> Slow[list[Stretch]]:
    """An ordinary phase in each segment: no Hustle, and less than a day behind."""
    route, stretches = state.laid_out(rules), []
    groups = [group._replace(hustle=False, days_behind=0) for group in state.groups]
    for index, position in enumerate(route.starts[:-1]):
        both = (outlook(rules, state, group, route.place(position)) for group in groups)
        stretches.append(Stretch(route.name(index), route.span(index), *both))
        yield
    return stretches
