import json

import pytest
from markdown import markdown

from campaign_widgets import app
from tests.support.driver import View
from tests.support.table import (
    ENGINES,
    advance,
    campaign,
    exported,
    play_buttons,
    started,
    state,
    stored,
    widget,
)
from tests.support.tools import REPOSITORY

pytestmark = pytest.mark.parametrize("engine", ENGINES)


def test_undo_and_redo_walk_the_whole_log(engine):
    tracker = started(engine)
    states = [state(tracker)] + [state(advance(tracker)) for _ in range(3)]
    assert [state(tracker.tap("Undo")) for _ in range(3)] == states[2::-1]
    assert state(tracker.send({"do": "step", "by": -1})) == states[0]
    assert [state(tracker.tap("Redo")) for _ in range(3)] == states[1:]


def test_a_new_action_drops_what_was_undone(engine):
    tracker = advance(advance(started(engine), 3).tap("Undo").tap("Undo"))
    assert len(stored(tracker, "log")) == tracker.reply["entries"] == 3


def test_a_new_chase_never_replaces_an_old_one(engine):
    tracker = advance(started(engine))
    old = {key: text for key, text in tracker.store.items() if "/last/" not in key}
    tracker.send({"do": "home"}).tap("Start the example")
    assert old.items() <= tracker.store.items()
    assert stored(tracker, "chase")[0]["name"].endswith(" (2)")


def test_the_page_reopens_the_last_chase(engine):
    tracker = advance(started(engine), 2)
    assert widget(f"{engine}-tracker", store=tracker.store).reply["entries"] == 3


def test_a_tap_on_a_stale_tab_is_refused(engine):
    first = started(engine)
    second = widget(f"{engine}-tracker", store=first.store)
    log = stored(advance(first, 2), "log")
    second.send({"do": "step", "by": -1})
    assert "Another tab" in second.text
    assert "Another tab" in second.send({"do": "redraw"}).text
    assert (second.reply["entries"], stored(second, "log")) == (3, log)
    assert "Another tab" not in second.tap("Undo").send({"do": "redraw"}).text


def test_dice_typed_for_one_action_are_not_offered_for_the_next(engine):
    tracker = started(engine).type("chase.dice", "typed")
    primary = next(b for b in play_buttons(tracker) if "cc-primary" in b["class"])
    tracker.press(primary).type("rolls.0.face", 17).press(primary)
    assert tracker.reply["entries"] == 1
    assert tracker.view.fields["rolls.0.face"] == ""


def test_a_mistyped_die_has_its_error_beside_its_box(engine):
    tracker = started(engine).type("chase.dice", "typed")
    tracker.press(next(b for b in play_buttons(tracker) if "cc-primary" in b["class"]))
    tracker.type("rolls.0.face", 25).tap("Continue")
    wrong = [attrs["name"] for _, attrs in tracker.view.tags if "aria-invalid" in attrs]
    assert wrong == ["rolls.0.face"]
    assert "Enter 1 to 20" in tracker.text and "0.face" not in tracker.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_imports_whole_with_its_redo(engine, encoding):
    tracker = advance(started(engine), 3).tap("Undo")
    file = json.dumps(json.loads(exported(tracker)), indent=2).replace("\n", "\r\n")
    assert "Exported 2027-01-04 19:30" in tracker.panel("menu").text
    other = widget(f"{engine}-tracker").upload("import", "save.json", file.encode(encoding))
    for part in ("chase", "log", "rules"):
        assert stored(other, part) == stored(tracker, part)
    assert state(other.tap("Redo")) == state(tracker.tap("Redo"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "newer version"),
        (lambda text: text.replace('"length":2', '"length":3'), "should have 3 entries"),
        (lambda text: text.replace('"state":', '"estate":'), "damaged"),
        (lambda text: text.replace('"engine":"', '"engine":"x', 1), "another kind of tracker"),
        (lambda text: "[" * 100_000, "not JSON"),
        (lambda text: "{}", "not a file that a tracker exported"),
    ],
)
def test_a_bad_import_says_why_and_changes_nothing(engine, spoil, message):
    tracker = advance(started(engine))
    file = spoil(exported(tracker)).encode()
    before = dict(tracker.store)
    tracker.send({"do": "home"}).upload("import", "save.json", file)
    assert message in tracker.text
    assert tracker.store == before


