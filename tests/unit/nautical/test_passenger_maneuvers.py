"""Every outcome and boundary of the five passenger maneuvers."""

import pytest

from campaign_widgets.games.nautical.rules.commands import SetShip
from campaign_widgets.games.nautical.rules.gunnery import shots_ready
from campaign_widgets.games.nautical.rules.options import orders
from campaign_widgets.reading.errors import RuleError
from tests.support.nautical.fleet import GULL, MARTA, RULES, chase_of, do, order, turn_of

FIRE = order("cannon-attack", MARTA)
FAST = {"speed_ac_modifier": 2, "speed_roll_modifier": -1}


def armed(marta="point-blank", weight=18, count=1, crew="average", **conditions):
    guns = [{"weight": weight, "count": count, "damage": "10"}]
    return chase_of(marta, gull={"guns": guns, "crew_quality": crew}, **conditions)


@pytest.mark.parametrize(
    ("marta", "conditions", "needed"),
    [
        ({"range": "point-blank"}, {}, 13),
        ({"range": "short"}, {}, 15),
        ({"range": "medium"}, {}, 17),
        ({"range": "long", "ac": 15}, {}, 18),
        ({"range": "extreme", "ac": 5}, {}, 16),
        ({"range": "extreme"}, {}, 20),  # A natural 20 hits.
        ({"range": "point-blank", "ac": 0}, {}, 2),  # A natural 1 misses.
        ({"range": "short", "wind_bonus": -4}, {}, 11),
        ({"range": "short", "wind_bonus": 4}, {}, 15),
        ({"range": "short"}, FAST, 18),
        ({"range": "short", "pacing": True}, FAST, 15),
    ],
)
def test_cannon(marta, conditions, needed):
    chase = armed(marta, **conditions)
    assert [do(chase, FIRE, face).ships[MARTA].damage for face in (needed - 1, needed)] == [0, 10]


@pytest.mark.parametrize(
    ("at", "weight", "why"),
    [
        ("extreme", 6, "6 lb guns cannot"),
        ("extreme", 12, "12 lb guns cannot"),
        ("sighted", 32, "is at Sighted"),
    ],
)
def test_cannon_out_of_reach(at, weight, why):
    with pytest.raises(RuleError, match=why):
        do(armed(at, weight), FIRE)


@pytest.mark.parametrize(("at", "weight"), [("extreme", 13), ("long", 6)])
def test_cannon_just_in_reach(at, weight):
    assert do(armed(at, weight), FIRE, 20).ships[MARTA].damage == 10


@pytest.mark.parametrize(
    ("crew", "shots"),
    [
        ("rabble", [1, 0, 1, 0, 1, 0]),
        ("poor", [1, 1, 0, 1, 1, 0]),
        ("average", [1] * 6),
        ("superior", [2, 1, 2, 1, 2, 1]),
        ("expert", [2] * 6),
    ],
)
def test_rate_of_fire(crew, shots):
    chase = armed(count=3, crew=crew)
    for each in shots:
        if each:
            chase = do(chase, FIRE, *[20] * 3 * each)
        with pytest.raises(RuleError, match="reloading"):
            do(chase, FIRE)
        chase = turn_of(chase, GULL)
    assert chase.ships[MARTA].damage == 30 * sum(shots)


def test_each_gun_loads_by_itself_and_shots_are_not_banked():
    chase = do(armed(count=3, crew="rabble"), order("cannon-attack", MARTA, shots=1), 1)
    with pytest.raises(RuleError, match="2 shots ready"):
        do(chase, order("cannon-attack", MARTA, shots=3))
    ready = []
    for _ in range(3):
        chase = turn_of(chase, GULL)
        ready.append(shots_ready(RULES, chase, GULL, 0))
    assert ready == [2, 3, 3]


@pytest.mark.parametrize(
    ("weapon", "marta", "person", "needed"),
    [
        ("musket", {}, 0, 10),
        ("musket", {"locked": True}, 0, 8),
        ("pistol", {"locked": True}, 0, 10),
        ("musket", {"wind_bonus": -2}, 0, 8),
        ("musket", {}, None, 11),
    ],
)
def test_ranged_attack(weapon, marta, person, needed):
    chase = chase_of({"range": "point-blank"} | marta)
    shoot = order("ranged-attack", MARTA, weapon=weapon, person=person)
    assert do(chase, shoot, needed - 1).ships[MARTA].crew_damage == 0
    chase = do(chase, shoot, needed, 7, answers=["1d12"])
    assert (chase.ships[MARTA].crew_damage, chase.ships[MARTA].damage) == (7, 0)
    with pytest.raises(RuleError, match="already"):
        do(chase, shoot)


