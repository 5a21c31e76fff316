"""Every way that a group's phase can go, found by running the steps that play uses."""

from collections import defaultdict
from functools import cache, lru_cache, partial

from campaign_widgets.dice.asking import Check
from campaign_widgets.dice.odds import outcomes

from .effort import rest, tire
from .kernel import Moves
from .pace import Stride, progress, stride, tallied, try_advantage
from .route import Place
from .rules import Rules
from .state import Group, Pursuit, Status
from .trail import delayed, run_errand, sprung, track, tracking_check, tracking_dc


@lru_cache(maxsize=512)
def progress_chances(plan: Stride) -> tuple[tuple[int, float], ...]:
    tallies = {plan.opening: 1.0}
    for attempt in plan.attempts:
        before, tallies = tallies, defaultdict(float)
        for change, share in outcomes(partial(try_advantage, attempt)).items():
            for tally, chance in before.items():
                tallies[tallied(plan, tally, attempt, change)] += chance * share
    found: dict[int, float] = defaultdict(float)
    for tally, chance in tallies.items():
        found[progress(plan, tally)] += chance
    return tuple(sorted(found.items()))


class Walker:
    """One group's moves. A mode is a number for all that is true of it but its position."""

    def __init__(self, rules: Rules, state: Pursuit, group: Group, quarry_size: int = 0) -> None:
        self.rules, self.state, self.quarry_size = rules, state, quarry_size
        self.tracks = group.side == "pursuers" and not state.race
        self.traps = state.traps if group.side == "pursuers" else ()
        self.groups: list[Group] = []
        self._modes: dict[Group, int] = {}
        # Each walker keeps its own answers, and they go when it does.
        self.place = cache(state.laid_out(rules).place)
        self.rested, self.becomes = cache(self._rested), cache(self._becomes)
        self.steps, self.holds = cache(self._steps), cache(self._holds)
        self.in_place, self.through = cache(self._in_place), cache(self._through)
        self.start = self._mode(group)

    def _mode(self, group: Group) -> int:
        mode = self._modes.setdefault(group, len(self.groups))
        if mode == len(self.groups):
            self.groups.append(group)
        return mode

    def _rested(self, mode: int) -> int:
        return self._mode(rest(self.rules, self.groups[mode]))

    def _becomes(self, mode: int, extra: bool, status: Status) -> int:
        return self._mode(tire(self.rules, self.groups[mode], extra)._replace(status=status))

    def _steps(self, mode: int, place: Place) -> tuple[tuple[int, float], ...]:
        return progress_chances(stride(self.rules, self.state, self.groups[mode], place))

    def _holds(self, status: Status, check: Check | None) -> dict[tuple[Status, bool], float]:
        return outcomes(partial(track, self.rules, "", status, check))

    def moves(self, extra: bool, dawn: bool, mode: int, position: int, behind: int = 0) -> Moves:
        """`extra` is a Forced March's phase, and `dawn` is the first phase after a night."""
        mode = self.rested(mode) if dawn else mode
        return self.in_place(extra, mode, self.place(position), behind)

    def _through(self, mode: int, before: int, after: int) -> int:
        """The mode once the traps on a move have fired."""
        group, traps = self.groups[mode], sprung(self.traps, before, after)
        return self._mode(group._replace(status=delayed(group.status, traps))) if traps else mode

    def _in_place(self, extra: bool, mode: int, place: Place, behind: int) -> Moves:
        rules, group = self.rules, self.groups[mode]
        if extra and not group.forced_march:
            return [(mode, 0, 1.0)]
        if errand := group.status.errand:
            ways = outcomes(partial(run_errand, rules, group, group.status, errand))
            starts = {(status, False): chance for status, chance in ways.items()}
        elif self.tracks:
            dc = tracking_dc(rules, group, place, behind, self.quarry_size)
            starts = self.holds(group.status, tracking_check(rules, group, dc))
        else:
            starts = {(group.status, True): 1.0}
        found: dict[tuple[int, int], float] = defaultdict(float)
        for (status, moving), chance in starts.items():
            after = self.becomes(mode, extra, status)
            for step, share in self.steps(mode, place) if moving else ((0, 1.0),):
                found[after, step] += chance * share
        return tuple((after, step, chance) for (after, step), chance in found.items())
