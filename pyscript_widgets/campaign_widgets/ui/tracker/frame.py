"""A tracker's request, from the tap to the reply: act, settle, then draw."""

from contextlib import suppress
from typing import Any

from markupsafe import Markup

from campaign_widgets.dice.rolling import Wanted
from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.saves.storage import Unread, under

from ..context import Context
from ..protocol import Action, Offer, Reply, Request, View
from ..widget import after_typing
from . import deleting, offers, playing, saved_chases, saved_parties, screens, starting
from .drafts import foreseen, waiting_draft
from .exchange import Exchange, Position
from .players import hidden_in, seats_in
from .real_dice import await_rolls, overrule_offers, show_offers
from .screens import Shown, Trouble
from .tracker import Tracker


def respond(tracker: Tracker[Any, Any], ctx: Context, request: Request) -> Reply:
    exchange, action = Exchange(tracker, ctx, request), request["action"]
    if action["do"] == "show":  # At build time, nothing is saved.
        exchange.storage.claim(under(""))
    try:
        _act(exchange, action)
        _keep_notices(exchange, action)
        drawing = screens.draw(exchange, _settle(exchange))
    except Unread as unread:
        return {"need": unread.spans}
    view: View = {
        **drawing,
        "memory": exchange.memory,
        "writes": exchange.storage.writes,
        "download": exchange.download,
        "working": ctx.working,
    }
    return view


def _act(exchange: Exchange, action: Action) -> None:
    # A setting lives in the save. Only a name that is being typed stays in the form.
    exchange.memory.pop("chase", None)
    exchange.memory = after_typing(
        exchange.tracker, exchange.ctx, exchange.memory, exchange.request
    )
    overrule_offers(exchange.memory, exchange.request.get("edits", {}))
    try:
        if exchange.screen == "play" and "chase" in exchange.memory:
            saved_chases.apply_settings(exchange, exchange.memory["chase"])
        _do(exchange, action)
    except CompanionError as error:
        exchange.tell(str(error), rule=getattr(error, "rule", ""))


def _do(exchange: Exchange, action: Action) -> None:
    match action["do"]:
        case "open":
            starting.open_link(exchange, action)
        case "set-up":
            starting.set_up(exchange, action)
        case "open-scenario":
            starting.open_scenario(exchange, action)
        case "start-scenario":
            starting.start_scenario(exchange, action)
        case "start":
            starting.start_setup(exchange)
        case "save-party":
            saved_parties.save_party(exchange, action)
        case "play":
            playing.play(exchange, action)
        case "continue":
            playing.carry_on(exchange, action)
        case "offer":
            _offer(exchange, action)
        case "cancel":
            playing.cancel(exchange)
        case "step":
            playing.step(exchange, action)
        case "adopt-rules":
            playing.adopt_rules(exchange)
        case "keep-rules":
            saved_chases.keep_rules(exchange, action)
        case "home":
            saved_chases.go_home(exchange)
        case "resume":
            saved_chases.resume(exchange, action)
        case "export":
            saved_chases.export(exchange, action)
        case "recap":
            saved_chases.export_recap(exchange, action)
        case "import":
            saved_chases.import_file(exchange, action)
        case "delete":
            deleting.delete(exchange, action)
        case "restore":
            deleting.restore(exchange, action)
        case "delete-for-good":
            deleting.delete_for_good(exchange, action)


def _offer(exchange: Exchange, action: Offer) -> None:
    """If another tab has moved on, settling drops this with the moment's other offers."""
    if exchange.screen == "play":
        with suppress(CompanionError):  # Drawing the chase says what is wrong with it.
            journal = exchange.journal()
            seats = seats_in(exchange, journal, exchange.position(journal))
            offers.take(exchange, action, list(seats))


def _keep_notices(exchange: Exchange, action: Action) -> None:
    """A redraw or an offer is not the GM's tap, so what the last tap was told stays up."""
    told = exchange.memory.pop("told", [])
    if action["do"] in ("redraw", "offer"):
        exchange.notices += map(Markup, told)
    if exchange.notices:
        exchange.memory["told"] = list(exchange.notices)


def _settle(exchange: Exchange) -> Shown:
    """Make the last changes that this request will make, and say what to draw."""
    if exchange.screen != "play":
        return exchange.screen
    try:
        return _catch_up(exchange)
    except CompanionError as error:
        if exchange.storage.get(exchange.journal().key) is not None:
            return Trouble(str(error))
        saved_chases.go_home(exchange)
        exchange.notices.clear()
        exchange.tell(str(error))
        return "home"


def _catch_up(exchange: Exchange) -> Position:
    """Bring the memory and the save's status line up to the open chase's latest entry."""
    journal, memory = exchange.journal(), exchange.memory
    if memory.get("revision") != journal.header.revision:
        playing.cancel(exchange)
        playing.moved_on(exchange, journal)
    position = exchange.position(journal)
    if journal.key in exchange.storage.writes:
        journal.update(status=exchange.tracker.status(position.ctx, position.state))
    wanted: tuple[Wanted, ...] = ()
    command = None
    if draft := waiting_draft(memory):
        wanted, command = draft.wanted, draft.command
    elif journal.header.typed_dice:
        routine = playing.routine_in(exchange, position)
        if routine and not routine.why:
            command = routine.command
            wanted = foreseen(exchange.tracker, position, journal.header, command)
    await_rolls(memory, wanted)
    if wanted:
        show_offers(memory, journal.header.totals)
        hidden = hidden_in(exchange, journal, position)
        memory["asked"] = offers.for_phones(exchange, position, hidden, command)
    return position
