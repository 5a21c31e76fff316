"""Vehicles, whose roll it is, the routine action, playing on and the recap's story."""

import re
from random import Random

import pytest

from campaign_widgets.dice.asking import SUMS, Line, Who
from campaign_widgets.dice.rolling import RandomDice, TypedDice
from campaign_widgets.games.nautical.rules import captain, commands
from campaign_widgets.games.nautical.rules.moves import Order
from campaign_widgets.games.nautical.rules.play import play, start
from campaign_widgets.games.nautical.rules.scenario import read_scenario
from campaign_widgets.games.nautical.views import story
from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.saves.journal import LogEntry
from tests.support.nautical.airships import AIRSHIP_DATA
from tests.support.nautical.fleet import GULL, MARTA, RULES, VIGIL, chase_of, scenario_of
from tests.support.nautical.random_play import random_scenario
from tests.support.nautical.widgets import calculator, tracker
from tests.support.table import state

SLEDGE = {"name": "Sledge", "kind": "vehicle", "picture": "sledge"}
SLEDGES = read_rule_set(
    AIRSHIP_DATA | {"sections": [*AIRSHIP_DATA["sections"], {"name": "Ice", "entries": [SLEDGE]}]}
)
LOCKED = {"range": "point-blank", "locked": True}


def primary(widget):
    (button,) = (b for b in widget.view.buttons if "data-primary" in b)
    return button["text"].strip()


@pytest.mark.parametrize("others", [1, 5])
def test_a_sledge_is_never_a_ship(others):
    data = {"rules": SLEDGES.id, "ship": {}, "opponents": [{"range": "hailing"}] * others}
    playing = tracker(data, SLEDGES).tap("Start S").tap("Overrides and more").settle()
    assert "cc-picture-sledge" in playing.html
    assert "Sledge 2" in playing.text
    texts = [playing.type("pick.tool", t).text for t in playing.view.options["pick.tool"]]
    texts.append(tracker(data, SLEDGES).send({"do": "set-up"}).text)
    texts.append(calculator(data, rule_set=SLEDGES).settle().text)
    assert "Other sledges" in texts[-2]
    at_sea = r"(?i).{0,30}\b(?:ships?|sunk|colors|deck)\b"
    assert [re.findall(at_sea, text) for text in texts] == [[]] * len(texts)


@pytest.mark.parametrize(
    ("statistic", "ending", "mark"),
    [("Hull", "Sledge 1 is wrecked", "Wrecked"), ("Crew", "Sledge 1 surrenders", "Surrendered")],
)
def test_a_sledge_neither_sinks_nor_strikes(statistic, ending, mark):
    data = {
        "rules": SLEDGES.id,
        "ship": {"hull": 5, "crew": 5},
        "opponents": [{"range": "hailing"}],
    }
    page = tracker(data, SLEDGES).tap("Start S")
    page.send({"do": "set", "fields": {"panel": "tools", "pick.tool": "harm"}})
    page.type("do.harm-0.statistic", statistic).type("do.harm-0.amount", 5).tap("Deal damage")
    page.tap(f"End the chase: {ending}")
    assert f"The chase is over: {ending}." in page.text
    assert mark in page.text


def rollers(chase, command):
    dice = TypedDice(Random(0))
    play(RULES, chase, command, dice)
    return [wanted.who for wanted in dice.wanted]


def test_the_players_are_on_the_first_side_unless_a_sheet_says_otherwise():
    pull = Order(maneuver="close-lengthen", ship=GULL, targets=(MARTA, VIGIL), direction="lengthen")
    assert [who.players for who in rollers(chase_of("long", "long"), pull)] == [True, False, False]
    hunting = chase_of({"range": "long", "players": True}, "long")
    assert [who.players for who in rollers(hunting, pull)] == [False, True, True]
    assert [w.players for w in rollers(hunting, commands.RollInitiative())] == [False, True, True]


def test_a_boarder_still_rolls_for_his_own_side():
    chase = chase_of(LOCKED).with_person(0, aboard=MARTA)._replace(turn=MARTA)
    leap = Order(maneuver="leap-aboard", ship=MARTA, targets=(GULL,), person=0)
    assert rollers(chase, leap)[0] == Who(True, "Reyes")


@pytest.mark.parametrize(("dice", "typed"), [("totals", (18, -2)), ("typed", (15, 1))])
def test_initiative_takes_totals_or_dice(dice, typed):
    widget = tracker(scenario_of({"initiative": -3}, gull={"initiative": 3})).tap("Start S")
    widget.type("chase.dice", dice).type("rolls.0.face", typed[0]).type("rolls.1.face", typed[1])
    ships = state(widget.tap("Roll initiative"))["ships"]
    assert [ship["initiative"] for ship in ships] == [18, -2]


