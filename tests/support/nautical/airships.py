"""Another GM's rules: other names, three ranges, two ways to hide, and most kinds left out."""

from campaign_widgets.games.registry import read_rule_set


def _maneuver(name, effect, **fields):
    return {"name": name, "effect": effect, "skill": "Airmanship", **fields}


AIRSHIP_DATA = {
    "name": "Sky",
    "engine": "nautical",
    "sections": [
        {
            "name": "All",
            "entries": [
                {"name": "Hull to Hull", "kind": "range"},
                {"name": "Hailing", "kind": "range", "range_modifier": -3},
                {"name": "A Speck", "kind": "range", "range_modifier": -9},
                _maneuver("Trim", "close-lengthen", speed_factor=True),
                _maneuver("Hook On", "grapple", ranges=["hull-to-hull", "hailing"]),
                _maneuver("Vanish", "escape", ranges=["a-speck"]),
                _maneuver("Into Cloud", "lose-em", ranges=["hailing", "a-speck"]),
                _maneuver("Into the Sun", "lose-em", maneuver_modifier=True),
                _maneuver("Harpoon", "cannon-attack"),
                _maneuver("Vent Gas", "hard-brake", dc=12),
            ],
        }
    ],
}
AIRSHIPS = read_rule_set(AIRSHIP_DATA)
