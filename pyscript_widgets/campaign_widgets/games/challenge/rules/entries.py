"""A challenge as a GM declares it in YAML, and the mistakes that lie between its parts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from campaign_widgets.model.roll_table import RollTable
from campaign_widgets.model.rule_set import DeclaredEntry
from campaign_widgets.reading.errors import Path, Problem, RuleError
from campaign_widgets.reading.records import record, spec
from campaign_widgets.reading.words import quoted, slug, unknown

from .moves import read_change
from .parts import MOST_ACTORS, MOST_COUNTERS, Action, Actor, Counter, Effects, Ending


@record
class Challenge(DeclaredEntry):
    """A procedure with its own tracker and exact odds."""

    kind: Literal["challenge"] = "challenge"
    counters: tuple[Counter, ...] = spec("What is counted.", default=(), max_length=MOST_COUNTERS)
    actions: tuple[Action, ...] = spec("What can be done.", min_length=1, max_length=20)
    actors: tuple[Actor, ...] = spec(
        "Who acts. By default, one character.", default=(), max_length=MOST_ACTORS
    )
    turns: Literal["in-order", "anyone"] = spec(
        "In a round, each actor acts once in order, or any one of them acts.", default="in-order"
    )
    round_name: str = spec(
        "What a round is called, such as Day.", default="Round", min_length=1, max_length=30
    )
    endings: tuple[Ending, ...] = spec("How it can end.", min_length=1, max_length=12)
    built_tables: tuple[RollTable, ...] = spec("The build fills this in.", default=())

    @cached_property
    def skills(self) -> dict[str, int]:
        """Those that its actions use, each with the figure of an actor who does not list it."""
        found = {
            slug(action.ability): (action.ability, action.first_dice.dice if action.pool else 0)
            for action in self.actions
            if action.ability
        }
        return dict(found.values())

    def endings_on(self, counter: Counter) -> list[Ending]:
        return [ending for ending in self.endings if slug(ending.counter) == slug(counter.name)]

    def _ends_at(self, counter: Counter) -> list[int]:
        return [
            ending.at_least
            for ending in self.endings_on(counter)
            if ending.at_least is not None and ending.at_most is None and not ending.after_rounds
        ]

    def highest(self, counter: Counter) -> int:
        return max(self._ends_at(counter)) if counter.max is None else counter.max

    def effects(self) -> Iterator[tuple[Path, Effects]]:
        for a, action in enumerate(self.actions):
            yield ("actions", a), action
            for o, outcome in enumerate(action.outcomes):
                yield ("actions", a, "outcomes", o), outcome

    def actions_of(self, actor: Actor, actors: Sequence[Actor]) -> list[int]:
        """As places in `actions`, in the actor's own order."""
        places = {slug(action.name): place for place, action in enumerate(self.actions)}
        if actor.actions:
            return list(dict.fromkeys(places[slug(name)] for name in actor.actions))
        theirs = {slug(name) for other in actors if other.opponent for name in other.actions}
        return [place for name, place in places.items() if name not in theirs]

    def problems(self) -> Iterator[Problem]:
        for field in ("counters", "actions", "endings"):
            yield from _name_problems(field, (item.name for item in getattr(self, field)))
        unsound = [*self._counter_problems(), *actor_problems(self, self.actors)]
        yield from unsound
        if not unsound:
            yield from self._effect_problems()
            yield from self._ending_problems()
            yield from self._unused()

    def _counter_problems(self) -> Iterator[Problem]:
        for index, ending in enumerate(self.endings):
            if ending.counter:
                yield from _known(("endings", index, "counter"), ending.counter, self.counters)
        for index, counter in enumerate(self.counters):
            if counter.max is None and not self._ends_at(counter):
                yield Problem(("counters", index), "add `max`, the highest that it can go")
            elif (high := self.highest(counter)) <= counter.min:
                yield Problem(
                    ("counters", index), f"its `max` must be over its `min`, {counter.min}"
                )
            elif not counter.min <= counter.start <= high:
                yield Problem(("counters", index), f"`start` must be from {counter.min} to {high}")

    def _effect_problems(self) -> Iterator[Problem]:
        for path, effects in self.effects():
            if effects.ending:
                yield from _known((*path, "ending"), effects.ending, self.endings, "ending")
            for field in ("add", "set", "spend", "needs"):
                for name, value in getattr(effects, field, {}).items():
                    if cause := self._why_not(field, name, value):
                        yield Problem((*path, field, name), cause)

    def _why_not(self, field: str, name: str, value: int | str) -> str:
        counter = next((c for c in self.counters if slug(c.name) == slug(name)), None)
        if counter is None:
            return unknown("counter", name, (c.name for c in self.counters))
        low, high = counter.min, self.highest(counter)
        if field == "add":
            try:
                read_change(str(value))
            except RuleError as error:
                return str(error)
        elif not low <= int(value) + (low if field == "spend" else 0) <= high:
            return f"{counter.name} only goes from {low} to {high}"
        return ""

    def _ending_problems(self) -> Iterator[Problem]:
        named = {slug(effects.ending) for _, effects in self.effects()}
        for index, ending in enumerate(self.endings):
            if not (ending.counter or ending.after_rounds or slug(ending.name) in named):
                fix = "give it a `counter` or `after_rounds`, or name it as an outcome's `ending`"
                yield Problem(("endings", index), f"nothing brings this ending; {fix}")
        for counter in self.counters:
            low, high = counter.min, self.highest(counter)
            for ending in self.endings_on(counter):
                least = low if ending.at_least is None else max(low, ending.at_least)
                most = high if ending.at_most is None else min(high, ending.at_most)
                path = ("endings", self.endings.index(ending))
                if least > most:
                    yield Problem(
                        path, f"this cannot happen: {counter.name} goes from {low} to {high}"
                    )
                elif least <= counter.start <= most and not ending.after_rounds:
                    yield Problem(
                        path, f"this holds at once: {counter.name} starts at {counter.start}"
                    )
        players = [actor for actor in self.actors or (Actor(name="-"),) if not actor.opponent]
        choices = [len(self.actions_of(actor, self.actors)) for actor in players]
        most_choices = sum(choices) if self.turns == "anyone" else max(choices, default=0)
        if most_choices > 1 and all(ending.result != "win" for ending in self.endings):
            yield Problem(
                ("endings",), "give one `result: win`, so that the odds know what is best"
            )

    def _unused(self) -> Iterator[Problem]:
        used = set(map(slug, self.skills))
        for index, actor in enumerate(self.actors):
            for name in actor.skills:
                if slug(name) not in used:
                    cause = f"no action uses it: {unknown('skill', name, self.skills)}"
                    yield Problem(("actors", index, "skills", name), cause)


def actor_problems(challenge: Challenge, actors: Sequence[Actor]) -> Iterator[Problem]:
    yield from _name_problems("actors", (actor.name for actor in actors))
    for index, actor in enumerate(actors):
        for at, name in enumerate(actor.actions):
            yield from _known(("actors", index, "actions", at), name, challenge.actions, "action")
        for name, figure in actor.skills.items():
            if abs(figure) > 999:
                yield Problem(("actors", index, "skills", name), "must be from -999 to 999")
        if actor.opponent and challenge.turns == "anyone":
            yield Problem(("actors", index, "opponent"), "an opponent needs `turns: in order`")


def _name_problems(field: str, names: Iterable[str]) -> Iterator[Problem]:
    seen = set()
    for index, name in enumerate(names):
        if not slug(name):
            yield Problem((field, index, "name"), "this needs a letter or a digit")
        elif slug(name) in seen:
            yield Problem((field, index, "name"), f"another is already named {quoted(name)}")
        seen.add(slug(name))


def _known(
    path: Path, name: str, among: Sequence[Counter | Action | Ending], what: str = "counter"
) -> Iterator[Problem]:
    if all(slug(item.name) != slug(name) for item in among):
        yield Problem(path, unknown(what, name, (item.name for item in among)))
