"""Every outcome and boundary of the eleven chase maneuvers. The ships are in fleet.py."""

import pytest

from campaign_widgets.dice.asking import total
from campaign_widgets.games.nautical.rules.commands import EndTurn, SetPair, SetShip
from campaign_widgets.games.nautical.rules.terms import armor_class
from campaign_widgets.reading.errors import RuleError
from tests.support.nautical.fleet import (
    GULL,
    MARTA,
    RULES,
    VIGIL,
    chase_of,
    do,
    order,
    ranges,
    turn_of,
)

LOCKED = {"range": "point-blank", "locked": True}
ALL_RANGES = ["point-blank", "short", "medium", "long", "extreme", "sighted"]


def statuses(chase):
    return [ship.status for ship in chase.ships]


@pytest.mark.parametrize(("at", "dc"), list(zip(ALL_RANGES, [20, 18, 16, 12, 8, 8], strict=True)))
@pytest.mark.parametrize(("short_by", "status"), [(0, "in"), (1, "out")])
def test_breakaway_follow_dc(at, dc, short_by, status):
    breakaway = order("breakaway", terrain="tight", surface="rough")
    chase = do(chase_of(at), breakaway, 11, dc - 6 - short_by)
    assert (chase.terrain, chase.surface, chase.ships[MARTA].status) == ("tight", "rough", status)


@pytest.mark.parametrize(("crash_die", "damage"), [((9,), 0), ((8, 7), 7)])
def test_failed_breakaway_is_a_crash_check_and_nothing_else(crash_die, damage):
    answers = ["15", "2d6"][: len(crash_die)]
    chase = do(chase_of(), order("breakaway", terrain="tight"), 10, *crash_die, answers=answers)
    assert (chase.terrain, statuses(chase), chase.ships[GULL].damage) == (
        "open",
        ["in"] * 2,
        damage,
    )


def test_breakaway_takes_the_wind_bonus_and_drops_those_who_decline():
    chase = chase_of("medium", {"range": "medium", "wind_bonus": 2})
    chase = do(chase, order("breakaway", declining=(MARTA,)), 11, 7)  # Vigil: 7 + 7 + 2 = 16.
    assert statuses(chase) == ["in", "out", "in"]


@pytest.mark.parametrize(
    ("start", "direction", "faces", "end"),
    [
        ("medium", "lengthen", (10, 12), "long"),
        ("medium", "close", (10, 12), "short"),
        ("medium", "close", (10, 13), "short"),  # 19 each: the higher modifier wins.
        ("medium", "close", (10, 14), "medium"),
        ("extreme", "lengthen", (20, 1), "sighted"),
        ("sighted", "lengthen", (20, 1), "sighted"),
        ("sighted", "close", (20, 1), "extreme"),
        ("point-blank", "close", (20, 1), "point-blank"),
    ],
)
def test_close_lengthen(start, direction, faces, end):
    chase = do(chase_of(start), order("close-lengthen", MARTA, direction=direction), *faces)
    assert ranges(chase) == [end]


def test_one_roll_meets_each_opponent():
    lengthen = order("close-lengthen", MARTA, VIGIL, direction="lengthen")
    before = chase_of("long", "medium")
    chase = do(before, lengthen, 10, 12, 13)  # 19 against 18 and 20.
    assert ranges(chase) == ["extreme", "medium"]
    assert chase.pair(MARTA, VIGIL) == before.pair(MARTA, VIGIL)


@pytest.mark.parametrize(("reroll", "end"), [((5, 4), "long"), ((4, 5), "medium")])
def test_equal_modifiers_reroll_for_that_pair_only(reroll, end):
    chase = chase_of({"range": "medium", "wind_bonus": 3}, "medium")  # Marta reacts at +9.
    lengthen = order("close-lengthen", MARTA, VIGIL, direction="lengthen")
    assert ranges(do(chase, lengthen, 15, 15, *reroll, 16)) == [end, "long"]


def test_the_lower_modifier_loses_a_tie():
    chase = turn_of(chase_of(), MARTA)
    assert ranges(do(chase, order("close-lengthen", GULL, ship=MARTA), 13, 10)) == ["medium"]


def test_ships_that_decline_and_allies_lose_without_a_roll():
    chase = chase_of("medium", {"range": "medium", "side": "Quarry"})
    lengthen = order("close-lengthen", MARTA, VIGIL, declining=(MARTA,))
    assert ranges(do(chase, lengthen)) == ["long", "long"]


