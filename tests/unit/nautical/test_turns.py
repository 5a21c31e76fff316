"""Initiative, figures from the books, overrides and endings."""

from dataclasses import replace

import pytest

from campaign_widgets.games.nautical.rules import commands
from campaign_widgets.games.nautical.rules.play import play
from campaign_widgets.games.nautical.rules.sheets import Passenger, Sheet
from campaign_widgets.games.nautical.rules.turns import turn_order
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
    ranges,
    turn_of,
)


def test_initiative_orders_the_rounds():
    chase = chase_of({"initiative": -3}, {"initiative": 2})
    chase = do(chase, commands.RollInitiative(), 12, 1, 10)
    assert [ship.initiative for ship in chase.ships] == [12, -2, 12]
    turns = []
    for _ in range(4):
        turns.append((chase.round, chase.turn))
        chase = do(chase, commands.EndTurn(ship=chase.turn))
    assert turns == [(1, VIGIL), (1, GULL), (1, MARTA), (2, VIGIL)]
    with pytest.raises(RuleError, match="start of a round"):
        do(chase, commands.RollInitiative())


def test_one_chase_maneuver_a_turn_and_only_in_turn():
    chase = do(chase_of("point-blank"), order("evasion"), 1)
    assert chase.turn == GULL  # Her passenger may still leap or shoot.
    with pytest.raises(RuleError, match="already maneuvered"):
        do(chase, order("evasion"))
    with pytest.raises(RuleError, match="Gull’s turn"):
        do(chase, order("evasion", ship=MARTA))


def test_a_figure_is_asked_for_once_with_its_page():
    gull = {"ram_damage": "", "guns": [{"weight": 9}]}
    chase = chase_of({"range": "point-blank", "ac": None}, gull=gull)
    dice = LoadedDice([20, 8, 20, 12], ["15", "2d6", "4d6"])
    chase = play(RULES, chase, order("cannon-attack", MARTA), dice)
    chase = play(RULES, chase, order("ram", MARTA), dice)
    pages = [(question.label, question.hint.partition(". The")[0]) for question in dice.asked[1:]]
    assert pages == [
        ("Damage of Gull’s 9 lb guns", "See Skull & Bones p. 118"),
        ("Gull’s ram damage", "See Skull & Bones p. 116"),
    ]
    chase = do(turn_of(chase, GULL), order("cannon-attack", MARTA), 10, 5)
    assert chase.ships[MARTA].damage == 8 + 12 + 5


def test_the_crash_dc_is_kept_for_its_conditions():
    chase = turn_of(do(chase_of(), order("breakaway"), 1, 20, answers=[15]), GULL)
    do(chase, order("breakaway"), 1, 9)
    key = chase.figures[0].key
    assert (
        do(do(chase, commands.SetFigure(key=key, value="7")), order("breakaway"), 1, 1)
        .ships[GULL]
        .damage
        == 0
    )
    do(do(chase, commands.SetFigure(key=key)), order("breakaway"), 1, 20, answers=[15])
    do(do(chase, commands.SetConditions(surface="rough")), order("breakaway"), 1, 20, answers=[20])
    with pytest.raises(Invalid, match="whole number"):
        do(chase, commands.SetFigure(key=key, value="2d6"))


def test_overriding_a_pair():
    chase = do(chase_of(), commands.SetPair(one=MARTA, other=GULL, range="short", wind=4))
    assert (ranges(chase), chase.wind(MARTA, GULL), chase.wind(GULL, MARTA)) == (["short"], 4, 0)
    with pytest.raises(RuleError, match="Locked ships are at Point-Blank"):
        do(chase, commands.SetPair(one=MARTA, other=GULL, range="short", locked=True))


def test_a_sunk_ship_loses_her_turn_and_her_lock():
    chase = chase_of({"range": "point-blank", "locked": True}, "long")
    chase = do(chase, commands.SetShip(ship=GULL, status="sunk"))
    assert (chase.turn, turn_order(chase), chase.locked_to(MARTA)) == (MARTA, [MARTA, VIGIL], ())


def test_a_new_sheet_keeps_passengers_where_they_are():
    chase = do(chase_of("point-blank"), order("leap-aboard", MARTA, person=0), 20)
    sheet = chase.sheets[GULL]
    sheet = replace(sheet, passengers=(Passenger(name="Tam"), *sheet.passengers))
    chase = do(chase, commands.SetSheet(ship=GULL, sheet=sheet))
    assert {chase.passenger(p).name: p.aboard for p in chase.people} == {
        "Tam": GULL,
        "Reyes": MARTA,
    }


def test_ships_can_be_added_up_to_twelve():
    chase = do(chase_of(), commands.SetSheet(sheet=Sheet()))
    assert (chase.name(2), chase.ships[2].status) == ("Ship 3", "out")
    for _ in range(9):
        chase = do(chase, commands.SetSheet(sheet=Sheet(), range="long"))
    assert ranges(chase) == ["medium", "sighted", *["long"] * 9]
    with pytest.raises(RuleError, match="at most 12"):
        do(chase, commands.SetSheet(sheet=Sheet()))


def test_the_gm_ends_the_chase_and_can_reopen_it():
    ended = do(chase_of(), commands.End(ending="Marta struck"))
    with pytest.raises(RuleError, match="over"):
        do(ended, order("evasion"))
    assert do(ended, commands.End()) == chase_of()
