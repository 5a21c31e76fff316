"""Each rule of play, against figures worked by hand from the rules and rulings."""

from random import Random

import pytest

from campaign_widgets.dice.asking import Line
from campaign_widgets.dice.rolling import Roll, TypedDice, Unanswered
from campaign_widgets.games.pursuit.rules.commands import PlayPhase
from campaign_widgets.games.pursuit.rules.outlook import stalls
from campaign_widgets.games.pursuit.rules.play import play, title
from campaign_widgets.games.pursuit.rules.route import Mark
from campaign_widgets.reading.errors import RuleError
from tests.support.pursuit.table import Table, member, tracker

FAST = tracker(fast_track=True, survival=10)  # +5 after Fast Track.
HUSTLE = {"hustle": True}


@pytest.mark.parametrize(
    ("members", "orders", "faces", "progress"),
    [
        ([tracker()], None, [10], 1),  # 15 meets DC 15; 3 halved is 1.
        ([tracker()], None, [9], 0),
        ([tracker(survival=14)], None, [1], 1),  # A natural 1 means nothing,
        ([tracker(survival=-6)], None, [20], 0),  # nor a natural 20.
        ([tracker(speed=45)], None, [10], 2),
        ([tracker()], HUSTLE, [10], 3),  # 3 x 2 / 2, rounded once.
        ([FAST], None, [10], 3),
        ([FAST], None, [9], 0),
        ([FAST], HUSTLE, [10], 6),
        ([FAST, member(speed=25)], None, [10], 2),
        ([FAST, member(speed=10, special_speed=60)], None, [10], 3),
        ([FAST, member(role="helper")], None, [(2, 10)], 1),  # The helper is halved.
        ([FAST, member(role="helper", fast_track=True)], None, [(10, 2)], 3),  # -5 once.
        ([tracker(speed=60), member(role="helper", fast_track=True)], None, [(14, 2)], 0),
        ([FAST, member(advantage_bonus=3)], None, [10, 12], 4),
        ([FAST, member(advantage_bonus=3)], None, [10, 8], 3),  # Missed by 4.
        ([FAST, member(advantage_bonus=3)], None, [10, 7], 2),  # Missed by 5.
        ([FAST, member(advantage_bonus=3)], None, [9], 0),  # A lost trail allows no attempt.
        ([FAST, member(advantage_bonus=3, count=5)], None, [10, 20, 20, 20], 6),  # Forest's cap.
        ([FAST, member(advantage_bonus=3, recovery=True)], None, [10], 3),
        ([{**FAST, "advantage_bonus": 9}], None, [10], 3),
        ([tracker(), member(advantage_bonus=0, count=3)], None, [10, 1, 1, 1], 0),  # Not -2.
        ([FAST, member(advantage_bonus=3, advantage="Climbing Lead")], None, [10], 3),
        ([FAST, member(advantage_bonus=3, advantage="Juggling")], None, [10, 12], 4),
    ],
)
def test_progress(members, orders, faces, progress):
    assert Table(members).phase(*faces, pursuers=orders).positions == (progress, 13)


@pytest.mark.parametrize(
    ("advantage", "favored", "faces", "progress"),
    [
        ("know-the-terrain", ["hill"], [], 4),
        ("know-the-terrain", ["swamp"], [1], 2),
        ("notice-shortcut", ["hill"], [(1, 15)], 4),
        ("notice-shortcut", [], [1], 2),
        *(
            (name, ["hill"], [15], 4)
            for name in (
                "climbing-lead",
                "crowd-control",
                "evade-hazards",
                "fancy-footwork",
                "know-the-area",
            )
        ),
    ],
)
def test_the_listed_advantages(advantage, favored, faces, progress):
    ranger = member(advantage=advantage, advantage_bonus=0, favored_terrains=favored)
    assert Table([FAST, ranger], route=["hill"] * 2).phase(10, *faces).positions[0] == progress


