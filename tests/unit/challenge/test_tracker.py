"""A challenge in the tracker's frame."""

import json
from random import Random

from campaign_widgets import app
from campaign_widgets.games.challenge.views import controls
from campaign_widgets.games.registry import read_rule_set
from tests.support.challenges import rules_of
from tests.support.driver import View, Widget


def tracker(name, **options):
    return Widget("challenge-tracker", rules_of(name), **options)


def primary(widget):
    (button,) = [b for b in widget.settle().view.buttons if "data-primary" in b]
    return button


def with_dice(widget, label, *faces):
    widget.tap(label)
    for face in faces:
        widget.type("rolls.0.face", face).tap("Continue")
    return widget.settle()


def test_real_dice_move_the_counters_and_the_odds():
    widget = tracker("death-saves").tap("Start").type("chase.dice", "typed")
    assert "40.5% Death" in widget.settle().text
    with_dice(widget, "Death save", 1)
    # With two failures, living takes three passes (10 to 19), or a 20 before any failure.
    assert "Failures 0 → 2" in widget.text and "78.75% Death" in widget.text
    assert "It ends: Death." in with_dice(widget, "Death save", 9).text
    widget.send({"do": "step", "by": -1})
    assert "It ends: Awake." in with_dice(widget, "Death save", 20).text


def test_a_table_rolls_its_story_and_moves_counters():
    widget = tracker("foot-chase").settle().tap("Start").type("chase.dice", "typed")
    text = with_dice(widget, "Mira: Dash", 2, 3, 4, 2).text
    assert "You trip over 5 geese." in text
    assert "Lead 3 → 4." in text and "Dashes 3 → 2." in text
    assert primary(widget)["text"] == "Thief: Bolt"


def test_a_spent_action_is_neither_offered_nor_played():
    widget = tracker("foot-chase").tap("Set up your own")
    widget.type("in.counters.counter-dashes", 9)
    assert "Enter 0 to 3" in widget.text
    widget.type("in.counters.counter-dashes", 0).tap("Start the challenge")
    assert primary(widget)["text"] == "Mira: Run" and "Dash " not in widget.text
    widget.send({"do": "play", "command": {"kind": "act", "action": "Dash"}})
    assert "cannot be taken now" in widget.text and widget.reply["entries"] == 1


def test_a_set_up_with_other_skills_has_its_own_link_and_advice():
    widget = tracker("win-over-the-council").tap("Set up your own").tap("Add someone")
    link = widget.type("in.actors.2.skills.history", 12).reply["link"]
    other = tracker("win-over-the-council", link=link).tap("Start the challenge").settle()
    assert "100% They agree" in other.text
    assert other.text.startswith("Win over the council")
    assert "Character 3: Cite the law 100%" in other.text
    assert primary(other.type("do.actor", 1))["text"].startswith("Tobin: ")


def finish_slow_work():
    """As in a browser, where its result is patched in and nothing else is drawn again."""
    while json.loads(app.work())["more"]:
        pass


def test_odds_that_come_late_do_not_change_what_the_large_button_plays(monkeypatch):
    monkeypatch.setattr(controls, "PATIENCE_SECONDS", -1)
    widget = tracker("win-over-the-council").tap("Set up your own")
    widget.type("in.actors.1.skills.history", 11).tap("Start the challenge")
    finish_slow_work()
    assert "Speech 1, Mira: Plead" in widget.tap("Mira: Plead").text


def test_late_odds_leave_a_typed_die_with_its_action(monkeypatch):
    monkeypatch.setattr(controls, "PATIENCE_SECONDS", -1)
    widget = tracker("win-over-the-council").tap("Start").type("chase.dice", "typed")
    widget.send({"do": "home"}).tap("Set up your own").type("in.actors.1.skills.history", 10)
    widget.tap("Start the challenge")
    finish_slow_work()
    assert "Best now: Tobin: Cite the law" in widget.type("rolls.0.face", 9).text
    assert "Mira, Plead: 14 against DC 13" in widget.tap("Mira: Plead").text
    assert primary(widget)["text"] == "Tobin: Cite the law"


def test_the_die_box_is_for_the_best_action_on_every_turn():
    widget = tracker("foot-chase").settle().tap("Start").type("chase.dice", "typed")
    widget.type("rolls.0.face", 20).tap("Mira: Dash").tap("Thief: Bolt")
    assert "It ends: Caught." in widget.type("rolls.0.face", 20).tap("Mira: Dash").text


