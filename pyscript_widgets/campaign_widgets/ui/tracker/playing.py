"""Playing a command: asking for dice and answers until it can go into the journal."""

from contextlib import suppress
from dataclasses import replace

from campaign_widgets.dice.asking import Line, Question
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.dice.rolling import RandomDice
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError, Invalid, Problem, RuleError
from campaign_widgets.saves.journal import Journal, LogEntry

from ..forms import errors_by_field
from ..protocol import Continue, Play, Step
from ..trees import look_up, path_of, with_fields
from .commands import CommandForm
from .drafts import NOT_NATURAL, Draft, Played, attempt, dice_for, foreseen, waiting_draft
from .exchange import LOG_PAGE, Exchange, Position
from .moves import Routine
from .real_dice import await_rolls, not_natural, seems_natural, show_offers, typed_rolls

MOST_STEPS = 24
"""How far one tap plays on."""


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


def routine_in(exchange: Exchange, position: Position) -> Routine | None:
    """The routine action, with its command as plain data."""
    form = CommandForm(position.ctx, exchange.memory, {}, ("do",))
    routine = exchange.tracker.routine(position.ctx, position.state, form)
    return routine and routine._replace(command=encode(routine.command))


def play(exchange: Exchange, action: Play) -> None:
    if "routine" in action:
        _play_routine(exchange, action)
        return
    scope = path_of(action["form"]) if "form" in action else ()
    typed = look_up(with_fields({}, action.get("shown", {})), scope) if scope else None
    cancel(exchange)  # Dice that were typed for another command are not this one's.
    try:
        _attempt(exchange, Draft(command={**(typed or {}), **action.get("command", {})}))
    except Invalid as error:
        exchange.errors.update(errors_by_field(error.problems, *(scope or ("do",))))


def _play_routine(exchange: Exchange, action: Play) -> None:
    journal = _current(exchange)
    position = exchange.position(journal)
    routine = routine_in(exchange, position)
    if routine is None or action["routine"] != journal.header.revision:
        return  # It was tapped again before its first result was drawn.
    if routine.why:
        raise CompanionError(routine.why)
    if exchange.memory.pop("draft", None):
        cancel(exchange)
    wanted = foreseen(exchange.tracker, position, journal.header, routine.command)
    await_rolls(exchange.memory, wanted)
    show_offers(exchange.memory, journal.header.totals)
    draft: Draft | None = Draft(command=routine.command)
    # With no number typed it asks, so that a stray tap never has the page roll for a player.
    if any(text for roll in exchange.memory.get("rolls", []) for text in roll.values()):
        asking = Draft(command=routine.command, title=routine.label, wanted=wanted)
        draft = _with_typed_dice(exchange, asking)
    try:
        if draft and action.get("onward"):
            _play_on(exchange, journal, position, draft)
        elif draft:
            _attempt(exchange, draft)
    except Invalid as error:
        exchange.errors.update(errors_by_field(error.problems, *path_of(routine.form)))
        exchange.memory["panel"] = "actions"


def _play_on(exchange: Exchange, journal: Journal, position: Position, draft: Draft) -> None:
    """Step after step until there is news, a decision or a question. The page rolls the rest."""
    tracker, ctx, done = exchange.tracker, position.ctx, journal.header.done
    exchange.storage.need(journal.entries_span(done - LOG_PAGE, done + MOST_STEPS))
    cancel(exchange)
    entries: list[LogEntry] = []
    try:
        while len(entries) < MOST_STEPS:
            step = attempt(tracker, position, draft, RandomDice(exchange.random, draft.rolls))
            if isinstance(step, Draft):
                exchange.memory["draft"] = encode(step)
                break
            entries.append(step.entry)
            if tracker.is_news(ctx, position.state, step.state, step.entry):
                break
            position = Position(ctx, *step)
            if (command := encode(tracker.onward(ctx, step.state))) is None:
                break
            draft = Draft(command=command)
        else:
            exchange.confirmation = f"Nothing happened in {MOST_STEPS} steps."
    finally:  # If a step is refused, those before it stand.
        if entries:
            journal.add(*entries)
            journal.update(played=exchange.now)
            moved_on(exchange, journal)


