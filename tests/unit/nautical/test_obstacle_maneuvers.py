"""Every outcome and boundary of the three obstacle maneuvers."""

import pytest

from campaign_widgets.games.nautical.rules.commands import Collide, EndTurn, PlaceObstacle
from campaign_widgets.games.nautical.rules.play import play
from campaign_widgets.reading.errors import RuleError
from tests.support.nautical.fleet import GULL, MARTA, RULES, LoadedDice, chase_of, do, order, ranges

SIZES = [
    "fine",
    "diminutive",
    "tiny",
    "small",
    "medium-size",
    "large",
    "huge",
    "gargantuan",
    "colossal",
]


def facing(*ships, obstacle="barrier", size="large", **conditions):
    chase = chase_of(*ships, crash_dc=15, **conditions)
    return do(chase, PlaceObstacle(obstacle=obstacle, size=size, ships=(GULL,)))


@pytest.mark.parametrize(("size", "dc"), list(zip(SIZES, range(4, 37, 4), strict=True)))
def test_swerve(size, dc):
    chase = facing(size=size, gull={"seamanship": dc - 12})
    clear = do(chase, order("swerve"), 10)
    assert (clear.hazard, clear.ships[GULL].damage) == (None, 0)
    crashes = 20 + dc - 12 < 15
    hit = do(chase, order("swerve"), 9, 20, answers=["6", "0"][: 1 + crashes])
    assert (hit.hazard, hit.ships[GULL].damage) == (None, 6)


@pytest.mark.parametrize(
    ("speed", "face", "as_if", "end", "next_up"),
    [
        ("cruising", 7, "Cautious", ["short", "point-blank"], (MARTA,)),
        ("walk", 7, "below Walk", ["short", "point-blank"], (MARTA,)),
        ("cruising", 6, "Cruising", ["point-blank", "short"], None),
    ],
)
def test_hard_brake(speed, face, as_if, end, next_up):
    dice = LoadedDice([face, 11, 9], ["3d6"])
    chase = play(
        RULES, facing("point-blank", "short", speed_category=speed), order("hard-brake"), dice
    )
    assert dice.asked[0].label == f"Collision damage (Large, Barrier, {as_if})"
    assert (chase.ships[GULL].damage, ranges(chase)) == (11, end)
    assert (chase.hazard and chase.hazard.waiting) == next_up


def test_locked_ships_meet_one_obstacle_once_each():
    chase = do(
        facing({"range": "point-blank", "locked": True}), order("hard-brake"), 20, 20, answers=["4"]
    )
    chase = do(chase, order("hard-brake", ship=MARTA), 20, 20)
    assert (chase.hazard, ranges(chase)) == (None, ["point-blank"])
    assert [ship.damage for ship in chase.ships] == [4, 4]


@pytest.mark.parametrize(
    ("command", "needed"), [(order("white-knuckle"), 7), (Collide(ship=GULL), 9)]
)
def test_white_knuckle_helps_the_crash_check(command, needed):
    assert do(facing(), command, needed, answers=["5"]).ships[GULL].damage == 5
    assert do(facing(), command, needed - 1, answers=["5", "20"]).ships[GULL].damage == 25


@pytest.mark.parametrize(
    ("maneuver", "obstacle"),
    [("hard-brake", "traffic"), ("hard-brake", "creature"), ("white-knuckle", "moat")],
)
def test_wrong_type_of_obstacle(maneuver, obstacle):
    with pytest.raises(RuleError, match=f"not {obstacle.title()}"):
        do(facing(obstacle=obstacle), order(maneuver))


def test_an_obstacle_comes_first_and_ends_pacing_but_does_not_use_the_turn():
    chase = facing({"range": "long", "pacing": True})
    for command in (order("evasion"), EndTurn(ship=GULL)):
        with pytest.raises(RuleError, match="obstacle must be answered"):
            do(chase, command)
    chase = do(chase, order("swerve"), 20)
    assert not chase.pair(GULL, MARTA).pacing
    assert ranges(do(chase, order("close-lengthen", MARTA), 20, 1)) == ["extreme"]
    with pytest.raises(RuleError, match="No obstacle"):
        do(chase, order("swerve"))


@pytest.mark.parametrize(("face", "as_if"), [(7, "Cautious"), (6, "Cruising")])
def test_hard_brake_also_softens_the_crash_that_follows(face, as_if):
    dice = LoadedDice([face, 8], ["5", "7"])  # The Crash check is 8 + 6, against DC 15.
    chase = play(RULES, facing(speed_category="cruising"), order("hard-brake"), dice)
    assert dice.asked[1].label == f"Crash damage (Open, Clear, {as_if})"
    assert chase.ships[GULL].damage == 12