def test_a_damaged_entry_can_be_exported_and_stepped_past(engine):
    tracker = advance(started(engine))
    good = state(tracker)
    key = max(key for key in advance(tracker).store if "/log/" in key)
    tracker.store[key] = tracker.store[key][:40]
    again = widget(f"{engine}-tracker", store=tracker.store)
    assert "damaged" in again.text
    file = json.loads(again.tap("Export as it is").reply["download"]["text"])
    assert file["log"][-1] == tracker.store[key]
    again.tap("Go back one action")
    assert json.loads(again.store[key[:-1] + "1"])["state"] == good
    assert again.reply["entries"] == 2


def test_a_newer_save_is_listed_and_left_alone(engine):
    store = started(engine).store
    key = next(key for key in store if "/chase/" in key)
    store[key] = store[key].replace('"format":1', '"format":9')
    before = dict(store)
    tracker = widget(f"{engine}-tracker", store=store)
    assert "newer version" in tracker.text
    assert "newer version" in tracker.tap("Export as it is").send({"do": "home"}).text
    assert store == before


def test_deleting_for_good_takes_a_second_step_and_leaves_other_chases(engine):
    tracker = advance(started(engine))
    name, doomed = stored(tracker, "chase")[0]["name"], tracker.reply["chase"]
    kept = tracker.send({"do": "home"}).tap("Start the example").reply["chase"]
    tracker.send({"do": "home"}).tap(f"Delete {name}")
    assert any(doomed in key for key in tracker.store)
    tracker.tap("Deleted (1)").tap("Delete for good")
    assert not any(doomed in key for key in tracker.store)
    assert sum(kept in key for key in tracker.store) == 3


def test_names_stay_text_in_the_page_and_the_recap(engine):
    name = "<img src=x> [a](b) *c* {{ 7*7 }} | &amp;"
    tracker = advance(started(engine)).tap("Share and save").type("chase.name", name)
    recap = markdown(
        tracker.tap("Recap for the GM").reply["download"]["text"], extensions=["tables"]
    )
    for html in (tracker.html, tracker.reply["player"]["html"], recap):
        assert name in View(html).text
        assert "<img" not in html


def test_only_the_gm_s_recap_marks_itself_secret(engine):
    tracker = advance(started(engine)).tap("Share and save")
    for_gm = tracker.tap("Recap for the GM").reply["download"]["text"]
    assert for_gm.startswith("---\ngm_only: true\n---\n")
    assert tracker.tap("Recap for players").reply["download"]["text"].startswith("# ")


def test_a_scenario_file_opens_in_set_up_and_a_bad_one_names_its_line(engine):
    example = campaign().rule_sets[engine].example
    file = (REPOSITORY / "rules_data" / "scenarios" / f"{example}.yaml").read_bytes()
    tracker = widget(f"{engine}-tracker")
    tracker.upload("open-scenario", "night.yaml", b"colour: red\n" + file)
    assert 'night.yaml:1: unknown key "colour"' in tracker.text
    tracker.upload("open-scenario", "night.yaml", file).send({"do": "start"})
    assert state(tracker) == state(started(engine))


def test_the_calculators_inputs_start_a_chase(engine):
    link = widget(f"{engine}-odds").reply["link"]
    tracker = widget(f"{engine}-tracker", link=link).send({"do": "start"})
    assert tracker.reply["entries"] == 1


def test_a_party_is_saved_replaced_only_on_request_and_used_again(engine):
    tracker = widget(f"{engine}-tracker").tap("Set up your own")
    while not (saves := [b for b in tracker.view.buttons if "save-party" in b.get("data-do", "")]):
        tracker.press(next(b for b in tracker.view.buttons if b.get("aria-expanded") == "false"))
    save = json.loads(saves[0]["data-do"]) | {"name": "Old Guard"}
    assert "Saved Old Guard" in tracker.send(save).text
    assert "already saved" in tracker.send(save).text
    assert "Saved Old Guard" in tracker.tap("Replace Old Guard").text
    tracker.send({"do": "home"}).tap("Set up with Old Guard").send({"do": "start"})
    assert tracker.reply["entries"] == 1


def test_starting_a_chase_needs_no_second_trip_to_storage(engine, monkeypatch):
    tracker, requests, respond = widget(f"{engine}-tracker"), [], app.respond
    monkeypatch.setattr(app, "respond", lambda asked: requests.append(asked) or respond(asked))
    tracker.tap("Start the example")
    assert (tracker.reply["entries"], len(requests)) == (1, 1)
