"""A widget without a browser: it does the shell's job, through the same JSON."""

import json
from base64 import b64encode
from html.parser import HTMLParser
from itertools import count

from campaign_widgets import app
from campaign_widgets.embed import widget_html

_names = count()
_built = {}


class View(HTMLParser):
    """The text, buttons and field values of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.words, self.buttons, self.fields, self.tags = [], [], {}, []
        self.options = {}
        self._button = self._select = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        name, kind = attrs.get("name"), attrs.get("type")
        if (tag == "option" or kind == "radio" or "data-many" in attrs) and "disabled" not in attrs:
            self.options.setdefault(name or self._select, []).append(attrs["value"])
        elif kind == "checkbox":
            self.options[name] = ["yes", "no"]
        if tag == "button":
            self._button = {**attrs, "text": ""}
            self.buttons.append(self._button)
        elif tag == "select":
            self._select = name
        elif tag == "option" and "selected" in attrs:
            self.fields[self._select] = attrs["value"]
        elif "data-many" in attrs:
            ticked = self.fields.setdefault(name, [])
            if "checked" in attrs:
                ticked.append(attrs["value"])
        elif kind == "checkbox":
            self.fields[name] = "yes" if "checked" in attrs else "no"
        elif kind == "radio":
            self.fields[name] = attrs["value"] if "checked" in attrs else self.fields.get(name, "")
        elif kind == "text":
            self.fields[name] = attrs["value"]

    def handle_endtag(self, tag):
        if tag == "button":
            self._button = None

    def handle_data(self, data):
        self.words.append(data)
        if self._button is not None:
            self._button["text"] += data

    @property
    def text(self):
        return " ".join(" ".join(self.words).split())


def _element(kind, rule_set, scenarios, scenario, characters=()):
    """The attributes that the build gives a widget."""
    key = (kind, id(rule_set), json.dumps(scenarios), scenario, repr(characters))
    if key not in _built:
        html = widget_html(
            kind,
            rule_set,
            element_id="w",
            links={name: f"rules/#{name}" for name in rule_set.by_id},
            root="/",
            scenarios=scenarios,
            scenario=scenario,
            pages={kind: "here/"},
            characters=characters,
        )
        _built[key] = (rule_set, View(html).tags[0][1])  # Holding the rules keeps their id taken.
    return _built[key][1]


class Widget:
    """Two widgets that are given one `store` are two tabs of one browser."""

    def __init__(
        self,
        kind,
        rule_set,
        scenarios=None,
        *,
        scenario="",
        store=None,
        link="",
        seed=0,
        characters=(),
        local=None,
    ):
        attrs = _element(kind, rule_set, scenarios or {}, scenario, characters)
        self.local = {} if local is None else local
        self.constants = {
            "widget": f"test-{next(_names)}",
            "id": "w",
            "kind": kind,
            "root": "/",
            "rules": attrs["data-rules"],
            "setting": attrs["data-setting"],
            "characters": attrs.get("data-characters"),
            "now": "2027-01-04 19:30",
        }
        self.store = {} if store is None else store
        self.reply, self.serials, self.seed = {}, count(1), seed
        self.send({"do": "open", "link": link, "page": "here/"})

    def reload(self, **constants):
        """Open the page again, with only what a tab keeps: its address and its memory."""
        link, left, self.reply = self.reply["link"], self.reply["memory"], {}
        self.constants |= constants
        return self.send({"do": "open", "link": link, "page": "here/", "left": left})

    def send(self, action, edits=None):
        spans = self.reply.get("spans", [])
        serial = next(self.serials)
        while True:
            records = {k: v for k, v in self.store.items() if any(a <= k <= b for a, b in spans)}
            request = self.constants | {
                "serial": serial,
                "seed": self.seed * 1_000_003 + serial,
                "watched": True,
                "memory": self.reply.get("memory"),
                "party": self.local.get("party"),
                "edits": edits or {},
                "action": action,
                "spans": spans,
                "records": records,
            }
            reply = json.loads(json.dumps(app.respond(json.loads(json.dumps(request)))))
            if "need" not in reply:
                break
            spans = spans + reply["need"]
        if "party" in reply:
            self.local["party"] = reply["party"]
        for key, text in reply.get("writes", {}).items():
            if text is None:
                self.store.pop(key, None)
            else:
                self.store[key] = text
        self.reply, self.html, self._view = reply, reply["html"], None
        return self

    @property
    def view(self):
        self._view = self._view or View(self.html)
        return self._view

    @property
    def text(self):
        return self.view.text

    def panel(self, name):
        """Open a tracker's panel: actions, odds, log, dice, tools or menu. "" is the board."""
        return self.send({"do": "set", "fields": {"panel": name}})

    def _look_for(self, found):
        """Two of a tracker's panels are drawn only while they are open."""
        if not found() and "cc-tabs" in self.html:
            was = self.reply["memory"].get("panel", "")
            if not any(self.panel(name) and found() for name in ("menu", "tools")):
                self.panel(was)
        return found()

    def type(self, name, value):
        self._look_for(lambda: name in self.view.fields)
        assert name in self.view.fields, f"no field {name} among {list(self.view.fields)}"
        return self.send({"do": "edit"}, {name: value if isinstance(value, list) else str(value)})

    def press(self, button):
        action = json.loads(button["data-do"])
        if "form" in action:
            fields = self.view.fields.items()
            action["shown"] = {k: v for k, v in fields if k.startswith(action["form"] + ".")}
        return self.send(action)

    def _button(self, label):
        usable = (b for b in self.view.buttons if "data-do" in b and "disabled" not in b)
        return next((b for b in usable if label in (b["text"].strip(), b.get("aria-label"))), None)

    def tap(self, label):
        button = self._look_for(lambda: self._button(label))
        assert button, f"no button {label!r} among {[b['text'] for b in self.view.buttons]}"
        return self.press(button)

    def upload(self, action, name, content):
        file = {"name": name, "base64": b64encode(content).decode()}
        return self.send({"do": action, "file": file})

    def settle(self):
        """Finish the slow work, and draw its results."""
        while self.reply["working"]:
            if not json.loads(app.work())["more"]:
                self.send({"do": "redraw"})
        return self
