"""Which edition MkDocs is making. With no setting for it, `mkdocs` cannot publish secrets."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import StringIO
from pathlib import Path
from typing import Any, Literal

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import InclusionLevel

from campaign_widgets.reading.errors import CompanionError

from ..reading.config import PLUGIN, config_file

NEEDS_MATERIAL = "the site needs the material theme; remove `theme` from mkdocs.yml"
INCLUDED = (InclusionLevel.INCLUDED, InclusionLevel.NOT_IN_NAV)

Purpose = Literal["public", "gm", "export"]
PURPOSE: ContextVar[Purpose] = ContextVar("purpose", default="public")


@contextmanager
def driving(purpose: Purpose) -> Iterator[None]:
    """For a command of ours that runs MkDocs."""
    token = PURPOSE.set(purpose)
    try:
        yield
    except MkDocsException as error:
        raise CompanionError(error.message) from None
    finally:
        PURPOSE.reset(token)


def mkdocs_config(folder: Path, **overrides: Any) -> MkDocsConfig:
    config = load_config(str(config_file(folder)), **overrides)
    if PLUGIN not in config.plugins:
        raise CompanionError(f"add `{PLUGIN}` to the `plugins` in mkdocs.yml")
    return config


def check_settings(folder: Path) -> None:
    """Raise what `mkdocs build --strict` would say of mkdocs.yml."""
    said = StringIO()
    log, handler = logging.getLogger("mkdocs.config"), logging.StreamHandler(said)
    handler.setLevel(logging.WARNING)
    log.addHandler(handler)
    try:
        theme = mkdocs_config(folder, strict=True).theme.name
    except MkDocsException as error:
        cause = " ".join((said.getvalue() or error.message).split())
        raise CompanionError(f"{config_file(folder).name}:1: {cause}") from None
    finally:
        log.removeHandler(handler)
    if theme == "readthedocs":
        raise CompanionError(f"{config_file(folder).name}:1: {NEEDS_MATERIAL}")
