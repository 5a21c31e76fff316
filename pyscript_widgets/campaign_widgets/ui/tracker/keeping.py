"""Looking after saved chases: opening, settings, export, import and deletion."""

from contextlib import suppress

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import slug
from campaign_widgets.saves.files import export_chase, import_chase
from campaign_widgets.saves.journal import LONGEST_NAME, Journal

from ..context import Tree
from .players import players_recap
from .recap import recap
from .starting import free_name, uploaded
from .visit import Visit


def go_home(visit: Visit, action: Tree) -> None:
    visit.memory = {}


def resume(visit: Visit, action: Tree) -> None:
    visit.go_to(visit.journal(action["chase"]))


def apply_settings(visit: Visit, settings: Tree) -> None:
    journal = visit.journal()
    if name := settings.get("name", "").strip():
        journal.update(name=name[:LONGEST_NAME])
    if "dice" in settings:
        journal.update(typed_dice=settings["dice"] == "typed")
    if "hidden" in settings:
        journal.update(revealed=tuple(s for s in visit.game.secrets if s not in settings["hidden"]))


def keep_rules(visit: Visit, action: Tree) -> None:
    visit.journal().update(declined_rules=action["rules"])


def _file_name(visit: Visit, journal: Journal) -> str:
    name = ""
    with suppress(CompanionError):
        name = slug(journal.chase.name)[:60]
    return f"{name or visit.game.noun}-{visit.now[:10]}"


def export(visit: Visit, action: Tree) -> None:
    journal = visit.journal(action["chase"])
    with suppress(CompanionError):  # A damaged or newer save is exported untouched.
        journal.update(exported=visit.now, exported_revision=journal.chase.revision)
    text = export_chase(journal, visit.engine)
    visit.download(f"{_file_name(visit, journal)}.json", "application/json", text)


def export_recap(visit: Visit, action: Tree) -> None:
    journal = visit.journal()
    for_players = action["for"] == "players"
    text = players_recap(visit, journal) if for_players else recap(journal, None)
    name = f"{_file_name(visit, journal)}-{action['for']}.md"
    visit.download(name, "text/markdown;charset=utf-8", text)


def import_file(visit: Visit, action: Tree) -> None:
    visit.shelf.need(visit.chases_span)
    journal = visit.new_journal()
    try:
        import_chase(journal, visit.engine, uploaded(action))
        visit.position(journal)
    except CompanionError as error:
        journal.delete()
        raise CompanionError(f"{action['file']['name']}: {error} Nothing was changed.") from None
    name = journal.chase.name
    journal.update(name="")
    journal.update(name=free_name(visit, name), played=visit.now, rules_arrived=visit.arrived)
    visit.go_to(journal)