def moved_on(exchange: Exchange, journal: Journal, same_moment: bool = False) -> None:
    """What was chosen or opened for the last state must not carry into this one."""
    memory = exchange.memory
    if not same_moment:
        memory["moment"] = journal.header.revision
        memory.pop("offers", None)
        memory.pop("overruled", None)
    memory.pop("do", None)
    memory.pop("log_back", None)
    if memory.get("panel") in ("actions", "odds", "dice"):
        del memory["panel"]
    memory["revision"] = journal.header.revision


def carry_on(exchange: Exchange, action: Continue) -> None:
    if (draft := waiting_draft(exchange.memory)) is None:
        return
    if draft.question is None:
        if filled := _with_typed_dice(exchange, draft):
            _attempt(exchange, filled)
        return
    typed = action.get("answer") or exchange.memory.get("answer", draft.question.assumed)
    try:
        key, answer = draft.question_key, _answer(draft.question, typed or "")
    except Invalid as error:
        exchange.errors.update(errors_by_field(error.problems))
        return
    if key in draft.doubts:
        roll = not_natural(draft.rolls[key]) if answer == NOT_NATURAL else draft.rolls[key]
        doubts = tuple(doubt for doubt in draft.doubts if doubt != key)
        _attempt(exchange, replace(draft, rolls={**draft.rolls, key: roll}, doubts=doubts))
    else:
        _attempt(exchange, replace(draft, answers={**draft.answers, key: answer}))


def _with_typed_dice(exchange: Exchange, draft: Draft) -> Draft | None:
    """None if a number is wrong. The draft then stays on show, with the mistake marked."""
    totals = exchange.journal().header.totals
    try:
        rolls = typed_rolls(draft.wanted, exchange.memory, totals)
    except Invalid as error:
        exchange.errors.update(errors_by_field(error.problems))
        exchange.memory["draft"] = encode(draft)
        return None
    doubts = [wanted.key for wanted in draft.wanted if seems_natural(wanted, rolls[wanted.key])]
    return replace(draft, rolls=draft.rolls | rolls, doubts=(*draft.doubts, *doubts))


def cancel(exchange: Exchange) -> None:
    exchange.memory.pop("draft", None)
    exchange.memory.pop("answer", None)
    await_rolls(exchange.memory, ())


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


def _attempt(exchange: Exchange, draft: Draft) -> None:
    cancel(exchange)
    journal = _current(exchange)
    dice = dice_for(journal.header, exchange.random, draft)
    tracker, position = exchange.tracker, exchange.position(journal)
    step = attempt(tracker, position, draft, dice)
    if isinstance(step, Played):
        journal.add(step.entry)
        journal.update(played=exchange.now)
        was, now = (tracker.status(position.ctx, at.state) for at in (position, step))
        moved_on(exchange, journal, same_moment=_is_correction(step.entry, was, now))
    else:
        exchange.memory["draft"] = encode(step)


def _is_correction(entry: LogEntry, status_before: str, status_after: str) -> bool:
    """Making or undoing one does not cost the players their rolls, nor tell them of it."""
    return status_before == status_after and not entry.rolls


def step(exchange: Exchange, action: Step) -> None:
    journal = _current(exchange)
    done, was = journal.header.done, journal.header.status
    journal.step(action["by"])
    with suppress(CompanionError):  # Drawing the chase says what is wrong with it.
        ctx, _, state = exchange.position(journal)
        crossed = journal.entry(max(done, journal.header.done) - 1)
        if _is_correction(crossed, was, exchange.tracker.status(ctx, state)):
            cancel(exchange)
            moved_on(exchange, journal, same_moment=True)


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
