"""A challenge with its actors. `roll` and then `moved` make a turn, in play and in the odds."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from campaign_widgets.dice.asking import Dice, Line, Term, Who
from campaign_widgets.dice.attempts import Attempt
from campaign_widgets.dice.tables import roll_table
from campaign_widgets.reading.words import slug

from .entries import Challenge
from .moves import Change, Moves, read_change
from .parts import Action, Actor, Effects
from .solver import Position
from .state import State, key_of
from .tables import Changes, row_changes, rows_of, story_of


class Option(NamedTuple):
    """Places in the actors and the actions. With no action, the actor passes."""

    actor: int
    action: int | None


class _Condition(NamedTuple):
    ending: int
    counter: int | None
    low: float
    high: float
    rounds: int


class Procedure:
    """A position is each counter's value, then whose turn it is, then the rounds that are over.

    Rounds are counted only as far as an ending asks, so an endless game has few positions.
    """

    def __init__(self, challenge: Challenge, actors: tuple[Actor, ...]) -> None:
        self.challenge, self.actors = challenge, actors
        self.turns = len(actors) if challenge.turns == "in-order" else 1
        self.limits = [(counter.min, challenge.highest(counter)) for counter in challenge.counters]
        self.keys = [key_of(counter.name) for counter in challenge.counters]
        self._counters = {slug(c.name): place for place, c in enumerate(challenge.counters)}
        self._endings = {slug(e.name): place for place, e in enumerate(challenge.endings)}
        self._last_round = max(ending.after_rounds or 0 for ending in challenge.endings)
        self._conditions = [
            _Condition(
                place,
                self._counters.get(slug(ending.counter)),
                -inf if ending.at_least is None else ending.at_least,
                inf if ending.at_most is None else ending.at_most,
                ending.after_rounds or 0,
            )
            for place, ending in enumerate(challenge.endings)
            if ending.counter or ending.after_rounds
        ]
        self._needs = [list(self._least_values(action)) for action in challenge.actions]
        self._options = [list(self._options_of(actor)) for actor in range(len(actors))]
        self._attempts: dict[Option, Attempt] = {}
        tables = challenge.built_tables
        self._stories = [story_of(challenge, table) for table in tables]
        self._bare_tables = [rows_of(table) for table in tables]
        self._rows = {table.id: row_changes(challenge, table) for table in tables}

    def _least_values(self, action: Action) -> Iterator[tuple[int, int]]:
        for name, least in action.needs.items():
            yield self._counters[slug(name)], least
        for name, cost in action.spend.items():
            counter = self._counters[slug(name)]
            yield counter, self.limits[counter][0] + cost

    def _options_of(self, actor: int) -> Iterator[Option]:
        for place in self.challenge.actions_of(self.actors[actor], self.actors):
            action = self.challenge.actions[place]
            has_no_dice = action.pool and not action.empty_pool and self._skill(actor, action) < 1
            if not has_no_dice:
                yield Option(actor, place)

    def _skill(self, actor: int, action: Action) -> int:
        figures = self.challenge.skills | self.actors[actor].skills
        return {slug(name): figure for name, figure in figures.items()}[slug(action.ability)]

    def position(self, state: State) -> Position:
        values = (state.counters[key] for key in self.keys)
        return (*values, state.turn % self.turns, min(state.round - 1, self._last_round))

    def sizes(self) -> list[int]:
        """How many values each part of a position can take."""
        return [*(high - low + 1 for low, high in self.limits), self.turns, self._last_round or 1]

    def every_option(self) -> list[Option]:
        passes = (Option(turn, None) for turn in range(self.turns))
        return [*(option for options in self._options for option in options), *passes]

    def options(self, position: Position) -> list[Option]:
        turn = position[-2]
        acting = self._options if self.turns == 1 else [self._options[turn]]
        return [
            option
            for options in acting
            for option in options
            if option.action is not None
            and all(position[counter] >= least for counter, least in self._needs[option.action])
        ] or [Option(turn, None)]

    def choices(self, position: Position) -> list[Option]:
        """The options that the odds weigh. The players do not choose for an opponent."""
        options = self.options(position)
        return options[:1] if self.actors[options[0].actor].opponent else options

    def open_to(self, actor: int) -> list[tuple[int, list[tuple[int, int]]]]:
        """Each action that an actor ever has, with the least that it needs of any counters."""
        places = (option.action for option in self._options[actor])
        return [(place, self._needs[place]) for place in places if place is not None]

    def who(self, place: int) -> Who:
        actor = self.actors[place]
        return Who(not actor.opponent, actor.character or actor.name)

    def name(self, option: Option) -> str:
        return "Pass" if option.action is None else self.challenge.actions[option.action].name

    def label(self, option: Option, gap: str = ": ") -> str:
        actor = self.actors[option.actor].name + gap if len(self.actors) > 1 else ""
        return actor + self.name(option)

    def roll(self, option: Option, dice: Dice) -> Moves:
        """What an action does, which never depends on where the counters stand."""
        sets: list[int | None] = [None] * len(self.keys)
        adds = [0] * len(self.keys)
        ending = None
        for effects in self._effects(option, dice):
            for counter, change in self._changes(effects, dice):
                if change.sets:
                    sets[counter], adds[counter] = change.number, 0
                elif change.dice is not None:
                    label = f"Roll for {self.challenge.counters[counter].name}"
                    key = self.keys[counter]
                    rolled = dice.amount(label, change.dice, key, secret=key)
                    adds[counter] += change.number * rolled
                else:
                    adds[counter] += change.number
            ending = self._endings.get(slug(effects.ending), ending)
        return Moves(tuple(sets), tuple(adds), ending)

    def _effects(self, option: Option, dice: Dice) -> Iterator[Effects]:
        if option.action is None:
            return
        action = self.challenge.actions[option.action]
        yield action
        if action.outcomes:
            who = self.who(option.actor)
            outcome = action.outcomes[dice.attempt(self.attempt(option, action), who)]
            dice.wait()
            if outcome.text:
                dice.say(Line(outcome.text, self._secret_in(outcome)))
            yield outcome

    def attempt(self, option: Option, action: Action) -> Attempt:
        if option not in self._attempts:
            skill = self._skill(option.actor, action) if action.ability else 0
            own = Term(action.skill, skill)
            theirs = Term(action.opposed_by, action.opponent_bonus)
            self._attempts[option] = Attempt(
                check=action,
                label=self.label(option, ", "),
                terms=(own,) if action.skill and not action.pool else (),
                against=(theirs,) if action.opposed_by else (),
                pool=skill if action.pool else None,
            )
        return self._attempts[option]

    def _secret_in(self, effects: Effects) -> str:
        """An outcome's words are likely to tell of the hidden counter that it moves."""
        moved = (self._counters[slug(name)] for name in (*effects.add, *effects.set))
        return next((self.keys[at] for at in moved if self.challenge.counters[at].hidden), "")

    def _changes(self, effects: Effects, dice: Dice) -> Changes:
        costs = effects.spend if isinstance(effects, Action) else {}
        named = [
            *((name, Change(-cost)) for name, cost in costs.items()),
            *((name, Change(value, sets=True)) for name, value in effects.set.items()),
            *((name, read_change(str(value))) for name, value in effects.add.items()),
        ]
        changes = [(self._counters[slug(name)], change) for name, change in named]
        if effects.table:
            tables = self._stories if dice.explains else self._bare_tables
            result = roll_table(tables, effects.table, dice)
            dice.wait()
            if result.text:
                dice.say(Line(f"{result.text.removesuffix('.')}."))
            if result.row is not None:
                changes += self._rows[effects.table][result.row]
        return changes

    def moved(self, position: Position, moves: Moves) -> tuple[Position, int | None]:
        """The next position, and its ending if it has one."""
        after = []
        for value, to, by, (low, high) in zip(
            position, moves.sets, moves.adds, self.limits, strict=False
        ):
            value = (value if to is None else to) + by
            after.append(low if value < low else high if value > high else value)
        turn, rounds = position[-2] + 1, position[-1]
        if turn == self.turns:
            turn, rounds = 0, min(rounds + 1, self._last_round)
        after += turn, rounds
        return tuple(after), self.ending_at(after) if moves.ending is None else moves.ending

    def ending_at(self, position: Sequence[int]) -> int | None:
        for ending, counter, low, high, rounds in self._conditions:
            if position[-1] >= rounds and (counter is None or low <= position[counter] <= high):
                return ending
        return None


_recent: deque[Procedure] = deque(maxlen=8)


def procedure_for(challenge: Challenge, actors: tuple[Actor, ...]) -> Procedure:
    """The same object for the same challenge and actors, so that its odds can be kept."""
    for procedure in _recent:
        if procedure.challenge is challenge and procedure.actors == actors:
            return procedure
    _recent.appendleft(Procedure(challenge, actors))
    return _recent[0]
