"""The tree that a page or a rule's text is read into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from ..addresses import Address

# Any other tag is an HTML element's name.
ROOT = "#root"
TEXT = "#text"
ESCAPED = "#escaped"  # A character that must never be taken for markup again.
RUN = "#run"  # Words with no paragraph round them, as in a tight list.
CODE = "#code"
FENCE = "#fence"
RAW = "#raw"  # An HTML element whose content is not prose, such as a script.
COMMENT = "#comment"
LINK = "#link"  # [[target|words]]
EMBED = "#embed"  # ![[target|words]]
UNCLOSED = "#unclosed"  # [[ with no ]]
CITE = "#cite"  # {entry.field}
ROLLER = "#roller"  # Obsidian's `dice: [[table]]`. Its child is the link.
TAG = "#tag"  # Its text is its name, without the #.
LEFT_OUT = "#left-out"  # Its text names the Obsidian plugin that would draw it.
CALLOUT = "#callout"  # Or an admonition. Its first child is its TITLE, and its text is its kind.
TABS = "#tabs"
TAB = "#tab"
TITLE = "#title"
FENCED = "#fenced"  # Blocks between ::: or /// lines, which a Markdown extension may draw.
FOOTNOTE = "#footnote"
FOOTNOTE_MARK = "#footnote-mark"  # An inline footnote is the child of its mark.

HEADINGS = {f"h{level}": level for level in range(1, 7)}
EMPHASIS = {"strong", "em", "b", "i", "u", "mark"}
VOID = {
    "area",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "track",
    "wbr",
}
PASSAGES = {"p", RUN, TITLE, "td", "th", "dt", "summary", "caption", "figcaption", *HEADINGS}
"""The blocks that hold words, and seldom other blocks."""
BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "colgroup", "dd", "details", "div"),
    *("dl", "fieldset", "figure", "footer", "form", "header", "hr", "li", "main", "nav", "ol"),
    *("section", "table", "tbody", "tfoot", "thead", "tr", "ul"),
    *(ROOT, FENCE, CALLOUT, TABS, TAB, FENCED, FOOTNOTE, *PASSAGES),
}


@dataclass(slots=True, eq=False)
class Node:
    """Trees are cached and shared, so nothing changes one after it is read."""

    tag: str
    line: int = 0
    text: str = ""
    children: list["Node"] = field(default_factory=list)
    attrs: dict[str, str] = field(default_factory=dict)
    end: int = 0
    """A paragraph's last line."""
    html: bool = False
    """Whether it was typed as HTML."""
    spill: int = 0
    """For HTML that was still open at the end of its Markdown block, the line that closes it."""
    unclosed: bool = False
    """Code whose closing line is missing, so that it may have taken in the text below."""
    uneven: bool = False
    """A table's row that was typed with more or fewer cells than there are headings."""
    to: Address | None = None
    """Where a link or a picture leads, once an edition has resolved it."""

    def walk(self) -> Iterator["Node"]:
        """Itself and everything in it, in reading order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if node.children:
                waiting += node.children[::-1]

    def words(self) -> str:
        """What a reader sees of it, with a line break between blocks."""
        if self.tag in (TEXT, ESCAPED, CODE, FENCE):
            return self.text
        if self.tag in (LINK, CITE, UNCLOSED) and not self.children:
            return self.text
        if self.tag == TAG:
            return f"#{self.text}"
        if self.tag == "br":
            return "\n"
        inner = "".join([child.words() for child in self.children])
        return f"{inner}\n" if self.tag in BLOCKS else inner

    @property
    def typed(self) -> str:
        """A link, an embed or a placeholder, as the GM wrote it."""
        return " ".join(self.attrs.get("typed", self.text).split())

    @property
    def is_blank(self) -> bool:
        return self.tag == TEXT and not self.text.strip()


def rebuilt(node: Node, change: Callable[[Node], list[Node] | None]) -> Node:
    """A copy in which each node gives way to what `change` returns for it, unless that is None.

    Parts that do not change are shared.
    """
    children: list[Node] = []
    for child in node.children:
        changed = change(child)
        if changed is None:
            children.append(rebuilt(child, change) if child.children else child)
        else:
            children += changed
    return node if children == node.children else replace(node, children=children)
