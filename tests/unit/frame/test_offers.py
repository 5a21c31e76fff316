"""Rolls that come from the players' phones."""

from copy import deepcopy
from random import Random

import pytest

from tests.support.challenges import rules_of
from tests.support.driver import Widget
from tests.support.table import answer_prompts, play_buttons, started, stored

GAMES = ("pursuit", "nautical", "challenge")
UNDO, REDO = ({"do": "step", "by": by} for by in (-1, 1))


def table(game="pursuit", dice="typed", **options):
    if game == "challenge":
        tracker = Widget("challenge-tracker", rules_of("foot-chase"), **options).tap("Start")
    else:
        tracker = started(game, **options)
    return tracker.send({"do": "edit"}, {"chase.dice": dice, "chase.others": "yes"})


def asks(tracker):
    return tracker.reply["player"]["asks"]


def offer(tracker, ask, faces, **more):
    return tracker.send({"do": "offer", "ask": ask["id"], "faces": faces, **more})


def filled(tracker):
    return [ask["filled"] for ask in asks(tracker)]


def routine(tracker):
    return tracker.press(next(b for b in tracker.view.buttons if "data-primary" in b))


def last_rolls(tracker):
    return stored(tracker, "log")[tracker.reply["entries"] - 1].get("rolls", {})


def test_one_tap_has_the_phones_asked_for_the_players_rolls_alone():
    tracker = started("pursuit").panel("menu")
    assert asks(tracker) == [] and "never asked to roll" in tracker.text
    tracker.tap("Let the players roll")
    assert "never asked to roll" not in tracker.text
    # Ash has +7 for Survival, -5 for Fast Track, and Brun's help.
    assert [(a["who"], a["dice"], a["boxes"]) for a in asks(tracker)] == [
        ("Ash", "d20 +2 with advantage", 2),
        ("Cass", "d20 +6", 1),
        ("Dor", "d20 +5", 1),
    ]
    assert len(asks(tracker.type("chase.others", "no"))) == 3


def test_an_offer_fills_its_box_says_whose_it_is_and_plays_nothing():
    tracker = table()
    offer(tracker, asks(tracker)[1], [17])
    assert tracker.view.fields["rolls.1.face"] == "17" and "Cass’s phone" in tracker.text
    assert tracker.reply["entries"] == 1 and not tracker.reply["writes"]
    assert filled(offer(tracker, asks(tracker)[1], [3])) == ["", "17", ""]
    assert "Brun’s phone" in offer(tracker, asks(tracker)[2], [3], seat="Brun").text
    assert "Ash’s phone" in offer(tracker, asks(tracker)[0], [3, 4], seat="<i>").text


def test_totals_show_the_total_and_keep_both_dice_without_asking_about_a_20():
    tracker = table(dice="totals")
    offer(tracker, asks(tracker)[0], [4, 20])
    assert tracker.view.fields["rolls.0.face"] == "22"
    assert last_rolls(routine(tracker))["Ash’s Survival check"] == {"faces": [4, 20]}


def test_the_gms_extra_modifier_is_added_to_an_offer():
    tracker = routine(table(dice="totals"))
    offer(tracker, asks(tracker)[0], [15, 3]).type("rolls.0.modifier", 2)
    assert tracker.view.fields["rolls.0.face"] == "19"
    assert "Ash’s Survival check: 19 " in tracker.tap("Continue").text


def test_the_gm_has_the_last_word():
    tracker = table().type("rolls.2.face", "secret")
    _, cass, dor = asks(tracker)
    assert filled(offer(tracker, dor, [5])) == ["", "", "?"]
    offer(tracker, cass, [17]).type("rolls.1.face", "")
    assert filled(offer(tracker, cass, [17]))[1] == "", "a repeat must not undo the GM's delete"
    offer(tracker, asks(tracker)[1], [16]).type("rolls.1.face", 9).type("rolls.2.face", 8)
    assert "’s phone" not in tracker.text
    routine(offer(tracker, asks(tracker)[0], [19, 19]))
    assert last_rolls(tracker)["Cass’s Fancy Footwork"] == {"faces": [9]}


def test_an_offer_outlasts_other_choices_and_a_correction_and_counts_in_playing_on():
    tracker = table()
    before = asks(offer(tracker, asks(tracker)[0], [18, 2]))
    tracker.type("do.phase.groups.0.hustle", "no")
    tracker.send({"do": "edit"}, {"do.phase.groups.0.members.1.task": "travel"})
    assert (asks(tracker)[0]["boxes"], filled(tracker)[0]) == (1, "")
    tracker.send({"do": "edit"}, {"do.phase.groups.0.members.1.task": "helper"})
    tracker.send({"do": "play", "command": {"kind": "group", "group": 1, "position": 30}})
    assert tracker.reply["entries"] == 2 and asks(tracker.reload()) == before
    first, *rest = stored(tracker.tap("Play on"), "log")[2:]
    assert first["rolls"]["Ash’s Survival check"] == {"faces": [18, 2]}
    assert all(r["by_page"] for entry in rest for r in entry.get("rolls", {}).values())


def test_an_offer_outlasts_undoing_and_redoing_a_correction():
    tracker = table()
    tracker.send({"do": "play", "command": {"kind": "group", "group": 0, "position": 2}})
    offer(tracker, asks(tracker)[0], [20, 19])
    assert filled(tracker.send(UNDO))[0] == filled(tracker.send(REDO))[0] == "20 and 19"