@pytest.mark.parametrize(
    ("weapon", "at", "why"),
    [
        ("pistol", "point-blank", "unless the ships are locked"),
        ("musket", "short", "needs Point-Blank"),
    ],
)
def test_ranged_attack_refused(weapon, at, why):
    with pytest.raises(RuleError, match=why):
        do(chase_of(at), order("ranged-attack", MARTA, weapon=weapon, person=0))


@pytest.mark.parametrize(
    ("cover", "dc"),
    [("no", 5), ("one-quarter", 10), ("half", 15), ("three-quarters", 20), ("full", 25)],
)
@pytest.mark.parametrize(
    ("missed_by", "aboard", "damage"),
    [(0, None, 0), (1, None, 12), (4, None, 12), (5, GULL, 0), (6, GULL, 0)],
)
def test_jump_clear(cover, dc, missed_by, aboard, damage):
    chase = chase_of("sighted", gull={"passengers": [{"name": "Reyes", "jump": dc - 10}]})
    jump = order("jump-clear", person=0, cover=f"{cover}-cover")
    # A fall of 25 feet is 2d6, and no fewer dice can show 12.
    person = do(chase, jump, 10 - missed_by, *[12] * bool(damage)).people[0]
    assert (person.aboard, person.damage) == (aboard, damage)


def test_a_fall_of_under_ten_feet_does_no_damage():
    jump = order("jump-clear", person=0, cover="half-cover")
    chase = do(chase_of(gull={"height": None}), jump, 10, answers=[9])
    assert (chase.people[0].aboard, chase.people[0].damage, chase.sheets[GULL].height) == (
        None,
        0,
        9,
    )


@pytest.mark.parametrize(
    ("marta", "conditions", "needed"),
    [
        ({}, {}, 17),
        ({"pacing": True}, {}, 16),
        ({"locked": True}, {}, 7),
        ({}, FAST, 18),
        ({"pacing": True}, FAST, 16),
    ],
)
@pytest.mark.parametrize(
    ("missed_by", "aboard", "damage"), [(0, MARTA, 0), (1, GULL, 0), (4, GULL, 0), (5, None, 8)]
)
def test_leap_aboard(marta, conditions, needed, missed_by, aboard, damage):
    chase = chase_of({"range": "point-blank"} | marta, **conditions)
    leap = order("leap-aboard", MARTA, person=0)
    person = do(chase, leap, needed - missed_by, *[8] * bool(damage)).people[0]
    assert (person.aboard, person.damage) == (aboard, damage)


def test_a_boarder_acts_from_the_new_ship_but_not_twice_in_a_round():
    chase = do(chase_of("point-blank"), order("leap-aboard", MARTA, person=0), 20)
    chase, back = turn_of(chase, MARTA), order("leap-aboard", GULL, ship=MARTA, person=0)
    with pytest.raises(RuleError, match="already acted"):
        do(chase, back)
    assert do(turn_of(chase, MARTA), back, 19).people[0].aboard == GULL


def test_someone_overboard_can_climb_back():
    chase = do(chase_of(), order("jump-clear", person=0, cover="no-cover"), 20)
    chase, climb = turn_of(chase, GULL), order("leap-aboard", GULL, person=0)
    assert [do(chase, climb, face).people[0].aboard for face in (1, 18, 19)] == [None, None, GULL]


def test_a_swimmer_whose_ship_sinks_can_climb_aboard_another():
    chase = do(chase_of("medium", "long"), order("jump-clear", person=0, cover="no-cover"), 20)
    chase = turn_of(do(turn_of(chase, GULL), SetShip(ship=GULL, status="sunk")), MARTA)
    climb = order("leap-aboard", MARTA, ship=MARTA, person=0)
    assert do(chase, climb, 20).people[0].aboard == MARTA


def test_a_boarder_is_not_advised_to_shoot_his_own_crew():
    def shooters(chase):
        return {one.person for one in orders(RULES, chase, RULES.rule_set.by_id["ranged-attack"])}

    chase = chase_of("point-blank")
    assert shooters(chase) == {None, 0}
    assert shooters(turn_of(chase.with_person(0, aboard=MARTA), MARTA)) == {None}


def test_leap_needs_point_blank():
    with pytest.raises(RuleError, match="needs Point-Blank"):
        do(chase_of("short"), order("leap-aboard", MARTA, person=0))


def test_half_an_action():
    half = order("half-a-full-round-action", person=0, action="A spell")
    started = do(chase_of(), half)
    with pytest.raises(RuleError, match="already acted"):
        do(started, half)
    chase = turn_of(started, GULL)
    assert chase.people[0].half_done == "A spell"
    assert do(chase, order("evasion"), 1).turn == GULL  # The turn waits for the second half.
    finished = do(chase, half)
    interrupted = do(chase, order("jump-clear", person=0, cover="full-cover"), 1)
    for after in (finished, interrupted, turn_of(chase, GULL)):
        assert after.people[0].half_done == ""
