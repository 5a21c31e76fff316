"""Seeded random play."""

import json
from contextlib import suppress
from random import Random

import pytest

from campaign_widgets.dice.rolling import RandomDice
from campaign_widgets.dice.slow import finish
from campaign_widgets.games.pursuit.rules.checking import check_state
from campaign_widgets.games.pursuit.rules.commands import Command, PlayPhase
from campaign_widgets.games.pursuit.rules.engine import ENGINE
from campaign_widgets.games.pursuit.rules.following import followed
from campaign_widgets.games.pursuit.rules.forecast import forecast
from campaign_widgets.games.pursuit.rules.play import play, title
from campaign_widgets.games.pursuit.rules.rules import Rules, rules_for
from campaign_widgets.games.pursuit.rules.state import Pursuit
from campaign_widgets.games.pursuit.views.tracker import TRACKER
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import CompanionError, RuleError
from campaign_widgets.ui.context import Context
from campaign_widgets.ui.tracker.commands import CommandForm
from campaign_widgets.ui.tracker.parties import Parties
from tests.support.pursuit.random_play import random_command, random_scenario
from tests.support.pursuit.table import opening, rule_set


class Obliging(RandomDice):
    def ask(self, question):
        return self.random.choice(question.choices)


def steps(seed, count):
    """Each command that was accepted, with the states round it and its log lines."""
    random = Random(seed)
    rules, state = opening(random_scenario(Rules(rule_set()), random))
    for _ in range(count):
        command, dice = random_command(rules, state, random), Obliging(random)
        with suppress(CompanionError):
            after = play(rules, state, command, dice)
            step = (rules, state, command, after, dice.lines)
            rules, state = rules_for(rule_set(), after.rulings), after
            yield step


def stored(shape, value):
    return decode(shape, json.loads(json.dumps(encode(value))))


@pytest.mark.parametrize("seed", range(30))
def test_random_play_gives_a_valid_state_or_a_known_error(seed):
    played = list(steps(seed, 100))
    assert len(played) > 20 or played[-1][3].ending == "perished"
    for rules, before, command, after, lines in played:
        check_state(rules, after)
        assert title(rules, before, command, after).text
        assert stored(Pursuit, after) == after
        assert stored(Command, command) == command
        if command.kind in ("split", "merge"):
            assert sum(g.size for g in after.groups) == sum(g.size for g in before.groups)
        if isinstance(command, PlayPhase):
            moves = [
                b.position - a.position for a, b in zip(before.groups, after.groups, strict=True)
            ]
            assert min(moves) >= 0
            # The arithmetic in the log adds up to the moves that were made.
            sums = [sum(t.value for t in x.terms) for x in lines if x.rule == "order-of-progress"]
            assert sorted(filter(None, sums)) == sorted(filter(None, moves))


@pytest.mark.parametrize("seed", range(100, 108))
def test_every_state_can_be_forecast_and_drawn(seed):
    ctx = Context(
        "pursuit-tracker", "w", "/", rule_set(), {}, {}, {}, "", False, "pursuit", ENGINE, None
    )
    panels = ["tools", "member", "route", "marks", "settings"]
    panels += [f"group-{n}-{panel}" for n in range(9) for panel in ("roles", "tactics")]
    for *_, state, _ in steps(seed, 40):
        form = CommandForm(ctx, {"open": {f"do-{name}": True for name in panels}}, {}, ("do",))
        html = TRACKER.board(ctx, state, frozenset()) + TRACKER.board(
            ctx, state, frozenset(TRACKER.secrets)
        )
        html += TRACKER.controls(ctx, state, form) + TRACKER.tools(
            ctx, state, form, Parties({}, "party")
        )
        assert "<i>Zo" not in html
        assert "<b>Juggling" not in html
        if not state.ending:
            group = state.running("pursuers")[0]
            with suppress(RuleError):
                rules = rules_for(rule_set(), state.rulings)
                hours = finish(forecast(rules, state, group, followed(rules, state, group))).hours
                assert [hour.caught for hour in hours] == sorted(hour.caught for hour in hours)
                assert sum(hours[-1][2:]) <= 1 + 1e-9
