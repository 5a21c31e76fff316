"""Tables on the way, playing on, whose dice they are, and the recap."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from campaign_companion.checking.rules import load_campaign
from campaign_companion.editions.rules import public_rule_sets
from campaign_companion.reading.catalog import Catalog
from campaign_companion.reading.chase_tables import with_tables
from campaign_widgets.dice.asking import OTHERS, Who
from campaign_widgets.dice.rolling import RandomDice, TypedDice
from campaign_widgets.games.pursuit.rules.commands import PlayPhase, SetSegment
from campaign_widgets.games.pursuit.rules.news import needs_the_gm
from campaign_widgets.games.pursuit.rules.play import play
from campaign_widgets.games.pursuit.rules.rules import Rules
from campaign_widgets.games.pursuit.rules.scenario import Segment
from campaign_widgets.games.pursuit.views.colors import terrain_colors
from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.reading.codec import encode
from tests.support.campaigns import mistakes, write
from tests.support.driver import Widget
from tests.support.pursuit.table import (
    LoadedDice,
    case,
    member,
    odds,
    opening,
    rule_set,
    rules_data,
    scenario,
    tracker,
)

ROWS = {
    "Woods": [["1", "Nothing"], ["2", "—"], ["3", ""], ["4", "1d4 wolves"]],
    "Camp": [["1-4", "An owl"]],
    "Bog night": [["1-4", "Wisps"]],
    "Bridge": [["1-4", "A toll"]],
}


@cache
def eventful():
    """The site's rules, with a table for the forest, for nights and for nights in a swamp."""
    data = rules_data()
    for entry in (e for section in data["sections"] for e in section.get("entries", ())):
        if entry.get("kind") == "procedure":
            entry["night_table"] = "camp"
        added = {"Forest": {"table": "Woods"}, "Swamp": {"night_table": "bog-night"}}
        entry |= added.get(entry["name"], {})
    tables = [
        {"name": name, "roll": "d4", "columns": ["d4", "Result"], "rows": rows}
        for name, rows in ROWS.items()
    ]
    data["sections"].append({"name": "Happenings", "tables": tables})
    rules = read_rule_set(data)
    return with_tables(rules, (), Catalog({"pursuit": rules}))


def step(rules, state, *faces, command=None):
    dice = LoadedDice(faces, None)
    state = play(rules, state, command or PlayPhase(), dice)
    assert not dice.faces, "some dice were not rolled"
    return state, [line.text for line in dice.lines if line.secret == "events" and line.news]


def chase(data, rules=None):
    widget = Widget("pursuit-tracker", rules or eventful(), {"one": data}, scenario="one")
    return widget.tap("Start One")


def recap(widget, reader):
    return widget.send({"do": "recap", "for": reader}).reply["download"]["text"]


def sure(**fields):
    """A tracker who cannot fail makes 3 an hour, as does the quarry."""
    return scenario([tracker(survival=30, fast_track=True)], **fields)


@pytest.mark.parametrize("face", [1, 2, 3])
def test_a_row_may_say_that_nothing_happens(face):
    assert step(*opening(sure(), eventful()), 10, face)[1] == []


def test_a_terrain_rolls_each_hour_even_if_the_trail_is_lost():
    rules, state = opening(scenario(), eventful())
    state, events = step(rules, state, 1, 4, 3)
    assert (state.groups[0].position, events) == (0, ["Woods: 3 wolves."])


def test_only_the_players_side_rolls():
    route = ["road", "forest", "forest"]
    assert step(*opening(sure(route=route), eventful()), 10)[1] == []
    fleeing = sure(route=route, players="quarry")
    assert step(*opening(fleeing, eventful()), 10, 4, 2)[1] == ["Woods: 2 wolves."]


def test_a_segment_rolls_once_even_if_it_is_crossed_in_one_stride():
    bridge = {"terrain": "road", "progress": 1, "table": "bridge"}
    route = [{"terrain": "road", "progress": 4}, bridge, "hill", "hill"]
    rules, state = opening(sure(route=route), eventful())
    state, first = step(rules, state, 10)
    state, second = step(rules, state, 10, 1)
    assert (first, second, state.groups[0].position) == ([], ["Bridge: A toll."], 6)
    sent_back = state.with_group(state.groups[0]._replace(position=4))
    assert step(rules, sent_back, 10)[1] == []
    change = SetSegment(index=1, segment=Segment(terrain="road", progress=1, table="camp"))
    changed, _ = step(rules, sent_back, command=change)
    assert step(rules, changed, 10, 1)[1] == ["Camp: An owl."]


@pytest.mark.parametrize(
    ("terrain", "event"), [("hill", "Camp: An owl."), ("swamp", "Bog night: Wisps.")]
)
def test_a_night_rolls_its_terrains_table_or_else_the_procedures(terrain, event):
    rules, state = opening(sure(route=[terrain]), eventful())
    assert step(rules, state._replace(phase=9), 1)[1] == [event]


