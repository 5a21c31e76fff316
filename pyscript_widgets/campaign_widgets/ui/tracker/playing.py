"""Playing a command: asking for dice and answers until it can go into the journal."""

from typing import Any

from campaign_widgets.dice.asking import Line, Question
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.dice.rolling import RandomDice, Roll, TypedDice, Unanswered, Wanted
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError, Invalid, Problem, RuleError, refuse
from campaign_widgets.reading.records import record, spec
from campaign_widgets.saves.journal import Journal, LogEntry

from ..forms import errors_by_field
from ..protocol import Continue, Memory, Play, Step
from ..trees import look_up, path_of, with_fields
from .exchange import Exchange

LARGEST_MODIFIER = 999


@record
class Draft:
    """A command that is waiting on the table. Its rolls are kept, so none is made twice."""

    command: Any
    rolls: dict[str, Roll] = spec(default_factory=dict)
    answers: dict[str, str] = spec(default_factory=dict)
    title: str = ""
    lines: tuple[Line, ...] = ()
    wanted: tuple[Wanted, ...] = ()
    question: Question | None = None
    question_key: str = ""


@record
class TypedRoll:
    face: int | None = None
    second: int | None = spec(default=None, ge=0)
    modifier: int = spec(default=0, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)


def waiting_draft(memory: Memory) -> Draft | None:
    """None if there is none, or if another release left one that this cannot read."""
    try:
        return decode(Draft, memory["draft"]) if "draft" in memory else None
    except Invalid:
        return None


def _current(exchange: Exchange) -> Journal:
    """The open chase, provided that the GM was looking at its latest state."""
    if exchange.screen != "play":
        raise CompanionError(f"No {exchange.tracker.noun} is open.")
    journal = exchange.journal()
    if journal.header.revision != exchange.memory.get("revision"):
        raise CompanionError(
            "Another tab moved this on, so your tap was not applied. This is the latest."
        )
    return journal


def play(exchange: Exchange, action: Play) -> None:
    scope = path_of(action["form"]) if "form" in action else ()
    typed = look_up(with_fields({}, action.get("shown", {})), scope) if scope else None
    cancel(exchange)  # Dice that were typed for another command are not this one's.
    try:
        _attempt(exchange, Draft(command={**(typed or {}), **action["command"]}))
    except Invalid as error:
        exchange.errors.update(errors_by_field(error.problems, *(scope or ("do",))))


def carry_on(exchange: Exchange, action: Continue) -> None:
    if (draft := waiting_draft(exchange.memory)) is None:
        return
    rolls, answers = dict(draft.rolls), dict(draft.answers)
    try:
        if draft.question:
            typed = action.get("answer") or exchange.memory.get("answer", draft.question.assumed)
            answers[draft.question_key] = _answer(draft.question, typed or "")
        else:
            rolls |= _typed_rolls(draft.wanted, exchange.memory.get("rolls"))
    except Invalid as error:
        exchange.errors.update(errors_by_field(error.problems))
        return
    cancel(exchange)
    _attempt(exchange, Draft(command=draft.command, rolls=rolls, answers=answers))


def cancel(exchange: Exchange) -> None:
    exchange.memory.pop("draft", None)
    exchange.memory.pop("rolls", None)
    exchange.memory.pop("answer", None)


def _answer(question: Question, typed: str) -> str:
    try:
        if question.kind == "dice":
            return str(read_dice(typed))
        if question.kind == "choice":
            if typed not in question.choices:
                raise RuleError("choose one")
            return typed
        if not question.low <= (number := decode(int, typed)) <= question.high:
            raise RuleError(f"enter a number from {question.low} to {question.high}")
        return str(number)
    except CompanionError as error:
        raise Invalid([Problem(("answer",), str(error))]) from None


def _typed_rolls(wanted: tuple[Wanted, ...], typed: Any) -> dict[str, Roll]:
    rolls, problems = {}, []
    for index, roll in enumerate(wanted):
        try:
            given = decode(TypedRoll, look_up(typed, (index,)) or {})
        except Invalid as error:
            problems += [problem.under("rolls", index) for problem in error.problems]
            continue
        boxes = {"face": given.face, "second": given.second}
        faces = {name: face for name, face in boxes.items() if face is not None}
        problems += [
            Problem(("rolls", index, name), f"enter {roll.low} to {roll.high}")
            for name, face in faces.items()
            if not roll.low <= face <= roll.high
        ]
        rolls[roll.key] = Roll(tuple(faces.values()), given.modifier)
    refuse(problems)
    return rolls


def _attempt(exchange: Exchange, draft: Draft) -> None:
    tracker, journal = exchange.tracker, _current(exchange)
    ctx, entry, state = exchange.position(journal)
    command = decode(tracker.command_type, draft.command)
    kind = TypedDice if journal.header.typed_dice else RandomDice
    dice = kind(exchange.random, draft.rolls, draft.answers)
    wanted = dice.wanted if isinstance(dice, TypedDice) else []
    asked: Unanswered | None = None
    try:
        after = tracker.play(ctx, state, command, dice)
    except Unanswered as error:
        # A question that follows a guessed roll waits for the real one.
        if not wanted:
            asked = error
    except CompanionError:
        # After a guessed roll, a refusal may come of the guess.
        if not wanted:
            raise
    if wanted or asked:
        waiting = Draft(
            command=draft.command,
            rolls={**draft.rolls, **dice.rolls},
            answers=draft.answers,
            title=tracker.title(ctx, state, command, state).text,
            lines=tuple(dice.lines[: dice.sure_lines]),
            wanted=tuple(wanted),
            question=asked.question if asked else None,
            question_key=asked.key if asked else "",
        )
        exchange.memory["draft"] = encode(waiting)
        return
    result = LogEntry(
        title=tracker.title(ctx, state, command, after),
        state=encode(after),
        rules=entry.rules,
        command=encode(command),
        rolls=dice.rolls,
        lines=tuple(dice.lines),
    )
    journal.add(result)
    journal.update(played=exchange.now)


def step(exchange: Exchange, action: Step) -> None:
    _current(exchange).step(action["by"])


def adopt_rules(exchange: Exchange) -> None:
    from campaign_widgets.saves.rule_changes import changes

    journal = _current(exchange)
    ctx, _, state = exchange.position(journal)
    try:
        state = exchange.tracker.adopted(ctx, exchange.ctx, state)
    except CompanionError as error:
        raise CompanionError(
            f"This {exchange.tracker.noun} must keep its own rules: {error}"
        ) from None
    lines = tuple(map(Line, changes(ctx.rule_set, exchange.ctx.rule_set)))
    copy = journal.add_rules(exchange.request["rules"])
    title = Line("Adopted the site’s rules")
    journal.add(LogEntry(title=title, state=encode(state), rules=copy, lines=lines))
    journal.update(rule_set=exchange.ctx.rule_set.id, rules_arrived=exchange.arrived)
