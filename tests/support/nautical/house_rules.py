"""Our nautical rules, as a GM has added to them. The figures are made up."""

from copy import deepcopy

from campaign_widgets.games.registry import read_rule_set
from tests.support.nautical.fleet import RULES_DATA


def house_rules(*entries, changes=None, **more):
    """With more entries, and with `changes` to the fields of others, by name."""
    data = deepcopy(RULES_DATA)
    for section in data["sections"]:
        for entry in section.get("entries", ()):
            entry.update((changes or {}).get(entry["name"], {}))
    data["sections"].append({"name": "House Rules", "entries": list(entries)})
    return read_rule_set(data | more)
