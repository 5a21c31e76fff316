"""A build refuses a wrong `relays`, as `companion check` does."""

import pytest

from tests.support.sites import build


def test_a_build_stops_at_a_wrong_relay(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text("# Home\n", "utf-8")
    config = "site_name: Ours\nplugins:\n  - companion:\n      relays: false\n"
    (tmp_path / "mkdocs.yml").write_text(config, "utf-8")
    with pytest.raises(AssertionError, match=r"mkdocs\.yml:4: relays: write a list of addresses"):
        build(tmp_path, tmp_path / "site")