def test_nothing_is_rolled_for_the_hour_of_the_catch_or_the_other_sides_march():
    rules, state = opening(sure(lead=1, quarry=[member("Fox", speed=10)]), eventful())
    assert step(rules, state, 10)[0].ending == "caught"
    rules, state = opening(sure(quarry={"forced_march": True, "members": [member()]}), eventful())
    assert step(rules, state._replace(phase=9))[0].phase == 10


def test_tables_change_neither_the_odds_nor_the_play():
    data = case("pursuit-bandits")
    (rules, state), (plain, _) = opening(data, eventful()), opening(data)
    assert odds(rules, state).last == odds(plain, state).last
    for seed in range(25):
        after = play(rules, state, PlayPhase(), RandomDice(Random(seed)))
        assert after == play(plain, state, PlayPhase(), RandomDice(Random(seed)))
        state = opening(data)[1] if after.ending else after


@pytest.mark.parametrize("players", ["pursuers", "quarry"])
def test_each_roll_says_whose_it_is(players):
    rules, state = opening({**case("pursuit-bandits"), "players": players}, eventful())
    dice, ours = TypedDice(Random(0)), players == "pursuers"
    play(rules, state, PlayPhase(), dice)
    party = [Who(ours, name) for name in ("Ash", "Cass", "Dor")]
    assert [wanted.who for wanted in dice.wanted] == [*party, Who(not ours, "Chief"), OTHERS]


@pytest.mark.parametrize("players", ["pursuers", "quarry"])
def test_the_players_see_no_table_until_the_gm_shows_them(players):
    route = [{"terrain": "hill", "table": "bridge"}, "hill"]
    widget = chase(sure(route=route, players=players)).tap("Play hour 1")
    assert "Bridge: A toll." in widget.text
    assert "Bridge" not in widget.reply["player"]["html"] + recap(widget, "players")
    widget.send({"do": "edit"}, {"chase.hidden": ["quarry", "traps", "route"]})
    assert "Bridge: A toll." in widget.reply["player"]["html"]
    assert "Bridge: A toll." in recap(widget, "players")


def test_a_segment_picks_its_table_in_the_set_up_and_an_unknown_one_is_refused():
    widget = Widget("pursuit-tracker", eventful(), {"one": sure()}, scenario="one")
    widget.tap("Set up your own")
    field = next(name for name in widget.view.fields if name.endswith("route.0.table"))
    assert widget.view.options[field] == ["", "bog-night", "bridge", "camp", "woods"]
    widget.send({"do": "edit"}, {field: "brige"}).tap("Start the chase")
    assert 'nknown table "brige"' in widget.text
    widget.type(field, "bridge").tap("Start the chase").tap("Play hour 1")
    assert "Bridge: A toll." in widget.text


def test_a_saved_chase_keeps_its_own_tables():
    widget = chase(sure(route=[{"terrain": "hill", "table": "bridge"}, "hill"]))
    kept = tuple(table for table in eventful().built_tables if table.id != "bridge")
    later = Widget("pursuit-tracker", replace(eventful(), built_tables=kept))
    widget.reload(rules=later.constants["rules"])
    assert "The table Bridge was removed." in widget.text
    assert "Bridge: A toll." in widget.tap("Play hour 1").text


SECRET_RULES = """\
name: Moor
engine: pursuit
sections:
  - name: All
    tables:
      - {name: Xyzzy, gm_only: true, roll: d4, columns: [d4, What], rows: [[1-4, xyzzy hounds]]}
      - {name: Prices, columns: [What], rows: [[Ale]]}
      - {name: Birds, roll: d4, columns: [d4, What], rows: [[1-3, Crows], [4, xyzzy]], gm_rows: [2]}
    entries:
      - {name: Day, kind: procedure, phases: 8, feet_per_progress: 10}
      - {name: Track, kind: tracking, per_day_behind: 1, band_size: 5, per_band: -1, divisor: 1}
      - {name: Heath, kind: terrain, %s}
"""


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("table: Brids", 'unknown table "Brids"'),
        ("night_table: Prices", "is not a table to roll on"),
        ("table: Xyzzy", '"Xyzzy" is GM-only; add `gm_fields: [table]` here'),
    ],
)
def test_check_names_a_table_that_cannot_be_rolled(tmp_path, fields, message):
    write(tmp_path, {"rules_data/moor.yaml": SECRET_RULES % fields})
    first = mistakes(tmp_path)[0]
    assert "moor.yaml:12" in first
    assert message in first


@pytest.mark.parametrize(("table", "message"), [("Brids", "unknown table"), ("Xyzzy", "GM-only")])
def test_check_reads_a_scenarios_tables(tmp_path, table, message):
    segment = {"terrain": "heath", "progress": 30, "dc": 5, "advantages": 0, "table": table}
    files = {
        "rules_data/moor.yaml": SECRET_RULES % "progress: 9",
        "rules_data/scenarios/run.yaml": str(scenario(route=[segment], rules="moor")),
    }
    first = mistakes(write(tmp_path, files))[0]
    assert "run.yaml" in first
    assert message in first


