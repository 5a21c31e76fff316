"""A tracker's request, from the tap to the reply."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.saves.storage import Unread

from ..context import Context, Tree
from ..trees import edited
from . import deleting, keeping, playing, screens, starting
from .game import Game
from .visit import Visit

ACTIONS: dict[str, Callable[[Visit, Tree], None]] = {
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
    "keep-rules": keeping.keep_rules,
    "home": keeping.go_home,
    "resume": keeping.resume,
    "export": keeping.export,
    "recap": keeping.export_recap,
    "import": keeping.import_file,
    "delete": deleting.delete,
    "restore": deleting.restore,
    "delete-for-good": deleting.delete_for_good,
}


def respond(game: Game[Any, Any], ctx: Context, request: Tree) -> Tree:
    visit = Visit(game, ctx, request)
    if request["action"]["do"] == "show":  # At build time, nothing is saved.
        visit.shelf.claim(("", "\uffff"))
    try:
        _act(visit, request["action"])
        _keep_notices(visit, request["action"])
        html = _screen(visit)
    except Unread as unread:
        return {"need": unread.spans}
    return {
        "entries": 0,
        **visit.reply,
        "html": html,
        "memory": visit.memory,
        "writes": visit.shelf.writes,
    }


def _act(visit: Visit, action: Tree) -> None:
    # A setting lives in the save. Only a name that is being typed stays in the form.
    visit.memory.pop("chase", None)
    typed = visit.game.with_edits(visit.ctx, visit.memory, visit.request.get("edits", {}))
    visit.memory = edited(typed, action)
    try:
        if "chase" in visit.memory and "playing" in visit.memory:
            keeping.apply_settings(visit, visit.memory["chase"])
        if handler := ACTIONS.get(action["do"]):
            handler(visit, action)
    except CompanionError as error:
        visit.tell(str(error), rule=getattr(error, "rule", ""))


def _keep_notices(visit: Visit, action: Tree) -> None:
    """A redraw is nobody's tap, so what the last tap was told stays up."""
    told = visit.memory.pop("told", [])
    if action["do"] == "redraw":
        visit.notices += map(Markup, told)
    if visit.notices:
        visit.memory["told"] = list(visit.notices)


def _screen(visit: Visit) -> Markup:
    if "in" in visit.memory and "playing" not in visit.memory:
        return screens.setup(visit)
    if "playing" not in visit.memory:
        return screens.home(visit)
    journal = visit.journal()
    try:
        return screens.play(visit, journal)
    except CompanionError as error:
        if visit.shelf.get(journal.key) is not None:
            return screens.trouble(visit, journal, error)
        visit.memory, visit.notices = {}, []
        visit.tell(str(error))
        return screens.home(visit)
