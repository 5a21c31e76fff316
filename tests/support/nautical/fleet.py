"""Rules, ships and loaded dice for the nautical tests."""

from pathlib import Path
from random import Random

from campaign_widgets.dice.rolling import RandomDice, Roll
from campaign_widgets.games.nautical.rules.checking import check_state
from campaign_widgets.games.nautical.rules.commands import EndTurn
from campaign_widgets.games.nautical.rules.moves import Order
from campaign_widgets.games.nautical.rules.play import play, start
from campaign_widgets.games.nautical.rules.rules import rules_for
from campaign_widgets.games.nautical.rules.scenario import read_scenario
from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.reading.yaml_text import RULES_BYTES, read_yaml

ROOT = Path(__file__).parents[3]


def yaml_data(path):
    return read_yaml(path.read_bytes(), RULES_BYTES).data


RULES_DATA = {**yaml_data(ROOT / "rules_data/nautical.yaml"), "id": "nautical"}
RULE_SET = read_rule_set(RULES_DATA)
RULES = rules_for(RULE_SET)
SCENARIOS = {
    name: yaml_data(ROOT / f"rules_data/scenarios/{name}.yaml")
    for name in ("running-for-the-reef", "the-convoy")
}

GULL, MARTA, VIGIL = 0, 1, 2

# Gull sails at +9 with her Speed Factor, +8 with her maneuver modifier, and +11 with both.
GULL_SHEET = {
    **{"name": "Gull", "seamanship": 6, "maneuver_modifier": 2, "speed_factor": 3, "ac": 16},
    **{"attack_bonus": 5, "height": 25, "ram_damage": "4d6"},
    "passengers": [{"name": "Reyes", "jump": 4, "balance": 2, "attack_bonus": 6}],
}
# Marta, short-handed: +6, +3 and +4. Vigil: +7, +6 and +7.
MARTA_SHEET = {
    **{"name": "Marta", "seamanship": 7, "crew_penalty": -2, "maneuver_modifier": -2},
    **{"speed_factor": 1, "spot": 2, "ac": 18, "crew_ac": 14},
}
VIGIL_SHEET = {"name": "Vigil", "seamanship": 6, "speed_factor": 1, "spot": 5, "ac": 17}


def scenario_of(marta="medium", vigil=None, *, gull=None, **conditions):
    """Gull against Marta, and perhaps Vigil. Each is a range, or the fields to change."""
    opponents = [
        sheet | ({"range": given} if isinstance(given, str) else given)
        for sheet, given in ((MARTA_SHEET, marta), (VIGIL_SHEET, vigil))
        if given
    ]
    ship = GULL_SHEET | (gull or {})
    return {"rules": "nautical", "ship": ship, "opponents": opponents, **conditions}


def chase_of(*ships, rules=RULES, **conditions):
    return start(rules, read_scenario(rules, scenario_of(*ships, **conditions)))


class LoadedDice(RandomDice):
    """Gives the listed faces and answers, in order. For damage, a face is the sum of the dice."""

    def __init__(self, faces=(), answers=()):
        super().__init__(Random(0))
        self.faces, self.replies, self.asked = list(faces), list(answers), []

    def _roll(self, wanted, amount, likely):
        assert self.faces, f"an unexpected roll: {wanted.key}"
        assert wanted.low <= self.faces[0] <= wanted.high, wanted
        return Roll((self.faces.pop(0),))

    def ask(self, question):
        assert self.replies, f"an unexpected question: {question.label}"
        self.asked.append(question)
        return str(self.replies.pop(0))


def do(chase, command, *faces, answers=(), rules=RULES):
    """Play a command, which must use exactly these faces and answers."""
    dice = LoadedDice(faces, answers)
    after = play(rules, chase, command, dice)
    assert not dice.faces and not dice.replies, "dice or answers were left over"
    check_state(rules, after)
    return after


def order(maneuver, *targets, ship=GULL, **details):
    return Order(maneuver=maneuver, ship=ship, targets=targets, **details)


def turn_of(chase, ship):
    """End turns until this ship's next one begins."""
    while True:
        chase = do(chase, EndTurn(ship=chase.turn))
        if chase.turn == ship:
            return chase


def ranges(chase):
    return [chase.pair(GULL, other).range for other in range(1, len(chase.ships))]
