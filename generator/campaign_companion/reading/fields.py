"""An entry's typed fields, as prose can cite them and stat blocks and tables show them."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from campaign_widgets.model.rule_set import Entry, Named
from campaign_widgets.reading.codec import parts, without_none
from campaign_widgets.reading.errors import Path
from campaign_widgets.reading.records import Prose
from campaign_widgets.reading.words import capitalised, numeral, signed, slug

from .markdown.escaping import literal

key_of = lru_cache(maxsize=4096)(slug)
"""A campaign uses the same few field names over and over."""

_NOT_CITED = {"stats", "sections", "tables", "entries", "rulings", "gm_only", "gm_fields"}
_NOT_CITED |= {"gm_rows", "rows_from", "entries_from", "built_tables"}


class Field(NamedTuple):
    """`key` is the name as an id. `listed` fields make up the stat block."""

    key: str
    title: str
    value: Any
    shape: Any
    path: Path
    listed: bool


@cache
def _typed(cls: type) -> dict[str, Field]:
    """The fields of a class, with no values yet, by name."""
    return {
        part.name: Field(
            slug(part.name),
            part.metadata.get("title") or part.name.replace("_", " ").capitalize(),
            None,
            part.shape,
            (part.name,),
            "title" in part.metadata,
        )
        for part in parts(cls)
        if part.name not in _NOT_CITED
    }


@cache
def _by_key(cls: type) -> dict[str, str]:
    by_title = {slug(f.title): name for name, f in reversed(_typed(cls).items()) if f.listed}
    return by_title | {field.key: name for name, field in _typed(cls).items()}


def _filled(blank: Field, value: Any) -> Field:
    return Field(blank.key, blank.title, value, blank.shape, blank.path, blank.listed)


def _stat(title: str, value: str) -> Field:
    return Field(key_of(title), title, value, Prose, ("stats", title), True)


def fields(item: Any) -> Iterator[Field]:
    """Those that have a value: its typed fields, then the GM's own `stats`."""
    for name, blank in _typed(item.__class__).items():
        if not empty(value := getattr(item, name)):
            yield _filled(blank, value)
    if isinstance(item, Entry):
        yield from (_stat(title, value) for title, value in item.stats.items() if value)


def field_named(item: Any, name: str) -> Field | None:
    """By its name or its title, empty or not. A GM's own stat wins over a field of that name."""
    key = key_of(name)
    for title, value in item.stats.items() if isinstance(item, Entry) else ():
        if key_of(title) == key:
            return _stat(title, value)
    found = _by_key(item.__class__).get(key)
    return _filled(_typed(item.__class__)[found], getattr(item, found)) if found else None


def inner_fields(field: Field) -> Iterator[Field]:
    """The parts of a field that holds a mapping or a record."""
    if isinstance(field.value, Mapping):
        shape = get_args(without_none(field.shape))[1]
        for key, value in field.value.items():
            yield Field(slug(str(key)), str(key), value, shape, (*field.path, key), False)
    elif _is_record(field.value):
        yield from fields(field.value)


def empty(value: Any) -> bool:
    return value is None or value in ("", (), {})


def stat_block(item: Named) -> list[Field]:
    return [field for field in fields(item) if field.listed]


@cache
def flavor(shape: Any) -> str:
    """`id`, `prose`, `signed` or `choice`, for the shapes that are shown in their own way."""
    shape = without_none(shape)
    if get_origin(shape) is Annotated:
        return str(get_args(shape)[1])
    return "choice" if get_origin(shape) is Literal else ""


def _is_record(value: Any) -> bool:
    return is_dataclass(value) or hasattr(value, "_fields")


def as_prose(value: Any, shape: Any, ids: Container[str]) -> str:
    """Any value, written as prose. One of the `ids` becomes a link."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    kind = flavor(shape)
    if isinstance(value, int):
        return signed(value) if kind == "signed" else numeral(value)
    if kind == "prose":
        return str(value).strip()
    if kind == "id" and value in ids:
        return f"[[{value}]]"
    if kind in ("id", "choice"):
        words = value.replace("-", " ")
        return literal(capitalised(words))
    if isinstance(value, str) or _is_record(value):
        return literal(str(value))
    shapes = get_args(without_none(shape))
    if isinstance(value, Mapping):
        return ", ".join(
            f"{as_prose(key, shapes[0], ids)} {as_prose(item, shapes[1], ids)}"
            for key, item in value.items()
        )
    return ", ".join(as_prose(item, shapes[0], ids) for item in value)


def mentions(item: Any) -> Iterator[tuple[Path, str, str]]:
    """Each text that it holds, as (path, kind, text). The kind is "prose", "id" or "name"."""
    for field in fields(item):
        if field.path[0] == "stats":
            yield field.path, "name", field.title
        if field.path != ("id",):
            yield from _mentions(field.value, field.shape, field.path)


def _mentions(value: Any, shape: Any, path: Path) -> Iterator[tuple[Path, str, str]]:
    if isinstance(value, str):
        if flavor(shape) != "choice":
            yield path, flavor(shape) or "name", value
    elif _is_record(value):
        for inner, kind, text in mentions(value):
            yield (*path, *inner), kind, text
    elif isinstance(value, Mapping):
        key_shape, value_shape = get_args(without_none(shape))
        for key, item in value.items():
            yield from _mentions(key, key_shape, (*path, key))
            yield from _mentions(item, value_shape, (*path, key))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _mentions(item, get_args(without_none(shape))[0], (*path, index))
