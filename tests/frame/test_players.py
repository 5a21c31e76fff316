from tests.frame.driver import View
from tests.frame.table import advance, started, state


def test_secret_actions_change_nothing_on_the_players_screen():
    tracker = advance(started("pursuit"), 5)
    shown, quarry = tracker.reply["player"], state(tracker)["groups"][1]
    assert "hour 5" in shown
    for step in range(1, 12):
        moved = {"kind": "group", "group": quarry["id"], "position": 50 + step}
        tracker.send({"do": "play", "command": moved})
        assert tracker.reply["entries"] == 6 + step
        assert tracker.reply["player"] == shown


def roll_hour(tracker, survival):
    tracker.type("chase.dice", "typed").tap("Play hour 1")
    return tracker.send({"do": "continue"}, {"rolls.0.face": str(survival), "rolls.0.second": "1"})


def test_players_see_their_own_tracking_roll_but_not_its_dc():
    tracker = roll_hour(started("pursuit"), 17)
    # 17, +7 for Survival and -5 for Fast Track.
    assert "Ash’s Survival check: 19 against DC 13, passes." in tracker.text
    assert "Ash’s Survival check: 19, passes." in View(tracker.reply["player"]).text
    assert "DC 13" not in tracker.reply["player"]


def test_players_are_not_told_the_dc_of_an_edited_segment():
    command = {"kind": "segment", "index": 2, "segment": {"terrain": "hill", "dc": 27}}
    tracker = started("pursuit").send({"do": "play", "command": command})
    assert "base DC 27" in tracker.text
    assert "Segment 3 is Hill." in tracker.reply["player"]
    assert "DC" not in tracker.reply["player"]


def test_ships_modifiers_are_hidden_until_the_gm_shows_them():
    tracker = advance(started("nautical"), 2)
    assert "cc-sum" not in tracker.reply["player"]
    assert "cc-sum" in tracker.tap("Share and save").type("chase.hidden", []).reply["player"]
