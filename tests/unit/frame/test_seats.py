"""Each player's seat, and that nothing which is sent to a phone depends on a secret."""

from copy import deepcopy
from random import Random

import pytest

from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.saves import journal
from tests.support.driver import View, Widget
from tests.support.nautical.fleet import SCENARIOS
from tests.support.nautical.widgets import tracker as at_sea
from tests.support.pursuit.table import member, rule_set, scenario
from tests.support.pursuit.table import tracker as tracking
from tests.support.table import started

REAL_DICE = {"chase.dice": "typed", "chase.others": "yes"}


@pytest.fixture(autouse=True)
def one_chase_id(monkeypatch):
    monkeypatch.setattr(journal, "urandom", bytes)


def seats(tracker):
    return {seat["name"]: View(seat["html"]).text for seat in tracker.reply["player"]["seats"]}


def reveal(tracker):
    return tracker.send({"do": "edit"}, {"chase.hidden": []})


def test_a_pursuer_sees_their_bonus_and_only_the_public_chances():
    tracker = started("pursuit")
    found = seats(tracker)
    assert list(found) == ["Ash", "Brun", "Cass", "Dor"]
    assert "Survival d20 +2 with advantage" in found["Ash"] and "%" not in found["Ash"]
    # +6 against DC 15 needs a 9.
    assert "Acrobatics d20 +6 · 60% for +1 progress" in found["Cass"]
    # +2 against DC 13 needs an 11, on either of two dice.
    assert "with advantage · 75% to succeed" in seats(reveal(tracker))["Ash"]


def test_a_ship_has_a_seat_for_each_post():
    data = deepcopy(SCENARIOS["running-for-the-reef"])
    data["ship"] |= {"helm": "Ines", "helm_bonus": 9}
    data["ship"]["guns"][0] |= {"gunner": "Bo", "gunner_bonus": 7}
    tracker = at_sea(data).tap("Start")
    found = seats(tracker)
    assert list(found) == ["Gull", "Ines", "Bo", "Captain Reyes", "Old Tam"]
    assert "You steer Gull: Seamanship d20 +9" in found["Ines"]
    assert "Pull away" in found["Ines"] and "guns" not in found["Ines"]
    assert "Fire the 6 lb guns" in found["Bo"] and "Pull away" not in found["Bo"]
    assert "Jump Clear" in found["Old Tam"]
    assert "%" not in found["Bo"] and "% for each shot" in seats(reveal(tracker))["Bo"]


def same_views(games, random, steps, act):
    """Play both with the same offers, and count the asks that were compared."""
    asked = 0
    for game in games:
        game.send({"do": "edit"}, REAL_DICE)
    for _ in range(steps):
        first, second = (game.reply["player"] for game in games)
        assert first == second and first["seats"]
        empty = [ask for ask in first["asks"] if not ask["filled"]]
        asked += bool(empty)
        choice = random.random()
        for game in games:
            if empty:
                game.send({"do": "offer", "ask": empty[0]["id"], "faces": None})
            else:
                act(game, choice)
    return asked


def routine(game, _=None):
    game.press(next(b for b in game.view.buttons if "data-primary" in b))


def pursuit(seed, secrets, players, **fields):
    party = [tracking(survival=30), member("Cass", advantage="Fancy Footwork", advantage_bonus=3)]
    others = [member(secrets.choice(["Cass", "Zed"]), speed=30, count=secrets.randint(1, 9))]
    route = ["forest"] * 6 + [secrets.choice(["hill", "swamp", "forest"]) for _ in range(24)]
    if players == "quarry":
        party, others = [tracking("Zed", survival=secrets.randint(-5, 5), speed=10)], party[1:]
    data = scenario(party, others, route, players=players, **fields)
    return Widget("pursuit-tracker", rule_set(), {"s": data}, scenario="s", seed=seed).tap(
        "Start S"
    )


