"""Typed values to and from plain data. YAML, forms, links and saves all come through here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from .errors import Invalid, Problem, refuse
from .records import Id, Prose
from .scalars import (
    AfterComma,
    an_id,
    blank,
    comma_cuts,
    described,
    fail,
    one_of,
    text,
    whole,
    whole_or_word,
    yes_no,
)
from .words import quoted, slug, unknown

Reader = Callable[[Any], Any]
Variants = tuple[tuple[type, tuple[type, ...]], ...]
"""For a base class, the subclasses that may stand in its place."""

ByTag = dict[str, dict[str, Any]]
"""For `kind` and `effect`, the record that each value stands for."""

TAGS = ("effect", "kind")
"""A field of one of these names, typed as a single `Literal`, says which record this is."""

MOST_PROBLEMS = 1000
"""A list or mapping is read no further once it has shown this many."""

_TEXTS = (str, Prose)
_NEVER_BLANK = {"gm_only"}
"""Left blank, it would publish what the GM began to hide."""


def decode(shape: Any, data: Any, variants: Variants = ()) -> Any:
    """Read `data` as the type `shape`, or raise `Invalid` with every problem."""
    return _reader(shape, variants)(data)


def encode(value: Any) -> Any:
    """Plain data for JSON. Fields at their default are left out."""
    if value is None or isinstance(value, str | int | float):
        return value
    if is_dataclass(value) or hasattr(value, "_fields"):
        return {
            part.name: encode(item)
            for part in parts(value.__class__)
            if (item := getattr(value, part.name)) != part.default or part.tag
        }
    if isinstance(value, Mapping):
        return {str(key): encode(item) for key, item in value.items()}
    return [encode(item) for item in (sorted(value) if isinstance(value, frozenset) else value)]


class Part(NamedTuple):
    """One field of a record or named tuple."""

    name: str
    shape: Any
    default: Any
    metadata: Mapping[str, Any]
    tag: str = ""


@cache
def parts(cls: Any) -> tuple[Part, ...]:
    if not is_dataclass(cls):
        return tuple(
            Part(name, shape, cls._field_defaults.get(name, MISSING), {})
            for name, shape in cls.__annotations__.items()
        )
    found = []
    for item in fields(cls):
        default = item.default if item.default_factory is MISSING else item.default_factory()
        values = get_args(item.type) if get_origin(item.type) is Literal else ()
        tag = values[0] if item.name in TAGS and len(values) == 1 else ""
        found.append(Part(item.name, item.type, default, item.metadata, tag))
    return tuple(found)


def without_none(shape: Any) -> Any:
    """`int | None` gives `int`."""
    if get_origin(shape) in (Union, UnionType):
        return next(arg for arg in get_args(shape) if arg is not NoneType)
    return shape


@lru_cache(maxsize=1024)
def key_named(key: Any) -> str:
    """The field that a key stands for: `Fast Track` is `fast_track`."""
    return slug(str(key)).replace("-", "_")


def given(data: Any, name: str) -> Any:
    """One field's plain data, before the record around it can be read."""
    items = data.items() if isinstance(data, Mapping) else ()
    return next((item for key, item in items if key_named(key) == name), None)


def _note(problems: list[Problem], *more: Problem) -> None:
    problems += more
    if len(problems) >= MOST_PROBLEMS:
        raise Invalid(problems)


def _attempt(read: Reader, data: Any, key: str | int, problems: list[Problem]) -> Any:
    try:
        return read(data)
    except Invalid as error:
        _note(problems, *(problem.under(key) for problem in error.problems))


