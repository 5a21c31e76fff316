"""`entries_from` and `rows_from`, made into the entries and rows that a GM could have typed."""

import os
import re
from collections.abc import Iterator
from pathlib import Path as File
from typing import Any, NamedTuple

from campaign_widgets.model.rule_set import EntryFile, ListFile, RowFile
from campaign_widgets.reading.codec import decode, given, key_named
from campaign_widgets.reading.errors import Invalid, Path, Problem, refuse
from campaign_widgets.reading.words import quoted, slug, unknown

from .dice_text import heading_dice
from .faults import Fault, Note
from .labels import in_name, in_path, only_a_label
from .lists_cells import Pattern, is_no, marked_secret, values_at
from .lists_files import SPREADSHEETS, BadList, Row, read_listing

_CHALLENGE = re.compile(r"cr|challenge(-rating)?")
_LINK_AS_TEXT = re.compile(r"(?<!!)&#91;&#91;((?:(?!&#).){1,300})&#93;&#93;")
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


class Origin(NamedTuple):
    file: str
    line: int


class Lists:
    """The lists in one rules folder. `used` holds each file that some rule set names."""

    def __init__(self, folder: File, faults: list[Fault], notes: list[Note]) -> None:
        self.folder, self.faults, self.notes = File(os.path.abspath(folder)), faults, notes
        self.used: set[File] = set()
        self.failed = False
        """Whether a list of the last rule set could not be read."""

    def name(self, path: File) -> str:
        return path.relative_to(self.folder.parent).as_posix()

    def files(self, *suffixes: str) -> list[File]:
        found = (path for path in self.folder.glob("**/*") if path.suffix.lower() in suffixes)
        return sorted(path for path in found if path.name[0] not in ".~")

    def note_unused(self) -> None:
        for path in self.files(*SPREADSHEETS):
            if path not in self.used:
                cause = "no rule set uses this file; name it under `rows_from` or `entries_from`"
                self.notes.append(Note("Lists that nothing uses", Fault(self.name(path), 1, cause)))

    def fill(self, data: Any, beside: File) -> tuple[dict[Path, Origin], list[Problem]]:
        """Changes a rule set's plain data. Gives each row's origin, and the YAML's mistakes."""
        origins: dict[Path, Origin] = {}
        problems: list[Problem] = []
        self.failed = False
        for path, owner, key in _requests(data):
            request = given(owner, key)
            try:
                if key == "rows_from":
                    table = decode(RowFile, request)
                    origins |= _fill_table(owner, path, table, self.open(table, beside))
                else:
                    section = decode(EntryFile, request)
                    origins |= _fill_section(owner, path, section, self.open(section, beside))
            except Invalid as error:
                problems += (problem.under(*path, key) for problem in error.problems)
                self.failed = True
        return origins, problems

    def open(self, request: ListFile, beside: File) -> "_List":
        path = File(os.path.abspath(beside / request.file.replace("\\", "/")))
        if not path.is_relative_to(self.folder):
            cause = f"move it into {self.folder.name}, where its secrets are not published"
            raise Invalid([Problem(("file",), cause)])
        files = self.files(*SPREADSHEETS, ".json", ".md")
        if path not in files:
            names = (File(os.path.relpath(file, beside)).as_posix() for file in files)
            raise Invalid([Problem(("file",), unknown("CSV or JSON file", request.file, names))])
        self.used.add(path)
        try:
            return _List(path, request, self)
        except OSError as error:
            raise Invalid([Problem(("file",), f"cannot read it: {error.strerror}")]) from None
        except BadList as error:
            self.faults.append(Fault(self.name(path), error.line, str(error)))
            raise Invalid([]) from None


def _requests(data: Any) -> Iterator[tuple[Path, dict[str, Any], str]]:
    for s, section in enumerate(_items(data, "sections")):
        if given(section, "entries_from"):
            yield ("sections", s), section, "entries_from"
        for t, table in enumerate(_items(section, "tables")):
            if given(table, "rows_from"):
                yield ("sections", s, "tables", t), table, "rows_from"


def _items(data: Any, name: str) -> list[Any]:
    found = given(data, name)
    return found if isinstance(found, list) else []


def _key(owner: dict[str, Any], name: str) -> str:
    """As the GM spelt it."""
    return next((key for key in owner if key_named(key) == name), name)


