"""Hull, crew and other statistics, and what is offered at zero."""

from dataclasses import replace

import pytest

from campaign_widgets.dice.asking import SUMS
from campaign_widgets.games.nautical.rules.commands import End, Harm, SetSheet, TakeOut
from campaign_widgets.games.nautical.rules.endings import offers
from campaign_widgets.games.nautical.rules.maxima import gauges
from campaign_widgets.games.nautical.rules.play import play
from campaign_widgets.games.nautical.rules.sheets import Statistic
from campaign_widgets.games.nautical.rules.state import ShipChase
from campaign_widgets.reading.codec import decode, encode
from campaign_widgets.reading.errors import Invalid, RuleError
from tests.support.nautical.fleet import (
    GULL,
    MARTA,
    RULES,
    VIGIL,
    LoadedDice,
    chase_of,
    do,
    order,
    scenario_of,
)
from tests.support.nautical.widgets import tracker
from tests.support.table import state, widget
from tests.support.tools import REPOSITORY

WHOLE = {"range": "point-blank", "hull": 20, "crew": 9, "statistics": [{"name": "Sails", "max": 5}]}


def left(chase, ship=MARTA):
    return {gauge.name: gauge.left for gauge in gauges(chase, ship)}


def harm(amount, statistic="Hull", ship=MARTA, **more):
    return Harm(ship=ship, statistic=statistic, amount=str(amount), **more)


def test_a_ram_counts_against_both_hulls():
    chase = do(chase_of(WHOLE, gull={"hull": 30}), order("ram", MARTA), 20, 14)
    assert left(chase) == {"Hull": 6, "Crew": 9, "Sails": 5}
    assert left(chase, GULL) == {"Hull": 26}  # A third of 14, rounded down.
    assert not offers(RULES, chase)


def test_a_musket_counts_against_the_crew():
    shot = order("ranged-attack", MARTA, person=0, weapon="musket")
    chase = do(chase_of(WHOLE), shot, 20, 4, answers=["1d12"])
    assert left(chase) == {"Hull": 20, "Crew": 5, "Sails": 5}


def test_without_a_maximum_nothing_runs_out():
    chase = do(chase_of(), harm(5000))
    assert (chase.ships[MARTA].damage, left(chase), offers(RULES, chase)) == (5000, {}, ())


def test_zero_is_offered_and_never_forced():
    chase = do(chase_of(WHOLE), harm("4d6"), 23)
    assert (left(chase)["Hull"], chase.ending, chase.ships[MARTA].status) == (0, "", "in")
    (offer,) = offers(RULES, do(chase, order("grapple", MARTA), 1, 20))
    assert (offer.why, offer.label, offer.ends) == ("Marta has no hull left.", "Marta sinks", True)
    chase = do(chase, offer.command)
    assert (chase.ending, chase.ships[MARTA].status, offers(RULES, chase)) == (
        "Marta sinks",
        "sunk",
        (),
    )
    assert not do(chase, End()).ending


def test_with_more_ships_she_is_only_taken_out():
    chase = do(chase_of(WHOLE, "long"), harm(5, "Sails"))
    (offer,) = offers(RULES, chase)
    assert (offer.label, offer.ends) == ("Marta strikes her colors", False)
    chase = do(chase, offer.command)
    assert (chase.ending, chase.afloat()) == ("", (GULL, VIGIL))
    with pytest.raises(RuleError):
        do(chase, offer.command)


def test_the_last_ship_of_a_side_ends_the_chase():
    assert do(chase_of(WHOLE, "long"), TakeOut(ship=GULL, fate="sunk")).ending == "Gull sinks"


def test_a_repair_starts_from_zero_and_stops_at_the_maximum():
    chase = do(do(chase_of(WHOLE), harm(50)), harm(3, repair=True))
    assert (left(chase)["Hull"], offers(RULES, chase)) == (3, ())
    assert left(do(chase, harm(99, repair=True)))["Hull"] == 20


def test_the_log_says_what_is_left_but_not_to_the_players():
    dice = LoadedDice()
    play(RULES, play(RULES, chase_of(WHOLE), harm(8), dice), harm(12), dice)
    _, first, _, _, zero = dice.lines
    assert first.text == "Marta takes 8 damage: 12 of 20 hull left."
    assert (first.secret, first.veiled) == (SUMS, "Marta takes 8 damage.")
    assert (zero.text, zero.news) == ("Marta has no hull left.", True)


def test_losses_outlast_a_save_and_a_new_name():
    chase = decode(ShipChase, encode(do(chase_of(WHOLE), harm(2, "Sails"))))
    sheet = replace(chase.sheets[MARTA], statistics=(Statistic(name="Canvas", max=6),))
    assert left(do(chase, SetSheet(ship=MARTA, sheet=sheet)))["Canvas"] == 4


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hull": 0}, "1 or more"),
        ({"statistics": [{"name": "hull", "max": 3}]}, "field of its own"),
        ({"statistics": [{"name": "Oars", "max": 3}, {"name": "oars ", "max": 4}]}, "twice"),
    ],
)
def test_mistakes_on_a_sheet(fields, message):
    with pytest.raises(Invalid, match=message):
        chase_of(gull=fields)


def test_the_damage_override():
    page = tracker(scenario_of(WHOLE)).tap("Start S")
    page.send({"do": "set", "fields": {"panel": "tools", "pick.tool": "harm", "pick.ship": 1}})
    page.type("do.harm-1.statistic", "Sails").type("do.harm-1.amount", "4").tap("Deal damage")
    assert "Marta takes 4 damage to her sails: 1 of 5 sails left." in page.text
    page.type("do.harm-1.statistic", "Sails").type("do.harm-1.amount", "2").tap("Repair")
    assert "3 of 5 sails left" in page.text


def test_a_ship_from_a_format_1_save_can_be_given_a_hull():
    file = (REPOSITORY / "tests/formats/1/nautical-chase.json").read_bytes()
    chase = decode(ShipChase, state(widget("nautical-tracker").upload("import", "a.json", file)))
    assert (left(chase), offers(RULES, chase), chase.table) == ({}, (), "")
    sheet = replace(chase.sheets[MARTA], hull=chase.ships[MARTA].damage + 7)
    assert left(do(do(chase, SetSheet(ship=MARTA, sheet=sheet)), harm(3))) == {"Hull": 4}
