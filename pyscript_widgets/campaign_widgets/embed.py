"""A widget as a page receives it: already answered, with its rules beside it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import Any

from markupsafe import Markup

from .app import respond
from .games.registry import WIDGETS
from .model.characters import Character
from .model.rule_set import RuleSet
from .reading.codec import encode
from .ui.protocol import Request, Setting
from .ui.render import render


def widget_html(
    kind: str,
    rule_set: RuleSet,
    *,
    element_id: str,
    links: Mapping[str, str],
    root: str,
    scenarios: Mapping[str, Any],
    scenario: str = "",
    pages: Mapping[str, str] | None = None,
    characters: Sequence[Character] = (),
) -> str:
    """The whole element. `links` and `pages` are URLs from the site's root."""
    scenario = scenario or rule_set.example
    mechanics = rule_set.mechanics()
    _, tool = WIDGETS[kind]
    if tool != "tracker":
        scenarios = {name: data for name, data in scenarios.items() if name == scenario}
        # Only a tracker rolls on tables. A calculator's form needs their names.
        names = tuple(replace(table, rows=()) for table in mechanics.built_tables)
        mechanics = replace(mechanics, built_tables=names)
    rules = _json(encode(mechanics))
    # Terms may cite plain entries too, but a huge rule set must not swell every widget.
    cited = links if len(links) <= 300 else mechanics.by_id.keys() & links.keys()
    by_role = {role: links[item.id] for role, item in rule_set.by_role.items() if item.id in cited}
    setting: Setting = {
        "links": {name: links[name] for name in sorted(cited)} | by_role,
        "pages": dict(pages or {}),
        "scenarios": dict(scenarios),
        "scenario": scenario,
        "prepared": scenario != rule_set.example,
    }
    party = _json(encode(characters)) if characters else ""
    return _element(kind, element_id, root, rules, _json(setting), party)


@lru_cache(maxsize=64)
def _element(kind: str, element_id: str, root: str, rules: str, setting: str, party: str) -> str:
    request = Request(
        kind=kind,
        id=element_id,
        root=root,
        rules=rules,
        setting=setting,
        characters=party,
        action={"do": "show"},
        patience=inf,
    )
    reply = respond(request)
    assert "html" in reply, "nothing is stored at build time, so there is nothing to wait for"
    return str(render("element.html", view=Markup(reply["html"]), **request))


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