class _List:
    """One file, as one section or table uses it."""

    def __init__(self, path: File, request: ListFile, lists: Lists) -> None:
        self.file, self.lists, self.request = lists.name(path), lists, request
        self.columns, self.rows, titles = read_listing(path)
        self.all_secret = bool(in_path(self.file)) or any(map(in_name, titles))
        if titles and path.suffix.lower() in SPREADSHEETS:
            cause = f"{quoted(titles[0])} is above the headings, so it is not shown"
            lists.notes.append(Note("Titles above lists", Fault(self.file, 1, cause)))
        self.problems: list[Problem] = []
        self.secret_names = set(map(slug, request.gm_fields))
        self.names = set(map(slug, self.columns))

    def pattern(self, typed: str, *path: str | int) -> Pattern:
        pattern = Pattern(typed, self.columns)
        for steps in pattern.fields:
            self.names.update(map(slug, (*steps, ".".join(steps))))
            if steps[0] in self.columns and len(steps) == 1:
                continue
            if not any(True for row in self.rows for _ in values_at(row.cells, steps)):
                near = (value for row in self.rows for value in values_at(row.cells, steps[:-1]))
                inner = {key: "" for value in near if isinstance(value, dict) for key in value}
                valid = [".".join((*steps[:-1], key)) for key in inner] or self.columns
                self.problems.append(Problem(path, unknown("column", ".".join(steps), valid)))
        return pattern

    def titled(self, typed: dict[str, str], key: str) -> dict[str, Pattern]:
        self.names.update(map(slug, typed))
        return {title: self.pattern(field or title, key, title) for title, field in typed.items()}

    def is_secret(self, pattern: Pattern, title: str = "") -> bool:
        """A new title does not make a labelled column public."""
        names = [title, *(name for steps in pattern.fields for name in (*steps, ".".join(steps)))]
        return any(name and (in_name(name) or slug(name) in self.secret_names) for name in names)

    def marked(self, name: Pattern) -> list[tuple[Row, bool]]:
        """Each row and whether it is GM-only. First raises any mistake in the YAML."""
        flag = self.pattern(self.request.gm_only, "gm_only") if self.request.gm_only else None
        for index, field in enumerate(self.request.gm_fields):
            if slug(field) not in self.names:
                cause = unknown("column", field, sorted(self.names))
                self.problems.append(Problem(("gm_fields", index), cause))
        refuse(self.problems)
        self.refuse_slipped_cells()
        marked, under_label = [], self.all_secret
        for row in self.rows:
            if _is_a_divider(row):
                under_label = True
                continue
            ticked = bool(flag and not is_no(flag.name(row.cells)))
            answer = given(row.cells, "gm_only")
            public = answer not in (None, "") and is_no(answer)
            labelled = not public and (marked_secret(row.cells) or in_name(name.name(row.cells)))
            marked.append((row, under_label or ticked or bool(labelled)))
        return marked

    def refuse_slipped_cells(self) -> None:
        """A comma too few or too many moves a secret into the column beside it."""
        names = {*self.secret_names, slug(self.request.gm_only)} - {""}
        secret = [column for column in self.columns if in_name(column) or slug(column) in names]
        for row in self.rows if secret and not self.all_secret else ():
            could_slip = row.spare < 0 or (row.spare > 0 and secret[0] != self.columns[-1])
            if could_slip and not _is_a_divider(row):
                cause = (
                    f"this row has {'fewer' if row.spare < 0 else 'more'} cells than the headings, "
                    f"so players might see its {quoted(secret[0])}; give it one cell for each "
                    "heading, even if that cell is empty"
                )
                self.lists.faults.append(Fault(self.file, row.line, cause))
                raise Invalid([])


def _is_a_divider(row: Row) -> bool:
    """It has nothing but a label, which is for the rows below."""
    filled = [value for value in row.cells.values() if value]
    return len(filled) == 1 and isinstance(filled[0], str) and only_a_label(filled[0])


def _cell(title: str, pattern: Pattern, row: Row) -> str:
    text = pattern.line(row.cells)
    if _CHALLENGE.fullmatch(slug(title)):
        return _FRACTIONS.get(text.replace(",", ".").rstrip("0"), text)
    return text


