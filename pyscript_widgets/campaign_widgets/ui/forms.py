"""A form over typed-in data. It shows values as they were typed, each beside its error."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, is_dataclass
from functools import cache
from html import escape
from typing import Any, get_args

from markupsafe import Markup

from campaign_widgets.reading.codec import Part, encode, parts, without_none
from campaign_widgets.reading.errors import Path, Problem
from campaign_widgets.reading.scalars import YES_NO
from campaign_widgets.reading.words import capitalised, shown

from . import controls
from .context import Context
from .controls import Field, Option, button
from .protocol import Action, Splice
from .trees import LONGEST_LIST, look_up, put

_UNKNOWN = Part("", None, MISSING, {})


@cache
def _part(shape: Any, key: str) -> Part:
    """The field `key` of a type, or the items of a list or mapping."""
    shape = without_none(shape)
    if is_dataclass(shape) or hasattr(shape, "_fields"):
        return next((part for part in parts(shape) if part.name == key), _UNKNOWN)
    inner = [arg for arg in get_args(shape) if arg is not ...]
    return _UNKNOWN._replace(shape=inner[-1]) if inner else _UNKNOWN


def _as_text(value: Any) -> str:
    return shown(value, "") if isinstance(value, str | int) else ""


def _options(options: Iterable[Any]) -> list[Option]:
    return [option if type(option) is Option else _option(option) for option in options]


def _option(given: Any) -> Option:
    return Option(*given) if isinstance(given, tuple) else Option(given.id, given.name)


class Form:
    """One place in a widget's data. Defaults and limits come from `shape`, the type it fills."""

    def __init__(
        self, ctx: Context, tree: Any, errors: dict[Path, str], path: Path = (), shape: Any = None
    ) -> None:
        self.ctx, self.tree, self.errors, self.path, self.shape = ctx, tree, errors, path, shape
        self.data = look_up(tree, path)
        self.name = ".".join(map(str, path))

    def at(self, *keys: str | int, shape: Any = None) -> "Form":
        inner = self.shape
        for key in keys:
            inner = _part(inner, key if isinstance(key, str) else "").shape
        return type(self)(self.ctx, self.tree, self.errors, (*self.path, *keys), shape or inner)

    def top(self) -> "Form":
        """The whole of the widget's memory."""
        return Form(self.ctx, self.tree, self.errors)

    def alone(self, name: str, values: Mapping[str, Any]) -> "Form":
        """Fields that show these values, whatever was last typed in them."""
        return Form(self.ctx, {name: dict(values)}, {}, (name,))

    def each(self, name: str) -> list["Form"]:
        """A form for each item of a list."""
        return [self.at(name, index) for index in range(min(self.count(name), self._most(name)))]

    def count(self, name: str) -> int:
        items = look_up(self.data, (name,))
        return len(items) if isinstance(items, list) else 0

    def _most(self, name: str) -> int:
        return int(_part(self.shape, name).metadata.get("max_length", LONGEST_LIST))

    def _raw(self, name: str, default: Any) -> Any:
        value = self.data.get(name) if isinstance(self.data, dict) else None
        if value is not None:
            return value
        return _part(self.shape, name).default if default is None else default

    def get(self, name: str, default: Any = None) -> str:
        """A field's value as text."""
        return _as_text(self._raw(name, default))

    def ticked(self, name: str, default: bool | None = None) -> bool:
        return YES_NO.get(self.get(name, default).strip().lower(), False)

    def picked(self, name: str, options: list[tuple[int, str]], default: int | None = None) -> int:
        """One of `options`. If the choice has gone, the control shows the default that is used."""
        usual = options[0][0] if default is None else default
        value = next((value for value, _ in options if str(value) == self.get(name)), usual)
        self.data = put(self.data, (name,), value)
        return value

    def chosen(self, name: str, default: Iterable[Any] | None = None) -> list[str]:
        """The values ticked in `ticks`."""
        values = self._raw(name, None if default is None else list(default))
        return [_as_text(v) for v in values] if isinstance(values, list | tuple) else []

    def _name(self, name: str) -> str:
        return f"{self.name}.{name}" if self.path else name

    def _id(self, name: str) -> str:
        return escape(f"{self.ctx.id}-{self._name(name)}".replace(".", "-").replace(" ", "_"))

    def _field(self, name: str, label: str, hint: str, rule: str, style: str) -> Field:
        # An error is taken as it is shown, so the frame can list those that no field showed.
        error = self.errors.pop((*self.path, name), "")
        return Field(
            self._id(name), self._name(name), self.ctx.link(rule, label), hint, error, style
        )

    def text(
        self,
        name: str,
        label: str,
        default: Any = None,
        *,
        hint: str = "",
        rule: str = "",
        placeholder: str = "",
        style: str = "cc-wide",
    ) -> Markup:
        field = self._field(name, label, hint, rule, style)
        return controls.text_box(field, self.get(name, default), placeholder)

    def number(
        self,
        name: str,
        label: str,
        default: Any = None,
        *,
        hint: str = "",
        rule: str = "",
        placeholder: str = "",
        style: str = "",
        keypad: bool = False,
    ) -> Markup:
        # A phone's keypad may have no minus key, so only fields that need none ask for it.
        keypad = keypad or _part(self.shape, name).metadata.get("ge", -1) >= 0
        extra = ' data-number inputmode="numeric"' if keypad else " data-number"
        field = self._field(name, label, hint, rule, f"cc-number {style}")
        return controls.text_box(field, self.get(name, default), placeholder, extra)

    def select(
        self,
        name: str,
        label: str,
        options: Iterable[Any],
        default: Any = None,
        *,
        hint: str = "",
        rule: str = "",
        style: str = "",
    ) -> Markup:
        """Options are entries, or tuples of value, label and perhaps why not and a group."""
        value, choices = self.get(name, default), _options(options)
        if all(str(choice.value) != value for choice in choices):
            choices.insert(0, Option(value, value or "Choose…"))
        field = self._field(name, label, hint, rule, f"cc-select {style}")
        return controls.drop_down(field, value, choices)

    def tick(
        self,
        name: str,
        label: str,
        default: bool | None = None,
        *,
        hint: str = "",
        rule: str = "",
        why: str = "",
        style: str = "",
    ) -> Markup:
        # A link in the label would take the tap that was meant for the box.
        field = self._field(name, label, why or hint, "", style)
        ticked = self.ticked(name, default)
        more = self.ctx.link(rule, "rule") if rule in self.ctx.links else ""
        return controls.tick_box(field, ticked, bool(why) and not ticked, more)

    def choice(
        self, name: str, label: str, options: Iterable[Any], default: Any = None, *, rule: str = ""
    ) -> Markup:
        """One of a few options, each a single tap."""
        field = self._field(name, label, "", rule, "")
        return controls.chips(field, [self.get(name, default)], _options(options), many=False)

    def ticks(
        self, name: str, label: str, options: Iterable[Any], default: Any = None, *, rule: str = ""
    ) -> Markup:
        """Any of a few options, as a list."""
        field = self._field(name, label, "", rule, "")
        return controls.chips(field, self.chosen(name, default), _options(options), many=True)

    def error(self, *keys: str | int) -> Markup:
        """The error of a whole list or group, which has no field of its own."""
        text = capitalised(self.errors.pop((*self.path, *keys), ""))
        return Markup('<p class="cc-error">{}</p>').format(text) if text else Markup()

    def has_errors(self) -> bool:
        return any(path[: len(self.path)] == self.path for path in self.errors)

    def add(self, name: str, label: str, item: Any, key: object = "") -> Markup:
        """`key` tells apart several buttons for one list."""
        most = self._most(name)
        why = f"The limit is {most}." if self.count(name) >= most else ""
        action: Action = {"do": "splice", "list": self._name(name), "add": encode(item)}
        return button(label, action, "cc-quiet", why, id=self._id(f"{name}-add{key}"))

    def _splice(self, sign: str, label: str, to: int | None = None) -> Markup:
        items, index = self.name.rpartition(".")[0], int(self.path[-1])
        action: Splice = {"do": "splice", "list": items, "index": index}
        if to is not None:
            action["to"] = to
        return button(sign, action, "cc-icon", aria_label=label, title=label)

    def remove(self, label: str) -> Markup:
        """On an item of a list, a button that removes it."""
        return self._splice("×", label)

    def move_up(self, label: str) -> Markup:
        index = int(self.path[-1])
        return self._splice("↑", label, to=index - 1) if index else Markup()

    def set(self, label: str, fields: Mapping[str, Any], style: str = "", why: str = "") -> Markup:
        """A button that fills in fields, named from here with dots."""
        named = {self._name(name): encode(value) for name, value in fields.items()}
        return button(label, {"do": "set", "fields": named}, style, why)

    def _panel(self, name: str) -> str:
        return self._name(name).replace(".", "-")

    def is_open(self, name: str, default: bool = False) -> bool:
        state = look_up(self.tree, ("open", self._panel(name)))
        return default if state is None else bool(state)

    def toggle(self, name: str, label: str, default: bool = False) -> Markup:
        """A heading that opens a panel. Draw the panel only `if form.is_open(name)`."""
        is_open = self.is_open(name, default)
        action: Action = {"do": "set", "fields": {f"open.{self._panel(name)}": not is_open}}
        state, element_id = str(is_open).lower(), self._id(f"{name}-toggle")
        return button(label, action, "cc-toggle", aria_expanded=state, id=element_id)

    def leftover_errors(self) -> Markup:
        """Every error that no field has shown."""
        problems = [Problem(path[1:], message) for path, message in self.errors.items()]
        self.errors.clear()
        return Markup().join(self.ctx.notice(str(problem), "bad") for problem in problems[:10])


def errors_by_field(problems: Iterable[Problem], *parents: str | int) -> dict[Path, str]:
    return {(*parents, *problem.path): problem.message for problem in problems}
