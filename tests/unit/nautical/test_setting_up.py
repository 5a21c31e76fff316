"""What the forms keep, show and offer, and what the players are not shown."""

from tests.support.nautical.fleet import SCENARIOS, scenario_of
from tests.support.nautical.widgets import calculator, roll, tracker
from tests.support.table import state

REEF, CONVOY = SCENARIOS["running-for-the-reef"], SCENARIOS["the-convoy"]


def setting_up(data):
    return tracker(data).send({"do": "set-up", "scenario": "s"})


def overriding(data, tool):
    return tracker(data).tap("Start").tap("Overrides and more").type("pick.tool", tool)


def test_your_own_chase_has_none_of_the_examples_figures():
    sheets = state(tracker(REEF).send({"do": "set-up"}).send({"do": "start"}))["sheets"]
    assert [set(sheet) for sheet in sheets] == [{"name", "side", "aim"}] * 2


def test_a_closed_sheet_shows_what_it_holds_and_can_be_cleared():
    for widget in (calculator(), setting_up(REEF)):
        for figure in ("AC 16", "Hide ranks 5", "2 × 6 lb guns", "Old Tam", "Sense Motive ranks 5"):
            assert figure in widget.text
        widget.tap("Clear these figures")
        assert "AC 16" not in widget.text
        assert "Old Tam" not in widget.text
        assert "Fix " not in widget.text


def test_a_joiner_is_offered_the_sides():
    widget = overriding(CONVOY, "sheet").tap("Add a ship")
    assert widget.view.options["do.sheet.sheet.side"][:2] == ["Privateers", "Convoy"]
    sheet = state(widget.type("do.sheet.sheet.side", "Convoy").tap("Apply"))["sheets"][-1]
    assert (sheet["side"], sheet["aim"]) == ("Convoy", "flee")
    assert state(widget.tap("Add a ship").tap("Apply"))["sheets"][-1]["side"] == "Privateers"


def test_a_saved_ship_keeps_her_role_and_never_meets_herself():
    widget = setting_up(REEF)
    widget.press([b for b in widget.view.buttons if b["text"].strip() == "Save ship"][1])
    assert "Add Vigil" not in widget.text
    sheets = state(widget.tap("Use Vigil").send({"do": "start"}))["sheets"]
    assert [(s["name"], s["side"], s["aim"]) for s in sheets] == [
        ("Vigil", "Pursuers", "close"),
        ("Gull", "Quarry", "flee"),
    ]


def test_a_range_follows_a_renamed_ship():
    widget = setting_up(CONVOY)
    for name in ("", "Patience", "Patience II"):
        widget.type("in.opponents.0.name", name)
    fields = widget.view.fields
    assert (fields["in.ranges.0.ship"], fields["in.ranges.0.other"]) == ("Patience II", "Patience")


def test_rounds_ahead_outlasts_a_reload():
    widget = tracker(scenario_of(rounds=3)).tap("Start S")
    assert widget.view.fields["horizon.rounds"] == "3"
    assert widget.type("horizon.rounds", 2).reload().view.fields["horizon.rounds"] == "2"


def test_a_locked_pair_moves_to_a_legal_range():
    widget = calculator(scenario_of({"locked": True}, maneuver="escape"))
    assert "80.5% To escape" in widget.tap("Move to a legal range").settle().text


def test_endings():
    widget = overriding(scenario_of(), "ship").type("pick.ship", 1)
    widget.type("do.ship-1.status", "sunk").tap("Apply")
    assert state(widget.tap("End the chase: Marta sank"))["ending"] == "Marta sank"
    widget = overriding(scenario_of(), "end").type("do.end.ending", " ").tap("End the chase")
    assert state(widget)["ending"] == "Called off"
    assert "goes on" not in widget.text


def test_damage_is_asked_for_the_hits_alone():
    data = scenario_of(gull={"guns": [{"weight": 9, "count": 3, "damage": "2d6"}]})
    widget = tracker(data).tap("Start S").type("chase.dice", "typed")
    widget.type("do.maneuver", "cannon-attack").tap("Fire the 9 lb guns at Marta")

    def asked():
        return [wanted["dice"] for wanted in widget.reply["memory"]["draft"]["wanted"]]

    assert asked() == ["d20"] * 3
    widget.send({"do": "continue"}, {f"rolls.{n}.face": f for n, f in enumerate(("1", "20", "2"))})
    assert asked() == ["2d6"]


def test_hidden_modifiers_change_nothing_that_the_players_see():
    def seen(secret):
        data = scenario_of({"initiative": secret, "spot": secret}, crash_dc=10 + secret)
        widget = tracker(data).tap("Start S").type("chase.dice", "typed")
        roll(widget, "Roll initiative", 20, 1)
        for command in (
            {"kind": "set-conditions", "speed_ac_modifier": secret},
            {"kind": "set-figure", "key": "Crash DC/open/clear/cruising", "value": str(secret)},
        ):
            widget.send({"do": "play", "command": command})
        assert f"becomes {secret}" in widget.text
        return widget.reply["player"]["html"]

    assert "In order: Gull, Marta." in str(seen(3))
    assert seen(3) == seen(7)
