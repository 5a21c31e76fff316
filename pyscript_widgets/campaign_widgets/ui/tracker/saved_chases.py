"""Looking after saved chases: opening, settings, export and import."""

from contextlib import suppress

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import slug
from campaign_widgets.saves.files import export_chase, import_chase
from campaign_widgets.saves.journal import LONGEST_NAME, Journal

from ..context import Tree
from ..protocol import Download, KeepRules, PickChase, Recap, Upload
from .exchange import Exchange
from .players import recap_for
from .real_dice import keep_habits
from .starting import free_name, uploaded


def go_home(exchange: Exchange) -> None:
    exchange.memory = {"screen": "home"}


def resume(exchange: Exchange, action: PickChase) -> None:
    exchange.go_to(exchange.journal(action["chase"]))


def apply_settings(exchange: Exchange, settings: Tree) -> None:
    journal = exchange.journal()
    if name := settings.get("name", "").strip():
        journal.update(name=name[:LONGEST_NAME])
    if "dice" in settings:
        totals = settings["dice"] == "totals"
        if totals != journal.header.totals:
            exchange.memory.pop("rolls", None)  # A die must not be read as a total.
        journal.update(typed_dice=settings["dice"] != "page", totals=totals)
    if "others" in settings:
        journal.update(page_rolls_others=settings["others"] == "yes")
    if "dice" in settings or "others" in settings:
        keep_habits(exchange.storage, journal.header)
    if "hidden" in settings:
        secrets = exchange.tracker.secrets_in(exchange.position(journal).ctx)
        journal.update(revealed=tuple(s for s in secrets if s not in settings["hidden"]))


def keep_rules(exchange: Exchange, action: KeepRules) -> None:
    exchange.journal().update(declined_rules=action["rules"])


def _file_name(exchange: Exchange, journal: Journal) -> str:
    name = ""
    with suppress(CompanionError):
        name = slug(journal.header.name)[:60]
    return f"{name or exchange.tracker.noun}-{exchange.now[:10]}"


def export(exchange: Exchange, action: PickChase) -> None:
    journal = exchange.journal(action["chase"])
    with suppress(CompanionError):  # A damaged or newer save is exported untouched.
        journal.update(exported=exchange.now, exported_revision=journal.header.revision)
    text = export_chase(journal, exchange.ctx.game)
    name = f"{_file_name(exchange, journal)}.json"
    exchange.download = Download(name=name, type="application/json", text=text)


def export_recap(exchange: Exchange, action: Recap) -> None:
    journal = exchange.journal()
    text = recap_for(exchange, journal, players=action["for"] == "players")
    name = f"{_file_name(exchange, journal)}-{action['for']}.md"
    exchange.download = Download(name=name, type="text/markdown;charset=utf-8", text=text)


def import_file(exchange: Exchange, action: Upload) -> None:
    exchange.storage.need(exchange.chases_span)
    journal = exchange.new_journal()
    try:
        import_chase(journal, exchange.ctx.game, uploaded(action))
        exchange.position(journal)
    except CompanionError as error:
        journal.delete()
        raise CompanionError(f"{action['file']['name']}: {error} Nothing was changed.") from None
    name = journal.header.name
    journal.update(name="")
    journal.update(
        name=free_name(exchange, name), played=exchange.now, rules_arrived=exchange.arrived
    )
    exchange.go_to(journal)
