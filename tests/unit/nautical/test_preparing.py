"""The calculator's kept ships, and its chart of a catch against the starting range."""

import pytest

from campaign_widgets.dice.slow import finish
from campaign_widgets.games.nautical.rules.rules import rules_for
from campaign_widgets.games.nautical.rules.scenario import opening, read_scenario
from campaign_widgets.games.nautical.rules.solver import best_play, catch_by_range
from campaign_widgets.ui.links import link_to
from tests.support.driver import Widget
from tests.support.nautical.airships import AIRSHIPS
from tests.support.nautical.fleet import RULE_SET, RULES, SCENARIOS, chase_of, scenario_of
from tests.support.nautical.widgets import calculator


def own_page():
    return Widget("nautical-odds", RULE_SET, SCENARIOS, scenario=RULE_SET.example)


def arriving(widget, link, kept):
    widget.reply = {}
    return widget.send({"do": "open", "link": link, "kept": kept}).view.fields


def test_a_rules_link_opens_on_the_ships_that_were_entered():
    kept = own_page().type("in.ship.name", "Tern").reply["keep"]
    fields = arriving(own_page(), "maneuver=ram", kept)
    assert (fields["in.maneuver"], fields["in.ship.name"]) == ("ram", "Tern")
    assert arriving(own_page(), link_to(scenario_of()), kept)["in.ship.name"] == "Gull"
    assert arriving(calculator(scenario_of()), "", kept)["in.ship.name"] == "Gull"


def test_ships_are_kept_while_the_odds_lack_a_figure():
    widget = own_page().type("in.maneuver", "ram").type("in.opponents.0.ac", "")
    kept = widget.type("in.ship.name", "Tern").reply["keep"]
    assert "No answer yet" in widget.text
    assert arriving(own_page(), "maneuver=pace", kept)["in.ship.name"] == "Tern"
    assert "keep" not in widget.type("in.ship.seamanship", "x").reply


def test_an_open_page_keeps_its_own_ships_over_another_tabs():
    kept = own_page().type("in.ship.name", "Tern").reply["keep"]
    widget = own_page().type("in.ship.name", "Auk")
    widget.send({"do": "open", "link": "maneuver=ram", "kept": kept})
    assert widget.view.fields["in.ship.name"] == "Auk"


def test_one_round_by_hand():
    # Equal ships, and the pursuer first. Hook On reaches the two nearer ranges, at an even chance.
    rules = rules_for(AIRSHIPS)
    data = {"rules": "sky", "ship": {"aim": "close"}, "opponents": [{}]}
    chase = opening(rules, read_scenario(rules, data))
    assert finish(catch_by_range(rules, chase, 1)) == pytest.approx((0.5, 0.5, 0))


def test_each_point_is_the_chase_from_that_range():
    alone = [finish(best_play(RULES, chase_of(at.id), 4)).prospects[0] for at in RULES.ranges]
    chances = finish(catch_by_range(RULES, chase_of(), 4))
    assert chances == pytest.approx([best.grappled for best in alone])


def test_make_it_even():
    data = scenario_of("sighted", gull={"seamanship": 2})
    chances = finish(catch_by_range(RULES, chase_of("sighted", gull={"seamanship": 2}), 10))
    nearest = min(zip(RULES.ranges, chances, strict=True), key=lambda two: abs(two[1] - 0.5))[0]
    widget = calculator(data).settle().tap("Make it 50%").settle()
    assert widget.view.fields["in.opponents.0.range"] == nearest.id != "sighted"
    assert "No other starting range comes nearer" in widget.text


def test_a_keystroke_leaves_the_chart_for_later():
    widget = calculator().settle().type("in.ship.seamanship", 3)
    assert "by starting range" not in widget.text
    assert "by starting range" in widget.settle().text


@pytest.mark.parametrize(
    "data",
    [scenario_of("long", "long"), scenario_of({"locked": True}), scenario_of(joining=True)],
)
def test_no_chart_where_no_one_range_is_at_stake(data):
    assert "by starting range" not in calculator(data).settle().text
