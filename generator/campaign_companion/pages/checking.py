"""Everything that can be wrong with a campaign's rules and pages, found in one run."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import yaml

from campaign_widgets.engine.yaml_errors import explain

from ..campaign import Campaign, CampaignError, Fault, load_campaign
from .catalog import FOLDER, TOOLS, Catalog, Unresolved, is_check, page_in, tool_address
from .documents import Document, Library, page_key, read_library
from .embeds import Widget, read_embed
from .file_links import missing_files
from .leaks import leak_problems
from .prose import MOST_PROBLEMS, mark_problem
from .secrets import secret_message
from .syntax import Mark, line_of, marks


def checked_campaign(folder: Path, library: Library | None = None) -> Campaign:
    """Load a campaign, or raise `CampaignError` with the mistakes of its rules and its pages."""
    faults: list[Fault] = []
    try:
        campaign = load_campaign(folder)
    except CampaignError as error:
        campaign, faults = error.campaign or Campaign(folder), error.faults
    if faults := faults + site_problems(campaign, library or _library_in(folder)):
        raise CampaignError(faults)
    return campaign


def _library_in(folder: Path) -> Library:
    """The files that MkDocs would find, without the time that it takes to import."""
    settings = _settings(folder)
    docs = folder / str(settings.get("docs_dir") or "docs")
    paths = sorted(p.relative_to(docs).as_posix() for p in docs.rglob("*") if p.is_file())
    paths = [p for p in paths if "/." not in f"/{p}" and not p.startswith("templates/")]
    if patterns := f"{settings.get('exclude_docs', '')}\n{settings.get('draft_docs', '')}".strip():
        from pathspec import GitIgnoreSpec

        left_out = GitIgnoreSpec.from_lines(patterns.splitlines())
        paths = [path for path in paths if not left_out.match_file(path)]
    return read_library(docs, paths)


def _settings(folder: Path) -> dict[str, Any]:
    for file in folder.glob("mkdocs.y*ml"):
        try:
            settings = yaml.load(file.read_bytes(), yaml.BaseLoader)
        except yaml.YAMLError as error:
            text = file.read_text("utf-8", errors="replace")
            raise CampaignError([Fault(file.name, *explain(error, text))]) from None
        return settings if isinstance(settings, dict) else {}
    return {}


def site_problems(campaign: Campaign, library: Library) -> list[Fault]:
    catalog = Catalog(campaign.rule_sets)
    generated = _generated_pages(catalog)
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


def _generated_pages(catalog: Catalog) -> set[str]:
    places = [place for inside in catalog.places.values() for place in inside.values()]
    pages = {place.address.page for place in places}
    pages.update(page_in(p.rule_set, "calculator", p.item.id) for p in places if is_check(p.item))
    for place in catalog.sets.values():
        tools = filter(None, (tool_address(tool, place) for tool in TOOLS))
        pages.update(address.page for address in (place.address, *tools))
    return set(map(page_key, pages))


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