@pytest.mark.parametrize(
    ("speed", "count", "faces", "progress"),
    [(30, 1, [20], 3), (30, 1, [1], 2), (20, 1, [20], 3), (50, 1, [1], 3), (20, 4, [20] * 3, 2)],
)
def test_personal_advantages_count_only_for_the_slowest(speed, count, faces, progress):
    runner = member(speed=speed, count=count, advantage_bonus=0)
    table = Table([FAST, runner], rulings={"advantages": "personal"}).phase(10, *faces)
    assert table.positions[0] == progress


@pytest.mark.parametrize(
    ("terrain", "progress", "dc", "cap"),
    [
        ("cold", 12, 10, 2),
        ("desert", 16, 10, 3),
        ("forest", 16, 15, 3),
        ("hill", 16, 15, 3),
        ("jungle", 32, 15, 8),
        ("mountain", 24, 15, 6),
        ("plain", 8, 15, 0),
        ("road", 8, 15, 0),
        ("swamp", 16, 10, 3),
        ("underground", 12, 20, 2),
        ("urban", 16, 15, 3),
        ("water", 16, 20, 3),
        ({"terrain": "swamp", "ground": "very soft"}, 16, 5, 3),
        ({"terrain": "underwater", "progress": 9, "dc": 18, "advantages": 1}, 9, 18, 1),
    ],
)
def test_terrains(terrain, progress, dc, cap):
    table = Table([FAST, member(count=9, advantage_bonus=0)], route=[terrain], lead=1)
    assert table.state.laid_out(table.rules).end == progress
    assert table.phase(20, *[12] * cap).dc == dc


@pytest.mark.parametrize(
    ("quarry", "lead", "dc"),
    [
        ([member(count=2)], 23, 15),
        ([member(count=3)], 23, 14),
        ([member(count=2)], 24, 16),  # A day is 8 x 3.
        ([member(count=4), member(speed=20, count=4)], 33, 15),  # 2 days of 16; 2 bands.
        ([member(speed=0)], 17, 17),  # A rate of 0 counts as 1.
        ([member(exhaustion=2)], 23, 15),  # Exhaustion does not shorten its day.
        ([member(count=60)], 1, -5),
    ],
)
def test_survival_dc(quarry, lead, dc):
    assert Table(None, quarry, lead=lead).phase(20).dc == dc


def test_a_phase_is_played_where_it_begins_and_surplus_carries_over():
    table = Table([FAST], route=["plain", "water", "water"], lead=20)
    assert table.phase(10).phase(10).phase(10).positions[0] == 9
    assert table.dc == 15
    assert "Water 1 of 16" in table.log
    assert table.phase(10).dc == 20


@pytest.mark.parametrize(
    ("ruling", "positions"), [("same-hour", [0, 0, 3, 6]), ("extra-hour", [0, 0, 0, 3])]
)
def test_a_lost_trail(ruling, positions):
    table = Table([FAST], rulings={"lost_trail": ruling})
    assert [table.phase(face).positions[0] for face in (1, 1, 20, 20)] == positions


def test_a_hustle_is_spent_on_a_lost_trail_and_the_second_tires():
    table = Table([FAST]).phase(1, pursuers=HUSTLE)
    assert "the Hustle is spent" in table.log
    assert table.levels == (0, 0)
    assert table.phase(10).positions[0] == 3  # The order was for one phase.
    assert table.phase(10, pursuers=HUSTLE).positions[0] == 9
    assert table.levels == (1, 0)
    assert table.phase((20, 9)).positions[0] == 9  # Disadvantage from now on.


def test_a_planned_hustle_can_be_put_off_until_it_is_wanted():
    table = Table({"members": [FAST], "hustles_per_day": 1}).phase(10, pursuers={"hustle": False})
    assert table.phase(10).positions[0] == 6
    assert table.phase(10, pursuers=HUSTLE).phase(10).positions[0] == 15
    assert table.levels == (0, 0)


