"""The GM edition: the whole campaign, secrets and all, for the GM's own machine."""

import os
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.commands.serve import serve

from campaign_widgets.reading.errors import CompanionError

from ..reading.config import config_file
from .purpose import driving, mkdocs_config

GM_FOLDER = "site-gm"
ADDRESS = "127.0.0.1:8001"
"""This machine only, and not the port of `mkdocs serve`, which players may have been given."""


def serve_gm(folder: Path) -> None:
    _refuse_in_a_workflow()
    with driving("gm"):
        mkdocs_config(folder)
        serve(config_file=str(config_file(folder)), dev_addr=ADDRESS)


def build_gm(folder: Path) -> Path:
    """Write it where neither `mkdocs gh-deploy` nor `git add` will pick it up."""
    _refuse_in_a_workflow()
    target = folder.resolve() / GM_FOLDER
    with driving("gm"):
        public = mkdocs_config(folder)
        if target.is_relative_to(docs := Path(public.docs_dir).resolve()):
            target = docs.with_name(f"{docs.name}-{GM_FOLDER}")  # MkDocs will not build into docs.
        if Path(public.site_dir).resolve() in (target, *target.parents):
            raise CompanionError(f"{GM_FOLDER} would be published; change `site_dir` in mkdocs.yml")
        config = mkdocs_config(folder, site_dir=str(target))
        target.mkdir(exist_ok=True)
        # MkDocs keeps hidden files when it empties a site.
        (target / ".gitignore").write_text("*\n", encoding="utf-8")
        build(config)
    return target


def _refuse_in_a_workflow() -> None:
    if os.environ.get("GITHUB_ACTIONS"):
        raise CompanionError("the GM edition holds your secrets, so a workflow may not build it")
