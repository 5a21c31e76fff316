"""What `companion odds` answers."""

from pathlib import Path

from campaign_widgets.games.registry import engine_named
from campaign_widgets.model.engine import Report
from campaign_widgets.reading.errors import CompanionError, Problem
from campaign_widgets.reading.words import quoted

from .reading.loading import SUFFIXES, load_scenario

ONLY_PURSUITS = "--best-play needs the scenario file of a pursuit."


def odds_report(folder: Path, subject: str, best_play: int | None = None) -> Report:
    file = Path(subject)
    if file.is_file():
        return _of_scenario(folder, file, best_play)
    if file.suffix.lower() in SUFFIXES:
        raise CompanionError(f"{subject}: this file does not exist")
    if best_play is not None:
        raise CompanionError(ONLY_PURSUITS)
    return _of_entry(folder, subject)


def _of_scenario(folder: Path, file: Path, best_play: int | None) -> Report:
    rule_set, scenario = load_scenario(folder, file)
    engine = engine_named(rule_set.engine or "")
    try:
        if best_play is None:
            return engine.odds(rule_set, scenario)
        report = engine.best_play(rule_set, scenario, best_play)
    except CompanionError as error:
        raise CompanionError(f"{file}:1: {error}") from None
    if report is None:
        raise CompanionError(ONLY_PURSUITS)
    return report


def _of_entry(folder: Path, name: str) -> Report:
    # A scenario's odds need none of these.
    from .checking.rules import load_campaign
    from .reading.catalog import Catalog, Unresolved
    from .reading.declared import entry_engine, standalone

    campaign = load_campaign(folder)
    catalog = Catalog(campaign.rule_sets)
    try:
        place = catalog.find(name)
    except Unresolved as error:
        raise CompanionError(f"Name a scenario file or a challenge: {error}") from None
    engine = entry_engine(place.item)
    try:
        report = engine.odds(standalone(place, catalog)) if engine else None
    except CompanionError as error:
        fault = campaign.sources[place.rule_set.id].fault(Problem(place.path, str(error)))
        raise CompanionError(str(fault)) from None
    if report is None:
        raise CompanionError(f"{quoted(name)} is neither a scenario file nor a challenge.")
    return report