@pytest.mark.parametrize(
    ("held", "direction", "faces", "after", "at"),
    [
        (0, "wind", (20, 1), 2, "medium"),
        (2, "wind", (20, 1), 4, "medium"),
        (40, "wind", (20, 1), 42, "medium"),
        (2, "wind", (1, 20), 2, "medium"),
        (-4, "wind", (20, 1), 0, "medium"),
        (-4, "wind", (10, 9), -4, "medium"),  # 19 each, and Marta's +10 is the higher.
        (4, "lengthen", (20, 1), 0, "long"),
        (4, "lengthen", (1, 20), 4, "medium"),
        (-4, "lengthen", (20, 1), -4, "long"),
        (2, "wind", (10, 14), 2, "medium"),  # The holder's own maneuver takes no bonus.
    ],
)
def test_wind(held, direction, faces, after, at):
    chase = chase_of({"range": "medium", "wind_bonus": -held})
    chase = do(chase, order("close-lengthen", MARTA, direction=direction), *faces)
    assert (chase.wind(GULL, MARTA) - chase.wind(MARTA, GULL), *ranges(chase)) == (after, at)


def test_the_wind_stays_when_the_range_cannot_change():
    chase = chase_of({"range": "sighted", "wind_bonus": -2})
    assert do(chase, order("close-lengthen", MARTA), 20, 1).wind(GULL, MARTA) == 2


@pytest.mark.parametrize("was_locked", [False, True])
@pytest.mark.parametrize(("faces", "works"), [((10, 15), True), ((10, 16), False), ((), True)])
def test_grapple_and_ungrapple(was_locked, faces, works):
    chase = chase_of({"range": "point-blank", "locked": was_locked})
    chase = do(chase, order("grapple", MARTA, declining=() if faces else (MARTA,)), *faces)
    assert chase.pair(GULL, MARTA).locked == (was_locked != works)
    assert ranges(chase) == ["point-blank"]


@pytest.mark.parametrize(
    "maneuver", ["close-lengthen", "breakaway", "lose-em", "sea-anchor", "ram", "escape"]
)
def test_a_locked_ship_cannot_get_away(maneuver):
    with pytest.raises(RuleError, match="Gull is locked to Marta"):
        do(chase_of(LOCKED), order(maneuver, MARTA))


LASH = SetPair(one=MARTA, other=VIGIL, range="point-blank", locked=True)


@pytest.mark.parametrize(
    ("maneuver", "faces"),
    [
        ("breakaway", (11, 5, 5)),  # At Long the DC is 12: Marta has 11, and Vigil 12.
        ("lose-em", (12, 16, 14)),  # Gull has 10. At Long, Marta spots with 10 and Vigil with 11.
    ],
)
def test_allies_cannot_stay_in_the_chase_by_locking_together(maneuver, faces):
    chase = do(do(chase_of("long", "long"), LASH), order(maneuver), *faces)
    assert (statuses(chase), chase.locked_to(VIGIL)) == (["in", "out", "in"], ())


def test_opponents_locked_to_each_other_stay_in_the_chase_when_shaken_off():
    chase = do(chase_of("long", {"range": "long", "side": "Quarry"}), LASH)
    for after in (do(chase, order("lose-em"), 20, 1), do(chase, order("breakaway"), 20, 1, 1)):
        assert statuses(after) == ["in"] * 3
        assert (after.enemies(GULL), after.locked_to(MARTA)) == ((), (VIGIL,))


@pytest.mark.parametrize(
    ("faces", "escapes"),
    [((10, 17, 14), True), ((10, 18, 14), False), ((10, 17, 15), False)],  # 19 ties both Spots.
)
def test_escape(faces, escapes):
    chase = do(chase_of("extreme", "sighted"), order("escape"), *faces)
    assert (chase.ending, chase.ships[GULL].status) == (
        ("Gull escaped", "escaped") if escapes else ("", "in")
    )


def test_escape_needs_every_opponent_far_off():
    with pytest.raises(RuleError, match="needs Extreme or Sighted range, and Vigil is at Long"):
        do(chase_of("sighted", "long"), order("escape"))


def test_escape_needs_no_roll_once_the_pursuers_are_out():
    chase = do(chase_of("short"), SetShip(ship=MARTA, status="out"))
    assert do(chase, order("escape")).ending == "Gull escaped"


def test_a_consort_sails_on_after_an_escape():
    chase = chase_of("extreme", {"range": "short", "side": "Quarry"})
    chase = do(chase, order("escape"), 20, 1)
    assert (chase.ending, statuses(chase), chase.turn) == ("", ["escaped", "in", "in"], MARTA)