def _list_of(shapes: tuple[Any, ...], origin: Any, variants: Variants) -> Reader:
    readers = [_reader(shape, variants) for shape in shapes if shape is not ...]
    fixed = origin is tuple and ... not in shapes

    def read(data: Any) -> Any:
        if isinstance(data, str) and not fixed:
            data = _unbracketed(data, shapes[0])
        elif type(data) is int and shapes == (int, ...):
            data = [data]
        if not isinstance(data, list | tuple):
            fail(f"expected a list, each item after a dash, found {described(data)}")
        if fixed and len(data) != len(readers):
            fail(f"expected {len(readers)} items, found {len(data)}")
        problems: list[Problem] = []
        items = []
        for index, item in enumerate(data):
            read_item = readers[index] if fixed else readers[0]
            items.append(_attempt(read_item, item, index, problems))
        refuse(problems)
        return origin(items)

    return read


def _unbracketed(data: str, shape: Any) -> list[str]:
    """One item needs no brackets, and nor do several ids or names with commas between them."""
    if blank(data):
        return []
    if shape is str:
        return [name.strip() for name in text(data).split(",")]
    return data.split(",") if shape == Id else [data]


def _texts(read: Reader) -> Reader:
    """For a list of prose. Unlike a table's row, it has no length that would show a stray comma."""

    def checked(data: Any) -> Any:
        for index, item in enumerate(data if isinstance(data, list) else ()):
            if type(item) is AfterComma:
                fix = f"{comma_cuts(item)}, or each item on its own line after a dash"
                refuse([Problem((index,), fix)])
        return read(data)

    return checked


def _mapping(data: Any) -> Mapping[Any, Any]:
    if type(data) is not dict and not isinstance(data, Mapping):
        tight = isinstance(data, str) and re.match(r"[\w-]+:\S", data)
        fix = "; put a space after the colon" if tight else ""
        fail(f"expected `key: value` lines, found {described(data)}{fix}")
    return data


def _mapping_of(read_key: Reader, read_value: Reader) -> Reader:
    def read(data: Any) -> Any:
        problems: list[Problem] = []
        found = {}
        for key, item in _mapping(data).items():
            name = _attempt(read_key, key, key, problems)
            if name is not None and name in found:
                problems.append(Problem((key,), f"{quoted(key)} is given twice; keep one"))
            found[name] = _attempt(read_value, item, key, problems)
        refuse(problems)
        return found

    return read


def _limited(read: Reader, limits: Mapping[str, Any]) -> Reader:
    low, high = limits.get("ge"), limits.get("le")
    shortest, longest = limits.get("min_length"), limits.get("max_length")
    if (low, high, shortest, longest) == (None, None, None, None):
        return read

    def check_size(value: Any) -> None:
        if longest is not None and len(value) > longest:
            unit = "characters" if isinstance(value, str) else "items"
            fail(f"the limit is {longest:,} {unit}, and this has {len(value):,}")

    def checked(data: Any) -> Any:
        # Size comes first, so that an oversized list is refused without being read.
        if isinstance(data, list | dict):
            check_size(data)
        value = read(data)
        if value is None:
            return None
        check_size(value)
        if low is not None and value < low:
            fail(f"must be {low:,} or more")
        if high is not None and value > high:
            fail(f"must be {high:,} or less")
        if shortest and len(value.strip() if isinstance(value, str) else value) < shortest:
            fail("cannot be empty" if shortest == 1 else f"needs at least {shortest}")
        return value

    return checked


def _field(part: Part, variants: Variants) -> Reader:
    read = _limited(_reader(part.shape, variants), part.metadata)
    return _texts(read) if part.shape == tuple[Prose, ...] else read


