"""A chase as one file, to keep or to carry to another device."""

from dataclasses import replace
from typing import Any

from campaign_widgets.reading.errors import CompanionError

from .journal import FORMAT, Damaged, Journal, from_text, read_header, refuse_newer, to_text

LARGEST_SAVE = 100 * 1024 * 1024
_MARK = "campaign-companion-chase"


def export_chase(journal: Journal, game: str) -> str:
    """Records are copied as they are stored, so a damaged chase can be exported too."""
    storage = journal.storage
    storage.need(journal.log_span, journal.rules_span)
    try:
        # A tab that could not save may also see entries that another tab has added since.
        rule_keys = [journal.rules_key(i) for i in range(journal.header.rule_copies)]
        log_keys = [journal.entry_key(i) for i in range(journal.header.length)]
    except CompanionError:
        rule_keys = list(storage.between(journal.rules_span))
        log_keys = list(storage.between(journal.log_span))
    chase, rules, log = (
        ",\n".join(_as_json(storage.get(key) or "null") for key in keys)
        for keys in ([journal.key], rule_keys, log_keys)
    )
    start = f'"file":"{_MARK}","format":{FORMAT},"engine":"{game}","chase":{chase}'
    return f'{{{start},\n"rules":[\n{rules}\n],\n"log":[\n{log}\n]}}\n'


def _as_json(text: str) -> str:
    try:
        from_text(text)
    except Damaged:
        return to_text(text)
    return text


def import_chase(journal: Journal, game: str, file: bytes) -> None:
    """Put a file's chase in storage under this journal's new id."""
    data = from_text(file)
    if not isinstance(data, dict) or data.get("file") != _MARK:
        raise CompanionError("This is not a file that a tracker exported.")
    refuse_newer(data)
    if data.get("engine") != game:
        raise CompanionError("This save belongs to another kind of tracker. Import it there.")
    header = read_header(to_text(data.get("chase")))
    rules: Any = data.get("rules")
    log: Any = data.get("log")
    if not isinstance(rules, list) or len(rules) != header.rule_copies:
        raise Damaged("its copy of the rules is missing")
    if not isinstance(log, list) or len(log) != header.length:
        raise Damaged(f"its log should have {header.length:,} entries")
    journal.create(replace(header, declined_rules=""))
    for index, copy in enumerate(rules):
        journal.storage.put(journal.rules_key(index), to_text(copy))
    for index, entry in enumerate(log):
        journal.storage.put(journal.entry_key(index), to_text(entry))
