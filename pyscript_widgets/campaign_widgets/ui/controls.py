"""The HTML of form controls. Plain strings, since a big form draws hundreds on each tap."""

import json
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from markupsafe import Markup

from campaign_widgets.reading.words import capitalised

from .protocol import Action


class Option(NamedTuple):
    """One choice. With a `why`, it is unavailable for that reason."""

    value: Any
    label: str
    why: str = ""
    group: str = ""


class Field(NamedTuple):
    """What every control shows. `label` is HTML; the rest is text."""

    id: str
    name: str
    label: str
    hint: str
    error: str
    style: str

    def attributes(self) -> str:
        described = f' aria-describedby="{self.id}-note"' if self.hint or self.error else ""
        invalid = ' aria-invalid="true"' if self.error else ""
        return f'name="{escape(self.name)}"{described}{invalid}'

    def note(self) -> str:
        if self.error:
            error = escape(capitalised(self.error))
            return f'<span class="cc-error" id="{self.id}-note">{error}</span>'
        hint = escape(self.hint)
        return f'<span class="cc-hint" id="{self.id}-note">{hint}</span>' if hint else ""

    def around(self, control: str) -> Markup:
        label = f'<label for="{self.id}">{self.label}</label>'
        return Markup(f'<div class="cc-field {self.style}">{label}{control}{self.note()}</div>')


def text_box(field: Field, value: str, placeholder: str, extra: str = "") -> Markup:
    if placeholder:
        extra += f' placeholder="{escape(placeholder)}"'
    attributes = f'id="{field.id}" {field.attributes()} value="{escape(value)}"'
    return field.around(f'<input type="text" {attributes}{extra}>')


def drop_down(field: Field, value: str, options: Iterable[Option]) -> Markup:
    inner = _listed(tuple(options), value)
    return field.around(f'<select id="{field.id}" {field.attributes()}>{inner}</select>')


@lru_cache(maxsize=256)  # Each ship or member has the same lists, on every tap.
def _listed(options: tuple[Option, ...], value: str) -> str:
    inner = ""
    for group, members in groupby(options, attrgetter("group")):
        rows = "".join([_option(option, value) for option in members])
        inner += f'<optgroup label="{escape(group)}">{rows}</optgroup>' if group else rows
    return inner


def _option(option: Option, chosen: str) -> str:
    label = f"{option.label} ({option.why})" if option.why else option.label
    state = " selected" if str(option.value) == chosen else _disabled(option)
    return f'<option value="{escape(str(option.value))}"{state}>{escape(label)}</option>'


def _disabled(option: Option) -> str:
    return " disabled" if option.why else ""


def tick_box(field: Field, ticked: bool, locked: bool, link: str) -> Markup:
    state = " checked" if ticked else ""
    if locked:
        state += " disabled"
    box = f'<input type="checkbox" id="{field.id}" {field.attributes()}{state}>'
    label = f"<label>{box}<span>{field.label}</span></label>"
    return Markup(f'<div class="cc-tick {field.style}">{label}{link}{field.note()}</div>')


def chips(field: Field, chosen: Iterable[str], options: Iterable[Option], many: bool) -> Markup:
    chosen, rows = set(chosen), []
    kind = 'type="checkbox" data-many' if many else 'type="radio"'
    for index, option in enumerate(options):
        state = " checked" if str(option.value) in chosen else _disabled(option)
        why = f" <small>{escape(option.why)}</small>" if option.why else ""
        rows.append(
            f'<label><input {kind} id="{field.id}-{index}" {field.attributes()} '
            f'value="{escape(str(option.value))}"{state}>'
            f"<span>{escape(option.label)}{why}</span></label>"
        )
    return Markup(
        f'<fieldset class="cc-chips {field.style}"><legend>{field.label}</legend>'
        f"<div>{''.join(rows)}</div>{field.note()}</fieldset>"
    )


def button(label: str, action: Action, style: str = "", why: str = "", **attributes: str) -> Markup:
    """A button that sends `action` to Python. With a `why`, it is unavailable and says so."""
    extra = "".join(f' {k.replace("_", "-")}="{escape(v)}"' for k, v in attributes.items() if v)
    sent = escape(json.dumps(action, separators=(",", ":")))
    does = "disabled" if why else f'data-do="{sent}"'
    reason = f'<span class="cc-hint cc-why">{escape(why)}</span>' if why else ""
    start = f'<button type="button" class="cc-button {style}" {does}{extra}>'
    return Markup(f"{start}{Markup.escape(label)}</button>{reason}")
