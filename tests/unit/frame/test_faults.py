import pytest

from tests.support import faults


@pytest.mark.slow
def test_random_play_gives_a_save_that_opens_undoes_and_exports():
    assert faults.run(faults.random_game, range(8))["played"] > 200


@pytest.mark.slow
def test_damaged_saves_open_or_are_refused():
    assert faults.run(faults.damaged_save, range(0, 2000, 41))["refused"] > 10


def test_damaged_links_give_an_answer_or_an_error():
    assert faults.run(faults.damaged_link, range(60))["refused"] > 10