def test_a_passengers_action_stays_chosen_for_the_next():
    people = [{"name": name, "jump": 50} for name in ("Ann", "Bo")]
    widget = tracker(scenario_of("point-blank", "point-blank", gull={"passengers": people}))
    widget.tap("Start S").type("do.maneuver", "leap-aboard").type("do.order-leap-aboard.targets", 2)
    assert primary(widget.tap("Ann: Leap Aboard, to Vigil")) == "Bo: Leap Aboard, to Vigil"
    widget.tap("Bo: Leap Aboard, to Vigil")
    assert widget.view.fields["do.maneuver"] == "close-lengthen"


def test_the_best_move_is_one_tap_among_many_ships():
    widget = tracker(scenario_of("long", "extreme")).tap("Start S")
    assert primary(widget) == "Roll initiative"
    widget.tap("End turn").settle()
    (best,) = (b for b in widget.view.buttons if "cc-best-offer" in b.get("class", ""))
    assert best["text"] == "Best against Gull alone: Close on Gull"
    assert "Round 1, Marta: Close on Gull" in widget.press(best).text


def test_damage_shows_against_maxima_and_zero_offers_an_ending():
    widget = tracker(scenario_of({"range": "long", "hull": 40})).tap("Start S")
    harm = {"do": "play", "command": {"kind": "harm", "ship": MARTA, "amount": "25"}}
    assert "Hull 15/40" in widget.send(harm).text
    assert "25 damage" in widget.reply["player"]["html"]
    assert not re.search(r"/40|of 40|cc-gauge", widget.reply["player"]["html"])
    assert "Ended in round 1" in widget.send(harm).tap("End the chase: Marta sinks").text


def test_playing_on_steers_for_the_players_only_when_told():
    chase = chase_of("long")._replace(round=2)
    assert captain.onward(RULES, chase) is None
    assert captain.onward(RULES, chase._replace(turn=MARTA)).direction == "close"
    told = play(RULES, chase, commands.StandingOrders(given=True), RandomDice(Random(0)))
    assert captain.onward(RULES, told).direction == "lengthen"
    assert captain.onward(RULES, told.with_ship(GULL, maneuvered=True)) is None


def test_news_is_what_the_players_would_notice():
    chase = chase_of("short", "extreme")
    assert not captain.is_news(RULES, chase, chase.with_pair(GULL, VIGIL, range="long"))
    assert captain.is_news(RULES, chase, chase.with_pair(GULL, MARTA, range="medium"))
    assert captain.is_news(RULES, chase, chase.with_ship(VIGIL, damage=1))


@pytest.mark.parametrize("seed", range(6))
def test_playing_on_offers_only_legal_steps(seed):
    random = Random(seed)
    chase = start(RULES, read_scenario(RULES, random_scenario(RULES, random, ships=2 + seed)))
    chase, steps = chase._replace(round=2), 0

    class Obliging(RandomDice):
        def ask(self, question):
            return "5"

    while not chase.ending and steps < 30:
        command = captain.onward(RULES, chase)
        assert not (command and chase.who(chase.acting).players)
        chase = play(RULES, chase, command or commands.EndTurn(ship=chase.turn), Obliging(random))
        steps += 1


def test_a_recap_tells_what_was_tried_without_the_dice():
    lines = (
        Line("Gull’s Seamanship: 21.", roll=True),
        Line("Gull and Marta go from Long to Extreme."),
        Line("Round 3 begins."),
    )
    title = Line("Round 2, Gull: Pull away from Marta", "close-lengthen")
    assert story.passage(LogEntry(title=title, state=None, lines=lines)) == (
        "Round 2",
        "Gull tries to pull away from Marta. Gull and Marta go from Long to Extreme.",
    )
    assert story.passage(LogEntry(title=Line("Round 2, Gull: End of turn"), state=None)) is None


@pytest.mark.parametrize(
    ("title", "lines", "told"),
    [
        (
            "Gull: Close on Marta",
            ["Gull fails to close on Marta."],
            "Gull fails to close on Marta.",
        ),
        (
            "Tam: Musket at Marta’s crew",
            ["Tam misses."],
            "Tam attacks Marta’s crew with the musket, and misses.",
        ),
        (
            "Tam: Musket at Marta’s crew",
            ["Tam’s damage: 4.", "Marta’s crew takes 4 damage."],
            "Tam attacks Marta’s crew with the musket. Marta’s crew takes 4 damage.",
        ),
    ],
)
def test_a_recap_says_nothing_twice(title, lines, told):
    entry = LogEntry(title=Line(f"Round 1, {title}", "x"), state=None, lines=(*map(Line, lines),))
    assert story.passage(entry) == ("Round 1", told)


def test_a_recap_ends_with_ranges_and_damage():
    chase = chase_of({**LOCKED, "hull": 40}, "long").with_ship(MARTA, damage=25)
    chase = chase.with_person(0, aboard=MARTA)
    assert story.standing(RULES, chase, frozenset()) == [
        "Gull is locked to Marta, and at Long range from Vigil. She is undamaged.",
        "Marta is locked to Gull. She has 15 of 40 hull left.",
        "Vigil is at Long range from Gull. She is undamaged.",
        "Reyes is aboard Marta.",
    ]
    assert "40" not in " ".join(story.standing(RULES, chase, frozenset({SUMS})))
