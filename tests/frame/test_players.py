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
