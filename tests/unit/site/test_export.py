"""What the export refuses to do."""

import pytest

from campaign_companion.publishing.export import export
from campaign_widgets.reading.errors import CompanionError
from tests.support.campaigns import write


def test_the_export_never_writes_over_anything(tmp_path):
    folder = write(tmp_path / "campaign", {"docs/index.md": "# Mine"})
    for target in (folder, folder / "mkdocs.yml", folder / "docs/new"):
        with pytest.raises(CompanionError, match="name a"):
            export(folder, target)
    assert sorted(path.name for path in folder.rglob("*")) == ["docs", "index.md", "mkdocs.yml"]
