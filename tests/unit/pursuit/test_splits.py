"""Split groups and their trails, against figures worked by hand."""

import pytest

from campaign_widgets.reading.errors import RuleError
from campaign_widgets.ui.links import link_to
from tests.support.pursuit.table import ROOT, Table, member, scenario, tracker
from tests.support.table import advance, started, state, widget

FAST = tracker(fast_track=True)
BAND = [member("Chief"), member("Bandit", count=6)]


def forked(**fields):
    """The Chief, group 2, has just left the bandits, group 1."""
    return Table([FAST], BAND, **fields).do("split", group=1, rows=[0])


def test_each_group_obscures_only_its_own_trail():
    table = Table([FAST], BAND)
    table.do("split", group=1, rows=[0], orders=[None, {"obscured": True}])
    table.do("phase", 1, groups=[None, {"obscured": True}, {"obscured": False}])
    assert table.positions == (0, 11, 13)
    # The stretch before the fork is obscured whichever way they go on.
    assert table.phase(1, pursuers={"follows": 2}).dc == 20


def test_one_groups_hider_does_not_spare_the_other():
    table = Table([FAST], [member("Chief", obscures=True), member("Bandit")])
    table.do("split", group=1, rows=[0])
    assert table.do("phase", 1, groups=[None, {"obscured": True}]).positions == (0, 11, 13)


@pytest.mark.parametrize(("follows", "dc", "position"), [(1, 18, 11), (2, 15, 13)])
def test_pursuers_meet_the_marks_of_the_trail_that_they_follow(follows, dc, position):
    table = forked().do("phase", 1, groups=[None, {"obscured": True, "hardships": True}])
    table.do("group", group=1, position=15).do("group", group=0, position=10)
    table.phase(20, pursuers={"follows": follows})
    assert (table.dc, table.positions[0]) == (dc, position)


@pytest.mark.parametrize(("follows", "sprung"), [(1, False), (2, True)])
def test_a_trap_lies_on_its_builders_trail(follows, sprung):
    table = forked(lead=3).do("trap", group=2, phases=0, delay=1)
    assert ("a trap at 3" in table.phase(20, pursuers={"follows": follows}).log) == sprung


def test_pursuers_pass_by_a_group_that_they_do_not_follow():
    table = Table([FAST], [member("Cart", speed=0), member()], lead=3).do(
        "split", group=1, rows=[1]
    )
    assert table.phase(20, pursuers={"follows": 2}).positions == (3, 3, 6)
    assert not any(group.fate for group in table.state.groups)
    with pytest.raises(RuleError, match="cannot follow"):
        table.phase(pursuers={"follows": 0})


@pytest.mark.parametrize(("follows", "dc"), [(1, 13), (2, 18)])
def test_a_merge_keeps_the_trail_that_is_followed(follows, dc):
    table = forked().do("mark", tactic="obscured", start=0, end=10, trail=2)
    table.do("merge", group=1, other=2, orders=[{"follows": follows}])
    assert table.phase(1).dc == dc


def test_the_odds_after_a_split_name_the_slowest_whoever_left():
    def odds(leaving, staying):
        members = [member("Riders", speed=50, count=3), member("Porters", speed=20, count=3)]
        quarry = {"name": staying, "members": members}
        link = "setup=1&" + link_to(scenario([tracker(survival=12, fast_track=True)], quarry))
        chase = widget("pursuit-tracker", link=link).send({"do": "start"})
        rows = [["Riders", "Porters"].index(leaving)]
        command = {"kind": "split", "group": 1, "rows": rows, "name": leaving}
        text = chase.send({"do": "play", "command": command}).settle().text
        return text[text.index("Pursuers against Porters") : text.index("Overall means")]

    assert odds("Riders", "Porters") == odds("Porters", "Riders")


@pytest.mark.parametrize("rules", ["", "tests/formats/1"])
def test_the_gm_picks_a_trail_on_the_pursuers_card(rules):
    chase = started("pursuit", folder=ROOT / rules)
    chase.send({"do": "play", "command": {"kind": "split", "group": 1, "rows": [0]}})
    assert "Following The bandits" in chase.text
    advance(chase.type("do.phase.groups.0.follows", 2))
    assert "Following Chief’s group" in chase.text
    assert "The party against Chief’s group" in chase.settle().text


@pytest.mark.parametrize(("takes_pass", "positions"), [(False, (3, 0, 13)), (True, (0, 3, 13))])
def test_a_pass_from_witnesses_goes_to_one_group(takes_pass, positions):
    table = Table([FAST, member(speed=60)]).do("group", group=0, tipped=True)
    table.do("split", group=0, rows=[1], takes_pass=takes_pass)
    assert table.phase(1).positions == positions


@pytest.mark.parametrize(("terrain", "progress"), [("forest", 4), ("hill", 3)])
def test_a_ranger_needs_no_bonus_in_favored_terrain(terrain, progress):
    ranger = member(advantage="know-the-terrain", favored_terrains=["forest"])
    assert Table([FAST, ranger], route=[terrain]).phase(20).positions[0] == progress


def test_a_new_terrain_drops_the_old_ones_figures():
    water = {"terrain": "underwater", "progress": 40, "dc": 25, "advantages": 1}
    chase = widget("pursuit-tracker", link="setup=1&" + link_to(scenario(route=[water])))
    chase.type("in.route.0.terrain", "forest").send({"do": "start"})
    assert state(chase)["route"] == [{"terrain": "forest"}]
    chase.tap("Overrides and more").tap("The route")
    for name, value in (*water.items(), ("terrain", "hill")):
        chase.type(f"do.segment-1.segment.{name}", value)
    assert state(chase.tap("Add the segment"))["route"][1] == {"terrain": "hill"}
