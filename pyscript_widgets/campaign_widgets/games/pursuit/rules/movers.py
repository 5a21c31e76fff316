"""Walkers with options: one that keeps to its plan, one that chooses, and one that shares."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from .effort import strain
from .kernel import Moves
from .rules import Rules
from .state import Group, Pursuit, Status
from .walker import Walker


class Option(NamedTuple):
    """One way to go into a phase."""

    mode: int  # With the phase's orders given.
    used: int = 0  # How much of the cap on advantages other groups have taken.
    cleared: int = 0  # Other groups have sprung the traps up to here.


class Mover(Walker):
    """Keeps to its plan, so it has one option."""

    def __init__(self, rules: Rules, state: Pursuit, group: Group, quarry_size: int = 0) -> None:
        super().__init__(rules, state, self.plain(rules, group), quarry_size)
        self.options = cache(self._options)

    def plain(self, rules: Rules, group: Group) -> Group:
        """Without what does not change its moves, so that a later hour finds the same mode."""
        return group._replace(position=0, settled=False)

    def mode_of(self, group: Group) -> int:
        return self._mode(self.plain(self.rules, group))

    def _options(self, extra: bool, mode: int) -> Sequence[Option]:
        return (Option(mode),)

    def ways(self, extra: bool, option: Option, position: int, behind: int) -> Moves:
        place = self.place(position)
        if option.used:
            place = place._replace(cap=max(0, place.cap - option.used))
        return self.in_place(extra, option.mode, place, behind)

    def past(self, option: Option, mode: int, before: int, after: int) -> int:
        """The mode once the traps on a move have fired."""
        return self.through(mode, max(before, option.cleared), after)


class Chooser(Mover):
    """Decides each Hustle and each Forced March, and never tires past `allowed`."""

    def __init__(
        self, rules: Rules, state: Pursuit, group: Group, quarry_size: int, allowed: int
    ) -> None:
        super().__init__(rules, state, group, quarry_size)
        self.allowed = min(allowed, rules.exhaustion.death_at - 1) if rules.exhaustion else 0

    def plain(self, rules: Rules, group: Group) -> Group:
        # Once the free Hustles are spent, it does not matter how many more there were.
        hustles = min(group.hustles, rules.hustle.free if rules.hustle else 0)
        group = group._replace(hustles_per_day=0, forced_march=False, hustle=None, hustles=hustles)
        return super().plain(rules, group)

    def _becomes(self, mode: int, extra: bool, status: Status) -> int:
        return self.mode_of(self.groups[super()._becomes(mode, extra, status)])

    def _options(self, extra: bool, mode: int) -> Sequence[Option]:
        """The gentlest first."""
        rules, group = self.rules, self.groups[mode]
        efforts = [group._replace(forced_march=True)] if extra else []
        if rules.hustle and not group.status.errand:
            efforts.append(group._replace(forced_march=extra, hustle=True))
        spare = max(0, self.allowed - max(member.exhaustion for member in group.members))
        bearable = (e for e in efforts if sum(t.value for t in strain(rules, e, extra)) <= spare)
        return (Option(mode), *(Option(self._mode(effort)) for effort in bearable))


class Sharer(Mover):
    """Keeps to its plan, while other groups may take some of its cap or spring its traps."""

    def __init__(
        self,
        rules: Rules,
        state: Pursuit,
        group: Group,
        quarry_size: int,
        most_used: int,
        shared_traps: Sequence[int],
    ) -> None:
        super().__init__(rules, state, group, quarry_size)
        self.most_used, self.shared_traps = most_used, shared_traps

    def _options(self, extra: bool, mode: int) -> Sequence[Option]:
        return [
            Option(mode, used, cleared)
            for used in range(self.most_used + 1)
            for cleared in (0, *self.shared_traps)
        ]
