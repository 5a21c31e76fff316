"""CommonMark as github.com and Obsidian extend it, with our own additions."""

from functools import cache
from types import SimpleNamespace
from typing import Literal

from markdown_it import MarkdownIt, helpers
from markdown_it.rules_block import StateBlock, table
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from . import block_rules, inline_rules
from .inline_rules import BAR, WIKI_LINK

DEEPEST = 100

_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]

Dialect = Literal["page", "rule", "html"]
"""A rule's text shows HTML as typed. Inside HTML, only our own additions are read."""


@cache
def parser(dialect: Dialect) -> MarkdownIt:
    # Past its own limit the parser drops text, so ours, which refuses, must come first.
    md = MarkdownIt("zero" if dialect == "html" else "commonmark", {"maxNesting": 2 * DEEPEST})
    md.options["html"] = dialect != "rule"
    md.enable(["entity", "newline"]).disable(["html_inline", "text_join"])
    md.inline.ruler.before("newline", "addition", inline_rules.addition)
    if dialect == "html":
        return md
    md.enable(["table", "strikethrough"]).use(deflist_plugin)
    md.use(footnote_plugin, move_to_end=False)
    blocks = md.block.ruler
    blocks.at("table", _table, {"alt": ["paragraph", "reference"]})
    blocks.at("html_block", block_rules.real_html, {"alt": _INTERRUPTS[:3]})
    blocks.before("table", "callout", block_rules.callout_title)
    blocks.after("fence", "admonition", block_rules.admonition, {"alt": _INTERRUPTS})
    blocks.after("fence", "fenced", block_rules.fenced, {"alt": _INTERRUPTS})
    blocks.after("fence", "comment", block_rules.comment_line)
    if dialect == "page":
        blocks.after("fence", "block_id", block_rules.block_id, {"alt": _INTERRUPTS})
        blocks.after("fence", "templater", block_rules.templater)
    # Addresses stay as typed until they are resolved.
    md.normalizeLink = md.normalizeLinkText = str  # type: ignore[method-assign, assignment]
    md.validateLink = lambda url: True  # type: ignore[method-assign]
    md.helpers = SimpleNamespace(  # type: ignore[assignment]
        **{**vars(helpers), "parseLinkDestination": inline_rules.destination}
    )
    return md


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The bar in `[[The Vampire|the old man]]` must not end a cell, which would show the name."""
    source, count = state.src, len(state.tokens)
    if source.find("|", state.bMarks[start], state.eMarks[start]) < 0:
        return False
    state.src = _without_link_bars(source, state.env.setdefault("barless", {}))
    found = table(state, start, end, silent)
    state.src = source
    for token in state.tokens[count:]:
        token.content = token.content.replace(f"\\{BAR}", "|").replace(BAR, "|")
    return found


def _without_link_bars(source: str, known: dict[str, str]) -> str:
    if source not in known:
        known[source] = WIKI_LINK.sub(lambda link: link[0].replace("|", BAR), source)
    return known[source]
