"""What a game supplies to be played in a tracker."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from campaign_widgets.dice.asking import Dice, Line
from campaign_widgets.saves.journal import LogEntry

from ..background import BackgroundJob
from ..context import Context, Tree
from ..forms import Form
from ..widget import Widget
from .commands import CommandForm
from .log import for_players, gist, passage
from .moves import Passage, Routine, Seat
from .parties import Parties

State = TypeVar("State")
Command = TypeVar("Command")


class Tracker(Widget, ABC, Generic[State, Command]):
    """In a saved chase, `ctx.rule_set` holds that chase's own rules."""

    state_type: Any
    command_type: Any
    noun = "chase"
    start_label = ""
    """The button that starts it as it is written, if that is more than an example."""
    secrets: Mapping[str, str] = {}
    """What the GM can hide from the player view, with labels. All of it starts hidden."""

    def new_title(self, ctx: Context) -> str:
        return f"New {self.noun}"

    def secrets_in(self, ctx: Context) -> Mapping[str, str]:
        """`secrets`, for a game whose rules say what they are."""
        return self.secrets

    def party_noun(self, ctx: Context) -> str:
        """What a saved party is called."""
        return "party"

    def preview(self, ctx: Context) -> BackgroundJob | None:
        """Odds to show before it starts, as the job's `headline` part."""
        return None

    def blank(self, ctx: Context) -> Tree:
        """What "Set up your own" starts from."""
        return self.tidy(ctx, self.example_data(ctx))

    @abstractmethod
    def setup(self, ctx: Context, form: Form, parties: Parties) -> Markup:
        """The set-up form. It must draw whatever has been typed, valid or not."""

    @abstractmethod
    def with_party(self, setup: Tree, party: Tree) -> Tree:
        """The set-up with a saved party in the players' place."""

    @abstractmethod
    def start(self, ctx: Context, setup: Tree) -> State:
        """The opening state, or `Invalid`."""

    @abstractmethod
    def check(self, ctx: Context, state: State) -> None:
        """Raise a `CompanionError` unless this state can be drawn and played by these rules."""

    def adopted(self, old: Context, ctx: Context, state: State) -> State:
        """The same situation under `ctx`'s rules, or a `CompanionError`."""
        self.check(ctx, state)
        return state

    @abstractmethod
    def play(self, ctx: Context, state: State, command: Command, dice: Dice) -> State:
        """The rule step."""

    @abstractmethod
    def title(self, ctx: Context, state: State, command: Command, after: State) -> Line:
        """The log's heading. A secret hides it all. While dice are awaited, `after` is `state`."""

    @abstractmethod
    def status(self, ctx: Context, state: State) -> str:
        """A few words that give nothing away, such as "Day 2, hour 3"."""

    @abstractmethod
    def board(self, ctx: Context, state: State, hidden: frozenset[str]) -> Markup:
        """Where things stand, with no controls. The GM's board hides nothing.

        On a phone it has about 200 px, and scrolls inside them, so what matters most comes first.
        """

    def gist(self, entry: LogEntry) -> str:
        """The last result, in the two or three lines that are always in view."""
        return gist(entry)

    def told(self, state: State, hidden: frozenset[str], entry: LogEntry) -> LogEntry | None:
        """What the players read of an entry. It must keep every secret that `board` keeps."""
        return for_players(entry, hidden)

    def story(self, entry: LogEntry) -> Passage | None:
        """An entry in a recap's words, if it is worth telling. The players' has been `told`."""
        return passage(entry)

    def standing(self, ctx: Context, state: State, hidden: frozenset[str]) -> list[str]:
        """Where everyone stands, a sentence each. It must keep every secret that `board` keeps."""
        return []

    def seats(
        self, ctx: Context, state: State, hidden: frozenset[str], form: CommandForm
    ) -> list[Seat]:
        """Whom the players can be, named as in their rolls' `Who`. It keeps `board`'s secrets."""
        return []

    def routine_is_public(self, ctx: Context, state: State, hidden: frozenset[str]) -> bool:
        """False if a secret decides which action it is. Phones are then asked after the tap."""
        return True

    def routine(self, ctx: Context, state: State, form: CommandForm) -> Routine | None:
        """The frame draws its button, and boxes for the dice that it will need.

        It is asked again at the tap, so it must read `form`. With none, `controls` take its place.
        """
        return None

    def choices(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        """The few fields that shape the routine action, just above it: one row, or two at most."""
        return Markup()

    def headline(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        """The odds that are always in view: one row of `cc-figures`."""
        return Markup()

    def best_move(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        """One line beside the routine action, perhaps with a button that chooses the move."""
        return Markup()

    def onward(self, ctx: Context, state: State) -> Command | None:
        """The next step when the GM plays on, or None if it needs a decision.

        Playing on starts with the routine action, and is offered while this has an answer.
        """
        return None

    def is_news(self, ctx: Context, before: State, after: State, entry: LogEntry) -> bool:
        """Whether something happened in a step, so that playing on stops."""
        return any(line.news for line in entry.lines)

    @abstractmethod
    def controls(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        """Every other action, one tap away. Its fields may shape the routine action too."""

    @abstractmethod
    def advice(self, ctx: Context, state: State, form: CommandForm) -> Markup:
        """The odds in full, one tap away. Slow parts go through `ctx.in_background`."""

    @abstractmethod
    def tools(self, ctx: Context, state: State, form: CommandForm, parties: Parties) -> Markup:
        """Overrides and rare actions, drawn only while their panel is open."""
