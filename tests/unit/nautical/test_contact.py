"""Losing one ship of several, finding her again, and which side's guns bear."""

import pytest

from campaign_widgets.games.nautical.rules import options
from campaign_widgets.games.nautical.rules.commands import SetPair, SetShip
from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.reading.errors import RuleError
from tests.support.nautical.fleet import (
    GULL,
    MARTA,
    ROOT,
    RULES,
    VIGIL,
    chase_of,
    do,
    order,
    scenario_of,
    turn_of,
    yaml_data,
)
from tests.support.nautical.widgets import roll, tracker

CONSORT = {"range": "long", "side": "Quarry"}
JOIN = order("join", ship=MARTA)


def lost_by_marta(vigil=None, *spot):
    """Gull hides with 20 + 8 - 10 = 18."""
    chase = do(chase_of("long", vigil), order("lose-em"), 20, 1, *spot)
    return chase if chase.turn == MARTA else turn_of(chase, MARTA)


def test_she_loses_the_acting_ship_alone():
    chase = do(chase_of("long", CONSORT), order("breakaway"), 20, 1, 20)
    assert (chase.enemies(MARTA), chase.others(GULL)) == ((VIGIL,), (VIGIL,))
    with pytest.raises(RuleError):
        do(chase, order("pace", GULL, ship=MARTA))
    joined = do(chase, JOIN, 16)  # 16 + 4 meets DC 20.
    assert joined.enemies(MARTA) == (GULL, VIGIL)
    assert joined.pair(MARTA, GULL).range == "extreme"
    assert joined.pair(MARTA, VIGIL) == chase.pair(MARTA, VIGIL)
    assert do(chase, SetShip(ship=VIGIL, status="sunk")).ships[MARTA].status == "out"
    assert do(chase, SetPair(one=GULL, other=MARTA, range="long")).enemies(GULL) == (MARTA,)


def test_breakaways_odds_count_a_lost_ally():
    # Gull passes on 11 or more. Vigil, at +7 against DC 12, fails on 4 or less.
    odds = options.allowed(RULES, chase_of("long", CONSORT), order("breakaway")).odds()
    assert ("to lose an ally", "10%") in odds.extras


def test_after_lose_em_she_must_spot_her_quarry():
    chase = lost_by_marta()
    assert options.allowed(RULES, chase, JOIN).odds().chance == pytest.approx(0.25 * 0.25)
    assert do(chase, JOIN, 15).ships[MARTA].searching  # 15 + 2 misses 18.
    assert do(chase, JOIN, 16, 16).ships[MARTA].status == "in"
    found = turn_of(do(chase, JOIN, 16, 1), MARTA)
    assert do(found, JOIN, 18).ships[MARTA].status == "in"
    assert do(chase, order("join", ship=MARTA, spot_dc=5), 3, 16).ships[MARTA].status == "in"


def test_rules_without_these_rulings_play_the_same():
    old = yaml_data(ROOT / "tests/formats/1/rules_data/nautical.yaml") | {"id": "nautical"}
    widget = tracker(scenario_of("long"), read_rule_set(old)).tap("Start S")
    roll(widget.type("chase.dice", "typed").type("do.maneuver", "lose-em"), "Lose Em", 20, 1)
    assert widget.view.fields["do.order-join.spot_dc"] == "18"
    roll(widget.type("do.order-join.found", "yes"), "Join", 16)
    assert "Marta joins the chase at Extreme" in widget.text


def test_an_ally_in_contact_directs_her():
    chase = lost_by_marta("point-blank", 20)
    assert do(chase, JOIN, 16).ships[MARTA].status == "in"


def test_the_spot_dc_is_asked_for_if_nobody_rolled():
    chase = do(chase_of(), order("lose-em", declining=(MARTA,)))
    assert do(chase, JOIN, 1, answers=[12]).ships[MARTA].spot_dc == 12


def test_a_broadside_brings_one_side_to_bear():
    guns = [{"weight": 18, "side": side, "damage": "3"} for side in ("port", "starboard")]
    chase = do(chase_of(gull={"guns": guns}), order("broadside", MARTA, side="starboard"), 20, 1)
    with pytest.raises(RuleError, match="other side bears"):
        do(chase, order("cannon-attack", MARTA, battery=0))
    assert do(chase, order("cannon-attack", MARTA, battery=1), 20).ships[MARTA].damage == 3


def test_guns_on_each_side_reload_apart():
    gull = {"crew_quality": "rabble", "guns": [{"weight": 18, "broadside": True, "damage": "3"}]}
    fire = order("cannon-attack", MARTA)
    chase = do(do(chase_of(gull=gull), order("broadside", MARTA, side="port"), 20, 1), fire, 20)
    chase = turn_of(chase, GULL)
    assert do(chase, order("broadside", MARTA, side="port"), 20, 1).turn == MARTA
    assert do(do(chase, order("broadside", MARTA), 20, 1), fire, 20).ships[MARTA].damage == 6
