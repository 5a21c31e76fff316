"""The kinds of choice in a plan, and the alternatives of each that are worth a forecast."""

from collections.abc import Callable, Iterable, Iterator

from .pace import attempts, rate
from .plans import Plan, Reach, plan_of, planned
from .route import MARKINGS
from .rules import Rules
from .state import Group, Pursuit

Choices = Callable[[Rules, Pursuit, Group, Plan], Iterator[Plan]]
"""Plans that differ from the given one in one kind of choice."""

REACHES: tuple[Reach, ...] = ("keep", "none", "segment", "route")


def kinds(state: Pursuit, group: Group) -> tuple[list[Choices], list[Choices]]:
    """Each choice that a group has, and those that cost no exhaustion as they are searched."""
    common: list[Choices] = [attempters, hustles, marches]
    if group.side == "quarry":
        return [obscuring, hardships, *common], [markings, attempters]
    if state.race:
        return common, [attempters]
    return [trackers, helpers, fast_track, *common], [lineups, attempters]


def _cast(plan: Plan, tracker: int, helping: Iterable[int], fast: bool) -> Plan:
    """Fast Track's penalty applies once, so all who track use it or none does."""
    rows = tuple(sorted(helping))
    everyone = tuple(sorted((tracker, *rows)))
    return plan._replace(tracker=tracker, helpers=rows, fast=everyone if fast else ())


def _likely_trackers(rules: Rules, group: Group, but: int | None = None) -> list[int]:
    """The best tracker, the best who has no advantage to give up, and the best of the fastest."""
    members = group.members
    able = [row for row, member in enumerate(members) if not member.recovery and row != but]
    orders: tuple[Callable[[int], tuple[int, ...]], ...] = (
        lambda row: (members[row].survival, -members[row].exhaustion),
        lambda row: (not members[row].has_advantage, members[row].survival),
        lambda row: (rate(rules, members[row]), members[row].survival),
    )
    return list(dict.fromkeys(max(able, key=order) for order in orders if able))


def trackers(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    """A helper who takes over changes places with the tracker."""
    for tracker in _likely_trackers(rules, group, plan.tracker):
        helping = (plan.tracker if row == tracker else row for row in plan.helpers)
        yield _cast(plan, tracker, (row for row in helping if row is not None), bool(plan.fast))


def helpers(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    """Nobody, or one of the two who are most easily spared."""
    if plan.tracker is None:
        return
    members = group.members
    others = [row for row, m in enumerate(members) if row != plan.tracker and not m.recovery]

    def spare(row: int) -> tuple[int, ...]:
        bonus = members[row].bonus(rules)
        return (
            not members[row].has_advantage,
            rate(rules, members[row]),
            -(bonus or 0),
            row in plan.helpers,
        )

    for helping in ((), *((row,) for row in sorted(others, key=spare, reverse=True)[:2])):
        yield _cast(plan, plan.tracker, helping, bool(plan.fast))


def fast_track(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    if plan.tracker is not None:
        for fast in (False, True) if rules.fast_track else (False,):
            yield _cast(plan, plan.tracker, plan.helpers, fast)


def lineups(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    for tracker in _likely_trackers(rules, group):
        for helped in helpers(rules, state, group, plan._replace(tracker=tracker)):
            yield from fast_track(rules, state, group, helped)


def attempters(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    """Everyone tries; or those who gain on average; or only the best of them; or nobody."""
    keen = planned(rules, state, group, plan._replace(skips=()))
    group = next(other for other in keen.groups if other.id == group.id)
    place = state.laid_out(rules).place(group.position)
    gains = {}
    for attempt in attempts(rules, keen, group, place._replace(cap=group.size)):
        chances = (0, 0, 1) if attempt.automatic else attempt.check.chances()
        gains[attempt.row] = sum(c * p for c, p in zip(attempt.changes, chances, strict=True))
    order = sorted(gains, key=lambda row: -gains[row])
    losers = [row for row in order if gains[row] <= 0]
    for skips in ([], losers, [*losers, *order[max(1, place.cap) :]], order):
        yield plan._replace(skips=tuple(sorted(set(skips))))


def hustles(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    """The free ones, and up to two more."""
    free = min(rules.hustle.free, rules.procedure.phases) if rules.hustle else 0
    for count in range(free, min(free + 2, rules.procedure.phases) + 1) if rules.hustle else (0,):
        yield plan._replace(hustles_per_day=count)


def marches(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    for march in (False, True) if rules.forced_march else (False,):
        yield plan._replace(forced_march=march)


def efforts(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    """The first is all the effort that costs nothing, and no more."""
    for hustled in hustles(rules, state, group, plan):
        yield from marches(rules, state, group, hustled)


def obscuring(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    rates, usual = [rate(rules, member) for member in group.members], plan_of(group).obscurers
    yield plan._replace(obscured="keep", obscurers=usual)
    # A member who is faster than the rest can hide the trail at less cost.
    fastest = (rates.index(max(rates)),) if max(rates) > min(rates) else usual
    marks = state.along(group).marks
    ahead = any(mark.tactic == "obscured" and mark.end > group.position for mark in marks)
    for reach in REACHES if rules.obscure_trail and not state.race else ():
        hides = ahead if reach == "keep" else reach != "none"
        option = plan._replace(obscured=reach, obscurers=fastest if hides else usual)
        yield _only_changes(rules, state, group, option)


def hardships(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    for reach in REACHES if rules.hardships else REACHES[:1]:
        yield _only_changes(rules, state, group, plan._replace(hardships=reach))


def markings(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Iterator[Plan]:
    for obscured in obscuring(rules, state, group, plan):
        yield from hardships(rules, state, group, obscured)


def _only_changes(rules: Rules, state: Pursuit, group: Group, plan: Plan) -> Plan:
    """The plan without a marking that is already so."""

    def marks(one: Plan) -> list[tuple[str, int, int]]:
        return sorted(mark[:3] for mark in planned(rules, state, group, one).along(group).marks)

    wanted = marks(plan)
    for tactic in MARKINGS:
        without = plan._replace(**{tactic: "keep"})  # type: ignore[arg-type]
        if marks(without) == wanted:
            plan = without
    return plan
