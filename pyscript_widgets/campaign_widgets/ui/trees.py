"""What has been typed so far: plain nested data, edited by dotted field names."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from campaign_widgets.reading.errors import CompanionError, Path
from campaign_widgets.reading.words import quoted

from .protocol import Action

LONGEST_LIST = 1000
DEEPEST = 12


def path_of(name: str) -> Path:
    path = tuple(int(p) if p.isdecimal() and len(p) < 10 else p for p in name.split("."))
    if len(path) > DEEPEST or any(isinstance(p, int) and p >= LONGEST_LIST for p in path):
        raise CompanionError(f"There is no field {quoted(name)}.")
    return path


def look_up(tree: Any, path: Iterable[str | int]) -> Any:
    for key in path:
        if isinstance(tree, dict):
            tree = tree.get(key)
        elif isinstance(tree, list) and isinstance(key, int) and key < len(tree):
            tree = tree[key]
        else:
            return None
    return tree


def put(tree: Any, path: Path, value: Any) -> Any:
    """The tree with one value replaced. The original is left as it was."""
    if not path:
        return value
    key, inner = path[0], put(look_up(tree, path[:1]), path[1:], value)
    if isinstance(key, str):
        return {**(tree if isinstance(tree, dict) else {}), key: inner}
    items = list(tree) if isinstance(tree, list) else []
    items += [None] * (key + 1 - len(items))
    items[key] = inner
    return items


def with_fields(tree: Any, fields: Mapping[str, Any]) -> Any:
    for name, value in fields.items():
        tree = put(tree, path_of(name), value)
    return tree


def edited(tree: Any, action: Action) -> Any:
    """The tree after a tap on one of a form's own buttons."""
    if action["do"] == "set":
        return with_fields(tree, deepcopy(action["fields"]))
    if action["do"] != "splice":
        return tree
    path = path_of(action["list"])
    items = look_up(tree, path)
    items = list(items) if isinstance(items, list) else []
    if "add" in action:
        items.append(action["add"])
    elif action["index"] < len(items):
        item = items.pop(action["index"])
        if "to" in action:
            items.insert(action["to"], item)
    return put(tree, path, items)
