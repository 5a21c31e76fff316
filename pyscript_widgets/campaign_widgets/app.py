"""The worker's way in: one JSON request, one JSON reply, and slow work in between."""

import gc
import json
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from .games.registry import ENGINES, WIDGETS, Game, read_rule_set
from .model.rule_set import RuleSet
from .ui.background import BackgroundJob
from .ui.context import Context
from .ui.party import Party
from .ui.party_actions import act_on_party
from .ui.protocol import Patch, Reply, Request, Setting
from .ui.widget import Widget

SLICE_SECONDS = 0.003
WIDGETS_REMEMBERED = 16

# For each widget, the request that it last made and the slow work that its view asked for.
_jobs: dict[str, tuple[int, dict[str, BackgroundJob]]] = {}


def warm(kind: str) -> Widget:
    """Import what one kind of widget needs."""
    game, tool = WIDGETS[kind]
    _frame(tool)
    widget: Widget = game.load(f"views.{tool}", tool.upper())
    return widget


@lru_cache(maxsize=8)
def _rules(game: Game, text: str) -> RuleSet:
    """The same object for the same rules, so that engines can cache by it."""
    return read_rule_set(json.loads(text), [game])


@lru_cache(maxsize=8)
def _setting(text: str) -> Setting:
    setting: Setting = json.loads(text)
    return setting


def _frame(tool: str) -> Callable[[Any, Context, Request], Reply]:
    # On demand, so that a page imports only the frame that it uses.
    if tool == "tracker":
        from .ui.tracker import frame

        return frame.respond
    from .ui import calculator

    return calculator.respond


def respond(request: Request) -> Reply:
    """A widget's new view, and what the shell should remember, store and download."""
    widget = request.get("widget", "")
    game, tool = WIDGETS[request["kind"]]
    party = Party(json.loads(request.get("characters") or "[]"), request.get("party"))
    request = act_on_party(party, request)
    ctx = Context(
        kind=request["kind"],
        id=request["id"],
        root=request["root"],
        rule_set=_rules(game, request["rules"]),
        game=game.name,
        tracker_kind=game.tracker,
        scenario_engine=game.engine if game.name in ENGINES else None,
        read_rules=partial(_rules, game),
        party=party,
        earlier=_jobs.get(widget, (0, {}))[1],
        **_setting(request["setting"]),
    )
    reply = _frame(tool)(warm(ctx.kind), ctx, request)
    if party.changed and "html" in reply:
        reply["party"] = party.stored()
    if widget and "html" in reply:
        _jobs.pop(widget, None)
        _jobs[widget] = (request["serial"], ctx.jobs)
        if len(_jobs) > WIDGETS_REMEMBERED:
            del _jobs[next(iter(_jobs))]
    return reply


def handle(text: str) -> str:
    try:
        return json.dumps(respond(json.loads(text)))
    except Exception as error:
        # A failed request stores nothing, so the widget can carry on from its last view.
        return json.dumps({"fault": _report(error)})


def work() -> str:
    """One slice of the newest widget's slow work, and the HTML of any that finished."""
    if not gc.isenabled():  # Start-up is over, and what it made is here to stay.
        gc.freeze()
        gc.enable()
    patches: list[Patch] = []
    for widget, (serial, jobs) in reversed(_jobs.items()):
        if job := next((job for job in jobs.values() if job.running), None):
            try:
                job.advance(SLICE_SECONDS)
            except Exception as error:
                job.fail(f"This could not be worked out ({_report(error)}).")
            if not job.running:
                working = any(other.running for other in jobs.values())
                patches.append(
                    {"widget": widget, "serial": serial, "html": job.parts(), "working": working}
                )
            break
    more = any(job.running for _, jobs in _jobs.values() for job in jobs.values())
    return json.dumps({"patches": patches, "more": more})


def _report(error: Exception) -> str:
    import traceback

    traceback.print_exception(error)
    return f"{type(error).__name__}: {error}"
