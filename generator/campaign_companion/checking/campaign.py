"""Everything that can be wrong with a campaign's rules and pages, found in one run."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..editions.marks import unclear_marks
from ..editions.secrets import Secrets
from ..reading.addresses import page_key
from ..reading.campaign import read_campaign
from ..reading.catalog import FOLDER
from ..reading.config import Config, find_config, read_config
from ..reading.faults import CampaignError, Fault, Note
from ..reading.library import Library, find_library
from ..reading.manuscript import Manuscript
from .links import link_faults
from .rules import MOST_PROBLEMS, rules_faults
from .secrets import unmarked_scenarios


class Checked(NamedTuple):
    """A campaign with no mistakes."""

    manuscript: Manuscript
    secrets: Secrets
    notes: list[Note]


def checked_campaign(folder: Path) -> Checked:
    """Read a campaign, or raise `CampaignError` with all of its mistakes."""
    config = read_config(find_config(folder))
    return checked(folder, config, find_library(folder, config), list(config.faults()))


def checked(folder: Path, config: Config, library: Library, faults: list[Fault]) -> Checked:
    """The same for a build, which has the files that MkDocs found."""
    campaign = read_campaign(folder)
    manuscript = Manuscript(config, campaign, library)
    secrets = Secrets(manuscript)
    of_pages = chain(_page_faults(manuscript), link_faults(secrets), unmarked_scenarios(secrets))
    faults = faults + rules_faults(campaign)
    faults += (f for f in islice(of_pages, MOST_PROBLEMS) if not campaign.excuses(f.cause))
    if faults:
        raise CampaignError(faults)
    pages = (*library.documents.values(), *library.folders.values())
    notes = [Note("Withheld, since it cannot be read", p.unread) for p in pages if p.unread]
    return Checked(manuscript, secrets, notes)


def _page_faults(manuscript: Manuscript) -> Iterator[Fault]:
    generated = set(map(page_key, manuscript.catalog.paths()))
    library = manuscript.library
    for path, page in library.documents.items():
        if page_key(path) in generated:
            yield Fault(page.file, 1, f"the rules have a page here; move this out of {FOLDER}/")
    for page in (*library.documents.values(), *library.folders.values()):
        yield from (Fault(page.file, *mark) for mark in unclear_marks(page.front))