@pytest.mark.parametrize(
    ("faces", "answers", "dodge", "prone", "damage"),
    [
        ((6,), (), 0, False, 0),
        ((7, 10, 7), (4,), 4, False, 0),  # Crash: 10 + 6 - 4 = 12. Balance: 7 + 2 = 5 + 4.
        ((7, 10, 6), (4,), 4, True, 0),
        ((7, 9, 3), (4, "5"), 0, False, 5),  # No bonus, so Balance is at DC 5.
        ((7, 9, 2), (4, "5"), 0, True, 5),
        ((7, 6, 3), (0,), 0, False, 0),
    ],
)
def test_evasion(faces, answers, dodge, prone, damage):
    chase = do(chase_of(crash_dc=12), order("evasion"), *faces, answers=answers)
    gull = chase.ships[GULL]
    assert (gull.dodge, chase.people[0].prone, gull.damage) == (dodge, prone, damage)
    assert total(armor_class(RULES, chase, GULL)) == 16 + dodge
    chase = do(chase, order("close-lengthen", GULL, ship=MARTA))  # She cannot react.
    assert (ranges(chase), chase.turn) == (["short"], GULL)
    assert (chase.ships[GULL].dodge, chase.ships[GULL].evading, chase.people[0].prone) == (
        0,
        False,
        False,
    )


@pytest.mark.parametrize(
    ("start", "faces", "ahead", "end"),
    [
        (("point-blank", "short"), (10, 15), (), ["short", "point-blank"]),
        (("point-blank", "short"), (10, 16), (), ["point-blank", "short"]),
        (("point-blank", "point-blank"), (10, 16, 12), (), ["point-blank", "short"]),
        (("long", "sighted"), (), (), ["medium", "extreme"]),
        (("long", "sighted"), (), (VIGIL,), ["medium", "sighted"]),
        (("long", "point-blank"), (), (VIGIL,), ["medium", "point-blank"]),
    ],
)
def test_sea_anchor(start, faces, ahead, end):
    assert ranges(do(chase_of(*start), order("sea-anchor", ahead=ahead), *faces)) == end


@pytest.mark.parametrize(
    ("speed", "missed", "face", "arrival"),
    [
        ("cruising", 0, 8, None),
        ("cruising", 0, 9, "extreme"),
        ("cruising", 0, 13, "extreme"),
        ("cruising", 0, 14, "long"),
        ("cruising", 0, 19, "medium"),
        ("cruising", 2, 12, None),
        ("cruising", 2, 13, "extreme"),
        ("cautious", 0, 3, None),
        ("cautious", 0, 4, "extreme"),
        ("all-out", 0, 13, None),
        ("all-out", 0, 14, "extreme"),
        ("walk", 0, 18, "short"),
        ("walk", 0, 19, "point-blank"),
    ],
)
def test_join(speed, missed, face, arrival):
    chase = chase_of("sighted", "sighted", speed_category=speed)
    chase = do(do(chase, SetShip(ship=GULL, status="out", missed=missed)), order("join"), face)
    assert chase.ships[GULL].status == ("in" if arrival else "out")
    assert ranges(chase) == [arrival or "sighted"] * 2


def test_join_grows_harder_with_each_round_missed():
    chase = do(chase_of(), order("lose-em", declining=(MARTA,)))
    join = order("join", ship=MARTA, found=True)
    for needed in (16, 18, 20):  # Marta is at +4 against DC 20.
        assert do(chase, join, needed).ships[MARTA].status == "in"
        chase = turn_of(do(chase, join, needed - 1), MARTA)
        assert chase.ships[MARTA].status == "out"
    with pytest.raises(RuleError, match="out of the chase"):
        do(chase, order("close-lengthen", GULL, ship=MARTA))
    with pytest.raises(RuleError, match="already in the chase"):
        do(chase_of(), order("join"))


@pytest.mark.parametrize(
    ("terrain", "gull", "marta", "own_face", "tying_face"),
    [
        ("open", {}, {"range": "point-blank"}, 14, 10),
        ("close", {}, {"range": "short"}, 2, 10),
        ("tight", {}, {"range": "point-blank"}, 1, 17),
        ("open", {}, {"range": "medium"}, 10, 10),
        ("open", {}, {"range": "long"}, 6, 10),
        ("open", {}, {"range": "extreme"}, 2, 14),
        ("open", {}, {"range": "sighted"}, 2, 14),
        ("open", {"bluff_ranks": 4}, {"range": "point-blank"}, 14, 10),
        ("open", {"bluff_ranks": 9, "hide_ranks": 10}, {"range": "point-blank"}, 10, 10),
        ("open", {}, {"range": "point-blank", "sense_motive_ranks": 5, "wind_bonus": 2}, 18, 10),
    ],
)
def test_lose_em_wins_ties(terrain, gull, marta, own_face, tying_face):
    chase = chase_of(marta, gull=gull, terrain=terrain)
    assert statuses(do(chase, order("lose-em"), own_face, tying_face)) == ["in", "out"]
    assert statuses(do(chase, order("lose-em"), own_face, tying_face + 1)) == ["in", "in"]


