"""A tracker's screens. Drawing one changes neither the saves nor the memory."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple
from zlib import crc32

from markupsafe import Markup

from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.reading.errors import CompanionError, Path
from campaign_widgets.reading.words import plural
from campaign_widgets.saves.files import LARGEST_SAVE
from campaign_widgets.saves.journal import Header, read_header

from ..context import Context
from ..controls import button
from ..forms import Form
from ..links import link_to
from ..protocol import Drawing
from .commands import CommandForm
from .deleting import in_bin
from .drafts import waiting_draft
from .exchange import LOG_PAGE, Exchange, Position
from .log import entries
from .parties import Parties
from .players import hidden_in, player_view
from .real_dice import HABITS_SPAN, Box, TypedRoll, awaited, offered
from .saved_parties import saved_parties
from .starting import scenario_title

LARGEST_SCENARIO = 1024 * 1024
CHASES_LISTED = 12


class Trouble(NamedTuple):
    """Why the open chase cannot be drawn."""

    message: str


Shown = Literal["home", "setup"] | Position | Trouble
"""The screen to draw. The play screen is a `Position`, or else `Trouble`."""


class Listed(NamedTuple):
    id: str
    header: Header | None
    trouble: str = ""


def draw(exchange: Exchange, shown: Shown) -> Drawing:
    match shown:
        case "home":
            return _home(exchange)
        case "setup":
            return _setup(exchange)
        case Trouble(message):
            return _trouble(exchange, message)
        case Position():
            try:
                return _play(exchange, shown)
            except CompanionError as error:
                return _trouble(exchange, str(error))


def _form(exchange: Exchange, more_errors: dict[Path, str] | None = None) -> Form:
    """A form takes each error as it shows it, so every drawing has its own copy of them."""
    return Form(exchange.ctx, exchange.memory, exchange.errors | (more_errors or {}))


def _render(
    exchange: Exchange,
    ctx: Context,
    template: str,
    form: Form,
    warnings: Sequence[str] = (),
    **values: Any,
) -> Markup:
    return ctx.render(
        f"tracker/{template}.html",
        tracker=exchange.tracker,
        form=form,
        notices=[*exchange.notices, *warnings],
        confirmation=exchange.confirmation,
        storage=exchange.request.get("storage", ""),
        button=button,
        exported=_exported,
        **values,
    )


def _exported(header: Header) -> str:
    if not header.exported:
        return "Never exported"
    if since := header.revision - header.exported_revision:
        return f"Exported {header.exported}, {plural(since, 'change')} since"
    return f"Exported {header.exported}"


def _home(exchange: Exchange) -> Drawing:
    spans = [exchange.chases_span, exchange.parties_span, exchange.bin_span]
    exchange.storage.need(*spans)
    parties, warnings = saved_parties(exchange)
    if preview := exchange.tracker.preview(exchange.ctx):
        preview.advance(exchange.request.get("patience", 0))
    html = _render(
        exchange,
        exchange.ctx,
        "home",
        _form(exchange),
        warnings,
        preview=preview.part("headline") if preview else "",
        chases=_listed(exchange),
        deleted=sorted(in_bin(exchange).values(), key=lambda item: item.name),
        most_listed=CHASES_LISTED,
        parties=parties,
        scenarios={name: scenario_title(exchange, name) for name in exchange.ctx.scenarios},
        largest_save=LARGEST_SAVE,
        largest_scenario=LARGEST_SCENARIO,
    )
    return {"html": html, "link": "chases=all", "spans": [*spans, HABITS_SPAN], "entries": 0}


def _listed(exchange: Exchange) -> list[Listed]:
    """Unreadable saves first, then the rest from the one that was played last."""
    readable, unreadable = {}, []
    for key, text in exchange.storage.between(exchange.chases_span).items():
        chase_id = key.rpartition("/")[2]
        try:
            readable[chase_id] = read_header(text)
        except CompanionError as error:
            unreadable.append(Listed(chase_id, None, str(error)))
    latest = sorted(readable, key=lambda chase_id: readable[chase_id].played, reverse=True)
    return unreadable + [Listed(chase_id, readable[chase_id]) for chase_id in latest]


def _setup(exchange: Exchange) -> Drawing:
    tracker, ctx = exchange.tracker, exchange.ctx
    parties, warnings = saved_parties(exchange)
    form = _form(exchange, exchange.setup_errors())
    mistakes = sum(path[0] == "in" for path in form.errors)
    inputs = form.at("in", shape=tracker.shape(ctx))
    name = inputs.text("name", "Name", placeholder=tracker.noun.capitalize())
    fields = tracker.setup(ctx, inputs, Parties(parties, tracker.party_noun(ctx)))
    html = _render(
        exchange, ctx, "setup", form, warnings, name=name, inputs=fields, mistakes=mistakes
    )
    return {
        "html": html,
        "link": "setup=1&" + link_to(exchange.memory["in"]),
        "spans": [exchange.chases_span, exchange.parties_span, HABITS_SPAN],
        "entries": 0,
    }


def _trouble(exchange: Exchange, message: str) -> Drawing:
    """A chase that cannot be drawn stays as it is, and can be exported or stepped back."""
    journal, form = exchange.journal(), _form(exchange)
    try:
        can_undo = journal.header.done > 1
    except CompanionError:
        can_undo = False
    html = _render(
        exchange, exchange.ctx, "trouble", form, id=journal.id, message=message, can_undo=can_undo
    )
    return {"html": html, "link": f"chase={journal.id}", "entries": 0}


def _play(exchange: Exchange, position: Position) -> Drawing:
    tracker, journal, request = exchange.tracker, exchange.journal(), exchange.request
    ctx, entry, state = position
    header, back = journal.header, exchange.memory.get("log_back", 0)
    spans = exchange.spans_for(journal, slack=1)
    form = _form(exchange)
    commands = CommandForm(ctx, exchange.memory, form.errors, ("do",))
    draft = waiting_draft(exchange.memory)
    player = player_view(exchange, journal, position) if request.get("watched") else None
    hidden = hidden_in(exchange, journal, position)
    panel = exchange.memory.get("panel", "")
    if draft and panel in ("actions", "tools"):
        panel = ""  # Nothing else is played until the question is answered.
    # Slow work is done in the order that it is asked for, so what is in view comes first.
    headline = tracker.headline(ctx, state, commands)
    best_move = "" if draft else tracker.best_move(ctx, state, commands)
    routine = None if draft else tracker.routine(ctx, state, commands)
    choices = "" if draft else tracker.choices(ctx, state, commands)
    controls = "" if draft else tracker.controls(ctx, state, commands)
    advice = tracker.advice(ctx, state, commands)
    tools = ""
    warnings: list[str] = []
    if panel == "tools":
        spans.append(exchange.parties_span)
        parties, warnings = saved_parties(exchange)
        tools = tracker.tools(ctx, state, commands, Parties(parties, tracker.party_noun(ctx)))
    earlier = entries(journal, header.done - back - LOG_PAGE, header.done - max(back, 1))
    html = _render(
        exchange,
        ctx,
        "play",
        form,
        warnings,
        id=journal.id,
        header=header,
        status=tracker.status(ctx, state),
        secrets=tracker.secrets_in(ctx),
        hidden=hidden,
        panel=panel,
        board=tracker.board(ctx, state, frozenset()),
        headline=headline,
        best_move=best_move,
        routine=routine,
        plays_on=routine and not routine.why and tracker.onward(ctx, state) is not None,
        choices=choices,
        controls=controls,
        advice=advice,
        tools=tools,
        draft=draft,
        boxes=[
            Box.of(wanted, header.totals)._replace(offer=offered(exchange.memory, wanted))
            for wanted in awaited(exchange.memory)
        ],
        asks_after_tap=player is not None and not tracker.routine_is_public(ctx, state, hidden),
        rolls=form.at("rolls", shape=tuple[TypedRoll, ...]),
        latest=entry,
        gist=tracker.gist(entry),
        earlier=reversed(list(earlier)),
        back=back,
        page=LOG_PAGE,
        changes=_changes(ctx.rule_set, exchange.ctx.rule_set),
        other_rule_set=ctx.rule_set.id != exchange.ctx.rule_set.id,
        old_tab=exchange.arrived < header.rules_arrived,
        site_rules=f"{crc32(request['rules'].encode()):x}",
        persistent=request.get("persistent", False),
    )
    drawing = Drawing(
        html=html, link=f"chase={journal.id}", spans=spans, chase=journal.id, entries=header.done
    )
    if player is not None:
        drawing["player"] = player
    return drawing


def _changes(own: RuleSet, site: RuleSet) -> list[str]:
    if own is site:
        return []
    from campaign_widgets.saves.rule_changes import changes

    return changes(own, site)
