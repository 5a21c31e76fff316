"""Frozen dataclasses whose fields describe themselves to forms, pages and editors."""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Annotated, Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")

Id = Annotated[str, "id"]
"""A kebab-case id. It may be typed as a name: `Point Blank` reads as `point-blank`."""

Prose = Annotated[str, "prose"]
"""Markdown with `[[id]]` links and `{id.field}` placeholders."""

Bonus = Annotated[int, "signed"]
"""A whole number that is shown with its sign."""


def spec(
    description: str = "",
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    title: str | None = None,
    ge: int | None = None,
    le: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
) -> Any:
    """A field with limits. One with a `title` is a line of its entry's stat block."""
    given = {
        "description": description or None,
        "title": title,
        "ge": ge,
        "le": le,
        "min_length": min_length,
        "max_length": max_length,
    }
    # These keys are pydantic's own, so the JSON Schema picks them up.
    metadata = {key: value for key, value in given.items() if value is not None}
    return field(default=default, default_factory=default_factory, metadata=metadata)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(spec, field))
def record(cls: type[T]) -> type[T]:
    """A frozen, keyword-only dataclass. It may define `problems()` to check across its fields."""
    # `dataclass` would compile six methods for each class, and a signature for a missing docstring.
    # In the browser that is most of an engine's start-up, so records share the methods below.
    cls.__doc__ = cls.__doc__ or cls.__name__
    dataclass(cls, init=False, repr=False, eq=False, match_args=False, kw_only=True)
    for name, method in _methods(cls).items():
        if name not in vars(cls):
            setattr(cls, name, method)
    return cls


def _methods(cls: Any) -> dict[str, Any]:
    parts = fields(cls)
    names = dict.fromkeys(part.name for part in parts).keys()
    defaults = {part.name: part.default for part in parts if part.default is not MISSING}
    factories = {p.name: p.default_factory for p in parts if p.default_factory is not MISSING}
    finish = getattr(cls, "__post_init__", None)
    identity = attrgetter("__class__", *names)

    def initialise(self: Any, /, **given: Any) -> None:
        values = defaults | given
        for name in factories:
            if name not in given:
                values[name] = factories[name]()
        if values.keys() != names:
            raise TypeError(f"{cls.__name__}: missing or unknown {sorted(values.keys() ^ names)}")
        self.__dict__.update(values)
        if finish:
            finish(self)

    def equals(self: Any, other: Any) -> Any:
        if other.__class__ is not self.__class__:
            return NotImplemented
        return identity(self) == identity(other)

    def describe(self: Any) -> str:
        return f"{cls.__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"

    return {
        "__init__": initialise,
        "__eq__": equals,
        "__hash__": lambda self: hash(identity(self)),
        "__repr__": describe,
        "__setattr__": _frozen,
        "__delattr__": _frozen,
    }


def _frozen(self: object, name: str, value: object = None) -> NoReturn:
    raise FrozenInstanceError(f"cannot change the field {name!r}")
