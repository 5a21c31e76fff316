"""The parts of a page that are for the GM alone."""

import re
from collections.abc import Callable
from itertools import dropwhile, takewhile

from campaign_widgets.reading.words import quoted

from ..reading.labels import Label, in_mark, in_name, in_passage, may_have_label, only_a_label
from ..reading.markdown import tree
from ..reading.markdown.comments import has_comment
from ..reading.markdown.tree import BLOCKS, HEADINGS, Node

Parts = dict[Node, str]
"""Each with the reason. Whatever is inside one is secret too."""

_TITLES = (tree.TITLE, "summary", "caption", "figcaption", "legend")
_GO_WITH_THEIR_START = ("li", "blockquote", "dd", tree.FOOTNOTE, tree.CALLOUT)
_NAMING = ("class", "id", "title", "alt", "aria-label", "info")
_END_MARK = re.compile(r"\W*(?:/|end\b)", re.I)
_ENDS_IN_ONLY = re.compile(r"only\W*$", re.I)


def secret_parts(root: Node, least: Label = Label.DOUBTFUL, title: Node | None = None) -> Parts:
    """`least` is the weakest label that counts. `title` is a heading that the GM made public."""
    search = _Search(least, title)
    search.among(root.children)
    nodes = list(root.walk())
    search.spills(nodes)
    search.swallowed(nodes)
    search.footnotes(root, [node for node in nodes if node.tag == tree.FOOTNOTE])
    return search.parts


def said(node: Node) -> str:
    """A block's own words, as the recogniser needs them: emphasis shows, and code does not."""
    return "".join([_said(child) for child in node.children if child.tag not in BLOCKS])


def _said(node: Node) -> str:
    if node.tag in (tree.TEXT, tree.ESCAPED):
        return node.text
    if node.tag == tree.TAG:
        return node.words()
    if node.tag == tree.COMMENT:
        # `%% GM only %%` is there to say something of the text beside it.
        is_label = _ENDS_IN_ONLY.search(node.text) and len(node.text) < 30
        return f" ({node.text}) " if is_label else ""
    if node.tag in (tree.CODE, tree.RAW, tree.CITE):
        return "code"
    if node.tag == "br":
        return "\n"
    if node.tag == tree.FOOTNOTE_MARK or _named(node):
        return ""
    words = said(node) or node.words()
    if node.tag in ("a", tree.LINK, tree.EMBED) and (" " not in words or "#" in words):
        return "link"  # One to a page called Secrets labels nothing.
    return f"*{words}*" if node.tag in tree.EMPHASIS else words


def _names(node: Node) -> list[str]:
    names = [value for key, value in node.attrs.items() if key in _NAMING and value]
    names += [
        key.removeprefix("data-") for key, value in node.attrs.items() if value in ("", "true")
    ]
    if node.tag in (tree.CALLOUT, tree.FENCED):
        names += (node.text, *re.split(r"[|\n]", node.text), *node.text.split()[:2])
    elif node.attrs.get("info", "").startswith("ad-"):  # Obsidian's Admonition plugin.
        names += re.findall(r"^title:(.*)", node.text, re.MULTILINE)
    return [*names, node.tag] if node.html else names


def _marks(node: Node) -> list[str]:
    """Its classes, its audience and its kind."""
    marks = [*node.attrs.get("class", "").split(), node.attrs.get("data-visibility", "")]
    if node.tag == tree.CALLOUT:
        marks += (*node.text.split("|"), *node.text.split())
    elif node.tag == tree.FENCED:
        marks += re.findall(r"[\w-]+", node.text)[:1]
    elif node.tag == tree.FENCE:
        marks.append(node.attrs["info"].removeprefix("ad-"))
    return marks


def _named(node: Node, least: Label = Label.DOUBTFUL) -> str:
    """The name or the mark that labels it, if any does."""
    if not (node.attrs or node.html):
        return ""
    labels = [name for name in _names(node) if in_name(name) >= least]
    labels += [mark for mark in _marks(node) if in_mark(mark) >= least]
    return labels[0] if labels else ""


def _blocks(node: Node) -> list[Node]:
    """Without the spaces between HTML tags."""
    return [child for child in node.children if not child.is_blank]


