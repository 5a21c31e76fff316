"""CommonMark as github.com and Obsidian extend it, with our own additions."""

import re
from functools import cache
from types import SimpleNamespace
from typing import Literal

from markdown_it import MarkdownIt, helpers
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from . import block_rules, inline_rules, marks
from .inline_rules import BAR, WIKI_LINK

DEEPEST = 100

_DASHES = re.compile(r"\|(?: *:?-+:? *\|)+ *")
_BAR_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]

Dialect = Literal["page", "rule", "html"]
"""A rule's text shows HTML as typed. Inside HTML, only emphasis and our own additions are read."""


@cache
def parser(dialect: Dialect) -> MarkdownIt:
    # Past its own limit the parser drops text, so ours, which refuses, must come first.
    md = MarkdownIt("zero" if dialect == "html" else "commonmark", {"maxNesting": 2 * DEEPEST})
    md.options["html"] = dialect != "rule"
    md.enable(["entity", "newline", "emphasis"]).disable(["html_inline", "text_join"])
    md.inline.ruler.at("text", inline_rules.text)
    md.core.ruler.at("inline", _inline)
    md.inline.ruler.before("newline", "addition", inline_rules.addition)
    if dialect == "html":
        return md
    md.enable(["table", "strikethrough"]).use(deflist_plugin)
    md.use(footnote_plugin, move_to_end=False)
    md.inline.ruler.at("link", inline_rules.link)
    blocks = md.block.ruler
    blocks.at("table", _table, {"alt": ["paragraph", "reference"]})
    blocks.at("html_block", block_rules.real_html, {"alt": _INTERRUPTS[:3]})
    blocks.before("table", "callout", block_rules.callout_title)
    blocks.after("fence", "admonition", block_rules.admonition, {"alt": _INTERRUPTS})
    blocks.after("fence", "fenced", block_rules.fenced, {"alt": _INTERRUPTS})
    blocks.after("fence", "comment", block_rules.comment_line)
    if dialect == "page":
        md.inline.ruler.after("emphasis", "mark", marks.sign)
        md.inline.ruler2.after("emphasis", "mark", marks.pair)
        md.inline.ruler2.after("mark", "loose_bold", marks.loose_bold)
        blocks.after("fence", "block_id", block_rules.block_id, {"alt": _INTERRUPTS})
        blocks.after("fence", "templater", block_rules.templater)
    # Addresses stay as typed until they are resolved.
    md.normalizeLink = md.normalizeLinkText = str  # type: ignore[method-assign, assignment]
    md.validateLink = lambda url: True  # type: ignore[method-assign]
    md.helpers = SimpleNamespace(  # type: ignore[assignment]
        **{**vars(helpers), "parseLinkDestination": inline_rules.destination}
    )
    return md


def _inline(state: StateCore) -> None:
    """Words with no markup get no children: the reader takes them as they are."""
    for token in state.tokens:
        if token.type == "inline" and inline_rules.SIGN.search(token.content):
            token.children = state.md.inline.parse(token.content, state.md, state.env, [])


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The bar in `[[The Vampire|the old man]]` must not end a cell, which would show the name."""
    source, count = state.src, len(state.tokens)
    if source.find("|", state.bMarks[start], state.eMarks[start]) < 0:
        return False
    state.src = _without_link_bars(source, state.env.setdefault("barless", {}))
    state.src = _without_spare_dashes(state, start) if start + 1 < end else state.src
    found = table(state, start, end, silent)
    rows = [(t, _cells(state, t.map[0])) for t in state.tokens[count:] if t.tag == "tr" and t.map]
    for row, cells in rows:
        if cells != rows[0][1]:  # The parser pads or cuts it, and leaves no sign.
            row.meta["uneven"] = True
    state.src = source
    for token in state.tokens[count:]:
        token.content = token.content.replace(f"\\{BAR}", "|").replace(BAR, "|")
    return found


def _cells(state: StateBlock, line: int) -> int:
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()
    return len(_BAR_BETWEEN_CELLS.findall(text[1:-1])) + 1


def _without_spare_dashes(state: StateBlock, start: int) -> str:
    """A table whose column was deleted everywhere but in the row of dashes is still a table."""
    source, first, last = state.src, state.bMarks[start + 1], state.eMarks[start + 1]
    if not _DASHES.fullmatch(source, first, last):
        return source
    headings = source[state.bMarks[start] : state.eMarks[start]].strip()
    bars, cells = headings.count("|"), source[first:last].rstrip().split("|")
    if not (headings[0] == headings[-1] == "|" and 1 < bars < len(cells) - 1):
        return source
    return source[:first] + "|".join([*cells[:bars], ""]).ljust(last - first) + source[last:]


def _without_link_bars(source: str, known: dict[str, str]) -> str:
    if source not in known:
        known[source] = WIKI_LINK.sub(lambda link: link[0].replace("|", BAR), source)
    return known[source]