@pytest.mark.parametrize(
    ("typed", "hiding"),
    [
        ({"bonus": "66"}, {"task": "travel"}),
        ({"special": "yes", "special_speed": "40ft"}, {"special": "no"}),
    ],
)
def test_a_bad_value_stops_the_hour_only_while_its_box_is_on_show(typed, hiding):
    def edit(fields):
        named = {f"do.phase.groups.0.members.2.{name}": text for name, text in fields.items()}
        return tracker.send({"do": "edit"}, named)

    tracker = table(dice="page")
    assert routine(edit(typed)).reply["entries"] == 1
    assert routine(edit(hiding)).reply["entries"] == 2


def test_an_offer_is_not_for_another_chase_nor_for_a_tab_that_is_behind():
    tracker = table()
    old = asks(tracker)[1]
    assert "player" not in offer(tracker.tap("All chases"), old, [17]).reply
    assert filled(offer(tracker.tap("Start the example"), old, [17])) == ["", "", ""]
    other = started("pursuit", store=tracker.store, link="chases=all")
    other.send({"do": "resume", "chase": tracker.reply["chase"]})
    old = asks(tracker)[1]
    answer_prompts(routine(other))
    assert filled(offer(tracker, old, [17])) == ["", "", ""]
    assert "Another tab" not in tracker.text


@pytest.mark.parametrize(
    "garbled",
    [{"faces": f} for f in ([], [0], [21], [1, 2], ["7"], [7.0], [True], [None], "7", 7, {}, [[7]])]
    + [{"ask": ask, "faces": [7]} for ask in ("", "nope", None, 1, [], {})]
    + [{}],
)
def test_a_garbled_offer_changes_nothing(garbled):
    tracker = table().send({"do": "redraw"})
    before, saved = deepcopy(tracker.reply), dict(tracker.store)
    tracker.send({"do": "offer", "ask": asks(tracker)[1]["id"], **garbled})
    assert tracker.store == saved
    assert [tracker.reply[k] for k in ("memory", "player")] == [before["memory"], before["player"]]


def test_rolling_for_a_player_can_give_every_face():
    tracker, faces = table(), set()
    for _ in range(70):
        faces |= set(filled(offer(tracker, asks(tracker)[0], None))[0].split(" and "))
        tracker.send({"do": "edit"}, {"rolls.0.face": "", "rolls.0.second": ""})
    assert faces == {str(face) for face in range(1, 21)}


def test_initiative_gunners_and_passengers_are_asked():
    tracker = table("nautical")
    (ask,) = asks(tracker)
    assert (ask["who"], ask["label"], ask["dice"]) == ("", "Gull’s initiative", "d20 +3")
    routine(offer(tracker, ask, [20])).type("do.maneuver", "jump-clear")
    assert [(a["who"], a["label"]) for a in asks(tracker)] == [
        ("Captain Reyes", "Captain Reyes’s Jump")
    ]
    tracker.type("do.maneuver", "cannon-attack")
    assert asks(tracker) and all("lb guns" in ask["label"] for ask in asks(tracker))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_no_offer_is_lost_or_used_twice(game, seed):
    """`owed` is what the phones were shown as filled, and the log must hold exactly that."""
    random, tracker = Random(seed), table(game, ("typed", "totals")[seed % 2], seed=seed)
    owed, sent, played = {}, [], 0
    for _ in range(70):
        (header,), entries = stored(tracker, "chase"), tracker.reply["entries"]
        waiting = tracker.reply["memory"].get("draft")
        empty = [ask for ask in asks(tracker) if not ask["filled"]]
        move = random.choice("ooooorrppnuz")
        if move == "o" and empty:
            ask = random.choice(empty)
            faces = [random.randint(ask["low"], ask["high"]) for _ in range(ask["boxes"])]
            offer(tracker, ask, faces)
            owed[ask["label"]] = faces
            sent.append(ask)
        elif move == "r" and sent:
            ask = random.choice(sent)
            offer(tracker, ask, random.choice([None, [ask["low"]] * ask["boxes"]]))
        elif move in "op" and waiting and "question" in waiting:
            answer_prompts(tracker)
        elif move in "op" and (waiting or play_buttons(tracker)):
            onward = [b for b in play_buttons(tracker) if b["text"] == "Play on"]
            if onward and random.random() < 0.3:
                tracker.press(onward[0])
            elif any("data-primary" in b and "data-do" in b for b in tracker.view.buttons):
                routine(tracker)
        elif move == "u":
            tracker.send(random.choice([UNDO, UNDO, REDO]))
        elif move == "z":
            tracker.send({"do": "edit"}, {"chase.dice": random.choice(["typed", "totals"])})
        else:
            random.choice([tracker.reload, lambda: tracker.panel("log")])()
        if stored(tracker, "chase")[0].get("revision") != header.get("revision"):
            if move != "u":
                first, *rest = (e.get("rolls", {}) for e in stored(tracker, "log")[entries:])
                real = {key: roll["faces"] for key, roll in first.items() if "by_page" not in roll}
                assert real == {key: faces for key, faces in owed.items() if key in first}
                assert all("by_page" in roll for rolls in rest for roll in rolls.values())
                played += len(real)
            owed = {}
        for ask in asks(tracker):
            assert ask["filled"] == " and ".join(map(str, owed.get(ask["label"], [])))
    assert played
