"""The nautical calculator and tracker, opened on any scenario."""

from tests.support.driver import Widget
from tests.support.nautical.fleet import RULE_SET, SCENARIOS


def calculator(data=SCENARIOS["running-for-the-reef"], link="", rule_set=RULE_SET):
    return Widget("nautical-odds", rule_set, {"s": data}, scenario="s", link=link)


def tracker(data, rule_set=RULE_SET, **more):
    return Widget("nautical-tracker", rule_set, {"s": data}, scenario="s", **more)


def roll(widget, button, *faces):
    widget.tap(button)
    return widget.send({"do": "continue"}, {f"rolls.{n}.face": str(f) for n, f in enumerate(faces)})
