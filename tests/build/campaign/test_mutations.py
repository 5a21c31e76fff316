from tests.support.mutations import run


def test_a_damaged_file_gives_a_result_or_a_clear_error():
    results = run(range(200))
    assert results["accepted"] > 20
    assert results["refused"] > 20