def _fill_table(
    table: dict[str, Any], path: Path, request: RowFile, listed: _List
) -> dict[Path, Origin]:
    if any(given(table, key) for key in ("rows", "of", "columns")):
        cause = "the file makes this table; remove `rows`, `of` and `columns` beside `rows_from`"
        raise Invalid([Problem((), cause)])
    own = decode(tuple[str, ...], given(table, "gm_fields") or [])
    listed.secret_names.update(map(slug, own))
    columns = listed.titled(request.columns or dict.fromkeys(listed.columns, ""), "columns")
    marked = listed.marked(next(iter(columns.values()), Pattern("", [])))
    hidden = [title for title, pattern in columns.items() if listed.is_secret(pattern, title)]
    rows = [[_cell(title, column, row) for title, column in columns.items()] for row, _ in marked]
    if given(table, "roll") or heading_dice(next(iter(columns), "")):
        # A result may lead to another table.
        rows = [[_LINK_AS_TEXT.sub(r"[[\1]]", cell) for cell in row] for row in rows]
    numbers = [str(at) for at, (_, secret) in enumerate(marked, 1) if secret]
    filled = {
        "columns": list(columns),
        "rows": rows,
        "gm_fields": list(dict.fromkeys([*own, *hidden])),
        "gm_rows": [*decode(tuple[str, ...], given(table, "gm_rows") or []), *numbers],
        **({"gm_only": "true"} if listed.all_secret else {}),
    }
    table.update({_key(table, name): value for name, value in filled.items()})
    return {
        (*path, "rows", at): Origin(listed.file, row.line) for at, (row, _) in enumerate(marked)
    }


class _Entries:
    """Makes an entry of each row."""

    def __init__(self, request: EntryFile, listed: _List) -> None:
        has_name = "name" in map(slug, listed.columns) or not listed.columns
        self.name = listed.pattern(
            request.name or ("name" if has_name else listed.columns[0]), "name"
        )
        self.id = listed.pattern(request.id, "id") if request.id else self.name
        self.summary = listed.pattern(request.summary, "summary") if request.summary else None
        self.texts = {"": listed.pattern(request.text, "text")} if request.text else {}
        self.texts |= listed.titled(request.parts, "parts")
        shown = [self.name, self.id, *self.texts.values(), *filter(None, [self.summary])]
        used = {slug(steps[0]) for pattern in shown for steps in pattern.fields}
        rest = {column: "" for column in listed.columns if slug(column) not in used}
        self.stats = listed.titled(request.stats or rest, "stats")
        self.secret = {
            pattern
            for title, pattern in (*self.stats.items(), *self.texts.items(), ("", self.summary))
            if pattern and listed.is_secret(pattern, title)
        }
        if listed.is_secret(self.name) or listed.is_secret(self.id):
            cause = "a GM-only column cannot name the entries; choose another with `name`"
            listed.problems.append(Problem(("name",), cause))

    def entry(self, row: Row, secret: bool) -> dict[str, Any]:
        stats = {title: _cell(title, pattern, row) for title, pattern in self.stats.items()}
        stats = {title: text for title, text in stats.items() if text}
        hidden = [title for title in stats if self.stats[title] in self.secret]
        texts: dict[str, list[str]] = {"text": [], "gm_notes": []}
        for title, pattern in self.texts.items():
            if text := pattern.paragraphs(row.cells):
                heading = [f"**{title}**{{: .cc-part}}"] if title else []
                texts["gm_notes" if pattern in self.secret else "text"] += [*heading, text]
        summary = self.summary.line(row.cells) if self.summary else ""
        if summary and self.summary in self.secret:
            hidden.append("summary")
        name = self.name.name(row.cells)
        return {
            "name": name,
            "id": slug(self.id.name(row.cells)),
            "summary": summary,
            "stats": stats,
            "gm_fields": hidden,
            **{key: "\n\n".join(pieces) for key, pieces in texts.items()},
            # A labelled name is public only where its row says so.
            **({"gm_only": str(secret)} if secret or in_name(name) else {}),
        }


def _fill_section(
    section: dict[str, Any], path: Path, request: EntryFile, listed: _List
) -> dict[Path, Origin]:
    typed = given(section, "entries") or []
    if not isinstance(typed, list):
        return {}  # The codec reports it.
    maker = _Entries(request, listed)
    marked = listed.marked(maker.name)
    start = len(typed)
    typed += (maker.entry(row, secret) for row, secret in marked)
    section[_key(section, "entries")] = typed
    return {
        (*path, "entries", at): Origin(listed.file, row.line)
        for at, (row, _) in enumerate(marked, start)
    }