def _record(cls: Any, variants: Variants, by_tag: ByTag | None = None) -> Reader:
    tags = by_tag or {}
    by_name = {part.name: part for part in parts(cls)}
    required = [part.name for part in by_name.values() if part.default is MISSING]
    blank_is_default = {p.name for p in by_name.values() if p.shape not in _TEXTS} - {*required}
    blank_is_default -= _NEVER_BLANK
    valid = list(by_name) if by_name.keys() & tags else [*by_name, *tags]
    readers: dict[str, Reader] = {}

    def left_unset(name: str, item: Any) -> bool:
        """Whether the field takes its default. For a text, "" is a value of its own."""
        if name in blank_is_default:
            return blank(item)
        return item is None and name not in required

    def read(data: Any) -> Any:
        problems: list[Problem] = []
        values = {}
        for key, item in _mapping(data).items():
            name = key if key in by_name else key_named(key)
            if (part := by_name.get(name)) is None:
                hint = "" if by_name.keys() & tags else _tag_needed(key, tags)
                _note(problems, Problem((key,), hint or unknown("key", str(key), valid)))
            elif name in values:
                _note(problems, Problem((key,), f"{quoted(name)} is given twice; keep one"))
            elif left_unset(name, item):
                values[name] = part.default
            else:
                if name not in readers:  # Built on first use, to keep start-up short.
                    readers[name] = _field(part, variants)
                values[name] = _attempt(readers[name], item, key, problems)
        for name in required:
            if name not in values and not any(f'mean "{name}"' in p.message for p in problems):
                problems.append(Problem((name,), f'"{name}" is missing'))
        refuse(problems)
        value = cls(**values)
        if hasattr(value, "problems"):
            refuse(value.problems())
        return value

    return read


def _tag_needed(key: Any, by_tag: ByTag) -> str:
    """For a key that is spelt right, but that only some kinds of record have."""
    owners = [
        f"`{name}: {tag}`"
        for name, classes in by_tag.items()
        for tag, cls in classes.items()
        if any(part.name == key_named(key) for part in parts(cls))
    ]
    some = owners[0] if len(owners) == 1 else f"a line such as {' or '.join(owners[:3])}"
    return f"{quoted(key)} needs {some}; to only show it, put it under `stats`" if owners else ""


def _tagged(classes: tuple[Any, ...], variants: Variants) -> Reader:
    by_tag: ByTag = {}
    plain = None
    for cls in classes:
        if tag := next((part for part in parts(cls) if part.tag), None):
            by_tag.setdefault(tag.name, {})[tag.tag] = cls
        else:
            plain = cls
    choosers = {name: one_of(tuple(by_tag[name]), name) for name in TAGS if name in by_tag}

    def read(data: Any) -> Any:
        keys = _mapping(data)
        for name, choose in choosers.items():
            tag = keys[name] if name in keys else given(keys, name)
            if tag is not None:
                problems: list[Problem] = []
                chosen = _attempt(choose, tag, name, problems)
                refuse(problems)
                return record_reader(by_tag[name][chosen])(data)
        if plain is None:
            fail(f'"{next(iter(by_tag))}" is missing')
        return record_reader(plain)(data)

    record_reader = cache(lambda cls: _record(cls, variants, by_tag))
    return read


def _one_of_shapes(shapes: tuple[Any, ...], variants: Variants) -> Reader:
    if shapes == (int, str):
        return whole_or_word
    return _reader(shapes[0], variants) if len(shapes) == 1 else _tagged(shapes, variants)


@cache
def _reader(shape: Any, variants: Variants) -> Reader:
    origin, args = get_origin(shape), get_args(shape)
    if shape is Any:
        return lambda data: data
    if origin is Annotated:
        return an_id if "id" in args else _reader(args[0], variants)
    if origin is Literal:
        return one_of(args)
    if origin in (Union, UnionType):
        options = tuple(arg for arg in args if arg is not NoneType)
        read = _one_of_shapes(options, variants)
        return (lambda data: None if blank(data) else read(data)) if NoneType in args else read
    if origin in (tuple, frozenset):
        return _list_of(args, origin, variants)
    if origin in (dict, Mapping):
        return _mapping_of(_reader(args[0], variants), _reader(args[1], variants))
    if subclasses := dict(variants).get(shape):
        return _tagged((shape, *subclasses), variants)
    simple: dict[Any, Reader] = {str: text, int: whole, bool: yes_no}
    return simple.get(shape) or _record(shape, variants)