def test_a_second_tap_does_not_repeat_the_first_ones_hustle():
    table = Table([FAST])
    for _ in range(2):
        table.do("phase", 10, groups=[HUSTLE], at=[1, 1])
    assert (table.positions[0], table.levels) == (9, (0, 0))


@pytest.mark.parametrize(
    ("edition", "level", "faces", "progress"),
    [
        (2014, 1, (10, 20), 4),
        (2014, 2, (10, 20), 2),
        (2014, 4, (10, 20), 2),
        (2014, 5, (10, 20), 0),
        (2024, 1, 12, 3),
        (2024, 1, 11, 0),
        (2024, 3, 16, 2),
    ],
)
def test_exhaustion(edition, level, faces, progress):
    table = Table([{**FAST, "speed": 40, "exhaustion": level}], rulings={"exhaustion": edition})
    assert table.phase(faces).positions[0] == progress


def test_a_helper_cancels_the_disadvantage_of_exhaustion():
    table = Table([{**FAST, "exhaustion": 1}, member(role="helper", speed=60)])
    assert table.phase(10).positions[0] == 3


def test_a_forced_march_is_a_ninth_phase_for_those_who_make_it():
    table = Table([FAST]).jump_to(9).phase(10, pursuers={"forced_march": True})
    assert (table.positions, table.levels) == ((3, 10), (1, 0))
    table.phase()
    assert (table.state.day, table.state.phase, table.levels) == (2, 1, (0, 0))


def test_the_night_removes_one_level_and_renews_the_free_hustle():
    table = Table(None, [member(exhaustion=3, speed=60)]).jump_to(8).phase(1, quarry=HUSTLE)
    assert table.phase().levels == (0, 2)
    assert table.phase(1, quarry=HUSTLE).levels == (0, 2)


def test_death_by_exhaustion_is_asked_first():
    def marching():

        return Table(None, [member("Old", exhaustion=5), member("Young")]).jump_to(9)

    march = {"forced_march": True}
    with pytest.raises(Unanswered, match="would kill Old"):
        marching().phase(quarry=march)
    assert marching().phase(quarry=march, answer="Hold back").state.day == 2
    table = marching().phase(quarry=march, answer="Go on")
    assert [m.name for m in table.state.groups[1].members] == ["Young"]


def test_a_side_that_dies_ends_it():
    table = Table([tracker(exhaustion=5)]).jump_to(9)
    table.phase((1, 1), pursuers={"forced_march": True}, answer="Go on")
    assert table.state.ending == "perished"


@pytest.mark.parametrize(
    ("speed", "lead", "ending"),
    [(50, 2, "caught"), (60, 2, "caught"), (40, 2, ""), (40, 5, "escaped"), (80, 5, "caught")],
)
def test_both_sides_move_and_then_compare(speed, lead, ending):
    table = Table([{**FAST, "speed": speed}], route=["plain"], lead=lead).phase(10)
    assert table.state.ending == ending


def test_an_ended_pursuit_can_only_be_resumed():
    table = Table().do("finish", how="off")
    with pytest.raises(RuleError, match="over"):
        table.phase(10)
    assert table.do("finish", how="resume").phase(10).positions == (1, 13)


@pytest.mark.parametrize(
    ("speeds", "ending"),
    [
        ((80, 30), "won"),
        ((30, 80), "beaten"),
        ((90, 80), "won"),
        ((80, 80), "tied"),
        ((70, 30), ""),
    ],
)
def test_a_race_has_no_tracking_and_no_catch(speeds, ending):
    sides = [tracker(speed=speeds[0])], [member(speed=speeds[1])]
    table = Table(*sides, route=["plain"], lead=0, race=True).phase()
    assert table.state.ending == ending


def test_a_mark_runs_from_the_segments_start_in_the_quarrys_first_phase():
    table = Table().phase(15, quarry={"obscured": True})
    assert table.state.marks == (Mark("obscured", 0, 16),)
    assert (table.dc, table.positions) == (20, (1, 11))


