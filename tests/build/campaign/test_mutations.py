import pytest

from tests.support import faults, mutations_content
from tests.support.mutations import run


def test_a_damaged_file_gives_a_result_or_a_clear_error():
    results = run(range(200))
    assert results["accepted"] > 20
    assert results["refused"] > 20


@pytest.mark.parametrize("trial", mutations_content.TRIALS)
def test_damaged_content_gives_a_site_with_no_secret_or_a_clear_error(trial):
    results = faults.run(trial, range(40))
    assert results["accepted"] > 3
    assert results["refused"]
