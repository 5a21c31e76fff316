"""The example campaigns."""

from tests.support.tools import REPOSITORY


def test_the_airship_example_has_no_python():
    files = [path for path in (REPOSITORY / "examples/airship").rglob("*") if path.is_file()]
    assert {path.suffix for path in files if "site" not in path.parts} == {".md", ".yaml", ".yml"}
