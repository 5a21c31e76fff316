"""Everything that can be wrong with a campaign's rules and pages, found in one run."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from ..campaign import Campaign, CampaignError, Fault, load_campaign
from ..config import Config, config_in
from .catalog import FOLDER, Catalog, Unresolved
from .documents import Document, Library, read_library
from .embeds import Widget, read_embed
from .file_links import missing_files
from .leaks import leak_problems
from .links import page_key
from .prose import MOST_PROBLEMS, mark_problem
from .secrets import secret_message
from .syntax import Mark, line_of, marks


def checked_campaign(folder: Path, library: Library | None = None) -> Campaign:
    """Load a campaign, or raise `CampaignError` with the mistakes of its rules and its pages.

    A build gives the `library` that MkDocs found. Without one, mkdocs.yml is read and checked.
    """
    faults: list[Fault] = []
    if library is None:
        config = config_in(folder)
        library = _library_in(folder, config)
        faults += config.faults()
    try:
        campaign = load_campaign(folder)
    except CampaignError as error:
        campaign = error.campaign or Campaign(folder)
        faults += error.faults
    if faults := faults + site_problems(campaign, library):
        raise CampaignError(faults)
    return campaign


def _library_in(folder: Path, config: Config) -> Library:
    """The files that MkDocs would find, without the time that it takes to import."""
    settings = config.settings
    docs = folder / str(settings.get("docs_dir") or "docs")
    found = sorted(p.relative_to(docs).as_posix() for p in docs.rglob("*") if p.is_file())
    paths = [p for p in found if "/." not in f"/{p}" and not p.startswith("templates/")]
    if patterns := f"{settings.get('exclude_docs', '')}\n{settings.get('draft_docs', '')}".strip():
        from pathspec import GitIgnoreSpec

        left_out = GitIgnoreSpec.from_lines(patterns.splitlines())
        paths = [path for path in paths if not left_out.match_file(path)]
    return read_library(docs, paths, sorted({*found} - {*paths}), config.directory_urls)


def site_problems(campaign: Campaign, library: Library) -> list[Fault]:
    catalog = Catalog(campaign.rule_sets)
    generated = set(map(page_key, catalog.paths()))
    found = chain(
        library.faults,
        _page_problems(campaign, catalog, library, generated),
        leak_problems(campaign, library),
        missing_files(campaign, library, generated),
    )
    return [fault for fault in islice(found, MOST_PROBLEMS) if not campaign.excuses(fault.cause)]


def _page_problems(
    campaign: Campaign, catalog: Catalog, library: Library, generated: set[str]
) -> Iterator[Fault]:
    for path, page in library.documents.items():
        if page_key(path) in generated:
            yield Fault(page.file, 1, f"the rules have a page here; move this out of {FOLDER}/")
        for mark in filter(page.has, marks(page.source)):
            if mark["bang"]:
                message = _embed_problem(mark, page, campaign, catalog)
            else:
                message = mark_problem(mark, catalog, None, not page.secret)
            if message:
                yield Fault(page.file, line_of(mark), message)


def _embed_problem(mark: Mark, page: Document, campaign: Campaign, catalog: Catalog) -> str:
    try:
        embed = read_embed(mark, catalog, campaign.scenarios)
    except Unresolved as error:
        return f"{mark[0]}: {error}"
    if page.secret or embed is None:
        return ""
    place = embed.place if isinstance(embed, Widget) else embed
    scenario = campaign.scenarios.get(embed.scenario) if isinstance(embed, Widget) else None
    if scenario and scenario.scenario.gm_only:
        return f"{mark[0]}: {secret_message(scenario.id)}"
    return f"{mark[0]}: {secret_message(place.item.id)}" if place.secret else ""
