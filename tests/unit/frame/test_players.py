from random import Random

import pytest

from campaign_widgets.ui.links import link_to
from tests.support.driver import View
from tests.support.pursuit.table import member, scenario
from tests.support.table import advance, started, state, widget


def test_secret_actions_change_nothing_on_the_players_screen():
    tracker = advance(started("pursuit"), 5)
    shown, quarry = tracker.reply["player"]["html"], state(tracker)["groups"][1]
    assert "hour 5" in shown
    for step in range(1, 12):
        moved = {"kind": "group", "group": quarry["id"], "position": 50 + step}
        tracker.send({"do": "play", "command": moved})
        assert tracker.reply["entries"] == 6 + step
        assert tracker.reply["player"]["html"] == shown


def roll_hour(tracker, survival):
    tracker.type("chase.dice", "typed").tap("Play hour 1")
    return tracker.send({"do": "continue"}, {"rolls.0.face": str(survival), "rolls.0.second": "1"})


def test_players_see_their_own_tracking_roll_but_not_its_dc():
    tracker = roll_hour(started("pursuit"), 17)
    # 17, +7 for Survival and -5 for Fast Track.
    assert "Ash’s Survival check: 19 against DC 13, passes." in tracker.text
    assert "Ash’s Survival check: 19, passes." in View(tracker.reply["player"]["html"]).text
    assert "DC 13" not in tracker.reply["player"]["html"]


def test_players_are_not_told_the_dc_of_an_edited_segment():
    command = {"kind": "segment", "index": 2, "segment": {"terrain": "hill", "dc": 27}}
    tracker = started("pursuit").send({"do": "play", "command": command})
    assert "base DC 27" in tracker.text
    assert "Hill" not in tracker.reply["player"]["html"]
    tracker.tap("Share and save").type("chase.hidden", ["quarry", "traps"])
    assert "Segment 3 is Hill." in tracker.reply["player"]["html"]
    assert "DC" not in tracker.reply["player"]["html"]


def test_ships_modifiers_are_hidden_until_the_gm_shows_them():
    tracker = advance(started("nautical"), 2)
    assert "cc-sum" not in tracker.reply["player"]["html"]
    assert (
        "cc-sum" in tracker.tap("Share and save").type("chase.hidden", []).reply["player"]["html"]
    )


def play(tracker, kind, **fields):
    return tracker.send({"do": "play", "command": {"kind": kind, **fields}})


def hiding(tracker, *hidden):
    return tracker.send({"do": "edit"}, {"chase.hidden": list(hidden)})


def players_text(tracker):
    return View(tracker.reply["player"]["html"]).text


def players_recap(tracker):
    return tracker.send({"do": "recap", "for": "players"}).reply["download"]["text"]


def test_showing_traps_names_no_hidden_group_and_no_unfinished_trap():
    tracker = hiding(started("pursuit"), "quarry")
    play(tracker, "split", group=1, rows=[0], name="Decoys")
    advance(play(tracker, "trap", group=2, phases=2, delay=1))
    assert "Decoys: setting a trap" in tracker.text
    for shown in (players_text(tracker), players_recap(tracker)):
        assert "Decoys" not in shown
        assert "trap" not in shown.lower()


def test_a_hidden_override_leaves_no_card():
    tracker = started("pursuit").send({"do": "redraw"})
    shown = tracker.reply["player"]["html"]
    assert play(tracker, "group", group=0, dc=25).reply["entries"] == 2
    assert tracker.reply["player"]["html"] == shown


def test_the_route_is_shown_as_far_as_it_has_been_entered():
    tracker = started("pursuit").send({"do": "redraw"})
    assert "Swamp" not in tracker.reply["player"]["html"]
    assert "Swamp" in play(tracker, "group", group=1, position=40).text
    assert "Swamp" in play(tracker, "group", group=0, position=16).reply["player"]["html"]
    assert "Hill" not in tracker.reply["player"]["html"]
    assert "Mountain" in hiding(tracker, "quarry").reply["player"]["html"]


