"""The edition before it is encrypted. MkDocs cannot build twice at once, so it has a process."""

import json
import os
import subprocess
import sys
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig

from campaign_widgets.reading.errors import CompanionError

from ..purpose import driving
from .addresses import EDITION
from .key import VARIABLE

SCRIPT, STYLE = "companion/unlocked.js", "companion/unlocked.css"


def build_plain(public: MkDocsConfig, folder: Path) -> None:
    settings = {
        "config_file": public.config_file_path,
        "docs_dir": public.docs_dir,
        "site_dir": str(folder),
        "site_url": public.site_url and public.site_url + EDITION,
        "use_directory_urls": public.use_directory_urls,
        "strict": False,
    }
    # What it prints can name secret pages, and a workflow's log may be public.
    done = subprocess.run(
        [sys.executable, "-m", __name__, json.dumps(settings)],
        env={name: value for name, value in os.environ.items() if name != VARIABLE},
        capture_output=True,
    )
    if done.returncode:
        raise CompanionError(
            "The GM edition could not be built, so nothing was published. The cause may name a "
            "secret: to see it, run `companion gm --build` on your own computer."
        )


def _main(settings: str) -> None:
    with driving("gm"):
        config = load_config(**json.loads(settings))
        # Analytics would report each secret page's title.
        config.extra.pop("analytics", None)
        config.extra_javascript.append(SCRIPT)
        config.extra_css.append(STYLE)
        config.plugins.on_startup(command="build", dirty=False)
        build(config)
        config.plugins.on_shutdown()


if __name__ == "__main__":
    _main(sys.argv[1])
