"""A CSV, JSON or Markdown file as rows, each with the line that it starts on."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import quoted
from campaign_widgets.reading.yaml_errors import DEEPEST
from campaign_widgets.reading.yaml_text import MOST_ITEMS, RULES_BYTES

MOST_COLUMNS = 200
SPREADSHEETS = (".csv", ".tsv")
_SEPARATORS = "\t;,"
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_RULED = re.compile(r"[|: -]+")
_CELL = re.compile(r"\|((?:\[\[[^\[\]]*\]\]|\\\||[^|])*)")
_NOT_TEXT = "cannot tell this file's encoding; save it again as UTF-8 (in Excel, CSV UTF-8)"
_TOO_DEEP = f"this is nested deeper than the limit of {DEEPEST} levels"

csv.field_size_limit(RULES_BYTES)


class BadList(CompanionError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Row(NamedTuple):
    """`spare` is how many more cells it has than the headings. Below 0, it stops short of one."""

    line: int
    cells: dict[str, Any]
    spare: int = 0


class Listing(NamedTuple):
    """`titles` are the lines above a spreadsheet's headings."""

    columns: list[str]
    rows: list[Row]
    titles: list[str]


def read_listing(path: Path) -> Listing:
    """Or raise `BadList`, or `OSError`."""
    with path.open("rb") as stream:
        data = stream.read(RULES_BYTES + 1)
    if len(data) > RULES_BYTES:
        raise BadList(1, f"the file is over the limit of {RULES_BYTES:,} bytes; split it")
    try:
        text = re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise BadList(data.count(b"\n", 0, error.start) + 1, _NOT_TEXT) from None
    if "\0" in text:
        raise BadList(1, _NOT_TEXT)
    listing = {".json": _json, ".md": _markdown}.get(path.suffix.lower(), _spreadsheet)(text)
    if not listing.rows:
        raise BadList(1, "this file has no rows; a spreadsheet needs headings, then a row or more")
    if len(listing.columns) > MOST_COLUMNS:
        raise BadList(1, f"the file is over the limit of {MOST_COLUMNS} columns; remove some")
    return listing


def _add(rows: list[Row], row: Row) -> None:
    if len(rows) == MOST_ITEMS:
        raise BadList(row.line, f"the file is over the limit of {MOST_ITEMS:,} rows; split it")
    rows.append(row)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Those that are not blank."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        cause = 'a cell that starts with " must end with one; write "" for a quote inside it'
        raise BadList(line, cause) from None


def _separator(text: str) -> str:
    """The one that cuts the most rows into the same number of cells."""

    def fit(separator: str) -> tuple[int, int]:
        widths: Counter[int] = Counter()
        with suppress(BadList):
            widths.update(len(cells) for _, cells in islice(_records(text, separator), 200))
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    return max(_SEPARATORS, key=fit)


def _spreadsheet(text: str) -> Listing:
    text = re.sub(r"\Asep=.\n", "\n", text)  # A hint for Excel.
    return _under_headings(_records(text, _separator(text)))


def _markdown(text: str) -> Listing:
    """Only titles may stand above the table, since other lines could be what makes it secret."""
    titles: list[str] = []
    records: list[tuple[int, list[str]]] = []
    for line, words in enumerate(map(str.strip, text.split("\n")), 1):
        if words.startswith("#") and not records:
            titles.append(words.lstrip("# "))
        elif words.startswith("|") and not _RULED.fullmatch(words):
            cells = _CELL.findall(re.sub(r"(?<!\\)\|$", "", words))
            records.append((line, [cell.strip().replace("\\|", "|") for cell in cells]))
        elif words and not _RULED.fullmatch(words):
            raise BadList(
                line, "this file may hold only a title and one table; start each row with |"
            )
    listing = _under_headings(iter(records))
    return listing._replace(titles=titles + listing.titles)


def _under_headings(rest: Iterator[tuple[int, list[str]]]) -> Listing:
    records = list(islice(rest, MOST_ITEMS))
    wide = [at for at, (_, cells) in enumerate(records) if sum(map(bool, cells)) > 1]
    if not records:
        return Listing([], [], [])
    top = wide[0] if len(wide) > 1 and wide[0] <= 5 else 0
    (first_line, headings), *body = records[top:]
    columns = [" ".join(heading.split()) for heading in headings]
    for name, count in Counter(filter(None, columns)).items():
        if count > 1:
            raise BadList(first_line, f"two columns are headed {quoted(name)}; rename one")
    rows: list[Row] = []
    needed = max(at for at, name in enumerate(columns, 1) if name or at == 1)
    for line, cells in chain(body, rest):
        for at, cell in enumerate(cells):
            if cell and not (at < len(columns) and columns[at]):
                fix = f"add one on line {first_line}, or put text that has a comma in quotes"
                raise BadList(line, f"{quoted(cell)} is in a column with no heading; {fix}")
        if cells != headings:  # Long sheets repeat them.
            named = zip(columns, cells, strict=False)
            spare = max(0, len(cells) - len(columns)) or min(0, len(cells) - needed)
            _add(rows, Row(line, {name: cell for name, cell in named if name}, spare))
    titles = ["".join(cells) for _, cells in records[:top]]
    return Listing(list(filter(None, columns)), rows, titles)


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(item, levels - 1) for item in items)


def _json(text: str) -> Listing:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
    try:
        data = decoder.decode(text)
    except json.JSONDecodeError as error:
        where = quoted(rest.partition("\n")[0]) if (rest := text[error.pos :]) else "its end"
        fix = "it allows no comments, and no comma after the last item"
        cause = f"this is not valid JSON, at {where} ({error.msg}); {fix}"
        raise BadList(error.lineno, cause) from None
    except RecursionError:
        raise BadList(1, _TOO_DEEP) from None
    key, start = "", re.match(r"\s*\[", text)
    if isinstance(data, dict):
        lists = [key for key, value in data.items() if isinstance(value, list)]
        if len(lists) == 1:
            key, data = lists[0], data[lists[0]]
            spellings = (re.escape(json.dumps(key, ensure_ascii=plain)) for plain in (True, False))
            start = re.search(rf"(?:{'|'.join(spellings)})\s*:\s*\[", text)
    if not start:
        raise BadList(1, 'expected one list of rows, such as [{"name": "Rope"}]')
    rows: list[Row] = []
    at, line = start.end(), text.count("\n", 0, start.end()) + 1
    for item in data:
        gap = _BETWEEN_ITEMS.match(text, at)
        assert gap
        line += gap[0].count("\n")
        if not isinstance(item, dict):
            raise BadList(line, 'expected a row such as {"name": "Rope"}')
        if _is_deeper(item, DEEPEST):
            raise BadList(line, _TOO_DEEP)
        _add(rows, Row(line, item))
        with suppress(json.JSONDecodeError):  # An inner list had the same key.
            at = decoder.raw_decode(text, gap.end())[1]
        line += text.count("\n", gap.end(), at)
    columns = list(dict.fromkeys(name for row in rows for name in row.cells))
    return Listing(columns, rows, [key] if key else [])