def test_a_gm_only_table_is_in_the_gms_tracker_alone(tmp_path):
    fields = "table: Xyzzy, night_table: Xyzzy, gm_fields: [table, night_table]"
    campaign = load_campaign(write(tmp_path, {"rules_data/moor.yaml": SECRET_RULES % fields}))

    def carried(rule_sets):
        return str(encode(with_tables(rule_sets["moor"], (), Catalog(rule_sets)))).lower()

    assert "xyzzy hounds" in carried(campaign.rule_sets)
    assert "crows" in carried(public_rule_sets(campaign))
    assert "xyzzy" not in carried(public_rule_sets(campaign))


def stops(data, hours):
    rules, state = opening(data)
    found = []
    for hour in range(1, hours + 1):
        before, state = state, step(rules, state, 10)[0]
        found += [hour] * needs_the_gm(rules, before, state)
    return found


def test_new_terrain_and_the_evening_need_the_gm():
    # The quarry passes 16 in hour 2, and the pursuers in hour 6. Two hills are one terrain.
    assert stops(sure(route=["forest", "hill", "hill", "hill"]), 8) == [2, 6, 8]


def test_playing_on_stops_at_an_event_and_is_undone_as_one_step():
    route = ["hill", {"terrain": "hill", "table": "bridge"}, "hill"]
    widget = chase(sure(route=route))
    button = next(b for b in widget.view.buttons if "onward" in b.get("data-do", ""))
    widget.press(button)
    assert "Play hour 7" in widget.text  # 18 is the first multiple of 3 past the border at 16.
    assert "Bridge: A toll." in widget.text
    assert "Play hour 1" in widget.tap("Undo").text


def test_the_recap_tells_what_happened_and_where_everyone_stands():
    party = {"name": "Wardens", "hustles_per_day": 1, "members": sure()["pursuers"]["members"]}
    band = {"name": "Thieves", "members": [member("Fox")]}
    widget = chase(scenario(party, band, ["forest", "hill", "hill", "hill"]), rule_set())
    for hour in range(1, 9):
        widget.tap(f"Play hour {hour}")
    widget.tap("Rest for the night")
    assert recap(widget, "gm").partition("## Day 1\n\n")[2].split("\n\n") == [
        "In hour 1, Wardens used Hustle to make 6 progress.",
        "In hour 2, Thieves crossed from Forest into Hill.",
        "In hour 5, Wardens crossed from Forest into Hill.",
        "Night fell. Wardens camped in Hill, at 27. Thieves camped in Hill, at 34.",
        "## Where everyone stands",
        "Day 2, hour 1.",
        "- Wardens: at 27 (Hill 11 of 16), 7 behind Thieves.\n- Thieves: at 34 (Hill 2 of 16).\n",
    ]
    theirs = recap(widget, "players")
    assert "Thieves" not in theirs
    assert theirs.endswith("- Wardens: at 27 (Hill 11 of 16).\n")


def test_the_recap_leaves_out_the_arithmetic():
    clumsy = member("Dor", advantage_bonus=-15)  # Always misses by 5 or more.
    members = [*sure()["pursuers"]["members"], clumsy]
    party = {"name": "The wardens", "hustles_per_day": 1, "members": members}
    widget = chase(scenario(party, [member("Fox")], ["mountain"] * 4), rule_set())
    widget.tap("Play hour 1").tap("Play hour 2")
    assert "A miss by 5 or more" in widget.text
    told = recap(widget, "gm").partition("## Day 1\n\n")[2].partition("\n\n## Where")[0]
    assert told == "In hour 1, the wardens used Hustle to make 5 progress."


def test_the_last_result_leaves_positions_to_the_board():
    widget = chase(sure(route=["plain"] * 4), rule_set()).tap("Play hour 1")
    assert "Pursuers: 3 progress. Quarry: 3 progress." in widget.text


def test_a_terrain_keeps_its_color_on_any_route():
    def drawn(route):
        tags = chase(sure(route=route), rule_set()).view.tags
        return next(a["class"] for _, a in tags if a.get("class", "").startswith("cc-land-"))

    assert drawn(["forest", "swamp"]) == "cc-land-green"
    assert drawn(["swamp", "forest"]) == drawn(["swamp"]) == "cc-land-teal"


def test_a_color_can_be_chosen_and_strange_terrains_get_free_ones():
    data = rules_data()
    others = [{"name": f"Zone {n}", "kind": "terrain"} for n in range(10)]
    for section in data["sections"]:
        section["entries"] = [e for e in section.get("entries", ()) if e.get("kind") != "terrain"]
    forest = {"name": "Forest", "kind": "terrain", "color": "red"}
    data["sections"].append({"name": "Zones", "entries": [*others, forest]})
    for entry in (e for section in data["sections"] for e in section["entries"]):
        entry.pop("terrains", None)
    colors = terrain_colors(Rules(read_rule_set(data)))
    assert colors["forest"] == "red"
    assert len(set(colors.values())) == 11