def test_lose_em_drops_only_those_that_it_beats():
    chase = do(chase_of("long", "long", terrain="close"), order("lose-em"), 5, 19, 17)
    assert statuses(chase) == ["in", "out", "in"]


@pytest.mark.parametrize(("faces", "pacing"), [((10, 17), True), ((10, 18), False), ((), True)])
def test_pace(faces, pacing):
    chase = do(chase_of(), order("pace", MARTA, declining=() if faces else (MARTA,)), *faces)
    assert chase.pair(GULL, MARTA).pacing == pacing


def test_pacing_ends_with_either_ships_other_maneuver():
    chase = turn_of(chase_of({"range": "long", "pacing": True}, "long"), VIGIL)
    chase = do(chase, order("close-lengthen", GULL, ship=VIGIL), 20, 1)
    chase = do(chase, order("jump-clear", person=0, cover="no-cover"), 20)
    chase = do(chase, order("pace", MARTA), 1, 20)
    assert chase.pair(GULL, MARTA).pacing
    chase = do(chase, order("evasion", ship=MARTA), 1)
    assert not chase.pair(GULL, MARTA).pacing


@pytest.mark.parametrize(
    ("faces", "locked", "damage"),
    [((6,), False, [0, 0]), ((7, 14), True, [4, 14]), ((7, 15), True, [5, 15])],
)
def test_ram(faces, locked, damage):
    chase = do(chase_of("point-blank"), order("ram", MARTA), *faces)
    assert (chase.pair(GULL, MARTA).locked, [ship.damage for ship in chase.ships]) == (
        locked,
        damage,
    )
    chase = turn_of(chase, MARTA)
    assert total(armor_class(RULES, chase, GULL)) == 14
    assert total(armor_class(RULES, turn_of(chase, GULL), GULL)) == 16


def test_a_natural_roll_means_nothing_to_a_ram():
    chase = do(chase_of({"range": "point-blank", "ac": 32}), order("ram", MARTA), 20)
    assert not chase.pair(GULL, MARTA).locked
    chase = do(chase_of({"range": "point-blank", "ac": 12}), order("ram", MARTA), 1, 4)
    assert chase.pair(GULL, MARTA).locked


@pytest.mark.parametrize("maneuver", ["grapple", "ram"])
def test_point_blank_only(maneuver):
    with pytest.raises(RuleError, match="needs Point-Blank range, and Marta is at Short"):
        do(chase_of("short"), order(maneuver, MARTA))


@pytest.mark.parametrize(
    ("marta", "faces", "end"),
    [
        ({"range": "medium"}, (10, 17), "medium"),
        ({"range": "medium"}, (10, 18), "short"),
        ({"range": "medium", "aim": "flee"}, (10, 18), "long"),
        ({"range": "sighted", "aim": "flee"}, (10, 18), "sighted"),
        ({"range": "point-blank"}, (10, 18), "point-blank"),
        (LOCKED | {"aim": "flee"}, (10, 18), "point-blank"),
    ],
)
def test_broadside(marta, faces, end):
    assert ranges(do(chase_of(marta), order("broadside", MARTA), *faces)) == [end]


def test_after_a_failed_broadside_the_guns_fire_at_the_old_range():
    guns = [{"weight": 18, "broadside": True, "damage": "9"}]
    chase, fire = (
        chase_of({"range": "long", "wind_bonus": -4}, gull={"guns": guns}),
        order("cannon-attack", MARTA),
    )
    with pytest.raises(RuleError, match="need a broadside"):
        do(chase, fire)
    chase = do(chase, order("broadside", MARTA), 1, 20)
    assert (ranges(chase), chase.turn) == (["long"], GULL)
    assert do(chase, fire, 16).ships[MARTA].damage == 0  # 16 + 5 - 8 + 4 is one short of AC 18.
    assert ranges(do(chase, EndTurn(ship=GULL))) == ["medium"]
    chase = do(chase, fire, 17)
    assert (chase.ships[MARTA].damage, ranges(chase), chase.wind(GULL, MARTA)) == (9, ["medium"], 0)
    assert chase.turn == MARTA