@pytest.mark.parametrize("players", ["pursuers", "quarry"])
@pytest.mark.parametrize("seed", range(4))
def test_pursuits_that_differ_only_in_secrets_send_the_same(seed, players):
    random = Random(seed)
    leads = [random.randint(30, 90) if players == "pursuers" else 30 for _ in range(2)]
    games = [pursuit(seed, random, players, lead=lead) for lead in leads]
    if players == "pursuers":
        for game in games:
            trap = {"kind": "trap", "group": 1, "phases": 1, "delay": random.randint(1, 3)}
            assert game.send({"do": "play", "command": trap}).reply["entries"] == 2
    assert same_views(games, random, 12, routine) >= 4


def test_a_dc_that_no_roll_can_meet_does_not_change_what_is_asked():
    games = [started("pursuit").send({"do": "edit"}, REAL_DICE) for _ in range(2)]
    games[1].send({"do": "play", "command": {"kind": "group", "group": 0, "dc": 40}})
    assert "against 40" in games[1].text
    assert games[0].reply["player"] == games[1].reply["player"]


@pytest.mark.parametrize("seed", range(4))
def test_ships_that_differ_only_in_secrets_send_the_same(seed):
    """Any total that is rolled is public, so this stops short of rolling the opponents' dice."""
    random, games = Random(seed), []
    for _ in range(2):
        data = deepcopy(SCENARIOS["running-for-the-reef"])
        for sheet in data["opponents"]:
            figures = ("seamanship", "spot", "speed_factor", "maneuver_modifier", "attack_bonus")
            sheet |= {name: random.randint(-3, 9) for name in figures}
            sheet |= {name: random.randint(10, 25) for name in ("ac", "crew_ac", "hull", "crew")}
            sheet["range"] = ("point-blank", "short")[seed % 2]
        games.append(at_sea(data, seed=seed).tap("Start"))
    for game in games:
        game.send({"do": "edit"}, {"do.maneuver": "evasion"})

    def another(game, choice):
        maneuvers = game.view.options["do.maneuver"]
        game.type("do.maneuver", maneuvers[int(choice * len(maneuvers))])

    assert same_views(games, random, 25, another) >= 3


def heist(alarm, guard):
    outcomes = [
        {"name": "Quiet", "margin": 0, "add": {"Loot": "1d2"}},
        {"name": "Clumsy", "add": {"Alarm": "1d4"}},
    ]
    entry = {
        "name": "Heist",
        "kind": "challenge",
        "counters": [
            {"name": "Loot"},
            {"name": "Alarm", "start": alarm, "max": 99, "hidden": True},
        ],
        "actors": [{"name": "Ana", "skills": {"Stealth": 3}}],
        "actions": [
            {"name": "Sneak", "skill": "Stealth", "dc": 12, "outcomes": outcomes},
            {"name": "Listen", "hidden": True, "dc": 10 + guard, "outcomes": [{"name": "Hush"}]},
            {"name": "Flee", "needs": {"Alarm": 3}, "ending": "Rich"},
            {
                "name": "Bluff",
                "opposed_by": "Insight",
                "opponent_bonus": guard,
                "outcomes": outcomes,
            },
        ],
        "endings": [{"name": "Rich", "result": "win", "counter": "Loot", "at_least": 20}],
    }
    return read_rule_set({"name": "House", "sections": [{"name": "-", "entries": [entry]}]})


@pytest.mark.parametrize("seed", range(4))
def test_challenges_that_differ_only_in_secrets_send_the_same(seed):
    random = Random(seed)
    games = [
        Widget("challenge-tracker", heist(alarm, random.randint(0, 8)), seed=seed).tap("Start")
        for alarm in (0, random.randint(3, 9))
    ]

    def act(game, choice):
        assert not any(word in str(game.reply["player"]) for word in ("Alarm", "Listen", "Flee"))
        if "draft" in game.reply["memory"]:
            game.send({"do": "continue"})
        else:
            action = "Listen" if choice < 0.3 else "Sneak"
            game.send({"do": "play", "command": {"kind": "act", "action": action}})

    assert same_views(games, random, 24, act) >= 3
    # +3 against DC 12 needs a 9.
    assert "Sneak · Stealth d20 +3 · 60% to succeed" in seats(games[0])["Ana"]
