"""What only a plugin of Obsidian can draw, and so is left out, and its Dice Roller's links."""

import re

_FENCES = {
    "Dataview": "dataview dataviewjs",
    "Datacore": "datacore datacorejs datacorejsx datacorets datacoretsx",
    "Tasks": "tasks",
    "Search": "query",
    "Bases": "base",
    "Leaflet": "leaflet",
    "Map View": "mapview",
    "Zoom Map": "zoommap",
    "Buttons": "button",
    "Meta Bind": "meta-bind meta-bind-button meta-bind-embed meta-bind-js meta-bind-js-view",
    "JS Engine": "js-engine",
    "Initiative Tracker": "encounter encounter-table",
    "Charts": "chart chartsview advanced-chart",
    "Calendarium": "calendarium fantasy-calendar",
    "Timelines": "timeline timeline-vertical aat-vertical chronos",
    "Excalidraw": "compressed-json",
    "Tracker": "tracker",
    "Todoist": "todoist",
    "Folder Notes": "folder-overview ccard",
    "Table of Contents": "toc table-of-contents",
    "Database Folder": "yaml:dbfolder",
    "Custom Frames": "custom-frames",
}
_BY_LANGUAGE = {name: plugin for plugin, names in _FENCES.items() for name in names.split()}
_IN_CODE = re.compile(
    r"(?P<Dataview>\$= *\S.*[.(]"
    r"|= *(?:\(* *this\.|\[\[|[a-z]+\(.*(?:this\.|\[\[|today|now)|link\())"
    r"|(?P<Meta_Bind>(?:INPUT|VIEW|BUTTON)\[.*\]$)"
    r"|(?P<Buttons>button-[\w-]+$)"
    r"|(?P<Initiative_Tracker>encounter: *\S)",
    re.S,
)
TABLE_ROLLER = re.compile(
    r"dice: *(?P<times>[^\[\]|]{0,40}?) *\[\[(?P<note>[^\[\]|^]*?)#?(?P<block>\^[\w-]+)?\]\]"
    r"(?:\|(?P<column>[^|]*).*)?"
)
TEMPLATER = re.compile(r"<%(?:(?!<%).)*?%>", re.S)


def plugin_of_fence(language: str) -> str:
    return _BY_LANGUAGE.get(language, "")


def plugin_of_code(code: str) -> str:
    """`= this.level` is a query, but `= 5` and `=SUM(A1)` are code."""
    found = _IN_CODE.match(code)
    return (found.lastgroup or "").replace("_", " ") if found else ""
