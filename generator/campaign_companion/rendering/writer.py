"""A tree as HTML.

With only our own Markdown settings, that HTML is final. A campaign with extensions or plugins of
its own gets it "open": the blocks are still ours, but the words inside them are left for
Python-Markdown, through the `markdown` attribute.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property, partial
from html import escape
from itertools import groupby
from typing import Literal, Protocol

from campaign_widgets.reading.words import capitalised

from ..editions.edition import GM_PART
from ..reading.addresses import Address, is_elsewhere
from ..reading.dice_text import MAY_HAVE_DICE, as_dice, roller_dice
from ..reading.markdown import tree
from ..reading.markdown.escaping import literal
from ..reading.markdown.inline_rules import TIMES
from ..reading.markdown.tree import BLOCKS, HEADINGS, PASSAGES, VOID, Node, rebuilt
from ..reading.note_tables import ROLLED, heading_and_rows, rollings
from ..reading.ranges import Rolling
from ..reading.references import main_attribute
from .dice import dice_button, row_data, table_data, with_dice

Mode = Literal["final", "block", "span"]

ROLLS_TABLE = ' data-table=""'
"""Marks a link to something that rolls."""
GM_BADGE = '<span class="cc-badge">GM only</span>'

# What Python-Markdown would take for markup, where CommonMark does not:
# tags, entities, headings, attribute lists and the * of a product.
_BRACE = r"\{(?![{%#+=>~-])"
_MISREAD = re.compile(
    r"<(?=[a-zA-Z/!?])|&(?=[\w#])|^#|(?<=\n)[=-](?=[=-]*$)"
    rf"|\A ?{_BRACE}|(?:^|(?<=\s)){_BRACE}(?=[^{{}}]*\}}\s*\Z)|{TIMES.pattern}",
    re.MULTILINE,
)
_FORMULA = re.compile(r"\{[{%]|\$[^$]+\$")
_ESCAPABLE = "\\`*_{}[]()>#+-.!|"
_MATERIAL_KINDS = {"note", "abstract", "info", "tip", "success", "question", "warning", "failure"}
_MATERIAL_KINDS |= {"danger", "bug", "example", "quote"}
_PLAIN_URL = re.compile(r"[^\s()<>'\"]+")
_SCRIPT_URL = re.compile(r"\s*(?:javascript|vbscript):", re.I)
_WITHOUT_DICE = ("summary", "thead", "button", "label", "select", "code", "kbd", "pre", "svg")


class Setting(Protocol):
    """What a writer needs from the page that it writes for."""

    page: str
    extensions: Collection[str]

    def href(self, address: Address) -> str: ...
    def heading(self, level: int, html: str, attrs: dict[str, str], mode: Mode) -> str: ...
    def number(self, counter: str) -> int: ...
    def is_asked_for(self, block_id: str) -> bool: ...
    def rolls_at(self, address: Address) -> bool: ...


def attributes(attrs: dict[str, str]) -> str:
    return "".join([f' {name}="{escape(value)}"' for name, value in attrs.items()])


class Writer:
    """Writes one tree. `ours` writes the nodes that stand for something in the rules."""

    def __init__(
        self, page: Setting, ours: Callable[[Node, "Writer", Mode], str], root: Node
    ) -> None:
        self.page, self.ours, self.root = page, ours, root
        self.cited: dict[Node, int] = {}
        self.rolls_dice = True
        """False in headings, links and the like, where a tap means something else."""
        self.in_results = False
        """Whether a link here may be rolled, so that it matters if it leads to a table."""

    def write(self, mode: Mode) -> str:
        return self.all(self.root.children, mode) + self.footnotes(mode)

    def all(self, nodes: list[Node], mode: Mode) -> str:
        return "".join([_WAYS.get(node.tag, Writer.element)(self, node, mode) for node in nodes])

    def text(self, node: Node, mode: Mode) -> str:
        text = node.text
        has_dice = self.rolls_dice and MAY_HAVE_DICE.search(text)
        # An extension or a plugin may yet read it as a formula or a macro.
        if has_dice and (mode == "final" or not _FORMULA.search(text)):
            return with_dice(text, partial(_words, mode=mode))
        return _words(text, mode)

    def without_dice(self, node: Node, mode: Mode, way: "Way") -> str:
        outer, self.rolls_dice = self.rolls_dice, False
        html = way(self, node, mode)
        self.rolls_dice = outer
        return html

    @cached_property
    def rolled(self) -> dict[Node, Rolling]:
        return rollings(self.root, self.page.is_asked_for)

    def table_or_list(self, node: Node, mode: Mode) -> str:
        if not (rolling := self.rolled.get(node)):
            return self.element(node, mode)
        data = dict(zip(heading_and_rows(node)[1], row_data(rolling), strict=True))
        marked = rebuilt(
            node, lambda n: [replace(n, attrs=n.attrs | data[n])] if n in data else None
        )
        outer, self.in_results = self.in_results, True
        html = self.element(replace(marked, attrs=node.attrs | table_data(rolling)), mode)
        self.in_results = outer
        return html

    def embed(self, node: Node, mode: Mode) -> str:
        self.rolled.update(rollings(node, self.page.is_asked_for))
        return self.ours(node, self, mode)

    def roller(self, node: Node, mode: Mode) -> str:
        """A link to a secret or to no table is only its words."""
        outer, self.in_results = self.in_results, True
        link = self.all(node.children, mode)
        self.in_results = outer
        if ROLLS_TABLE not in link or not self.rolls_dice:
            return link
        times = node.attrs["times"]
        count = as_dice(times) or (int(times) if times.isdecimal() else 1)
        button = dice_button("Roll" if count == 1 else f"Roll {times}", count)
        column = literal(node.attrs["column"].strip())
        return f'<span class="cc-table-link" data-column="{column}">{link} {button}</span>'

    def element(self, node: Node, mode: Mode) -> str:
        attrs = node.attrs
        if node.html:
            # As on github.com, Markdown is read inside HTML. Extensions reach there only if asked.
            attrs = {name: value for name, value in attrs.items() if name != "markdown"}
            if node.tag in BLOCKS and node.attrs.get("markdown", "0") == "0" and mode != "final":
                return self.block(self.element(node, "final"), mode)
        if node.to:
            url = self.page.href(node.to)
            here = node.to.page == self.page.page and node.to.fragment
            attrs = {**attrs, main_attribute(node): url[url.index("#") :] if here else url}
        if node.tag in VOID:
            html = f"<{node.tag}{attributes(attrs)}>"
            return self.block(html, mode) if node.tag == "hr" else html
        if node.tag not in BLOCKS:
            return f"<{node.tag}{attributes(attrs)}>{self.all(node.children, mode)}</{node.tag}>"
        return self.box(node.tag, attrs, node.children, mode)

    def block(self, html: str, mode: Mode) -> str:
        return f"\n\n{html}\n\n" if mode == "block" else f"{html}\n"

    def box(
        self, tag: str, attrs: dict[str, str], inside: list[Node], mode: Mode, lead: str = ""
    ) -> str:
        if len(inside) > 1 and inside[0].tag == tree.RUN:
            inside = [inside[0], Node(tree.TEXT, text="\n"), *inside[1:]]
        inner = mode
        if mode != "final":
            in_words = tag in PASSAGES or any(node.tag == tree.RUN for node in inside)
            loose_words = any(node.tag == tree.TEXT and not node.is_blank for node in inside)
            inner = "span" if in_words or loose_words else mode
            attrs = {**attrs, "markdown": inner}
        return self.block(
            f"<{tag}{attributes(attrs)}>{lead}{self.all(inside, inner)}</{tag}>", mode
        )

    def paragraph(self, node: Node, mode: Mode) -> str:
        if node.html:
            return self.element(node, mode)
        if any(child.tag == tree.EMBED for child in node.children):
            parts: list[Node] = []
            for embeds, run in groupby(node.children, lambda child: child.tag == tree.EMBED):
                nodes = list(run)
                parts += nodes if embeds else [Node(node.tag, children=nodes)]
            return self.all([p for p in parts if p.tag != node.tag or not _is_empty(p)], mode)
        if node.tag == tree.RUN:
            return self.all(node.children, mode)
        if mode == "block" and not node.attrs:
            return self.block(self.all(node.children, "span").strip(), mode)
        return self.box("p", node.attrs, node.children, mode)

    def heading(self, node: Node, mode: Mode) -> str:
        if node.html and "markdown" not in node.attrs:
            return self.element(node, mode)  # Not for the table of contents.
        attrs = {name: value for name, value in node.attrs.items() if name != "markdown"}
        html = self.all(node.children, "final" if mode == "final" else "span")
        return self.page.heading(HEADINGS[node.tag], html, attrs, mode)

    def emphasis(self, node: Node, mode: Mode) -> str:
        # As typed, in case it is part of a formula or the like.
        simple = all(child.tag in (tree.TEXT, tree.ESCAPED) for child in node.children)
        if mode != "final" and node.text == "_" and simple and not node.attrs:
            return f"_{self.all(node.children, mode)}_"
        return self.element(node, mode)

    def link(self, node: Node, mode: Mode) -> str:
        url = node.attrs.get("href", "")
        if not node.html and _SCRIPT_URL.match(url):
            return self.all(node.children, mode)
        if self.in_results and node.to and self.page.rolls_at(node.to):
            node = replace(node, attrs={**node.attrs, "data-table": ""})
        if (
            mode != "final"
            and node.words() == url
            and is_elsewhere(url)
            and _PLAIN_URL.fullmatch(url)
        ):
            return f"<{url}>"  # Or an extension would link its words a second time.
        return self.element(node, mode)

    def escaped(self, node: Node, mode: Mode) -> str:
        if mode == "final":
            return escape(node.text, quote=False)
        if node.text in _ESCAPABLE:
            return f"\\{node.text}"
        return "".join(f"&#{ord(character)};" for character in node.text)

    def code(self, node: Node, mode: Mode) -> str:
        ticks = node.attrs["ticks"]
        if ticks == "`" and (words := roller_dice(node.text)) and (dice := as_dice(words)):
            return dice_button(words, dice) if self.rolls_dice else literal(words)
        if mode != "final" and len(node.attrs) == 1 and node.text.strip():
            return f"{ticks} {node.text} {ticks}" if "`" in node.text else ticks + node.text + ticks
        attrs = {name: value for name, value in node.attrs.items() if name != "ticks"}
        text = escape(node.text, quote=False) if mode == "final" else literal(node.text)
        return f"<code{attributes(attrs)}>{text}</code>"

    def fence(self, node: Node, mode: Mode) -> str:
        info = node.attrs["info"]
        found = re.search(r"[\w#+-]+", info)
        language = found[0] if found else ""
        text = node.text.removesuffix("\n") + "\n" if node.text else ""
        if mode == "final":
            style = f' class="language-{language}"' if language else ""
            code = f"<code{style}>{escape(text, quote=False)}</code>"
            return f"<pre{attributes(_id(node))}>{code}</pre>\n"
        fence = "`" * max(3, *(len(ticks) + 1 for ticks in ("", *re.findall("`+", text))))
        takes_options = "pymdownx.superfences" in self.page.extensions or info.startswith("{")
        return f"\n\n{fence}{info if takes_options else language}\n{text}{fence}\n\n"

    def raw(self, node: Node, mode: Mode) -> str:
        return node.text if node.text.startswith("<code") else self.block(node.text, mode)

    def comment(self, node: Node, mode: Mode) -> str:
        """Only the GM edition has any."""
        return f'<span class="cc-secret cc-comment">{GM_BADGE} {literal(node.text)}</span>'

    def tag(self, node: Node, mode: Mode) -> str:
        words = f"{'#' if mode == 'final' else '&#35;'}{literal(node.text)}"
        if node.to:
            return f'<a class="cc-tag" href="{escape(self.page.href(node.to))}">{words}</a>'
        return f'<span class="cc-tag">{words}</span>'

    def gm_part(self, node: Node, mode: Mode) -> str:
        lead = self.block(f"<p>{GM_BADGE}</p>", mode)
        return self.box("div", {"class": "cc-gm-notes"}, node.children, mode, lead)

    def callout(self, node: Node, mode: Mode) -> str:
        title, *body = node.children
        kinds = re.findall(r"[\w-]+", node.text.partition("|")[0]) or ["note"]
        words = title.children or [Node(tree.TEXT, text=capitalised(kinds[0].replace("-", " ")))]
        style = " ".join(kinds if _MATERIAL_KINDS.intersection(kinds) else [*kinds, "cc-callout"])
        if fold := node.attrs["fold"]:
            attrs = {"class": style, **_id(node), **({"open": "open"} if fold == "+" else {})}
            return self.box("details", attrs, [Node("summary", children=words), *body], mode)
        if "untitled" not in node.attrs:
            body.insert(0, Node("p", children=words, attrs={"class": "admonition-title"}))
        return self.box("div", {"class": f"admonition {style}", **_id(node)}, body, mode)

    def footnote_mark(self, node: Node, mode: Mode) -> str:
        note = node if node.children else self.notes.get(node.text)
        if not note:
            return ""
        first = note not in self.cited
        if first:
            self.cited[note] = self.page.number("footnote")
        number = self.cited[note]
        name = f' id="fnref:{number}"' if first else ""
        return f'<sup{name}><a class="footnote-ref" href="#fn:{number}">{number}</a></sup>'

    @cached_property
    def notes(self) -> dict[str, Node]:
        return {node.text: node for node in self.root.walk() if node.tag == tree.FOOTNOTE}

    def footnotes(self, mode: Mode) -> str:
        items: list[str] = []
        while len(items) < len(self.cited):  # A footnote may have footnotes.
            note, number = list(self.cited.items())[len(items)]
            back = Node("a", children=[Node(tree.TEXT, text="↩")])
            back.attrs = {
                "class": "footnote-backref",
                "href": f"#fnref:{number}",
                "title": "Back to the text",
            }
            *blocks, last = note.children or [Node("p")]
            if last.tag == "p":
                ending = [Node("p", children=[*last.children, Node(tree.TEXT, text="\xa0"), back])]
            else:
                ending = [last, Node("p", children=[back])]
            attrs = {"id": f"fn:{number}", "value": str(number)}
            items.append(self.box("li", attrs, blocks + ending, mode))
        if not items:
            return ""
        notes = self.block("<hr>", mode) + self.box("ol", {}, [], mode, "".join(items))
        return self.box("div", {"class": "footnote"}, [], mode, notes)

    def fenced(self, node: Node, mode: Mode) -> str:
        edges = (node.text, node.attrs["closer"])
        first, last = (
            self.block(e if mode == "block" else f"<p>{escape(e)}</p>", mode) for e in edges
        )
        return first + self.all(node.children, mode) + last

    def tabs(self, node: Node, mode: Mode) -> str:
        """As Material styles them."""
        name = f"__tabbed_{self.page.number('tabs')}"
        inputs, labels, blocks = [], [], []
        for number, (title, *body) in enumerate((tab.children for tab in node.children), 1):
            checked = {"checked": "checked"} if number == 1 else {}
            inputs.append(
                Node(
                    "input",
                    attrs={"id": f"{name}_{number}", "name": name, "type": "radio", **checked},
                )
            )
            labels.append(Node("label", children=title.children, attrs={"for": f"{name}_{number}"}))
            blocks.append(Node("div", children=body, attrs={"class": "tabbed-block"}))
        top = self.all(
            [*inputs, Node("div", children=labels, attrs={"class": "tabbed-labels"})], "final"
        )
        content = Node("div", children=blocks, attrs={"class": "tabbed-content"})
        return self.box(
            "div", {"class": "tabbed-set tabbed-alternate"}, [Node(tree.RUN), content], mode, top
        )


def _words(text: str, mode: Mode) -> str:
    if mode == "final":
        return escape(text, quote=False)
    return _MISREAD.sub(lambda found: f"{found[0][:-1]}&#{ord(found[0][-1])};", text)


def _id(node: Node) -> dict[str, str]:
    return {"id": node.attrs["id"]} if "id" in node.attrs else {}


def _is_empty(node: Node) -> bool:
    return all(child.is_blank or child.tag == "br" for child in node.children)


Way = Callable[[Writer, Node, Mode], str]


def _ours(writer: Writer, node: Node, mode: Mode) -> str:
    return writer.ours(node, writer, mode)


_WAYS: dict[str, Way] = {
    **dict.fromkeys(HEADINGS, partial(Writer.without_dice, way=Writer.heading)),
    **dict.fromkeys(_WITHOUT_DICE, partial(Writer.without_dice, way=Writer.element)),
    **dict.fromkeys(ROLLED, Writer.table_or_list),
    **dict.fromkeys(("p", tree.RUN), Writer.paragraph),
    tree.LINK: partial(Writer.without_dice, way=_ours),
    tree.CITE: _ours,
    tree.EMBED: Writer.embed,
    tree.ROLLER: Writer.roller,
    tree.TEXT: Writer.text,
    "a": partial(Writer.without_dice, way=Writer.link),
    "em": Writer.emphasis,
    tree.ESCAPED: Writer.escaped,
    tree.UNCLOSED: lambda writer, node, mode: literal(node.text),
    tree.CODE: Writer.code,
    tree.FENCE: Writer.fence,
    tree.RAW: Writer.raw,
    tree.COMMENT: Writer.comment,
    tree.TAG: Writer.tag,
    tree.LEFT_OUT: lambda writer, node, mode: "",
    tree.CALLOUT: Writer.callout,
    tree.TITLE: lambda writer, node, mode: writer.box("p", node.attrs, node.children, mode),
    tree.TABS: Writer.tabs,
    tree.FENCED: Writer.fenced,
    tree.FOOTNOTE: lambda writer, node, mode: "",
    tree.FOOTNOTE_MARK: Writer.footnote_mark,
    GM_PART: Writer.gm_part,
}
