import shutil

import pytest

from campaign_companion.publishing import runtime


@pytest.fixture(scope="session")
def renamed(tmp_path_factory):
    """Copies a built site as another release would build it, with its scripts in a new folder."""

    def copy(folder):
        newer = shutil.copytree(folder, tmp_path_factory.mktemp("newer") / "site")
        [scripts] = (path.parent for path in newer.glob("companion/*/main.js"))
        scripts.rename(scripts.with_name("0123456789ab"))
        for page in newer.rglob("*.html"):
            page.write_bytes(page.read_bytes().replace(scripts.name.encode(), b"0123456789ab"))
        runtime.make_offline(newer, name="Newer")
        return newer

    return copy
