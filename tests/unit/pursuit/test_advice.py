"""Ranked plans, against hand-worked chances and against trying every plan."""

from itertools import product

import pytest

from campaign_widgets.dice.slow import finish
from campaign_widgets.games.pursuit.rules.advice import ranked
from campaign_widgets.games.pursuit.rules.plans import plan_of, planned
from tests.support.pursuit.table import case, member, odds, opening, scenario, tracker


def advice(data, side):
    rules, state = opening(data)
    return finish(ranked(rules, state, state.groups[side], state.groups[1 - side]))


def test_the_advice_finds_the_better_tracker():
    best = advice(scenario([tracker(survival=0), member(survival=15)], lead=2), 0)[0]
    assert (best.plan.tracker, 1 in best.plan.fast) == (1, True)


def test_each_single_change_by_hand():
    # The quarry is 1 ahead and cannot move, so any of the day's checks at DC 20 catches it.
    party = [tracker(survival=1), member(survival=3)]
    data = scenario(party, [member(speed=0)], route=["water"], lead=1, days=1)
    chances = {"; ".join(c.text for c in one.changes): one.chance for one in advice(data, 0)}
    expected = {
        "": 1 - 0.9**8,
        "Tracker: Brun": 1 - 0.8**8,
        "Helper: Brun": 1 - 0.9**16,
        "Fast Track": 0,
        "Hustle 1× a day": 1 - 0.9**8,
        "Forced March daily": 1 - 0.9**9,
        "Tracker: Brun; Helper: Ash; Hustle 1× a day": 1 - 0.8**16,
        "Tracker: Brun; Helper: Ash; Hustle 1× a day; Forced March daily": 1 - 0.8**18,
    }
    assert {text: chances[text] for text in expected} == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    ("side", "kinds"),
    [
        (0, ["Tracker", "Helper", "Fast Track", "Advantages", "Hustle", "Forced March"]),
        (1, ["Obscure Trail", "Hardships", "Advantages", "Hustle", "Forced March"]),
    ],
)
def test_every_kind_of_choice_leads_a_row(side, kinds):
    firsts = [one.changes[0].text for one in advice(case("pursuit-bandits"), side) if one.changes]
    assert [kind for kind in kinds if not any(kind in text for text in firsts)] == []


def every_plan(group):
    now = plan_of(group)
    if group.side == "quarry":
        reaches = ("keep", "none", "segment", "route")
        for obscured, hardships, skips in product(reaches, reaches, ((), (0,))):
            yield now._replace(obscured=obscured, hardships=hardships, skips=skips)
        return
    for first, second in product(range(4), repeat=2):
        rows = tuple(sorted({first, second}))
        for fast in ((), rows):
            yield now._replace(tracker=first, helpers=tuple({second} - {first}), fast=fast)


@pytest.mark.parametrize("side", [0, 1])
def test_no_plan_beats_the_advice_on_the_example(side):
    rules, state = opening(case("pursuit-bandits"))
    group, chances = state.groups[side], {}
    for plan, effort in product(every_plan(group), ((1, False), (1, True), (2, False))):
        after = planned(
            rules, state, group, plan._replace(hustles_per_day=effort[0], forced_march=effort[1])
        )
        caught = odds(rules, after).last.caught
        chances.setdefault(effort, []).append(1 - caught if side else caught)
    found = advice(case("pursuit-bandits"), side)
    assert found[0].chance == pytest.approx(max(map(max, chances.values())), abs=1e-7)
    rested = next(one for one in found if not one.exhaustion)
    assert rested.chance == pytest.approx(max(chances[1, False]), abs=1e-7)
