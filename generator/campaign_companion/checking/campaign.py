"""Everything that can be wrong with a campaign's rules and pages, found in one run."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..editions.marks import unclear_marks
from ..editions.secrets import Secrets
from ..reading.addresses import page_key, url_of
from ..reading.catalog import FOLDER
from ..reading.config import Config, find_config, read_config
from ..reading.faults import CampaignError, Fault
from ..reading.library import read_library
from ..reading.loading import read_campaign
from ..reading.manuscript import Manuscript
from .links import link_faults
from .menu import nav_faults
from .rules import MOST_PROBLEMS, rules_faults
from .secrets import unmarked_scenarios


class Checked(NamedTuple):
    """A campaign with no mistakes."""

    manuscript: Manuscript
    secrets: Secrets


def checked_campaign(folder: Path) -> Checked:
    """Read a campaign, or raise `CampaignError` with all of its mistakes."""
    config = read_config(find_config(folder))
    return checked(folder, config, list(config.faults()))


def checked(folder: Path, config: Config, faults: list[Fault], drafts: bool = False) -> Checked:
    """The same for a build, which MkDocs has begun with these settings."""
    library = read_library(folder, config, drafts)
    campaign = read_campaign(folder)
    manuscript = Manuscript(config, campaign, library)
    secrets = Secrets(manuscript)
    of_pages = chain(
        _page_faults(secrets),
        nav_faults(secrets),
        link_faults(secrets),
        unmarked_scenarios(secrets),
    )
    faults = faults + rules_faults(campaign)
    faults += (f for f in islice(of_pages, MOST_PROBLEMS) if not campaign.excuses(f.cause))
    if faults:
        raise CampaignError(faults)
    return Checked(manuscript, secrets)


def _page_faults(secrets: Secrets) -> Iterator[Fault]:
    library = secrets.manuscript.library
    generated = set(map(page_key, secrets.manuscript.catalog.paths()))
    directory_urls = secrets.manuscript.config.directory_urls
    taken: dict[str, str] = {}
    for path, page in library.documents.items():
        key = page_key(path)
        if key in generated:
            yield Fault(page.file, 1, f"the rules have a page here; move this out of {FOLDER}/")
        elif path not in secrets.marked:
            address = url_of(path, directory_urls)
            if taken.setdefault(address, path) != path:
                other = f"{library.docs.name}/{taken[address]}"
                yield Fault(page.file, 1, f"{other} has the same address; rename one of them")
    for page in (*library.documents.values(), *library.folders.values()):
        yield from (Fault(page.file, *mark) for mark in unclear_marks(page.front))