def test_players_who_flee_see_their_own_side_and_not_the_other():
    tracker = advance(started("pursuit"))
    tracker.tap("Overrides and more").tap("Time, players, DC and rulings")
    advance(tracker.type("do.settings.players", "quarry").tap("Change the settings"))
    assert "Chief’s Know the Area" in players_text(tracker)
    for shown in (players_text(tracker), players_recap(tracker)):
        assert "The bandits" in shown
        assert "The party" not in shown
        assert "Ash" not in shown
    assert "Ash’s Survival check" in players_text(hiding(tracker))


def twin(players, hidden, seed, secrets):
    """Each view of a chase. `seed` picks what the players can know, and `secrets` the rest."""
    known, unknown = Random(seed), Random(f"{seed} {secrets}")
    enemy = 0 if players == "quarry" else 1

    def side(random, role):
        members = [
            member(f"M{random.random():.6}", advantage_bonus=random.randint(0, 6), count=count)
            for count in (1, random.randint(4, 7))
        ]
        members[0] |= {"role": role, "survival": random.randint(3, 9)}
        name, hustles = f"S{random.random():.6}", random.randint(0, 1)
        return {"name": name, "hustles_per_day": hustles, "members": members}

    def terrain(random):
        return random.choice(["forest", "hill", "swamp", "desert"])

    # The sides stay too far apart to meet, and within the first segment.
    route = [{"terrain": terrain(known), "progress": 200}, terrain(unknown), terrain(unknown)]
    data = scenario(
        side(known if enemy else unknown, "tracker"),
        side(unknown if enemy else known, None),
        route,
        lead=unknown.randint(90, 110) if enemy else 100,
        players=players,
    )
    tracker = widget("pursuit-tracker", link="setup=1&" + link_to(data)).send({"do": "start"})
    hiding(tracker, *hidden).type("chase.dice", "typed")
    play(tracker, "group", group=0, dc=12)  # Or else the tracking rolls would rightly differ.
    moves = [
        ("split", {"group": enemy, "rows": [1], "counts": [None, {"number": 1}]}),
        ("merge", {"group": enemy, "other": 2}),
        ("group", {"group": enemy, "hustles": 1, "waiting": 1}),
        ("group", {"group": 0, "dc": 12, "days_behind": 2}),
        ("member", {"group": enemy, "row": 0, "name": "Spy", "count": 1, "speed": 40}),
        ("segment", {"index": 3, "segment": {"terrain": "urban"}}),
    ]
    if enemy:
        moves.append(("mark", {"tactic": "hardships", "start": 80, "end": 190}))
    else:
        moves.append(("gather", {"group": 0}))
    if enemy and "traps" in hidden:
        moves.append(("trap", {"group": 1, "phases": 1, "delay": 2}))
    views = []
    for hour in range(9):
        for kind, fields in unknown.sample(moves, unknown.randint(0, 2)):
            play(tracker, kind, **fields)
        play(tracker, "phase")
        while draft := tracker.reply["memory"].get("draft"):
            faces = {
                f"rolls.{index}.face": str(Random(f"{seed} {hour} {roll['key']}").randint(1, 20))
                for index, roll in enumerate(draft["wanted"])
            }
            tracker.send({"do": "continue"}, faces)
        views.append(tracker.reply["player"]["html"])
    assert "Day 2, hour 1" in views[-1]
    return [*views, players_recap(tracker)], state(tracker)


@pytest.mark.parametrize("players", ["pursuers", "quarry"])
@pytest.mark.parametrize("seed", range(4))
def test_two_chases_that_differ_only_in_secrets_give_the_same_view(players, seed):
    hidden = ["quarry", "route", *["traps"] * (seed % 2)]
    (views, one), (others, other) = (twin(players, hidden, seed, secrets) for secrets in "ab")
    assert one != other
    assert views == others
    assert " camped in " in views[-1]


def test_a_namesake_on_the_other_side_changes_no_label():
    def view(name):
        data = scenario(
            [member(role="tracker", survival=30), member("Guard", advantage_bonus=0)],
            [member(name)],
        )
        chase = widget("pursuit-tracker", link="setup=1&" + link_to(data)).send({"do": "start"})
        return advance(chase).reply["player"]["html"]

    assert "Guard’s advantage check" in view("Guard")
    assert view("Guard") == view("Fox")
