"""Taps and typing on the Characters panel, which any widget may show."""

from typing import Any, cast

from .party import FIELD, Party
from .protocol import Request
from .trees import with_fields

_ME = f"{FIELD}.me"


def act_on_party(party: Party, request: Request) -> Request:
    """The request as the widget's own frame should see it."""
    action, edits = request["action"], dict(request.get("edits", {}))
    if _ME in edits:
        party.be(edits[_ME])
    if action["do"] == "delete-character":
        party.remove(action["name"])
    elif action["do"] == "save-character":
        memory: Any = with_fields(request.get("memory") or {}, edits)
        if not party.save(memory.get(FIELD) or {}):
            return request
    else:
        return request
    return cast(Request, {**request, "action": {"do": "set", "fields": {FIELD: {}}}})


def picked_me(request: Request) -> bool:
    return _ME in request.get("edits", {})