def test_a_recap_ends_with_the_counters_that_its_readers_may_see():
    widget = tracker("foot-chase").tap("Start")
    assert players_recap(widget).endswith("- Lead: 3.\n- Dashes: 3.\n")


def heist(alarm="Alarm", start=0):
    outcomes = [
        {"name": "Quiet", "margin": 0, "add": {"Loot": 1}},
        {"name": "Clumsy", "add": {alarm: "1d4"}, "text": f"The {alarm} rises."},
    ]
    listen = {"name": "Listen", "hidden": True, "dc": 10, "outcomes": [{"name": "Hush"}]}
    entry = {
        "name": "Heist",
        "kind": "challenge",
        "counters": [{"name": "Loot"}, {"name": alarm, "start": start, "max": 6, "hidden": True}],
        "actions": [
            {"name": "Sneak", "dc": 12, "outcomes": outcomes},
            {"name": "Hide", "add": {alarm: -1}},
            listen,
        ],
        "endings": [{"name": "Rich", "result": "win", "counter": "Loot", "at_least": 40}],
    }
    return read_rule_set({"name": "House", "sections": [{"name": "-", "entries": [entry]}]})


def act(widget, action):
    return widget.send({"do": "play", "command": {"kind": "act", "action": action}})


def players_recap(widget):
    return widget.send({"do": "recap", "for": "players"}).reply["download"]["text"]


def test_games_that_differ_only_in_secrets_look_the_same_to_the_players():
    for seed in range(5):
        random, games = Random(seed), []
        for start in (0, 6):
            widget = Widget("challenge-tracker", heist(), seed=seed).tap("Set up your own")
            games.append(widget.type("in.counters.counter-alarm", start).tap("Start the challenge"))
        for _ in range(12):
            action = random.choice(("Sneak", "Sneak", "Hide", "Listen"))
            first, second = (act(game, action).reply["player"]["html"] for game in games)
            assert first == second
            assert "Loot" in first and not any(word in first for word in ("Alarm", "Listen"))
        alarm = (int(games[1].tap("Overrides and more").view.fields[ALARM]) + 1) % 7
        assert games[1].type(ALARM, alarm).tap("Apply").reply["player"]["html"] == first
        assert players_recap(games[0]) == players_recap(games[1])


ALARM = "do.override.counters.counter-alarm"


def test_the_gm_can_reveal_a_counter():
    widget = act(Widget("challenge-tracker", heist(start=3)).tap("Start"), "Hide")
    widget.tap("Share and save").type("chase.hidden", [])
    assert "Alarm 3 → 2." in View(widget.reply["player"]["html"]).text


def test_new_rules_reveal_neither_a_renamed_counter_nor_what_changed():
    store = {}
    act(Widget("challenge-tracker", heist(start=3), store=store).tap("Start"), "Hide")
    widget = Widget("challenge-tracker", heist("Watch", 5), store=store).tap("Adopt the new rules")
    assert "Watch 5" in widget.text
    for seen in (players_recap(widget), widget.reply["player"]["html"]):
        assert "Hide" in seen and "Alarm" not in seen and "Watch" not in seen


def test_one_too_large_for_odds_can_still_be_played():
    entry = {
        "name": "Siege",
        "kind": "challenge",
        "counters": [{"name": name, "max": 99} for name in "ABC"],
        "actions": [{"name": "Dig", "add": {"A": 1}}],
        "endings": [{"name": "Breach", "counter": "A", "at_least": 99}],
    }
    rules = read_rule_set({"name": "House", "sections": [{"name": "-", "entries": [entry]}]})
    text = Widget("challenge-tracker", rules).tap("Start").tap("Dig").settle().text
    assert "A 0 → 1." in text and "Exact odds stop at 50,000 positions" in text


def test_an_export_opens_in_another_browser():
    widget = tracker("mountain-weather").tap("Start").tap("Roll the weather")
    file = widget.tap("Share and save").tap("Export").reply["download"]["text"]
    assert json.loads(file)["engine"] == "challenge"
    assert "Day 2" in tracker("mountain-weather").upload("import", "a.json", file.encode()).text