def test_a_later_mark_runs_from_the_quarry_and_stops_where_it_does():
    table = Table([FAST], lead=4).phase(10).phase(10, quarry={"hardships": True}).phase(10)
    assert table.positions == (9, 9)  # The pursuers' last phase began at 6, before the mark.
    table = Table([FAST], lead=6).phase(10).phase(10, quarry={"hardships": True}).phase(10)
    table.phase(10, quarry={"hardships": False})
    assert table.state.marks == (Mark("hardships", 9, 11),)
    assert table.positions == (10, 14)


def test_a_mark_lapses_at_the_border():
    table = Table(lead=15).phase(1, quarry={"obscured": True})
    assert "Obscure Trail ends" in table.log
    assert table.phase(1).positions[1] == 19


def test_one_fast_member_can_obscure_the_trail_at_no_cost():
    table = Table(None, [member(speed=60), member()])
    table.phase(1, quarry={"obscured": True, "members": [{"obscures": True}]})
    assert (table.dc, table.positions[1]) == (20, 13)


def test_a_stall_is_warned_of():
    table = Table(route=["plain", {"terrain": "hill", "hardships": True}])
    warnings = [stalls(table.rules, table.state, group) for group in table.state.groups]
    assert warnings == [["Pursuers would stall at 0 progress in Hill."], []]


@pytest.mark.parametrize(("face", "next_faces", "position"), [(11, [], 3), (10, [9], 0)])
def test_gather_information(face, next_faces, position):
    table = Table([FAST]).do("gather", group=0, bonus=4).phase().phase(face)
    assert table.positions == (0, 16)
    assert table.phase(*next_faces).positions[0] == position
    assert table.phase(1).positions[0] == position


def test_a_trap_costs_its_phases_and_fires_once_when_passed():
    table = Table([FAST], lead=8).do("trap", group=1, phases=1, delay=2)
    steps = [[10], [10], [10], [], [], [10]]
    positions = [table.phase(*faces).positions for faces in steps]
    assert positions == [(3, 8), (6, 11), (9, 14), (9, 17), (9, 20), (12, 23)]
    assert table.state.traps == ()


def test_an_unfinished_trap_does_not_fire():
    table = Table([FAST], lead=3).do("trap", group=1, phases=2, delay=2).phase(10)
    assert (table.state.ending, table.state.traps) == ("caught", ())
    assert "a trap at" not in table.log


def test_split_pursuers_roll_apart_and_merge_when_level():
    table = Table([FAST, member(survival=5, speed=60)]).do("split", group=0, rows=[1])
    assert table.phase(10, 9).positions == (3, 0, 13)
    with pytest.raises(RuleError, match="3 apart"):
        table.do("merge", group=0, other=2)
    assert table.phase(9, 10).do("merge", group=0, other=2).positions == (3, 16)
    assert [m.role for m in table.state.groups[0].members] == ["tracker", None]


def test_split_groups_share_the_cap():
    table = Table(None, [member(count=4, advantage_bonus=0)])
    table.do("split", group=1, rows=[0], counts=[{"number": 2}])
    assert table.phase(1, 20, 20, 20).positions == (0, 15, 14)


def test_each_group_of_the_quarry_meets_its_own_end():
    table = Table([FAST], [member("Cart", speed=0), member(count=6)], route=["plain"], lead=3)
    table.do("split", group=1, rows=[1]).phase(10)
    assert table.dc == 15  # Only the cart counts toward the DC.
    assert [group.fate for group in table.state.groups] == ["", "caught", ""]
    assert table.phase(1).dc == 13
    assert table.state.ending == "mixed"


def test_roles_carry_over():
    table = Table([tracker(), member(survival=9, speed=40)])
    ash = {"task": "try-fancy-footwork", "bonus": 2}
    table.phase(6, 13, pursuers={"tracker": 1, "members": [ash]})
    assert table.phase(6, 13).positions[0] == 6  # Twice (4 / 2 + 1).


