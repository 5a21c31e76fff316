"""Best play and the chart of leads, as the calculator and the tracker show them."""

from campaign_widgets.reading.words import percent
from campaign_widgets.ui.even_odds import nearest_even
from tests.support.driver import Widget
from tests.support.pursuit.table import case, member, odds, opening, rule_set, scenario, tracker

BANDITS = case("pursuit-bandits")


def opened(kind, data=BANDITS):
    return Widget(kind, rule_set(), {"one": data}, scenario="one")


def test_the_calculator_gives_best_play_within_the_exhaustion_allowed():
    widget = opened("pursuit-odds").settle()
    assert "No Hustle Best 87.6%" in widget.text
    assert "No Hustle Best 94.2%" in widget.type("best.exhaustion", 1).settle().text
    assert "Best plans" not in widget.text
    assert "best" not in widget.reply["memory"]["in"]


def test_losing_plans_are_folded():
    html = opened("pursuit-odds").settle().html
    assert html.index("Change nothing") < html.index("no better</summary>")
    assert html.count("<details") == html.count("</details>")


def test_make_it_even_sets_the_nearest_lead():
    chances = {n: odds(*opening(BANDITS | {"lead": n})).last.caught for n in range(8, 32)}
    lead = min(chances, key=lambda n: abs(chances[n] - 0.5))
    widget = opened("pursuit-odds").settle().tap("Make it 50%").settle()
    assert widget.view.fields["in.lead"] == str(lead)
    assert f"{percent(chances[lead])} Caught" in widget.text
    assert "No other lead comes nearer" in widget.text


def test_of_equally_even_values_the_nearest_is_taken():
    assert nearest_even({1: 0.9, 2: 0.0, 3: 0.0}, 3) == 1
    assert nearest_even({1: 0.0, 2: 0.0, 3: 0.0}, 3) == 3


def test_one_tap_takes_the_best_move():
    widget = opened("pursuit-tracker").tap("Start One").settle()
    assert "Best: No Hustle, 87.6%" in widget.text
    widget.tap("Take it").settle()
    assert "Take it" not in widget.text
    assert "Overall, no Hustle today" in widget.text
    assert "Hustle (×2)" not in widget.tap("Play hour 1").text


def test_the_evening_offers_a_march_only_if_exhaustion_is_allowed():
    # They gain 1 an hour and 3 by a Hustle, so they end the only day 2 behind.
    party = {"hustles_per_day": 1, "members": [tracker(survival=30, fast_track=True)]}
    data = scenario(party, [member("Fox", speed=20)], ["plain"] * 4, lead=13, days=1)
    widget = opened("pursuit-tracker", data).tap("Start One")
    for hour in range(1, 9):
        widget.tap(f"Play hour {hour}")
    assert "Best: Rest, 0%" in widget.settle().text
    assert "March on" not in widget.text
    widget.send({"do": "edit"}, {"best.exhaustion": "1"}).settle()
    assert "Best: March on, 100%" in widget.text
    assert widget.tap("Take it").tap("March on: hour 9").settle().reply["entries"] == 10


def test_the_best_move_names_its_limit_when_the_present_plan_tires_more():
    marching = BANDITS | {"pursuers": BANDITS["pursuers"] | {"forced_march": True}}
    widget = opened("pursuit-tracker", marching).tap("Start One").settle()
    assert "Best without tiring: No Hustle, 87.6%" in widget.text
    widget.send({"do": "edit"}, {"best.exhaustion": "1"}).settle()
    assert "Best: No Hustle, 94.2%" in widget.text


def test_a_quarry_is_told_its_chance_to_stay_free():
    # Even with a Hustle the fox makes 2 an hour, and the hunter makes 3.
    hunter = tracker(survival=30, fast_track=True)
    data = scenario([hunter], [member("Fox", speed=10)], lead=3, players="quarry")
    widget = opened("pursuit-tracker", data).tap("Start One").settle()
    assert "Best: No Hustle, 0% to stay free" in widget.text