class _Search:
    def __init__(self, least: Label, title: Node | None) -> None:
        self.least, self.title = least, title
        self.parts: Parts = {}

    def among(self, siblings: list[Node]) -> None:
        index = 0
        while index < len(siblings):
            node = siblings[index]
            index += 1
            if node.tag == tree.TEXT:
                continue
            if why := self.why(node):
                reaches = node.tag in BLOCKS or _heading_of(node) or _is_bare(node)
                following = _reach(node, siblings[index:]) if reaches else []
                self.parts |= {node: why} | dict.fromkeys(following, "")
                index += len(following)
            elif node.children:
                if node.tag == "table":
                    self.columns(node, siblings[index:])
                self.among([child for child in node.children if child not in self.parts])

    def why(self, node: Node) -> str:
        if node is self.title:
            return ""
        if node.tag == tree.COMMENT:
            return "a comment"
        if name := _named(node, self.least):
            return f"marked {quoted(name)}"
        if node.tag in BLOCKS and (words := self.label(node)):
            return f"labelled {quoted(' '.join(words.replace('*', '').split()))}"
        return ""

    def label(self, node: Node) -> str:
        """The words that label a block, if any do."""
        # Text that was indented by habit is read as code.
        words = node.text if node.tag == tree.FENCE and not node.attrs["fence"] else said(node)
        if node.tag in (*HEADINGS, *_TITLES, "dt"):
            whole = node.words().strip()
            label = max(in_name(whole), in_passage(words))
            return (words.strip() or whole) if label >= self.least else ""
        if words and in_passage(words) >= self.least:
            return words
        if "|" in words and _is_broken_rows(node):
            typed = re.split(r"[|\n]", words)
            return next((cell for cell in typed if in_name(cell) >= self.least), "")
        inside = _blocks(node)
        if node.tag == "tr":
            cells = (cell for cell in inside if cell not in self.parts)
            return next(filter(None, map(self.label, cells)), "")
        if node.tag == "table":
            # Without its first column, a table would still give away what the label heads.
            inside = [*inside[:1], *_heading_cells(node)[:1]]
            return next(
                filter(None, (self.heads(n) for n in inside if n.tag in ("caption", "th"))), ""
            )
        if heading := _heading_of(node):
            return self.label(heading)
        titles = [child for child in inside if child.tag in _TITLES]
        for title in titles:
            if titled := self.label(title):
                return titled
        if node.tag in _GO_WITH_THEIR_START and not any(title.children for title in titles):
            opening = next((child for child in inside if child not in titles), None)
            return self.label(opening) if opening and opening.tag in ("p", tree.RUN) else ""
        return ""

    def heads(self, cell: Node) -> str:
        words = said(cell)
        return words if (in_passage(words) or in_name(words)) >= self.least else ""

    def columns(self, table: Node, after: list[Node]) -> None:
        headings = _heading_cells(table)
        rows = [_blocks(row) for row in _rows(table)]
        ragged = any({"colspan", "rowspan"} & cell.attrs.keys() for row in rows for cell in row)
        for index, heading in enumerate(headings):
            if words := self.heads(heading):
                column = [
                    cell for row in rows for cell in (row if ragged else row[index : index + 1])
                ]
                column += takewhile(_is_broken_rows, after)
                self.parts |= dict.fromkeys(column, "") | {heading: f"the column {quoted(words)}"}
                why = f"a row with too few or too many cells, beside the column {quoted(words)}"
                self.parts |= {row: why for row in _rows(table) if row.uneven}

    def spills(self, nodes: list[Node]) -> None:
        """Labelled HTML that opens in one block hides everything down to its closing tag."""
        until = 0
        for node in nodes:
            if node.line <= until and node.line:
                self.parts.setdefault(node, "")
            if node.spill and self.why(node):
                until = max(until, node.spill)

    def swallowed(self, nodes: list[Node]) -> None:
        """Once a fence is missing, any code on the page may really be text, with its labels."""
        if not any(node.unclosed for node in nodes):
            return
        for at, node in enumerate(nodes):
            if _may_hold_a_secret(node):
                self.parts |= {later: self.parts.get(later, "") for later in nodes[at:]}
                self.parts[node] = "code that may hold a secret, on a page with unclosed code"
                return

    def footnotes(self, root: Node, notes: list[Node]) -> None:
        """A footnote is as secret as the text that it belongs to."""
        reached, waiting = set(), [root] if notes else []
        while waiting:
            node = waiting.pop()
            if node.tag == tree.FOOTNOTE_MARK and node.text not in reached:
                reached.add(node.text)
                waiting += (n for n in notes if n.text == node.text and n not in self.parts)
            waiting += (c for c in node.children if c not in self.parts and c.tag != tree.FOOTNOTE)
        for note in notes:
            if note.text not in reached:
                self.parts.setdefault(note, "a footnote to no public text")


