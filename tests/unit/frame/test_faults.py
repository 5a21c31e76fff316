import pytest

from tests.support import faults, faults_table, faults_typing


@pytest.mark.slow
def test_random_play_gives_a_save_that_opens_undoes_and_exports():
    assert faults.run(faults.random_game, range(8))["played"] > 200


@pytest.mark.slow
def test_damaged_saves_open_or_are_refused():
    assert faults.run(faults.damaged_save, range(0, 2000, 41))["refused"] > 10


def test_damaged_links_give_an_answer_or_an_error():
    assert faults.run(faults.damaged_link, range(60))["refused"] > 10


@pytest.mark.slow
def test_totals_playing_on_and_offers_keep_every_tracker_whole():
    results = faults.run(faults_table.table_game, range(6))
    assert min(results[action] for action in ("offers", "typed", "played", "played on")) > 2


def test_damaged_saves_of_challenges_open_or_are_refused():
    results = faults.run(faults_table.damaged_challenge_save, range(30))
    assert min(results["accepted"], results["refused"]) > 4


def test_any_dice_roll_within_their_odds_or_are_refused():
    results = faults.run(faults_typing.dice, range(200))
    assert min(results["accepted"], results["refused"]) > 50
    faults.run(faults_typing.dice_page, range(6))


def test_a_typed_character_is_kept_or_refused():
    results = faults.run(faults_typing.checks_and_characters, range(8))
    assert min(results["kept"], results["refused"]) > 2