def test_overrides():
    table = Table([FAST]).do("group", group=0, position=4, dc=7)
    assert "position was 0, now 4" in table.log
    assert (table.phase(2).dc, table.positions[0]) == (7, 7)
    assert table.do("group", group=0, days_behind=3).phase(1).dc == 18
    assert table.do("group", group=0, tipped=True).phase().positions[0] == 10
    assert table.do("group", group=1, position=10).state.ending == "caught"


def test_a_changed_segment_keeps_everyone_in_their_place():
    table = Table(route=["plain", {"terrain": "hill", "obscured": True}], lead=10)
    table.do("segment", index=0, segment={"terrain": "jungle"})
    assert (table.positions, table.state.marks) == ((0, 34), (Mark("obscured", 32, 48),))


def test_a_shortened_segment_makes_no_catch():
    table = Table(lead=15).do("group", group=0, position=9)
    with pytest.raises(RuleError, match="Pursuers, at Forest 9 of 16, would be past"):
        table.do("segment", index=0, segment={"terrain": "plain"})
    table = Table(route=[{"terrain": "hill", "obscured": True}, "hill"], lead=20)
    table.do("segment", index=0, segment={"terrain": "plain"})
    assert (table.positions, table.state.marks) == ((0, 12), (Mark("obscured", 0, 8),))


def test_resuming_leaves_an_earlier_catch_alone():
    def fates():
        return [group.fate for group in table.state.groups[1:]]

    table = Table([FAST], [member("Cart", speed=0), member()], lead=3)
    table.do("split", group=1, rows=[1]).phase(10)
    table.do("finish", how="off").do("finish", how="resume")
    assert fates() == ["caught", ""]
    runners = f"{table.state.groups[2].name} (escaped)"
    table.do("finish", how="escaped").do("finish", how="resume", answer=runners)
    assert fates() == ["caught", ""]
    table.do("finish", how="escaped").do("finish", how="resume", answer="All of them")
    assert fates() == ["", ""]


def test_namesakes_do_not_share_typed_dice():
    guard = member("Guard", advantage_bonus=0)
    table = Table([tracker(), guard], [guard])
    asking = TypedDice(Random(0))
    play(table.rules, table.state, PlayPhase(), asking)
    # The trail is lost, so the pursuers' guard never rolls his 2. The quarry's 19 is worth +1.
    rolls = {roll.key: Roll((face,)) for roll, face in zip(asking.wanted, (1, 2, 19), strict=True)}
    after = play(table.rules, table.state, PlayPhase(), TypedDice(Random(0), rolls))
    assert [group.position for group in after.groups] == [0, 14]


def test_a_march_that_is_held_back_is_logged_as_the_night():
    table = Table(None, {"forced_march": True, "members": [member()]}, days=1).jump_to(9)
    before = table.do("group", group=1, exhaustion=5).state
    table.phase(answer="Hold back")
    assert title(table.rules, before, PlayPhase(), table.state) == Line("Day 1, night")


def test_a_merge_says_who_stops_tracking():
    table = Table([tracker(), member()]).do("split", group=0, rows=[1])
    assert "Ash tracks, and Brun no longer does" in table.do("merge", group=0, other=2).log


def test_a_race_has_no_trail_to_obscure():
    table = Table(route=[{"terrain": "hill", "obscured": True, "hardships": True}], race=True)
    assert table.state.marks == (Mark("hardships", 0, 16),)


@pytest.mark.parametrize(("face", "said"), [(10, True), (11, False)])
def test_a_costly_miss_is_told_from_a_near_one(face, said):
    table = Table([tracker(), member(advantage_bonus=0)]).phase(20, face)
    assert ("A miss by 5 or more is −1 progress" in table.log) == said


@pytest.mark.parametrize(("typed", "used"), [({}, 6), ({"bonus": 0}, 0), ({"member": 1}, 0)])
def test_asking_around_uses_the_askers_skill_unless_a_bonus_is_typed(typed, used):
    table = Table([FAST | {"skills": {"Persuasion": 6}}, member()]).do("gather", group=0, **typed)
    assert table.state.groups[0].status.errand.bonus == used