def _may_hold_a_secret(node: Node) -> bool:
    if node.tag == tree.LEFT_OUT:  # Its text is gone, and so is any label for what follows.
        return node.unclosed
    text = node.text if node.tag in (tree.FENCE, tree.RAW) else ""
    return may_have_label(text) or has_comment(text)


def _heading_of(node: Node) -> Node | None:
    """A heading, or the one that some HTML holds only to centre it or the like."""
    while node.html and node.tag not in HEADINGS and len(inside := _blocks(node)) == 1:
        node = inside[0]
    return node if node.tag in HEADINGS else None


def _rows(table: Node) -> list[Node]:
    groups = (_blocks(child) if child.tag != "tr" else [child] for child in _blocks(table))
    return [row for group in groups for row in group if row.tag == "tr"]


def _heading_cells(table: Node) -> list[Node]:
    cells = [cell for row in _rows(table)[:1] for cell in _blocks(row)]
    return cells if all(cell.tag == "th" for cell in cells) else []


def _is_broken_rows(node: Node) -> bool:
    """Rows of a table that a slip, such as a blank line or too few dashes, has left as text."""
    return node.tag in ("p", tree.RUN) and "|" in said(node)


def _level(node: Node) -> int:
    """A heading's, or that of one that a slip made into text, such as `##GM notes`. Else 0."""
    if heading := _heading_of(node):
        return HEADINGS[heading.tag]
    slipped = node.tag in ("p", tree.FENCE) and re.match(r"\s*(#{2,6})", node.words())
    return len(slipped[1]) if slipped else 0


def _reach(labelled: Node, after: list[Node]) -> list[Node]:
    """The blocks after a labelled one that its label covers too."""
    if level := _level(labelled):
        return _until(after, lambda node: HEADINGS.get((_heading_of(node) or node).tag, 7) <= level)
    if labelled.tag == "dt":
        return _until(after, lambda node: node.tag == "dt")
    if labelled.tag == "li" or not (first := next(dropwhile(lambda n: n.is_blank, after), None)):
        return []
    words = said(labelled)
    if _is_bare(labelled) and not _END_MARK.match(words.strip(" (")):
        if first.tag in HEADINGS:
            start = after.index(first) + 1
            return after[:start] + _reach(first, after[start:])
        stretch = _until(after, lambda node: node.tag in (*HEADINGS, "hr"))
        ends = (index + 1 for index, node in enumerate(stretch) if _is_end_mark(node))
        return stretch[: next(ends, None)]
    if _is_broken_rows(labelled) and _is_broken_rows(first):
        return list(takewhile(_is_broken_rows, after))
    if labelled.tag in ("p", tree.RUN) and first.tag not in (*HEADINGS, "hr"):
        leads_in = words.rstrip(" *").endswith(":") or first.line == labelled.end + 1
        return after[: after.index(first) + 1] if leads_in else []
    return []


def _is_bare(node: Node) -> bool:
    """Whether a labelled block has nothing in it, so that its label is for what follows."""
    if node.tag == tree.COMMENT:
        return bool(in_passage(_said(node)))
    if node.tag not in BLOCKS or any(n.tag in ("img", tree.EMBED, tree.FENCE) for n in node.walk()):
        return False
    words = node.words().strip()
    return not words or only_a_label(words.partition("\n")[0] if node.tag == "p" else words)


def _is_end_mark(node: Node) -> bool:
    words = (said(node) or _said(node)).strip(" (")
    return len(words) < 40 and bool(_END_MARK.match(words) and in_name(words))


def _until(nodes: list[Node], stop: Callable[[Node], bool]) -> list[Node]:
    return nodes[: next((index for index, node in enumerate(nodes) if stop(node)), None)]
