"""The tables and lists in Markdown that roll where they stand."""

import re
from collections.abc import Callable, Iterator

from .dice_text import MAY_HAVE_DICE, dice_in
from .markdown.tree import HEADINGS, PASSAGES, Node
from .ranges import Rolling, any_row, by_heading, one_each

ROLLED = ("table", "ul", "ol")
MOST_BLOCKS_ABOVE = 2
"""A link to a page or a heading means its table only if no more than a short opening is above."""

_ROLL = re.compile(r"\broll\b", re.IGNORECASE)


def blocks_in(parent: Node) -> Iterator[tuple[Node, Node | None]]:
    """Each table and list, with the block above it. It never looks among words, to stay quick."""
    above = None
    for node in parent.children:
        if node.tag in ROLLED:
            yield node, above
        if node.children:
            if node.tag not in PASSAGES and node.tag != "table":
                yield from blocks_in(node)
            above = node


def heading_and_rows(block: Node) -> tuple[list[Node], list[Node]]:
    """A table's heading cells and its other rows, or a list's items."""
    if block.tag != "table":
        return [], [node for node in block.children if node.tag == "li"]
    parts = (part.children if part.tag != "tr" else [part] for part in block.children)
    rows = [row for part in parts for row in part if row.tag == "tr" and cells_of(row)]
    if rows and all(cell.tag == "th" for cell in cells_of(rows[0])):
        return cells_of(rows[0]), rows[1:]
    return [], rows


def cells_of(row: Node) -> list[Node]:
    return [cell for cell in row.children if cell.tag in ("td", "th")]


def how_it_rolls(block: Node, above: Node | None) -> Rolling | str:
    """Or why a table whose first heading is dice does not. Any other block gives ""."""
    if block.tag == "table":
        headings, rows = heading_and_rows(block)
        firsts = (cells_of(row)[0].words().strip() for row in rows)
        return by_heading(headings[0].words(), firsts) if headings else ""
    dice = _dice_for_a_list(above) if above and above.tag in PASSAGES else ""
    return (dice and one_each(dice, len(heading_and_rows(block)[1]))) or ""


def _dice_for_a_list(above: Node) -> str:
    """From "Rumours (d6)", "d6 rumours" or "Roll d6 for a rumour", but not "It takes d6 hours"."""
    words = above.words()
    if not MAY_HAVE_DICE.search(words):
        return ""
    words = words.strip().removeprefix("dice:").strip()
    found = list(dice_in(words))
    if len(found) != 1:
        return ""
    start, end, _ = found[0]
    is_a_title = above.tag in HEADINGS or start == 0 or words[start - 1] == "("
    return words[start:end] if is_a_title or _ROLL.search(words, 0, start) else ""


def rollings(root: Node, is_asked_for: Callable[[str], bool]) -> dict[Node, Rolling]:
    """A block with no dice of its own rolls if some `dice:` link asks for its id."""
    found = {}
    for block, above in blocks_in(root):
        rolling: Rolling | str | None = how_it_rolls(block, above)
        if not rolling and "id" in block.attrs and is_asked_for(block.attrs["id"]):
            rolling = any_row(len(heading_and_rows(block)[1]))
        if isinstance(rolling, Rolling):
            found[block] = rolling
    return found


def rolling_anchors(root: Node, rolled: dict[Node, Rolling]) -> set[str]:
    """The ids at which a link means one of these blocks. "" is the page itself."""
    anchors = {block.attrs["id"] for block in rolled if "id" in block.attrs}
    names, between = {""}, 0
    for at, node in enumerate(root.children):
        if node.tag in HEADINGS:
            names, between = {node.attrs.get("id", "#"), *([""] if at == 0 else [])}, 0
        elif node in rolled or any(child in rolled for child in node.children):
            anchors |= names if between <= MOST_BLOCKS_ABOVE else set()
        else:
            between += 1
    return anchors
