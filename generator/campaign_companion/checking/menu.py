"""The parts of mkdocs.yml that a strict build would refuse."""

import posixpath
from collections.abc import Iterator

from campaign_widgets.reading.words import unknown

from ..editions.secrets import Secrets
from ..reading.addresses import HOME, is_elsewhere, page_key
from ..reading.catalog import FOLDER
from ..reading.config import PLUGIN, Config, texts_in
from ..reading.faults import Fault
from ..reading.labels import in_path

_USUAL = {"site_name", "site_description", "site_url", "plugins", "nav"}


def is_unusual(config: Config) -> bool:
    """Whether only MkDocs, which is slow to import, can tell if these settings are sound."""
    settings = config.settings
    if not config.file:
        return False
    texts = all(isinstance(settings.get(key, ""), str) for key in _USUAL - {"plugins", "nav"})
    usual = settings.keys() <= _USUAL and texts and isinstance(settings.get("nav", []), list)
    url = str(settings.get("site_url", "SITE_URL"))
    whole = bool(settings.get("site_name")) and (config.file.parent / "docs").is_dir()
    return not (usual and whole and settings["plugins"] == [PLUGIN] and url == "SITE_URL")


def nav_faults(secrets: Secrets) -> Iterator[Fault]:
    manuscript = secrets.manuscript
    config, library = manuscript.config, manuscript.library
    if not config.file or "nav" not in config.settings or manuscript.campaign.unread:
        return
    pages = {
        HOME,
        *library.documents,
        *library.left_out,
        *library.skipped,
        *manuscript.catalog.paths(),
    }
    known = pages | {*library.files, *library.renamed}
    lines = config.file.read_text("utf-8", errors="replace").splitlines()
    for item in texts_in(config.settings["nav"]):
        if item in ("./", f"{FOLDER}/") or item.startswith("/") or is_elsewhere(item):
            continue
        path = posixpath.normpath(item)
        there = (
            any(page.startswith(f"{path}/") for page in pages)
            if item.endswith("/")
            else path in known
        )
        secret = in_path(item) or page_key(item.partition("#")[0]) in secrets.keys
        if not (there or secret or path.startswith(tuple(library.skipped))):
            line = next((n for n, text in enumerate(lines, 1) if item and item in text), 1)
            yield Fault(config.file.name, line, f"nav: {unknown('page', item, sorted(pages))}")
