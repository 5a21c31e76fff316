"""A tracker's request, from the tap to the reply."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.saves.storage import Unread

from ..context import Context, Tree
from ..trees import edited
from . import deleting, playing, saved_chases, screens, starting
from .exchange import Exchange
from .tracker import Tracker

ACTIONS: dict[str, Callable[[Exchange, Tree], None]] = {
    "open": starting.open_link,
    "set-up": starting.set_up,
    "open-scenario": starting.open_scenario,
    "start-scenario": starting.start_scenario,
    "start": starting.start_setup,
    "save-party": starting.save_party,
    "play": playing.play,
    "continue": playing.carry_on,
    "cancel": playing.cancel,
    "step": playing.step,
    "adopt-rules": playing.adopt_rules,
    "keep-rules": saved_chases.keep_rules,
    "home": saved_chases.go_home,
    "resume": saved_chases.resume,
    "export": saved_chases.export,
    "recap": saved_chases.export_recap,
    "import": saved_chases.import_file,
    "delete": deleting.delete,
    "restore": deleting.restore,
    "delete-for-good": deleting.delete_for_good,
}


def respond(tracker: Tracker[Any, Any], ctx: Context, request: Tree) -> Tree:
    exchange = Exchange(tracker, ctx, request)
    if request["action"]["do"] == "show":  # At build time, nothing is saved.
        exchange.storage.claim(("", "\uffff"))
    try:
        _act(exchange, request["action"])
        _keep_notices(exchange, request["action"])
        html = _screen(exchange)
    except Unread as unread:
        return {"need": unread.spans}
    return {
        "entries": 0,
        **exchange.reply,
        "html": html,
        "memory": exchange.memory,
        "writes": exchange.storage.writes,
    }


def _act(exchange: Exchange, action: Tree) -> None:
    # A setting lives in the save. Only a name that is being typed stays in the form.
    exchange.memory.pop("chase", None)
    typed = exchange.tracker.with_edits(
        exchange.ctx, exchange.memory, exchange.request.get("edits", {})
    )
    exchange.memory = edited(typed, action)
    try:
        if "chase" in exchange.memory and "playing" in exchange.memory:
            saved_chases.apply_settings(exchange, exchange.memory["chase"])
        if handler := ACTIONS.get(action["do"]):
            handler(exchange, action)
    except CompanionError as error:
        exchange.tell(str(error), rule=getattr(error, "rule", ""))


def _keep_notices(exchange: Exchange, action: Tree) -> None:
    """A redraw is nobody's tap, so what the last tap was told stays up."""
    told = exchange.memory.pop("told", [])
    if action["do"] == "redraw":
        exchange.notices += map(Markup, told)
    if exchange.notices:
        exchange.memory["told"] = list(exchange.notices)


def _screen(exchange: Exchange) -> Markup:
    if "in" in exchange.memory and "playing" not in exchange.memory:
        return screens.setup(exchange)
    if "playing" not in exchange.memory:
        return screens.home(exchange)
    journal = exchange.journal()
    try:
        return screens.play(exchange, journal)
    except CompanionError as error:
        if exchange.storage.get(journal.key) is not None:
            return screens.trouble(exchange, journal, error)
        exchange.memory, exchange.notices = {}, []
        exchange.tell(str(error))
        return screens.home(exchange)
