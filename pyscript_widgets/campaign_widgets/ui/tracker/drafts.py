"""A command on its way to the journal: running it, and what it still needs from the table."""

from random import Random
from typing import Any, NamedTuple

from campaign_widgets.dice.asking import Line, Question
from campaign_widgets.dice.rolling import RandomDice, Roll, TypedDice, Unanswered, Wanted
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError, Invalid
from campaign_widgets.reading.records import record, spec
from campaign_widgets.saves.journal import Header, LogEntry

from ..protocol import Memory
from .exchange import Position
from .real_dice import not_natural
from .tracker import Tracker

NOT_NATURAL = "No"


@record
class Draft:
    """A command that is waiting on the table. Its rolls are kept, so none is made twice."""

    command: Any
    rolls: dict[str, Roll] = spec(default_factory=dict)
    answers: dict[str, str] = spec(default_factory=dict)
    doubts: tuple[str, ...] = ()  # The rolls whose totals may have been a natural 1 or 20.
    title: str = ""
    lines: tuple[Line, ...] = ()
    wanted: tuple[Wanted, ...] = ()
    question: Question | None = None
    question_key: str = ""


class Played(NamedTuple):
    entry: LogEntry
    state: Any


class _Run(NamedTuple):
    after: Any = None
    wanted: tuple[Wanted, ...] = ()
    question: Question | None = None
    question_key: str = ""


def waiting_draft(memory: Memory) -> Draft | None:
    """None if there is none, or if another release left one that this cannot read."""
    try:
        return decode(Draft, memory["draft"]) if "draft" in memory else None
    except Invalid:
        return None


def dice_for(header: Header, random: Random, draft: Draft) -> RandomDice:
    if not header.typed_dice:
        return RandomDice(random, draft.rolls, draft.answers)
    return TypedDice(
        random, draft.rolls, draft.answers, "rolled" if header.page_rolls_others else "asked"
    )


def foreseen(
    tracker: Tracker[Any, Any], position: Position, header: Header, command: Any
) -> tuple[Wanted, ...]:
    """The rolls that a command will ask the table for. Nothing is rolled to find out."""
    if not header.typed_dice:
        return ()
    dice = TypedDice(Random(0), others="guessed" if header.page_rolls_others else "asked")
    try:
        return _run(tracker, position, decode(tracker.command_type, command), dice).wanted
    except CompanionError:
        return ()  # The tap says what is wrong.


def attempt(
    tracker: Tracker[Any, Any], position: Position, draft: Draft, dice: RandomDice
) -> Played | Draft:
    """The command's entry, or else a draft that says what it is waiting for."""
    ctx, latest, state = position
    command = decode(tracker.command_type, draft.command)
    run = _run(tracker, position, command, dice)
    rolls, lines = {**draft.rolls, **dice.rolls}, tuple(dice.lines[: dice.sure_lines])
    for key in draft.doubts:
        either = (rolls, {**rolls, key: not_natural(rolls[key])})
        one, other = (TypedDice(Random(0), known, draft.answers) for known in either)
        if _run(tracker, position, command, one) != _run(tracker, position, command, other):
            natural = f"natural {rolls[key].faces[0]}"
            label = f"{key}: was that a {natural}?"
            question = Question(label, "choice", choices=(f"Yes, a {natural}", NOT_NATURAL))
            run, lines = _Run(question=question, question_key=key), ()
            break
    if run.wanted or run.question:
        return Draft(
            command=draft.command,
            rolls=rolls,
            answers=draft.answers,
            doubts=draft.doubts,
            title=tracker.title(ctx, state, command, state).text,
            lines=lines,
            wanted=run.wanted,
            question=run.question,
            question_key=run.question_key,
        )
    entry = LogEntry(
        title=tracker.title(ctx, state, command, run.after),
        state=encode(run.after),
        rules=latest.rules,
        command=encode(command),
        rolls=dice.rolls,
        lines=lines,
    )
    return Played(entry, run.after)


def _run(tracker: Tracker[Any, Any], position: Position, command: Any, dice: RandomDice) -> _Run:
    wanted = dice.wanted if isinstance(dice, TypedDice) else []
    try:
        return _Run(tracker.play(position.ctx, position.state, command, dice), tuple(wanted))
    except CompanionError as error:
        # After a guessed roll, a question or a refusal may come of the guess.
        if wanted:
            return _Run(wanted=tuple(wanted))
        if isinstance(error, Unanswered):
            return _Run(question=error.question, question_key=error.key)
        raise
