"""A pursuit to play in a test, with dice that the test loads."""

import json
from functools import cache
from pathlib import Path
from random import Random

from campaign_widgets.dice.rolling import RandomDice, Roll
from campaign_widgets.dice.slow import finish
from campaign_widgets.games.pursuit.rules.commands import Command
from campaign_widgets.games.pursuit.rules.engine import ENGINE
from campaign_widgets.games.pursuit.rules.forecast import forecast
from campaign_widgets.games.pursuit.rules.play import play
from campaign_widgets.games.pursuit.rules.rules import rules_for
from campaign_widgets.games.pursuit.rules.state import start
from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.yaml_text import read_yaml

ROOT = Path(__file__).parents[3]
CASES = ROOT / "tests/cases"
EXPECTED = {
    name.removesuffix(".yaml"): figures
    for name, figures in json.loads((CASES / "expected.json").read_text()).items()
    if name.startswith("pursuit-")
}


def plain(path):
    return read_yaml(path.read_bytes()).data


def rules_data():
    return {**plain(ROOT / "rules_data/pursuit.yaml"), "id": "pursuit"}


@cache
def rule_set():
    return read_rule_set(rules_data())


def case(name):
    return plain(CASES / f"{name}.yaml")


def tracker(name="Ash", **fields):
    return {"name": name, "speed": 30, "survival": 5, "role": "tracker", **fields}


def member(name="Brun", **fields):
    return {"name": name, "speed": 30, **fields}


def scenario(pursuers=None, quarry=None, route=("forest",) * 4, **fields):
    """By default, one tracker follows one fugitive through forest (DC 15), 10 behind."""

    def side(given, default):
        given = given or [default]
        return given if isinstance(given, dict) else {"members": given}

    return {
        "rules": "pursuit",
        "days": 2,
        "lead": 10,
        "route": [{"terrain": s} if isinstance(s, str) else s for s in route],
        "pursuers": side(pursuers, tracker()),
        "quarry": side(quarry, member("Fox")),
        **fields,
    }


def opening(data, rules=None):
    rules = rules or rule_set()
    read = ENGINE.read_scenario(rules, data)
    rules = rules_for(rules, read.rulings)
    return rules, start(rules, read)


def odds(rules, state):
    return finish(forecast(rules, state, *state.groups))


class LoadedDice(RandomDice):
    """Gives the faces in order, a pair for two dice, and fails on any other roll."""

    def __init__(self, faces, answer):
        super().__init__(Random(0))
        self.faces, self.answer, self.asked = list(faces), answer, []

    def _roll(self, wanted, amount, likely):
        assert self.faces, f"an unexpected roll: {wanted.key}"
        faces = self.faces.pop(0)
        faces = faces if isinstance(faces, tuple) else (faces,)
        assert len(faces) == wanted.boxes, f"{wanted.key} is {wanted.dice}"
        return Roll(faces)

    def ask(self, question):
        self.asked.append(question.label)
        return self.answer or super().ask(question)


class Table:
    def __init__(self, *sides, **fields):
        _, self.state = opening(scenario(*sides, **fields))

    @property
    def rules(self):
        return rules_for(rule_set(), self.state.rulings)

    def do(self, kind, *faces, answer=None, **fields):
        self.dice = LoadedDice(faces, answer)
        command = decode(Command, {"kind": kind, **fields})
        self.state = play(self.rules, self.state, command, self.dice)
        assert not self.dice.faces, "some dice were not rolled"
        return self

    def phase(self, *faces, pursuers=None, quarry=None, answer=None):
        return self.do("phase", *faces, groups=[pursuers, quarry], answer=answer)

    def jump_to(self, phase):
        self.state = self.state._replace(phase=phase)
        return self

    @property
    def positions(self):
        return tuple(group.position for group in self.state.groups)

    @property
    def levels(self):
        return tuple(group.members[0].exhaustion for group in self.state.groups)

    @property
    def dc(self):
        """Of the first roll of the last command."""
        return next(sum(term.value for term in line.dc) for line in self.dice.lines if line.dc)

    @property
    def log(self):
        return " ".join(line.text for line in self.dice.lines)
