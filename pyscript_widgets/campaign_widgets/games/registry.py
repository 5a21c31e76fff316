"""The list of games, and a rules file read by the games that it uses."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any, Literal, NamedTuple

from campaign_widgets.model.engine import Engine, EntryEngine
from campaign_widgets.model.rule_set import DeclaredEntry, Entry, Named, RuleSet
from campaign_widgets.reading.codec import decode, given
from campaign_widgets.reading.errors import Invalid, Problem, refuse
from campaign_widgets.reading.words import quoted

TOOLS = ("calculator", "tracker")


class Game(NamedTuple):
    """`name` is its folder. `calculator` and `tracker` are the `data-kind` of each that it has.

    A game with a `kind` plays each entry of that kind by itself, in any rule set.
    One without plays a whole rule set, whose `engine` names it. `DICE` needs no rules at all.
    """

    name: str
    calculator: str = ""
    tracker: str = ""
    kind: str = ""

    @property
    def widgets(self) -> dict[str, str]:
        """The `data-kind` of each of its tools."""
        return {tool: getattr(self, tool) for tool in TOOLS if getattr(self, tool)}

    def load(self, module: str, name: str) -> Any:
        # On demand, so that a page imports only its own game.
        return getattr(import_module(f"{__package__}.{self.name}.{module}"), name)

    @property
    def engine(self) -> Engine:
        engine: Engine = self.load("rules.engine", "ENGINE")
        return engine

    @property
    def entry_engine(self) -> EntryEngine[Any]:
        engine: EntryEngine[Any] = self.load("rules.engine", "ENGINE")
        return engine


DICE = Game("dice", calculator="dice-odds")
GAMES = (
    DICE,
    Game("pursuit", calculator="pursuit-odds", tracker="pursuit-tracker"),
    Game("nautical", calculator="nautical-odds", tracker="nautical-tracker"),
    Game("checks", calculator="check-odds", kind="check"),
    Game("challenge", tracker="challenge-tracker", kind="challenge"),
)

ENGINES = {game.name: game for game in GAMES if not game.kind and game != DICE}
ENTRY_GAMES = {game.kind: game for game in GAMES if game.kind}
WIDGETS = {kind: (game, tool) for game in GAMES for tool, kind in game.widgets.items()}
ENGINE_NAME: Any = Literal[*ENGINES]


def engine_named(name: str) -> Engine:
    return ENGINES[name].engine


def game_of(item: Named) -> Game | None:
    """The game that plays this rule set as a whole, or this entry by itself."""
    if isinstance(item, RuleSet):
        return ENGINES.get(item.engine or "")
    return ENTRY_GAMES[item.kind] if isinstance(item, DeclaredEntry) else None


def games_in(rule_set: RuleSet) -> set[Game]:
    found = map(game_of, (rule_set, *rule_set.all(DeclaredEntry)))
    return {game for game in found if game}


def declared_types(games: Iterable[Game] = GAMES) -> tuple[type[Entry], ...]:
    """The types of entry that any rule set may have, whatever its engine."""
    return tuple(game.entry_engine.entry_type for game in games if game.kind)


def decode_rule_set(data: Any, games: Iterable[Game] = GAMES) -> RuleSet:
    """Read the fields of a rules file's plain data, or raise `Invalid`."""
    name = decode(RuleSet, {"name": "-", "engine": given(data, "engine")}).engine
    try:
        types = engine_named(decode(ENGINE_NAME, name)).entry_types if name else ()
    except Invalid as error:
        raise Invalid([problem.under("engine") for problem in error.problems]) from None
    rule_set: RuleSet = decode(RuleSet, data, ((Entry, (*types, *declared_types(games))),))
    return rule_set


def read_rule_set(data: Any, games: Iterable[Game] = GAMES) -> RuleSet:
    """The same, once its engine has found that it can play by them."""
    rule_set = decode_rule_set(data, games)
    if rule_set.engine:
        refuse(repeated_ids(rule_set))
        engine_named(rule_set.engine).check_rules(rule_set)
    return rule_set


def repeated_ids(rule_set: RuleSet) -> Iterator[Problem]:
    """Of two things with one id, an engine or a link would find only one."""
    names: dict[str, str] = {}
    for path, item in rule_set.walk():
        if item.id in names:
            taken = f"the id {quoted(item.id)} already belongs to {quoted(names[item.id])}"
            yield Problem((*path, "name"), f"{taken}; give one of them another `id`")
        elif item.id:
            names[item.id] = item.name
